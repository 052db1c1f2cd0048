"""Fails if two files give one name to a type in one namespace. The linker would mix the two up in silence."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def shared_types(source: str) -> list[str]:
    """With their namespaces. It relies on clang-format, which indents nothing in a namespace."""
    names, spaces = [], []
    for line in source.splitlines():
        if opened := re.match(r"namespace ?([\w:]*) \{$", line):
            spaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            spaces.pop()
        elif all(spaces) and (found := re.match(r"(?:struct|class|enum class) (\w+)(?: final)?(?: :[^;{]*)? \{", line)):
            names.append("::".join([*spaces, found[1]]))
    return names


def main() -> int:
    files = defaultdict(list)
    for path in sorted([*ROOT.glob("src/**/*.?pp"), *ROOT.glob("python/src/*.?pp")]):
        for name in shared_types(path.read_text()):
            files[name].append(str(path.relative_to(ROOT)))
    clashes = {name: paths for name, paths in files.items() if len(paths) > 1}
    for name, paths in clashes.items():
        print(f"{name} is defined in {' and '.join(paths)}; rename one")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
