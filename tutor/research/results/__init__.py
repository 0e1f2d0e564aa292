"""A study's or a class's results, as tables. docs/reference/studies.md gives the methods."""
