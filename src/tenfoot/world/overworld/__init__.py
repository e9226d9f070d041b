"""A campaign's map, and journeys across it."""
