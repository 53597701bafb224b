"""What each request of the page does. The server and the app both answer from `routes.ROUTES`.

Nothing here needs a web framework, a database or a thread, so a browser can run it.
"""
