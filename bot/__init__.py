"""What the games share: dice, fights, storage, cards and commands."""
