"""Kinds of problem that any assignment may grade. Each is a Family."""
