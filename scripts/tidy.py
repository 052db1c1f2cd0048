"""Runs clang-tidy on the sources and tests, except those that have passed with the same content."""

import argparse
import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wortkern" / "tidy"
TIDY = [
    "clang-tidy-14",
    "--quiet",
    f"--config-file={ROOT / '.clang-tidy'}",
    # Warnings are the compiler's job, and the flags are GCC's.
    "--extra-arg=-w",
    # Highway would include a file again for each instruction set; once is enough here.
    "--extra-arg=-DHWY_COMPILE_ONLY_STATIC",
]


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def scan_includes(database: Path, jobs: int) -> dict[Path, list[Path]]:
    """Maps each source to all the files it reads. A source that cannot be scanned is left out."""
    command = ["clang-scan-deps-14", f"--compilation-database={database}", f"-j={jobs}"]
    rules = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    includes = {}
    for rule in rules.replace("\\\n", " ").splitlines():
        names = re.findall(r"(?:\\.|\S)+", rule.partition(": ")[2])
        files = [Path(re.sub(r"\\(.)", r"\1", name)) for name in names]
        if files:
            includes[files[0].resolve()] = files
    return includes


def stamp_for(settings: str, files: list[Path]) -> Path | None:
    """The file whose existence says that this content has passed, in whichever checkout."""
    if not files or not all(file.is_file() for file in files):
        return None
    content = settings.replace(str(ROOT), "") + "".join(digest(file) for file in files)
    return CACHE / hashlib.sha256(content.encode()).hexdigest()


def lint(source: Path, stamp: Path | None, build: Path) -> bool:
    result = subprocess.run([*TIDY, "-p", str(build), str(source)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    elif stamp:
        stamp.touch()
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "src", ROOT / "tests", ROOT / "python"])
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a folder that CMake has configured")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    database = options.build / "compile_commands.json"
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in json.loads(database.read_text())}
    sources = [file for file in commands if any(file.is_relative_to(path.resolve()) for path in options.paths)]
    if not sources:
        sys.exit(f"{database} names no source under these paths")

    CACHE.mkdir(parents=True, exist_ok=True)
    includes = scan_includes(database, options.jobs)
    version = subprocess.check_output([TIDY[0], "--version"], text=True).partition("Host CPU")[0]
    settings = version + " ".join(TIDY) + digest(ROOT / ".clang-tidy")
    stamps = {source: stamp_for(settings + commands[source], includes.get(source, [])) for source in sources}
    due = [source for source, stamp in stamps.items() if not (stamp and stamp.exists())]
    with ThreadPoolExecutor(options.jobs) as pool:
        failed = list(pool.map(lambda source: lint(source, stamps[source], options.build), due)).count(False)
    print(f"clang-tidy: {len(due)} checked, {failed} failed, {len(sources) - len(due)} unchanged")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
