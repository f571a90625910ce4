"""Guards and the profile's trail must give what is found without their short cuts."""
import random
import re
from collections import Counter

from session import TOUR, Session

MIXER = """\
        ORG     0200
START   TAD     A
        TAD     =1237
        DCA     A
        TAD     A
        RAL
        TAD     B
HERE    DCA     B
THERE   ISZ     N
        JMP     START
        ISZ     M
        JMP     START
        HLT
A       DC      0
B       DC      0
N       DC      0
M       DC      -3
"""
MIXER_IN_C = """\
long big = -70000;
int small;
unsigned word;
struct { unsigned low : 3, high : 5; } bits;
int main(void)
{
    for (word = 0; word < 4000; word++) {
        big += 35;
        small -= 3;
        bits.high = word;
    }
    return 0;
}
"""
# Prints by interrupt, with a delay, a wait for a flag and an idle loop, which are all skipped.
WAITER = """\
        ORG     0
BACK    DC      0
        JMP     SERVE
        ORG     0100
        ROOM    8
SERVE   IOT     4,6
        ISZ     LEFT
        ION
        JMPI    BACK
DELAY   DC      0
LEFT    DC      -9
        ORG     0200
START   IOT     4,6
1H      IOS     4,1
        JMP     1B
2H      ISZ     DELAY
        JMP     2B
        IOT     4,6
        ION
IDLE    JMS     NOTHING
        TAD     LEFT
        SZA CLA
        JMP     IDLE
        HLT
NOTHING SUB
        RET     NOTHING
"""


def random_condition(rng, terms, depth=2):
    if depth and rng.random() < 0.7:
        joint = rng.choice(["&&", "||", "|"])
        return f"({random_condition(rng, terms, depth - 1)}) {joint} ({random_condition(rng, terms, depth - 1)})"
    number = rng.choice([0, 1, 5, 35, 700, 2000, -3])
    return f"{rng.choice(terms)} {rng.choice(['==', '==', '!=', '<', '>='])} {number}"


class Conditions(Session):
    def hits(self, breaks, engine, **program):
        ignores = [f"ignore {number} 999999" for number in range(1, len(breaks) + 1)]
        output = self.debug(*breaks, *ignores, "run", "info breakpoints", options=["--engine", engine], **program)
        return [int(count) for count in re.findall(r"hit (\d+) time", output)]

    def compare(self, places, terms, zero, **program):
        """`zero` reads two words, so a sum that has it cannot be made into a guard."""
        rng = random.Random(8)
        seen = set()
        for _ in range(20):
            conditions = [(place, random_condition(rng, terms)) for place in places]
            expected = self.hits([f"break {p} if ({c}) + {zero}" for p, c in conditions], "interp", **program)
            breaks = [f"break {p} if {c}" for p, c in conditions]
            self.assertEqual(self.hits(breaks, "jit", **program), expected, breaks)
            seen.update(expected)
        self.assertGreater(len(seen), 10)

    def test_page8(self):
        terms = ["&A", "&B/9", "AC", "L", "AC+L", "&A-&B", "&N", "100/&A", "&&A", "MQ", "&N*3"]
        self.compare(["HERE", "THERE", "THERE"], terms, "(0*(&A+&B))", source=MIXER)

    def test_c(self):
        terms = ["big", "big+word", "big>>12", "small", "word", "bits.high", "small*2", "big-4096", "-big"]
        self.compare(["mix.c:9", "mix.c:10"], terms, "0*(small+word)", source=MIXER_IN_C, name="mix.c")

    def test_equalities_of_two_words(self):
        pairs = ["(&A&077)==(&B&077)", "AC+L==&N", "&N==&A", "&N/4==&M+4", "&A==&B+1 || &N==AC", "&B==-&N && L"]
        in_c = ["big==small", "small==-word", "big+69965==word*35", "bits.high==word-1", "small==word*-5+197"]
        for place, conditions, zero, program in [
            ("HERE", pairs, "0*(&A+&B)", {"source": MIXER}),
            ("mix.c:10", in_c, "0*(small+word)", {"source": MIXER_IN_C, "name": "mix.c"}),
        ]:
            expected = self.hits([f"break {place} if ({c}) + ({zero})" for c in conditions], "interp", **program)
            self.assertGreater(len(set(expected)), 2, expected)
            found = [self.hits([f"break {place} if {c}"], "jit", **program)[0] for c in conditions]
            self.assertEqual(found, expected)
            self.assertEqual(self.hits([f"break {place} if {c}" for c in conditions], "jit", **program), expected)

    def test_ignore(self):
        output = self.debug("break THERE", "ignore 1 99", "run", "p &N", "i b", "c", "p &N", source=MIXER)
        self.assert_lines(output, '&N = 0143 (99, "c")', "Breakpoint 1 at 00207 (THERE), tour.pg:9; hit 100 times")
        self.assert_lines(output, '&N = 0144 (100, "d")')

    def test_a_changed_condition_gets_new_guards(self):
        output = self.debug("break THERE if &N==5", "run", "condition 1 &N==9", "c", "p &N", source=MIXER)
        self.assert_lines(output, "&N = 0011 (9)")


class Profile(Session):
    def test_every_instruction_is_counted(self):
        for source in [TOUR, MIXER.replace("-3", "-1"), WAITER]:
            output = self.debug(
                "run", "profile 99", "info registers", "trace 1000000", source=source, options=["--no-warn", "all"]
            )
            profiled, run = re.findall(r"^(\d+) instructions", output, re.M)
            self.assertEqual(profiled, run)
            traced = Counter(re.findall(r"^\d{5}  \d{4} .* (tour.pg:\d+)$", output, re.M))
            counted = re.findall(r"^ *\d+ +[\d.]+% +\d+ +(\d+) +(tour.pg:\d+)", output, re.M)
            self.assertGreater(len(counted), 8)
            for count, line in counted:
                if "TWICE" not in self.source.splitlines()[int(line.split(":")[1]) - 1]:
                    self.assertEqual(int(count), traced[line], line)
