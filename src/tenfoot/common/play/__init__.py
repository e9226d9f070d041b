"""The actions that every ruleset has."""
