"""The name of a player page in a student's folder."""

PAGE_PREFIX = "failure-"
