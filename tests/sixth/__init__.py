"""A tiny sixth game, written as `docs/adding-a-game.md` describes."""
