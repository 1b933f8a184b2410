#!/usr/bin/env python3
"""Measures every figure for props and swimmers in docs/performance.md, beside Jolt Physics 5.5, and prints them as Markdown.

Needs Linux on x86-64 with AVX2, g++ and micromamba, which fetches Jolt into target/jolt.
"""
import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from overlap import pose_of, worst_overlap

HERE = Path(__file__).resolve().parent
WORK = HERE.parents[1] / "target" / "jolt"
# Jolt's headers must see the options that its library was built with.
COMPILE = ["g++", "-std=c++17", "-O3", "-pthread", "-fno-rtti", "-fno-exceptions", "-ffp-contract=off", "-mfpmath=sse",
           *(f"-m{feature}" for feature in ("avx2", "bmi", "popcnt", "lzcnt", "f16c")),
           *(f"-D{name}" for name in ("NDEBUG", "JPH_SHARED_LIBRARY", "JPH_CROSS_PLATFORM_DETERMINISTIC", "JPH_OBJECT_STREAM"))]
TIMED_SECONDS = 2
WAVE = "[[water.sea.waves]]\nwavelength = {}\namplitude = {}\ndirection = {}\nphase = {}"

Vector = tuple[float, float, float]
Wave = tuple[float, float, float, float]
Report = dict[str, Any]
# A trace holds a height and a speed for each tick.
Motion = list[tuple[float, float]]


@dataclass
class Prop:
    shape: str = "box"
    size: Vector = (1, 1, 1)
    position: Vector = (0, 0, 0)
    pitch: float = 0
    density: float = 0.5


class Case:
    """Props on an ocean, for either engine. A wave is its wavelength, amplitude, heading and phase."""

    def __init__(self, name: str, props: list[Prop], waves: Sequence[Wave] = ()) -> None:
        self.props, self.waves, self.file = props, waves, WORK / f"{name}.toml"
        tables = ["format = 1\n[water.sea]\nkind = 'ocean'\nshore_fade = 0"]
        tables += [WAVE.format(*wave) for wave in waves]
        tables += [f"[props.p{index}]\nshape = '{prop.shape}'\nsize = {list(prop.size)}\nposition = {list(prop.position)}\n"
                   f"rotation = [{prop.pitch}, 0, 0]\ndensity = {prop.density}" for index, prop in enumerate(props)]
        self.file.write_text("\n".join(tables) + "\n")

    def in_jolt(self, seconds: int, with_poses: bool = False) -> Report:
        """A timed run leaves the poses out, since writing them would empty the processor's caches."""
        rows: list[tuple[object, ...]] = [(60 * seconds, len(self.waves), len(self.props), int(with_poses)), *self.waves,
                *((prop.shape, *prop.size, *prop.position, prop.pitch, prop.density) for prop in self.props)]
        text = "\n".join(" ".join(map(str, row)) for row in rows)
        report: Report = json.loads(subprocess.check_output([WORK / "floaters"], input=text, text=True))
        return report

    def paths(self, binary: Path, seconds: int) -> tuple[Motion, Motion]:
        """The first prop's height and speed after each tick: in Jolt, then in swimlab."""
        trace = subprocess.check_output([binary, "run", self.file, "--seconds", str(seconds)]).splitlines()[1:]
        states = (json.loads(line)["props"]["p0"] for line in trace)
        return self.in_jolt(seconds)["path"], [(state["position"][1], math.hypot(*state["velocity"])) for state in states]

    def overlaps(self, binary: Path, seconds: int) -> tuple[float, float]:
        """The deepest overlap of two unit boxes after any tenth tick: in Jolt, then in swimlab."""
        trace = subprocess.check_output([binary, "run", self.file, "--seconds", str(seconds), "--every", "10"])
        frames = [[pose_of(prop["position"], prop["rotation"]) for prop in json.loads(line)["props"].values()]
                  for line in trace.splitlines()[1:]]
        return worst_overlap(self.in_jolt(seconds, with_poses=True)["poses"]), worst_overlap(frames)


def build_jolt() -> None:
    library = WORK / "library"
    WORK.mkdir(parents=True, exist_ok=True)
    if not library.exists():
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", library, "--override-channels",
                        "--channel", "conda-forge", "jolt-physics=5.5.0"], check=True, stdout=sys.stderr)
    for program in ("floaters", "swimmers"):
        subprocess.run([*COMPILE, "-isystem", library / "include", HERE / f"{program}.cpp", "-o", WORK / program,
                        f"-L{library}/lib", f"-Wl,-rpath,{library}/lib", "-lJolt"], check=True)


def crowd(count: int, apart: float = 3) -> Case:
    """Unit boxes on a grid, on 32 waves from 60 m down to 2 m whose steepness adds up to 0.5."""
    def wave(index: int) -> Wave:
        wavelength = 60 / 30 ** (index / 31)
        return wavelength, wavelength / (64 * math.tau), 120 * (0.618 * index % 1) - 60, 137.5 * index % 360

    side = math.ceil(math.sqrt(count))
    cells = (divmod(index, side) for index in range(count))
    props = [Prop(position=(apart * (column - side // 2), 0, apart * (row - side // 2))) for row, column in cells]
    return Case(f"crowd-{count}", props, [wave(index) for index in range(32)])


def bench(binary: Path, scene: Path | str, threads: int = 1, seconds: int = TIMED_SECONDS) -> Report:
    """The report of `swimlab bench`, with the peak resident memory in `kb`."""
    command: list[Path | str] = [binary, "bench", scene, "--seconds", str(seconds), "--threads", str(threads), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        report = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"swimlab could not time {scene}")
    return {**json.loads(report), "kb": usage.ru_maxrss * 1.024}


def table(*rows: list[str]) -> None:
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("|", " | ".join(row), "|")
    print(flush=True)


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def true_draft(section: Callable[[float], float], density: float) -> float:
    """The draft of a shape 1 m high whose horizontal section at height y has the area section(y)."""
    areas = [section((index + 0.5) / 100_000) for index in range(100_000)]
    left = density * sum(areas)
    return sum((left := left - area) > 0 for area in areas) / 100_000


def accuracy(binary: Path) -> None:
    rows = [["Case", "Jolt", "swimlab"]]
    sections: dict[str, Callable[[float], float]] = {"cylinder": lambda y: math.sqrt(y - y * y), "capsule": lambda y: math.pi * (y - y * y) + 6 * math.sqrt(y - y * y)}
    for shape, section in sections.items():
        wanted = true_draft(section, 0.1)
        paths = Case(shape, [Prop(shape, (1, 4, 1), (0, 0.5 - wanted, 0), 90, 0.1)]).paths(binary, 60)
        drafts = (0.5 - statistics.mean(y for y, _ in path[-600:]) for path in paths)
        rows.append([f"Draft of a lying {shape}, 1 m by 4 m at density 0.1 (truly {1000 * wanted:.1f} mm)",
                     *(f"{1000 * draft:.1f} mm" for draft in drafts)])
    paths = Case("ball", [Prop("sphere", (0.5, 0.5, 0.5), (0, -5, 0), 0, 0.001)]).paths(binary, 30)
    rows.append(["Top speed and height of a beach ball let go 5 m down",
                 *(f"{max(speed for _, speed in path):.1f} m/s, {max(y for y, _ in path):.1f} m" for path in paths)])
    paths = Case("raft", [Prop(size=(4, 0.5, 20))], [(5, 0.15, 0, 0)]).paths(binary, 40)
    late_heights = ([y for y, _ in path[1500:]] for path in paths)
    rows.append(["Heave of a 20 m raft in 5 m waves of amplitude 0.15 m", *(f"{max(y) - min(y):.3f} m" for y in late_heights)])
    table(*rows)


def speed(binary: Path, rounds: int) -> None:
    # With the sea, the largest has as many objects as a scene may.
    small, middle, large, jam = crowd(1000), crowd(10_000), crowd(99_999), crowd(2000, apart=1.02)
    runs: dict[str, Callable[[], Report]] = {
        "Jolt, 10,000 boxes": lambda: middle.in_jolt(TIMED_SECONDS),
        "10,000 boxes": lambda: bench(binary, middle.file),
        "10,000 boxes, two threads": lambda: bench(binary, middle.file, threads=2),
        "Jolt, 2,000 boxes jammed together": lambda: jam.in_jolt(TIMED_SECONDS),
        "2,000 boxes jammed together": lambda: bench(binary, jam.file),
        "Jolt, 10,000 boxes over 20 s": lambda: middle.in_jolt(20),
        "10,000 boxes over 20 s": lambda: bench(binary, middle.file, seconds=20),
        "1,000 boxes": lambda: bench(binary, small.file),
        "99,999 boxes": lambda: bench(binary, large.file),
        "The `flotsam` example, 20 s": lambda: bench(binary, "flotsam", seconds=20),
    }
    # Taking turns spreads changes in the machine's load over all of the runs.
    results = [{name: run() for name, run in runs.items()} for _ in range(rounds)]
    jolt, one, two, jolt_jammed, jammed, jolt_later, later, few, many, _ = runs

    def measured(name: str, key: str, over: float = 1) -> str:
        return spread([result[name][key] / over for result in results])

    def ratio(a: str, b: str, key: str) -> str:
        return spread([result[a][key] / result[b][key] for result in results])

    depths = [*middle.overlaps(binary, TIMED_SECONDS), *jam.overlaps(binary, TIMED_SECONDS), *middle.overlaps(binary, 20)]
    overlaps = {name: f"{1000 * depth:.0f}" for name, depth in zip([jolt, one, jolt_jammed, jammed, jolt_later, later], depths)}
    table(["Scene", "Water, ms", "Tick, ms", "Worst overlap, mm"],
          *([name, measured(name, "water_ms"), measured(name, "tick_ms"), overlaps.get(name, "")] for name in runs))
    pairs = [
        ("Speed over Jolt's, adrift", jolt, one),
        ("Speed over Jolt's, jammed", jolt_jammed, jammed),
        ("Speed over Jolt's, over 20 s", jolt_later, later),
        ("Speed on two threads over one", one, two),
        ("Time for 10,000 boxes over 1,000", one, few),
        ("Time for 99,999 boxes over 10,000", many, one),
    ]
    table(["Ratio", "Water", "Tick"], *([name, ratio(a, b, "water_ms"), ratio(a, b, "tick_ms")] for name, a, b in pairs))
    print(f"The process's peak memory for each of 99,999 boxes is {measured(many, 'kb', 99_999)} kB.")


def school(binary: Path, rounds: int) -> None:
    """Divers that each swim round a square of 12 m, and slide along a rock on its first side."""
    seconds = 5
    grid = crowd(1000, apart=20)
    places = [(prop.position[0], -4, prop.position[2]) for prop in grid.props]
    lines = ["format = 2", "solids.bed = { position = [0, -6.5, 0], size = [2000, 1, 2000] }"]
    for index, (x, y, z) in enumerate(places):
        square = [[x, y, z + 12], [x + 12, y, z + 12], [x + 12, y, z], [x, y, z]]
        lines.append(f"solids.r{index} = {{ position = {[x + 0.5, y, z + 4]}, size = [1, 4, 5], rotation = [0, -20, 0] }}")
        lines.append(f"swimmers.s{index} = {{ position = {[x, y, z]}, behavior = 'path', loop = true, path = {square} }}")
    lines += ["[water.sea]\nkind = 'ocean'\nshoaling = false", *(WAVE.format(*wave) for wave in grid.waves)]
    scene = WORK / "school.toml"
    scene.write_text("\n".join(lines) + "\n")
    rows: list[tuple[float, ...]] = [(60 * seconds, len(grid.waves), len(places)), *grid.waves, *places]
    text = "\n".join(" ".join(map(str, row)) for row in rows)

    jolt: list[float] = []
    ours: list[float] = []
    for _ in range(rounds):
        jolt.append(float(subprocess.check_output([WORK / "swimmers"], input=text, text=True)))
        ours.append(bench(binary, scene, seconds=seconds)["tick_ms"])
    ratios = [theirs / own for theirs, own in zip(jolt, ours)]
    table(["Scene", "Jolt, ms", "swimlab, ms", "Speed over Jolt's"], ["1,000 swimmers", spread(jolt), spread(ours), spread(ratios)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of swimlab")
    parser.add_argument("--rounds", type=int, default=5, help="how often to repeat each timing (default: 5)")
    arguments = parser.parse_args()
    build_jolt()
    school(arguments.binary.resolve(), arguments.rounds)
    accuracy(arguments.binary.resolve())
    speed(arguments.binary.resolve(), arguments.rounds)
