"""Fights, combatants, weapons, positions and reports, with no Discord and no SQL."""
