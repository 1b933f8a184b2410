"""How deeply unit cubes overlap, measured in the same way for both engines."""
import itertools
import math
from collections.abc import Iterator, Sequence

Vector = Sequence[float]
# A cube's three axes, and then its centre.
Pose = Sequence[Vector]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def pose_of(position: Vector, rotation: Vector) -> Pose:
    """The pose for a scene's rotation, which turns about Z, then X, then Y."""
    def turned(axis: Vector) -> Vector:
        x, y, z = axis
        sx, sy, sz = (math.sin(math.radians(angle)) for angle in rotation)
        cx, cy, cz = (math.cos(math.radians(angle)) for angle in rotation)
        x, y = cz * x - sz * y, sz * x + cz * y
        y, z = cx * y - sx * z, sx * y + cx * z
        return cy * x + sy * z, y, cy * z - sy * x

    return turned((1, 0, 0)), turned((0, 1, 0)), turned((0, 0, 1)), position


def separating_axes(a: Pose, b: Pose) -> Iterator[Vector]:
    yield from a[:3]
    yield from b[:3]
    yield from (cross(edge, other) for edge in a[:3] for other in b[:3])


def depth(a: Pose, b: Pose, least: float) -> float:
    """The shortest move that parts two cubes, or `least` if that is more."""
    apart = [b[3][index] - a[3][index] for index in range(3)]
    shortest = math.inf
    for axis in separating_axes(a, b):
        length = math.sqrt(dot(axis, axis))
        if length > 1e-4:
            reach = sum(abs(dot(axis, edge)) for edge in (*a[:3], *b[:3])) / 2
            shortest = min(shortest, (reach - abs(dot(axis, apart))) / length)
            if shortest <= least:
                return least
    return shortest


def worst_overlap(frames: Sequence[Sequence[Pose]]) -> float:
    worst = 0.0
    diagonal = math.sqrt(3)
    for poses in frames:
        cells: dict[tuple[int, int], list[Pose]] = {}
        for pose in poses:
            column, row = math.floor(pose[3][0] / diagonal), math.floor(pose[3][2] / diagonal)
            for cell in itertools.product(range(column - 1, column + 2), range(row - 1, row + 2)):
                for other in cells.get(cell, ()):
                    if math.dist(pose[3], other[3]) < diagonal:
                        worst = depth(pose, other, worst)
            cells.setdefault((column, row), []).append(pose)
    return worst
