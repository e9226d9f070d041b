"""The actions of a long campaign, under every ruleset: what is prepared before a game, and remembered after."""
