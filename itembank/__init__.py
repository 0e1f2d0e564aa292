"""Banks of items, their versions, and the usages that they practise."""
