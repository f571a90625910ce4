"""Each device and each system beside SIMH.   bench_devices.py [WORD OF A JOB'S NAME]...

The method is that of bench_emulator.py. A job is repeated until it is long enough to hide our boot, and what it
then writes goes to the images' files.
"""
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench_emulator import QUICK_TC08, QUICK_TD8E, TSS8_LOGIN, Session, compare, pal8_source
from measure import OS8, media, oracle, typed

PROMPT = "\n."
QUICK_RX = "d rx ctime 1\nd rx stime 1\nd rx xtime 1\n"
QUICK_RL = "set df disabled\nset rl enabled\nd rl stime 1\nd rl rtime 1\n"
QUICK_RF = "set df disabled\nset rf enabled\nd rf time 1\n"
SIEVE = ["10 FOR N=3 TO 30000 STEP 2", "20 FOR D=3 TO SQR(N) STEP 2", "30 IF N=D*INT(N/D) THEN 60", "40 NEXT D"]
SIEVE += ["50 LET C=C+1", "60 NEXT N", '70 PRINT C;"PRIMES"', "80 END"]


def made_by_os8(name: str, *commands: list[str]) -> bytes:
    """A new image, after os8 has been run with each of `commands`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "diagpack2.rk05").write_bytes(media("diagpack2.rk05").read_bytes())
        Path(folder, "small.pa").write_bytes(pal8_source()[:3000])
        for command in ["disk", "new", name], *commands:
            subprocess.run([OS8, *command], cwd=folder, check=True, capture_output=True)
        return Path(folder, name).read_bytes()


def built_system(medium: str, drive: str, handler: str, group: str) -> bytes:
    """OS/8 as DEC's BUILD makes it for a disk, with one small file."""
    name = f"system.{medium}"
    lines = ["RUN SYS BUILD", f"LOAD RKB0:{handler}.BH", "UNLOAD RK8E", "UNLOAD RL0", f"INSERT {group}:SYS"]
    lines += [f"DSK={group}:SYS", "BOOT", "Y", "RUN RKA0 FOTP", "SYS:<RKA0:CCL.SV,FOTP.SV"]
    build = ["boot", "diagpack2.rk05", f"--mount={drive}={name}", *typed(lines)]
    return made_by_os8(name, build, ["disk", "put", name, "small.pa"])


def repeated(name: str, images: dict[str, bytes], line: str, times: int, settings: str) -> Session:
    return Session(name, images, [(line, PROMPT)] * times, settings, times, scratch=False)


def device_jobs() -> Iterator[Session]:
    work = oracle.scratch_pack({"PAL8.PA": pal8_source()})
    v3d = {"RK0": media("v3d.rk05").read_bytes(), "RK1": work}
    later = {"RK0": media("diagpack2.rk05").read_bytes(), "RK1": work}
    yield repeated("line printer", v3d | {"LPT": b""}, "COPY LPT:<RKA1:PAL8.PA", 20, "d lpt time 1\n")
    yield repeated("tape punch", v3d | {"PTP": b""}, "COPY PTP:<RKA1:PAL8.PA", 20, "d ptp time 1\n")
    tape = pal8_source() * 8
    lines = [("R PIP", "*"), ("RKB1:TAPE.PA<PTR:", "^"), ("", "*")]
    yield Session("tape reader", v3d | {"PTR": tape}, lines, "d ptr time 1\n")  # the pack has room for one copy
    floppy = {"RX0": made_by_os8("new.rx01")}
    yield repeated("RX01 floppy", v3d | floppy, "COPY RXA0:<RKA1:PAL8.PA", 40, QUICK_RX)
    floppy = {"RX0": made_by_os8("new.rx02")}
    yield repeated("RX02 floppy", later | floppy, "COPY RXA0:<RKA1:PAL8.PA", 40, "set rx rx28\n" + QUICK_RX)
    yield repeated("RK05 disk", v3d, "COPY RKB1:<SYS:*.*", 40, "")
    reel = media("al-4691c-sa-os8-v3d-1.1978.tu56").read_bytes()
    tape_copy = "COPY DTA1:<DTA0:*.*"
    yield repeated("TC08 DECtape", v3d | {"DT0": reel, "DT1": reel}, tape_copy, 10, QUICK_TC08)
    reels = {"RK0": media("multos8.rk05").read_bytes(), "TD0": reel, "TD1": reel}
    yield repeated("TD8E DECtape", reels, tape_copy, 5, QUICK_TD8E)
    cartridge = {"RL0": made_by_os8("new.rl01")}
    yield repeated("RL01 cartridge", later | cartridge, "COPY RL0A:<RKA1:PAL8.PA", 100, QUICK_RL)
    for name, drive, handler, group, settings in [
        ("RL02", "RL0", "RL2SY", "R2SY", QUICK_RL + "set rl0 rl02\n"),
        ("RF08", "RF0", "RF08SY", "RF08", QUICK_RF + "set rf 4p\n"),
        ("DF32", "DF0", "DF32SY", "DF32", "d df time 1\nset df 4p\n"),
    ]:
        system = {drive: built_system(name.lower(), drive, handler, group)}
        job = repeated(f"{name} system disk", system, "COPY COPY.PA<SMALL.PA", 100, settings)
        yield job._replace(boot=(f"boot {drive[:2]}", PROMPT))


def system_jobs() -> Iterator[Session]:
    program = [(line, "\n") for line in SIEVE]
    start = [("START", "YEAR"), ("01-01-85", "MIN"), ("10:00", "\n"), ("", PROMPT), (TSS8_LOGIN, PROMPT)]
    basic = [("R BASIC", "--"), ("NEW", "--"), ("P", "READY"), *program, ("RUN", "PRIMES")]
    disk = {"RF0": media("archive/tss8_rf.dsk").read_bytes()}
    yield Session("BASIC under TSS/8", disk, start + basic, "set df disabled\nset rf enabled\n", 1, ("boot rf", "ETC"))
    start = [("R ETOS", "OPTION?"), ("", "\n"), ("", "!"), ("LOGIN;0,4 USER1", PROMPT)]
    basic = [("R BASIC", "READY"), ("NEW", "--"), ("P", "READY"), *program, ("RUNNH", "PRIMES")]
    disk = {"RK0": media("archive/etosv5b-demo.rk05").read_bytes()}
    yield Session("BASIC under ETOS", disk, start + basic, "set tsc enabled\n")


if __name__ == "__main__":
    compare(device_jobs(), sys.argv[1:])
    compare(system_jobs(), sys.argv[1:])
