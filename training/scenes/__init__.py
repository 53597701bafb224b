"""Generated scenes and real photos, with a label for each card and corner."""
