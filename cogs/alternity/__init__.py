"""Alternity: a control die, a ladder of situation dice, phases, and three damage tracks."""
