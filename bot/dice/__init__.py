"""Dice: the protocol that rules roll through, its sources, and general dice notation."""
