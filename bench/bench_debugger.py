"""The debugger: a run under it beside a plain one, test cases, a step back after a long run, and history's size."""
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from measure import OS8, best_of, report, typed

# Sums a table through a subroutine, for about 100 million instructions a round.
PROGRAM = """\
        ORG     010
POINTER DC      0
        ORG     0200
START   JMS     SUM
        ISZ     INNER
        JMP     START
MIDWAY  ISZ     OUTER
        JMP     START
        HLT
NEVER   HLT
SUM     SUB
        TAD     =TABLE-1
        DCA     POINTER
        TAD     =-60
        DCA     LEFT
1H      TADI    POINTER
        ISZ     LEFT
        JMP     1B
        DCA     TOTAL
        RET     SUM
INNER   DC      0
OUTER   DC      -{outer}
LEFT    DC      0
TOTAL   DC      0
UNUSED  DC      0
TABLE   AS      60,7
"""
OUTER_A_ROUND = 131
# The same in C, with its loop at line 6.
PROGRAM_IN_C = """\
int table[60], total, round;
long sums;
int main(void) {
    for (sums = 0; sums < 200000; sums++)
        for (round = 0; round < 60; round++)
            total += table[round];
    return 0;
}
"""
# Every one is false throughout. SUM+5 is in the loop of three instructions.
JOBS = {
    "sum.pg": [
        ("breakpoints", ["break NEVER", "watch UNUSED", "break interrupt"]),
        ("a condition at each call", ["break SUM if &INNER.EQ.1 .AN. AC.EQ.1"]),
        ("in the loop, a word", ["break SUM+5 if &LEFT==1"]),
        ("in the loop, the AC", ["break SUM+5 if AC==1"]),
        ("in the loop, two words", ["break SUM+5 if &UNUSED==0 && &LEFT==1"]),
        ("in the loop, word with word", ["break SUM+5 if &POINTER==&TOTAL+4000"]),
        ("in the loop, word below word", ["break SUM+5 if &POINTER<&UNUSED"]),
        ("in the loop, an ignore count", ["break SUM+5", "ignore 1 999999999"]),
        ("in the loop, a watchpoint", ["watch LEFT if &LEFT==1"]),
    ],
    "sum.c": [
        ("in C's loop, an int", ["break sum.c:6 if round > 60"]),
        ("in C's loop, a long", ["break sum.c:6 if sums == 300000"]),
    ],
}


def debug(*commands: str, engine: str = "jit", source: str = "sum.pg") -> list[str | Path]:
    return [OS8, "debug", source, "--engine", engine, *typed(commands)]


def compare_runs(folder: Path) -> None:
    for source, jobs in JOBS.items():
        plain = best_of(3, [OS8, "run", source, "--engine", "interp"], folder)
        for job, commands in jobs:
            for engine in ["interp", "jit"]:
                seconds = best_of(3, debug(*commands, "run", engine=engine, source=source), folder)
                report(f"debug, {job}, {engine}", seconds, "run, interp", plain)
        report(f"run and profile, {source}", best_of(3, debug("profile", source=source), folder), "run, interp", plain)


def time_cases(folder: Path) -> None:
    cases = {
        "sum.pg": "set TABLE={n}\ncall SUM\nassert &TOTAL=={n}+59*7\nassert $cycles<1000\n",
        "gcd.c": "assert gcd({n}*6, {n}*4)=={n}*2\n",
    }
    (folder / "gcd.c").write_text("long gcd(long a, long b) { return b ? gcd(b, a % b) : a; }\nint main(void) {}\n")
    for source, case in cases.items():
        for count, covers in [(1000, False), (10000, False), (1000, True)]:
            options = ["--coverage", "cases.info"] if covers else []
            (folder / "cases.t").write_text("".join(f"test {n}\n" + case.format(n=n % 1000) for n in range(count)))
            seconds = best_of(3, [OS8, "debug", source, "-x", "cases.t", *options], folder)
            report(f"{count:,} cases, {source}{', with coverage' if covers else ''}", seconds)


def time_commands(folder: Path, commands: list[str]) -> None:
    """Wall time from sending each command to its answer, all after one run to the halt."""
    with subprocess.Popen(debug(), cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        for command in ["run", *commands]:
            began = time.perf_counter()
            process.stdin.write(f"{command}\ninfo registers\n")
            process.stdin.flush()
            counts = next(filter(None, (re.match(r"(\d+) instructions, ", line) for line in process.stdout)))
            report(f"{command}, at {int(counts[1]) / 1e6:,.0f} million instructions", time.perf_counter() - began)
        process.stdin.close()
        print(f"{'  greatest memory':<44}{os.wait4(process.pid, 0)[2].ru_maxrss / 1024:10.0f} MB")


with tempfile.TemporaryDirectory() as scratch:
    source = Path(scratch) / "sum.pg"
    source.write_text(PROGRAM.format(outer=OUTER_A_ROUND))
    source.with_suffix(".c").write_text(PROGRAM_IN_C)
    time_cases(source.parent)
    compare_runs(source.parent)
    time_commands(source.parent, ["reverse-stepi", "reverse-step", "reverse-next 3", "backtrace", "profile 1"])
    source.write_text(PROGRAM.format(outer=OUTER_A_ROUND * 15))
    time_commands(source.parent, ["reverse-step", "watch UNUSED", "reverse-continue"])
