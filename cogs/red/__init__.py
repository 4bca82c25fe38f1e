"""Cyberpunk RED."""
