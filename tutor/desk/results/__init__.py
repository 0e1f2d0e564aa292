"""A class's figures, their charts and their downloads."""
