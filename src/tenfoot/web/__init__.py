"""The referee's screen and the JSON API: parse, call, show."""
