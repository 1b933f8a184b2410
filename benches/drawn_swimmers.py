#!/usr/bin/env python3
"""Times the lagoon's frames alone and with 200 swimmers in view, for docs/performance.md. It needs a display."""
import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

LAGOON = Path(__file__).resolve().parents[1] / "assets" / "scenes" / "lagoon.toml"
ROUNDS = 5


def school() -> str:
    """Swimmers in ten rows of twenty, who go to and fro at the surface ahead of the camera."""
    tables = []
    for index in range(200):
        row, column = divmod(index, 20)
        start = [1.5 * column - 14, -1.3, 8 + 3 * row]
        end = [start[0], start[1], start[2] + 6]
        tables.append(f"\n[swimmers.s{index}]\nposition = {start}\nbehavior = 'path'\nloop = true\npath = {[end, start]}\n")
    return "".join(tables)


def frame_ms(binary: Path, scene: Path) -> float:
    # Low quality would draw a larger picture smaller as frames slowed, which would hide the cost.
    flags = ["--quality", "low", "--size", "640x360", "--count", "100", "--json"]
    report = json.loads(subprocess.check_output([binary, "frames", scene, *flags]))
    return float(report["frame_ms"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of swimlab")
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as folder:
        crowded = Path(folder) / "crowded.toml"
        crowded.write_text(LAGOON.read_text() + school())
        ratios = [frame_ms(binary, crowded) / frame_ms(binary, LAGOON) for _ in range(ROUNDS)]
    print(f"A frame with 200 swimmers takes {statistics.median(ratios):.2f} times as long ({min(ratios):.2f} to {max(ratios):.2f}).")
