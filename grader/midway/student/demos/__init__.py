"""What the scripts in demos/ share: their options, running a search, and showing it."""
