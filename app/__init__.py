"""The app: the page and its Python as a static site, which a phone runs on its own."""
