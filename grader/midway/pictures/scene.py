"""The parts of a picture that do not change during a search, and the place of each state."""

from dataclasses import dataclass, field

from midway.pictures.labels import Labeller
from midway.pictures.shapes import Curve
from puzzles.graph import Edge
from solvers import State

BEAD = 5  # the radius of a state that a sketch passes over
LEAST_ZOOM = 0.65  # below this, a diagram's costs are too small to read


@dataclass
class Scene:
    width: float
    height: float
    places: dict[State, complex]
    radius: float
    backdrop: str = ""  # SVG below the marks
    labels: str = ""  # SVG above them
    square: bool = False
    # The rest is for a diagram: a small graph with every name and cost written out.
    labeller: Labeller | None = None
    curves: dict[Edge, Curve] = field(default_factory=dict)
    beads: set[State] = field(default_factory=set)
    estimates: tuple[str, ...] = ()  # the ends whose estimates are written out: "goal", "start", both or none

    @property
    def labelled(self) -> bool:
        return self.labeller is not None

    def radius_of(self, state: State) -> float:
        return BEAD if state in self.beads else self.radius


def fitted(places: dict[State, complex], size: float, margin: float) -> tuple[float, float, dict[State, complex]]:
    """Scales places to fit a picture whose longer side is `size`. Returns its width, its height and the new places."""
    xs, ys = [p.real for p in places.values()], [p.imag for p in places.values()]
    corner, extent = complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))
    scale = (size - 2 * margin) / (max(extent.real, extent.imag) or 1)
    moved = {state: (place - corner) * scale + complex(margin, margin) for state, place in places.items()}
    return round(extent.real * scale + 2 * margin), round(extent.imag * scale + 2 * margin), moved
