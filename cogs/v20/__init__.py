"""Vampire: The Masquerade, 20th anniversary edition."""
