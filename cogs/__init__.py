"""One package a game. The bot loads each one that it finds here."""
