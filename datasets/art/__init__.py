"""Card faces and backs drawn by code, with Pillow alone and no system font."""
