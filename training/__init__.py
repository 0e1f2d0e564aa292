"""These make what ships in `fixtures/`. docs/reference/fixtures.md says when to run them."""
