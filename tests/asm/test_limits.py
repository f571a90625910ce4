"""The limits of docs/page8.md, in both forms of the command and with little memory."""
from harness import PAGE8, unindent
from outputs import AsmCase


def numbered(line, count):
    return "".join(line.format(number) for number in range(count))


class Limits(AsmCase):
    def test_the_originals_are_gone(self):
        symbols = [f"S{i}\tEQU {i % 2000}\n" for i in range(20000)]
        text = f"""
                MACRO
                M       <N>
                AIF     <N>.EQ.0,.X
                M       <%<N>-1>
                DC      <N>
        .X      MEND
                ORG     0200
                DC      S19999,{'(' * 99}7{')' * 99}
                M       50
        """
        self.assertEqual([1999, 7, *range(1, 51)], self.code(unindent(*symbols, text)))

    def test_endless_recursion_is_flag_m_and_the_assembly_goes_on(self):
        text = """
                MACRO
                M
                M
                M
                MEND
                M
                TAD     AFTER
        """
        self.assertRegex(self.error(text), r"(?s)t.pg:3:.*nested more than 100 deep \[M\].*AFTER")

    def refusal(self, *arguments, limit="-v"):
        done = self.run_program("sh", "-c", f'ulimit {limit} 262144; exec "$@"', "sh", PAGE8, *arguments, status=1)
        return (done.stdout + done.stderr)[-2000:]

    def assert_refused(self, text, words):
        self.write("t.pg", text)
        for arguments, line in (
            (["-l", "t.ls", "-x", "t.cf", "t.pg"], r"t.pg:\d+:\d+: error: "),
            (["T,T<T"], r"\*\*.*\n"),
        ):
            with self.subTest(words, form=arguments[0]):
                self.assertRegex(self.refusal(*arguments), f"{line}.*{words}")

    def test_a_fatal_line_is_not_cut_where_the_title_before_it_was(self):
        self.write("t.pg", "\tMACRO\n\tM\t<A><B>\n\tTITLE\t<B>\n\tDC\t0\t<A><A><A>\n\tM\t<A><A>,1\n\tMEND\n\tM\tX,1\n")
        self.assertRegex(self.refusal("T,T<T"), r"DC +0 +X{50}")

    def test_runaway_macros(self):
        runaways = {
            "grows past": """
                    MACRO
                    M       <A>
                    M       <A><A>
                    MEND
                    M       X
            """,
            "macros expand to more": """
                    MACRO
                    M       <N>
                    AIF     <N>.EQ.0,.X
                    M       <%<N>-1>
                    M       <%<N>-1>
            .X      MEND
                    M       60
            """,
            "more than 2000000 words": """
                    MACRO
                    M
            .L      AS      2000
                    AGO     .L
                    MEND
                    M
            """,
            "more than 100000 errors": """
                    MACRO
                    M
            .L      DC      9Z,9Z
                    AGO     .L
                    MEND
                    M
            """,
        }
        for words, text in runaways.items():
            self.assert_refused(text, words)

    def test_runaway_macros_that_make_names(self):
        head = """
                MACRO
                M
        .L      ANOP
        """
        tail = """
                AGO     .L
                MEND
                M
        """
        self.assert_refused(unindent(head, "$1H\tEQU 1\n" * 20, tail), r"more than \d+ names")

    def test_outputs_that_grow_too_large(self):
        heading = f"""
                PAGE    1
                TITLE   {'A' * 59}
        """
        self.assert_refused(unindent(heading, "*\n" * 500_000), "listing is longer")
        self.assert_refused(f"*{'x' * 600}\n" * 5000, "cross-reference has more")

    def test_blocks_and_lists(self):
        self.assert_refused(numbered("\tBLOCK B{}\n", 65), "nested more than 64")
        self.assert_refused("\tBLOCK B\n" + numbered("N{}\tEQU 1\n", 100_001) + "\tENDBLOCK B\n", "blocks have more")
        self.assert_refused(f"\tDC {'1,' * 5000}1\n", "more than 4096 words")

    def test_a_limit_on_data_counts_as_one_on_addresses(self):
        self.write("t.pg", "\n" * 1_100_001)
        self.assertIn("more than 1100000 lines", self.refusal("t.pg", limit="-d"))

    def test_too_many_files(self):
        for number in range(4000):
            self.write(f"f{number}.pg", "")
        self.assert_refused(numbered("\tREQUIRE F{}\n", 4000), "more than 4000 files")

    def test_too_much_source(self):
        for text, words in {
            "\n" * 1_100_001: r"by line 1100001 of t.pg .* more than \d+ lines",
            "\n\n" + "\t" * 5_000_000: "by line 3 of t.pg .* longer than",
            numbered("N{0} O{0}\n", 125_000): r"by line \d+ of t.pg .* names",
        }.items():
            self.write("t.pg", text)
            self.assertRegex(self.refusal("t.pg"), words)
