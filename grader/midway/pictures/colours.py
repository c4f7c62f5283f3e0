"""The colours of every picture. theme.css repeats the fronts' colours for the words beside a picture."""

INK, EDGE = "#1b1f24", "#6b727d"
# For the forward front and the backward one: the fill of explored nodes, the rim of frontier nodes.
# Blue and orange are told apart by colour-blind readers too.
COLOURS = {True: ("#6bb9ea", "#00548f"), False: ("#f4bb4f", "#a84b00")}
MEETING, BEST, WRONG = "#b0247d", "#009e73", "#d11507"
