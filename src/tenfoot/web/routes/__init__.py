"""Each module here lists its handlers in `ROUTES`."""
