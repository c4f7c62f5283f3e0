"""Runs a submission in this very process, for the demos and the replays."""
