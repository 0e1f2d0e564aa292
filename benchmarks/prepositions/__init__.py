"""How good the preposition items are, and what mining costs."""
