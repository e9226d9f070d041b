"""What every rule stands on: the table, actions, options, the clock, effects and random tables."""
