"""What an instructor publishes: the students' kit and the Gradescope autograder."""
