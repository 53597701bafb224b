"""A photo in, a reading out."""
