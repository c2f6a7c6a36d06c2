"""Optimizes a file of MLIR with the pipeline of `pipelines.toml`."""

import argparse
import subprocess
import sys

from passes import Effort, Optimize, pipeline


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--effort", choices=[effort.value for effort in Effort], default="low")
    parser.add_argument("--rounds", type=int, default=4)
    arguments = parser.parse_args()

    try:
        optimize = Optimize(effort=Effort(arguments.effort), rounds=arguments.rounds)
    except ValueError as error:
        parser.error(str(error))

    # Expanded, the pipeline names only MLIR's own passes, so a stock mlir-opt can run it.
    steps = pipeline(optimize, expand=True)
    command = ["mlir-opt", f"--pass-pipeline={steps}", "--", arguments.file]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
