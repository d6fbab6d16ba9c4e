"""The gateway: HTTP routes and the stream socket. It imports no network and no torch."""
