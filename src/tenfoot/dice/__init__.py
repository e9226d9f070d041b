"""Dice notation: one syntax tree for rolling and for exact odds."""
