"""The odds lab: duels, fights and journeys, played out by the same rules as the table."""
