"""Code that the self-contained pages share: the class's pages, the handout and the quiz."""
