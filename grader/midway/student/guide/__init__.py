"""The guide at a student's side: which steps are done, and the one thing to do next. See demos/next.py."""
