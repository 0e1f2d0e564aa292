"""The commands that make what ships in `fixtures/`. docs/methods.md says when to run them."""
