"""A researcher's export: tables under pseudonyms, with a Frictionless codebook."""
