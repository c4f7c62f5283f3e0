"""`python grader ...` in a checkout is the `midway` command."""

from midway.cli import main

if __name__ == "__main__":
    main()
