"""Studies: their items, their participants, and the pages that those see."""
