"""Modern firearms for fifth edition."""
