"""How much one expression may ask for."""

MAX_LENGTH = 1_000
MAX_NESTING = 50
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
