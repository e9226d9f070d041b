"""A campaign on disk: its store, journal and undo."""
