"""Run whyloop over each file of a log archive on Spark, and add the reports up."""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlparse

from pyspark.sql import Row, SparkSession

UNREADABLE = 2  # whyloop's exit code; it still reports what it did read


@dataclass(frozen=True)
class Result:
    """A JSON report, and whyloop's complaints about the files that it could not read."""

    report: bytes
    failures: tuple[str, ...] = ()


@dataclass(frozen=True)
class Whyloop:
    """The whyloop command, which the driver and every executor must have."""

    binary: str
    flags: tuple[str, ...]

    def analyse(self, file: Row) -> Result:
        """Analyse a local copy under the file's own path, which the report then names."""
        name = Path(urlparse(file.path).path.lstrip("/"))
        with tempfile.TemporaryDirectory() as directory:
            copy = directory / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.content)
            command = [self.binary, *self.flags, "--format", "json", "--", str(name)]
            done = subprocess.run(command, cwd=directory, capture_output=True, check=False)
        complaint = done.stderr.decode(errors="replace").strip()
        if not done.stdout:
            raise RuntimeError(f"whyloop ended with code {done.returncode}: {complaint}")
        return Result(done.stdout, (complaint,) if done.returncode == UNREADABLE else ())

    def merge(self, first: Result, second: Result) -> Result:
        """Add two reports up. This is associative, so Spark may do it anywhere."""
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "1.json").write_bytes(first.report)
            Path(directory, "2.json").write_bytes(second.report)
            command = [self.binary, "merge", "--format", "json", "1.json", "2.json"]
            report = subprocess.check_output(command, cwd=directory)
        return Result(report, first.failures + second.failures)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="files, directories or globs that Spark can read")
    parser.add_argument("--output", type=Path, required=True, help="JSON report, on the driver")
    parser.add_argument("--whyloop", default="whyloop", help="absolute path, unless it is on PATH")
    parser.add_argument("--app", action="append", default=[], help="as for whyloop (repeatable)")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    whyloop = Whyloop(arguments.whyloop, tuple(f"--app={prefix}" for prefix in arguments.app))
    with SparkSession.builder.appName("whyloop").getOrCreate() as spark:
        files = spark.read.format("binaryFile").load(arguments.paths, recursiveFileLookup=True)
        if files.select("path").isEmpty():
            print("whyloop_job: those paths hold no files", file=sys.stderr)
            return UNREADABLE
        total = files.rdd.map(whyloop.analyse).treeReduce(whyloop.merge)
    arguments.output.write_bytes(total.report)
    for failure in total.failures:
        print(failure, file=sys.stderr)
    return UNREADABLE if total.failures else 0


if __name__ == "__main__":
    sys.exit(main())
