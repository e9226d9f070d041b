"""At the table: the actions of every ruleset."""
