"""Takes the greatest of no distances at the goal.

Expected: 10 to 10. The estimate that crashes earns nothing, and the other is sound and reaches tier 1, which earns
10.
"""


def tiles(board, goal, columns):
    return sum(t != 0 and t != goal[i] for i, t in enumerate(board))


def errands(position, stops, maze):
    return max(abs(x - position[0]) + abs(y - position[1]) for x, y in stops)
