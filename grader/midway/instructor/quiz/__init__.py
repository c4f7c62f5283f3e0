"""A quiz on paper, with a different small graph for each student."""
