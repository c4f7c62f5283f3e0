"""`midway release`: packs the students' kit and the Gradescope autograder, with the course's own handout."""
