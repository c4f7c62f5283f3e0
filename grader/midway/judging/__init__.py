"""What every assignment on search shares: the cases, the referee, the judge and the proof check."""
