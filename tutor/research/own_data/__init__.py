"""A learner sees who has their data, downloads it, or deletes it."""
