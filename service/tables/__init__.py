"""Tables over HTTP and WebSockets. What players may do is in `handscan.api.requests.room`."""
