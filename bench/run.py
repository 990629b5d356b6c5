"""Runs the benchmarks: all suites, or those named as SUITE or SUITE.FUNCTION."""
import importlib
import os
import platform
import re
import sys
from pathlib import Path

import table
from inputs import ROOT, perfs
from measure import Failed

SUITES = ["main_job", "recorder", "flight", "reading", "hard_cases", "wall", "sharing",
          "everywhere"]


def main(wanted: list[str]) -> int:
    os.environ.pop("DEBUGINFOD_URLS", None)
    folder = ROOT / "build-bench"
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} CPUs ({model[1] if model else platform.machine()}), "
          f"Linux {platform.release().split('-')[0]}; peers: {', '.join(perfs())}")
    failures = 0
    for name in wanted or SUITES:
        suite_name, _, only = name.partition(".")
        suite = importlib.import_module(f"suites.{suite_name}")
        table.heading(str(suite.__doc__).rstrip("."))
        for benchmark in [getattr(suite, only)] if only else suite.BENCHMARKS:
            try:
                benchmark()
            except Failed as failure:
                table.row(benchmark.__name__, " ".join(str(failure).split()), "", "", "", "failed")
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
