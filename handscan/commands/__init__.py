"""The commands that start another front end. They stand above both it and the terminal."""
