"""A trial is a piece of PAGE8 with what it should print. Trials join into programs, in any layout."""
import textwrap
from typing import NamedTuple

# SHOW prints AC without the library's help. SHOWL prints the link first.
SHOW = """
SHOW    SUB
        DCA     SHOWN
        TAD     =-4
        DCA     SHOWS
1H      TAD     SHOWN
        AND     =07000
        CLL RTL
        RTL
        JMS     SHOWC,060
        TAD     SHOWN
        RTL
        RAL
        DCA     SHOWN
        ISZ     SHOWS
        JMP     1B
        JMS     SHOWC,040
        RET     SHOW
        ROOM    6
SHOWC   SUB
        TADI    SHOWC
        INC     SHOWC
        IOT     4,6
1H      IOS     4,1
        JMP     1B
        CLA
        RET     SHOWC
SHOWL   SUB
        MQL
        RAL
        JMS     SHOW
        MQA
        JMS     SHOW
        RET     SHOWL
SHOWN   DC      0
SHOWS   DC      0
"""


class Trial(NamedTuple):
    code: str
    data: str
    output: str
    keys: str = ""


def shown(*values):
    return "".join(f"{value & 0o7777:04o} " for value in values)


def halves(value):
    return value & 0o7777, value >> 12 & 0o7777


def signed(value, bits=12):
    return value - (value >> bits - 1 << bits)


def lines(text):
    """Statements are parted by `|` or line ends; a label is written `NAME:`."""
    statements = (part.strip() for part in textwrap.dedent(text).replace("|", "\n").splitlines())
    return "".join(
        (s.replace(":", "", 1) if s.split()[0].endswith(":") else "\t" + s) + "\n" for s in statements if s)


def program(trials, field=0, pad=0, free=0, eae=False):
    """The library comes first, after `pad` words, on pages that are `free` words short."""
    handlers = "INPUT_HANDLER: QUT 0,07200 | OUTPUT_HANDLER: QUT 0,07200 |" * (field != 0)
    body = "".join(f"BLOCK T{n} | {t.code} | JMP OVER | {t.data} | OVER: NOP | ENDBLOCK T{n} |"
                   for n, t in enumerate(trials))
    return lines(f"""
        USE_EAE: EQU {int(eae)} | LIBRARY STD | ENTRY START | {handlers}
        {f"FIELD {field}" * (field != 0)} | ORG {0o200 + pad:05o} | FREE {free} | MODULES | FREE 0
        START: CDF %* | {body} JMP EXIT""") + SHOW
