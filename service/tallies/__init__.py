"""Tallies over HTTP and WebSockets. What a request does is in `handscan.api.requests.tallies`."""
