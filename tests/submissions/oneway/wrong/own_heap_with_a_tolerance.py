"""A heap of its own sifts down only past an entry that is smaller by a millionth.

Expected: 42 to 42. Only trap graphs show that, under cost and astar.
"""


def push(heap, entry):
    heap.append(entry)
    at = len(heap) - 1
    while at and heap[at][0] < heap[(at - 1) // 2][0]:
        heap[at], heap[(at - 1) // 2] = heap[(at - 1) // 2], heap[at]
        at = (at - 1) // 2


def pop(heap):
    heap[0], heap[-1] = heap[-1], heap[0]
    top, at = heap.pop(), 0
    while children := [child for child in (2 * at + 1, 2 * at + 2) if child < len(heap)]:
        child = min(children, key=lambda place: heap[place][0])
        if heap[child][0] >= heap[at][0] - 1e-6:
            break
        heap[at], heap[child], at = heap[child], heap[at], child
    return top


def search(problem, style):
    heap, count, closed = [(0, 0, [(None, problem.start)])], 0, set()
    while heap:
        _, so_far, route = pop(heap)
        here = route[-1][1]
        if here == problem.goal:
            return route
        if here in closed:
            continue
        closed.add(here)
        for action, there, step in problem.successors(here):
            count += 1
            cost = so_far + step
            keys = {"dfs": -count, "bfs": count, "cost": cost, "astar": cost + problem.estimateToGoal(there)}
            push(heap, (keys[style], cost, route + [(action, there)]))
    return None
