"""What the self-contained pages share: the class's, the handout and the quiz."""
