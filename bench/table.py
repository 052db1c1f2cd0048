"""The table of results, in Markdown."""

from harness import Result

COLUMNS = {
    "case": 26,
    "wortkern": 9,
    "peer": 32,
    "ratio": 7,
    "target": 14,
    "peak / bound": 24,
    "results": 36,
}


def line(cells: list[str]) -> str:
    padded = (c.ljust(width) for c, width in zip(cells, COLUMNS.values(), strict=True))
    return f"| {' | '.join(padded)} |"


HEADER = line(list(COLUMNS)) + "\n" + line(["-" * width for width in COLUMNS.values()])


def format_row(name: str, result: Result) -> str:
    ours = result.ours
    peer = ratio = ""
    target = f"{result.target:,g}x" if result.target else ""
    if result.peer:
        factor = result.peer.seconds / ours.seconds
        peer = f"{result.peer.seconds:.2f} s {result.peer.name}"
        ratio = f"{factor:,.1f}x"
        if result.target:
            target += " met" if factor >= result.target else " MISSED"
    memory = f"{ours.peak_bytes / 1e6:,.0f}"
    if result.memory_bound:
        memory += f" / {result.memory_bound / 1e6:,.0f}"
    memory += " MB"
    if result.memory_bound and ours.peak_bytes > result.memory_bound:
        memory += " MISSED"
    check = result.scores or "not compared"
    if result.check:
        check = f"{'agree' if result.check.passed else 'DIFFER'}: {result.check.detail}"
    return line([name, f"{ours.seconds:.3f} s", peer, ratio, target, memory, check])
