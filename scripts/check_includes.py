"""Checks that a module includes only itself and those before it in WORTKERN_MODULES."""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def find_faults(root: Path) -> list[str]:
    listing = re.search(r"set\(WORTKERN_MODULES\s([^)]*)\)", (root / "CMakeLists.txt").read_text())
    if not listing:
        return ["CMakeLists.txt: WORTKERN_MODULES is not set"]
    modules = listing[1].split()
    library = root / "src" / "wortkern"
    faults = []
    for file in sorted(library.rglob("*.[ch]pp")):
        name = file.relative_to(root)
        module = file.relative_to(library).parts[0]
        if module not in modules:
            faults.append(f"{name}: {module} is not in WORTKERN_MODULES")
            continue
        allowed = tuple(f"wortkern/{earlier}/" for earlier in modules[: modules.index(module) + 1])
        for number, line in enumerate(file.read_text(encoding="utf-8").split("\n"), 1):
            if not (include := INCLUDE.match(line)):
                continue
            header = include[1]
            if ".." in header or (header.startswith(("wortkern/", "cli/")) and not header.startswith(allowed)):
                faults.append(f"{name}:{number}: {module} may not include {header}")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(__file__).resolve().parent.parent)) or 0)
