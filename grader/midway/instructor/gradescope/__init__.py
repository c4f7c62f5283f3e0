"""The autograder that runs on Gradescope, and its late rule."""
