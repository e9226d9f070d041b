"""At the table, under every ruleset."""
