"""The HTTP service and the page for the phone."""
