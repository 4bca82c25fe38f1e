"""The shared commands, buttons and autocomplete, and the one path that every change takes."""
