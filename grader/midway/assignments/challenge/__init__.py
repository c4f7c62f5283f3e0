"""The challenge: an entry's expansions, against the fewest that any correct search can make."""
