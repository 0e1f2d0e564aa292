"""Who somebody is, and how they get in."""
