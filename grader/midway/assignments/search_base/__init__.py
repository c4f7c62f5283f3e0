"""What the assignments share in which a student writes a search."""
