"""A whole installation in one file, on either database. docs/reference/backup.md has its format."""
