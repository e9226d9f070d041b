"""Doors and potions: the authors' tables that need nothing of a ruleset, and so are in every campaign."""
