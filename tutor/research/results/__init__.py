"""A study's or a class's results, as tables. docs/researchers.md gives the methods."""
