"""Makes a sheet of questions on one student's own code. Every answer comes from running that code."""
