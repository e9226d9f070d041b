"""Odds of actions, duels, simulation and sweeps."""
