"""One author's tables and set pieces that need nothing of a ruleset, and so are in every campaign."""
