"""Checks that one seed gives the same cases in every process. If it does not, a mark depends on luck."""
