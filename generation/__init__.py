"""Text in, draft items out."""
