"""Builds the release binary, measures it beside aimock and nginx, and prints Markdown tables.

Needs Linux with two cores, wrk, nginx, Node and pytest. docs/performance.md has the method.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import footprint
import interfaces
import throughput
from servers import CLIENT_CORE, ROOT, Bench


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=["throughput", "footprint", "interfaces"])
    parser.add_argument("--row", default="", help="only throughput rows whose name holds this")
    parser.add_argument("--binary", type=Path, help="measure this, and build nothing")
    parser.add_argument("--corpus", type=Path, help="a JSON Lines file of documents to search")
    parser.add_argument("--quick", action="store_true", help="too short to trust; for CI")
    args = parser.parse_args()

    if not args.binary:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    if not (ROOT / "benches/node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock"], cwd=ROOT / "benches", check=True)
    os.sched_setaffinity(0, {CLIENT_CORE})

    with tempfile.TemporaryDirectory() as scratch:
        binary = args.binary or ROOT / "target/release/magisterium-mock"
        bench = Bench(binary.resolve(), Path(scratch), args.quick)
        tables = {
            "throughput": throughput.report(bench, args.row),
            "footprint": footprint.report(bench),
            "interfaces": interfaces.report(bench, args.corpus and args.corpus.read_text()),
        }
        for name in [args.table] if args.table else tables:
            for line in tables[name]:
                print(line, flush=True)
            print()


if __name__ == "__main__":
    main()
