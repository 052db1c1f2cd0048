import tempfile
import unittest
from pathlib import Path

from check_includes import find_faults


def faults_of(module, header):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "CMakeLists.txt").write_text("set(WORTKERN_MODULES low\n  high)\n")
        source = root / "src" / "wortkern" / module / "a.cpp"
        source.parent.mkdir(parents=True)
        source.write_text(f'#include <string>\n#include "{header}"\n')
        return find_faults(root)


class IncludeOrder(unittest.TestCase):
    def test_allows_own_and_earlier_modules(self):
        self.assertEqual(faults_of("high", "wortkern/high/b.hpp"), [])
        self.assertEqual(faults_of("high", "wortkern/low/b.hpp"), [])

    def test_refuses_later_modules_by_any_path(self):
        for header in ["wortkern/high/b.hpp", "../high/b.hpp", "cli/b.hpp"]:
            self.assertEqual(faults_of("low", header), [f"src/wortkern/low/a.cpp:2: low may not include {header}"])

    def test_refuses_an_unlisted_module(self):
        self.assertIn("not in WORTKERN_MODULES", faults_of("other", "wortkern/low/b.hpp")[0])
