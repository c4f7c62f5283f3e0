"""What a student runs: their own check, the next step, and the demos."""
