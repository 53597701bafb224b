"""The app: the service's page and Python as a static site, which a phone runs on its own."""
