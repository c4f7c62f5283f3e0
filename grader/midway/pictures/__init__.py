"""Ways to watch a search: the trace, pictures and the player. All are fed by listener events."""
