"""What the fights of all rulesets have in common: turns, targets, reactions and chases."""
