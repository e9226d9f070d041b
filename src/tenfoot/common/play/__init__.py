"""The actions of an evening at the table, under every ruleset."""
