"""The assembler beside palbart and the original PAGE8, and how its time grows."""
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import PAGE8, best_of, media, reference_tool, report, simh

RUNS = 30
LINE = "MULTOS,MULTOS<PARAM.PG,OSA.PG,OSB.PG,OSC.PG,OSD.PG"


def original_seconds(sources: dict[str, bytes]) -> float:
    """From the command's last key to the next prompt, which leaves out the boot."""
    oracle = reference_tool("oracle")
    return min(oracle.run(sources, ["R PAGE8", LINE]).seconds[1] for _ in range(3))


def beside_peers(folder: Path) -> None:
    volume = reference_tool("os8vol").Volume
    sources = reference_tool("compare").multos().sources
    for name, text in sources.items():
        (folder / name.lower()).write_bytes(text)
    pal8 = volume(media("al-4696c-sa-os8-v3d-6.1978.tu56")).text("PAL8.PA")
    (folder / "pal8.pa").write_bytes(pal8)

    lines = sum(text.count(b"\n") for text in sources.values())
    host_form = [PAGE8, "-w", "-l", "m.ls", "-x", "m.cf", "-o", "m.bn", *map(str.lower, sources)]
    original = original_seconds(sources)
    palbart = best_of(RUNS, ["palbart", "-x", "pal8.pa"], folder) * lines / pal8.count(b"\n")
    for form, command in (("decoder line", [PAGE8, LINE]), ("host form", host_form)):
        ours = best_of(RUNS, command, folder)
        report(f"MULTOS-8, listed, {form}", ours, "the original, in SIMH", original)
        report("  as many lines", ours, "palbart -x", palbart)


def statements(count: int) -> str:
    return "".join(f"V\tSET\t{i % 2000}+V.AN.7\t\tA COMMENT\n" if i else "V\tSET\t0\n" for i in range(count))


def symbols(count: int) -> str:
    return "S0\tEQU\t0\n" + "".join(f"S{i}\tEQU\tS{i // 2}+1\n" for i in range(1, count))


def calls(count: int) -> str:
    return "\tMACRO\n\t.ADD\t<N>\nV\tSET\tV+<N>\n\tMEND\nV\tSET\t0\n" + "\t.ADD\t1\n" * count


def growth(folder: Path, name: str, make: Callable[[int], str]) -> None:
    for count in (10_000, 100_000, 1_000_000):
        (folder / "big.pg").write_text(make(count))
        seconds = best_of(3, [PAGE8, "-l", "big.ls", "-x", "big.cf", "big.pg"], folder)
        report(f"{count:,} {name} ({seconds / count * 1e9:.0f} ns each)", seconds)


def main() -> None:
    simh()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        beside_peers(folder)
        (folder / "empty.pg").write_text("\tHLT\n")
        report("one line", best_of(RUNS, [PAGE8, "empty.pg"], folder))
        for what, make in (("lines", statements), ("symbols", symbols), ("macro calls", calls)):
            growth(folder, what, make)


if __name__ == "__main__":
    main()
