"""Where the original writes wrong code without a flag: each case of docs/differences.md."""
from outputs import AsmCase

ESCAPE, SZA, NOP, HLT = 0o5777, 0o7440, 0o7000, 0o7402


class RightCode(AsmCase):
    def paged(self, text):
        return self.words("ORG 0200 | " + text)

    def test_a_skip_moves_to_the_next_page_with_what_it_skips(self):
        for follower in ("DC 1,2,3", "ROOM 4 | NOP", "ANOP | SZA | NOP"):
            with self.subTest(follower):
                words = self.paged(f"AS 0173 | SZA | {follower}")
                self.assertEqual((ESCAPE, SZA), (words[0o373], words[0o400]))

    def test_cla_first_is_a_skip_all_the_same(self):
        self.assertEqual(0o7640, self.paged("AS 0175 | CLA SZA | NOP")[0o400])

    def test_cif_stays_with_a_call_that_has_arguments(self):
        words = self.paged("AS 0173 | CIF 1 | JMSI $020,1,2,3")
        self.assertEqual([0o6212, 0o4420], [words[0o400], words[0o401]])

    def test_the_location_counter_follows_a_pushed_statement(self):
        self.assertEqual(0o400, self.paged("AS 0176 | DC *")[0o400])
        self.assertEqual(0o5200, self.paged("AS 0176 | JMP *")[0o400])
        self.assertEqual(0o400, self.paged("AS 0175 | TAD =*")[0o576])
        self.assertEqual(0o1200, self.paged("AS 0176 | X:=EQU * | DC 5 | TAD X")[0o401])

    def test_so_do_other_names_for_it(self):
        for lines, word in {"X:=SET *": 0, "X:=EQU *+1": 1, "Y:=EQU * | X:=EQU Y": 0, "X:= | K:=EQU 1": 0}.items():
            with self.subTest(lines):
                self.assertEqual(0o1200 + word, self.paged(f"AS 0176 | {lines} | DC 5,6 | TAD X")[0o402])

    def test_a_name_for_it_follows_the_pages_of_its_own_field(self):
        self.assertEqual(0o400, self.paged("AS 0176 | X:=EQU * | DC 5 | FIELD 1 | DC X")[0o10000])

    def test_beside_a_minus_sign_it_still_measures_the_code_before(self):
        self.assertEqual([0o176, -0o176 & 0o7777], [self.paged("T:=AS 0176 | E:=EQU * | DC *-T,T-E")[a] for a in (0o400, 0o401)])

    def test_code_in_a_pages_last_word(self):
        self.assertEqual({0o377: NOP, 0o400: 0o1376, 0o576: 5, 0o577: 0}, self.words("ORG 0377 | TAD =5"))
        self.assertEqual([HLT, 0o577], [self.paged("AS 127 | L:=HLT | DC L")[a] for a in (0o577, 0o600)])

    def test_load_relocates_the_pool_and_the_pages_after(self):
        words = self.words("ORG 0400 | LOAD 02000 | TAD =5 | AS 0174 | NOP")
        self.assertEqual((0o1376, 5, NOP), (words[0o2000], words[0o2176], words[0o2200]))

    def test_each_field_has_its_own_page_zero_literals(self):
        words = self.paged("FIELD 1 | ORG 0200 | TAD #2 | ISEC 1 | ORG 01000 | TAD #3 | ISEC 0")
        self.assertEqual((2, 3, 0o1177, 0o1177), (words[0o10177], words[0o177], words[0o10200], words[0o1000]))

    def test_values_2048_apart_compare_like_any_others(self):
        self.assertEqual([0, 1], self.code("ORG 0200 | DC 1112.LE.-936,1112.GT.-936"))

    def test_punch_sums_the_frame_that_it_punches(self):
        self.assertEqual({0o100: HLT}, self.words("PUNCH 0501 | PUNCH 0 | HLT"))

    def test_offsets_cross_a_page_that_has_no_literals(self):
        words = self.paged("TAD T+3 | ALIGN | AS 124 | T:=DC 1 | DC 2 | DC 3 | U:=DC 4 | TAD U-2")
        self.assertEqual((4, 2), (words[words[0o376]], words[words[0o776]]))

    def test_offsets_cross_several_page_ends(self):
        words = self.paged("TAD T+3 | ALIGN | T:=DC 1 | ALIGN | DC 2 | ALIGN | DC 3 | U:=DC 4 | TAD U-3")
        self.assertEqual((4, 1), (words[words[0o376]], words[words[0o1176]]))

    def test_the_passes_agree_on_a_statement_that_needs_no_room(self):
        self.assertEqual(0o400, self.paged("AS 0176 | DSEC | V:=DC V,0,0")[0o400])
        self.assertEqual(0o400, self.paged("AS 0170 | V:=AS 0 | AS 9,V")[0o400])
        self.assertEqual(0o376, self.paged("AS 0176 | DSEC | V:=DC V")[0o376])

    def test_corrections_can_be_written_as_plain_source(self):
        text = "TADX U-2 | FIELD 1 | ORG 0374 | DC 1 | DC 2 | U:=DC 3"
        plain = self.assemble("ORG 0200 | " + text, "--expand").stdout
        self.assertEqual(self.paged(text), self.words(plain))

    def test_offsets_on_a_last_page_that_is_full(self):
        self.assertEqual(0o1202, self.paged("NOP | ALIGN | T:=AS 3 | TAD T+2 | AS 122")[0o403])

    def test_a_link_that_pass_1_forgot_ends_the_page_sooner(self):
        words = self.paged("C:=DC 0 | AS 0173 | ISZ C | NOP | AS 0174 | HLT")
        self.assertEqual((0o2776, 0o200, ESCAPE), (words[0o400], words[0o576], words[0o402]))

    def test_macro_bodies_keep_every_character(self):
        self.assertEqual([0o3637, 0o7600, 0o273], self.code("MACRO | M | TEXT /^_>/ | DC '; | MEND | ORG 0200 | M"))

    def test_aread_may_have_a_sequence_symbol_and_any_text(self):
        text = "\tMACRO\n\tM\t<L>\n.L\tAREAD\n\tTEXT\t/<L>/\n\tMEND\n\tORG\t0200\n\tM\n>,<A\n"
        self.assertEqual([0o7654, 0o7401], self.code(text))

    def test_a_branch_may_land_on_an_implied_dc(self):
        self.assertEqual([5], self.code("ORG 0200 | AGO .X | NOP | .X:=5"))

    def test_iszx_skips_and_puts_the_data_field_back(self):
        for start, halt in ((-1, 0o211), (-2, 0o210)):
            self.write("t.pg", f"\tORG 0200\n\tISZX N\n\tJMP *+2\n\tSKP\n\tHLT\n\tHLT\n\tFIELD 1\nN\tDC {start}\n")
            self.assertIn(f"{halt:05o}", self.os8("run", "--bare", "t.pg", status=None).stderr)
            self.assertEqual([0o6211, 0o2776, 0o5205, 0o6201, 0o5207, 0o6201], self.code(self.read("t.pg"))[:6])


class Errors(AsmCase):
    def test_each_is_flagged(self):
        far = "R:=QUT 1,0 | ORG 0200 | S:=SUB | "
        for text, flag in {"SZA | TADX R": "]", "SZA | JMS S,1,2": "]", "SZA | JMPX R": "]", "SZA | ALIGN": "]",
                           "TAD =5 | TAD =6 | ORG 0376": "B", "GAP 0,02010,5": "Y", "GAP 0,0600,0200 | AS 200": "Y", "JMP $1F | $1H:=NOP": "M", "CLA TAD": "G",
                           "DSEC | ORG 0377 | T:=SUB": "A", "ALIGN | ROOM 4 | CIF 1 | RET S": "A", "TEXT /é/": "H"}.items():
            with self.subTest(text):
                self.assertIn(f"[{flag}]", self.error(far + text))

    def test_anop_says_that_a_skip_into_a_statement_is_meant(self):
        self.assertEqual([SZA, 0o6211], self.code("R:=QUT 1,0 | ORG 0200 | SZA | ANOP | TADX R")[:2])
