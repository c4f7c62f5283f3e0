"""Takes turns and stops at the first touch, as web tutorials do.

Expected: 14 to 14. It keeps legal paths, and the item for overlap under bfs, where its stop nearly always proves an
answer.
"""

from solvers import GenericSolver


# Function to check for an intersecting vertex
def is_intersecting(node, visited):
    return visited.getNode(node.getState()) is not None


# Function to build the path from source to destination
def build_path(src_queue, dest_queue, vertex):
    return src_queue.getNode(vertex).computeFullPath(True) + dest_queue.getNode(vertex).computeFullPath(False)


# Driver code
def search(solver):
    src_queue = GenericSolver._SearchFront(solver, None, True)
    dest_queue = GenericSolver._SearchFront(solver, None, False)

    while not src_queue.empty() and not dest_queue.empty():
        # One step in the forward direction
        current = src_queue.expandOnce()
        if is_intersecting(current, dest_queue):
            return build_path(src_queue, dest_queue, current.getState())

        # One step in the backward direction
        current = dest_queue.expandOnce()
        if is_intersecting(current, src_queue):
            return build_path(src_queue, dest_queue, current.getState())

    # Path does not exist
    return None
