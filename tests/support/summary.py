"""summary.py FOLDER: counts the cases of the last `meson test` in a build folder."""
import json
import re
import sys
from pathlib import Path


def main(folder: Path) -> None:
    passed = failed = skipped = 0
    for line in (folder / "meson-logs" / "testlog.json").read_text().splitlines():
        run = json.loads(line)
        cases = re.findall(r"^(?:not )?ok .*", run.get("stdout", ""), re.MULTILINE)
        bad = sum(case.startswith("not") for case in cases)
        skips = sum("# SKIP" in case for case in cases)
        passed += len(cases) - bad - skips
        skipped += skips
        failed += max(bad, run["result"] not in ("OK", "SKIP"))  # a crash reports no case
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
