"""Tenfoot: a referee's engine for old-school tabletop role-playing games."""
