"""Grit, a small ruleset for Tenfoot; and a plug-in that replaces one rule of another."""
