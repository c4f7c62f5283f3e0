"""What an instructor runs: releasing a kit, grading a class, Gradescope and the paper quiz."""
