"""The SQLite database, which is the only truth."""
