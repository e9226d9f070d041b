"""Dungeons: keyed or not, and the turns spent in them."""
