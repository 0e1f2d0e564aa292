"""Background work whose truth is a database row, so that it outlives any broker or worker."""
