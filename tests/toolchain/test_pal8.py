"""PAL8 wherever PAGE8 is: the program pal8, os8's subcommands, the debugger and the session."""
import re

from harness import Case, mounted, typed

SUM = """/ add three numbers, and print the sum as a digit
\t*200
start,\tcla cll
\ttad (table-1
\tdca 10
\ttad [-3
\tdca counter
loop,\ttad i 10
\tisz counter
\tjmp loop
\ttad ("0
\tjms print
\tjmp i (7600
counter,0
table,\t1; 2; 4
\tpage
print,\t0
\ttls
\ttsf
\tjmp .-1
\tcla
\tjmp i print
"""
BAD = "*200\nTAD NOPE\n$\n"
PAGE8_SOURCE = "\tORG\t0200\nSTART\tCAL\n\tTAD\t='A\n\tIOT\t4,6\nLOOP\tTADI\tP\n\tJMPI\t=$07600\nP\tDC\t0\n\tEND\n"


class WithSum(Case):
    def setUp(self):
        super().setUp()
        self.write("sum.pa", SUM)

    def debug(self, program, *commands):
        return re.sub(r"[ \t]+", " ", self.os8("debug", program, *typed(commands)).stdout)

    def session(self, *lines, mounts=(), **options):
        return self.os8(*mounted(mounts), *typed(lines), **options)


class Program(WithSum):
    def test_it_writes_each_output(self):
        done = self.pal8("sum", "-l", "sum.ls", "-x", "sum.cf", "-g", "-M", "--map", "sum.map")
        self.assertEqual(done.stdout + done.stderr, "")
        self.assertEqual(self.files(), [f"sum.{end}" for end in "bn cf d dbg ls map pa".split()])
        self.assertIn(b"00205  1410  loop,", self.read("sum.ls"))
        self.assertRegex(self.read("sum.cf"), rb"\nLOOP +\d+# +\d+")
        self.assertRegex(self.read("sum.d"), rb"^sum.bn:\s+sum.pa")
        self.assertIn(b"\nlanguage pal8\n", self.read("sum.dbg"))
        self.assertIn(b"00400", self.read("sum.map"))

    def test_each_format_runs(self):
        for name in ("a.bn", "a.sv", "a.rim"):
            self.pal8("-o", name, "sum.pa")
            self.assertEqual(self.os8("run", name).stdout, "7")

    def test_a_file_that_would_not_start_the_program_gets_a_remark(self):
        self.write("lost.pa", "*400\nGO, HLT\n$\n")
        self.write("kept.pa", "*400\nGO, HLT\n$GO\n")
        self.write("lost.pg", " ORG 0400\nGO HLT\n")
        self.write("kept.pg", " ORG 0400\nGO HLT\n ENTRY GO\n")
        for assemble in self.pal8, self.page8:
            self.assertIn("a.sv: it starts at 00200, where nothing", assemble("-o", "a.sv", "lost").stderr)
            self.assertIn("run it with --start 400", assemble("-o", "a.rim", "kept").stderr)
            self.assertEqual(assemble("-o", "a.sv", "kept").stderr, "")
            self.assertEqual(assemble("-o", "a.bn", "lost").stderr, "")
            self.assertEqual(assemble("-w", "-o", "a.sv", "lost").stderr, "")

    def test_a_definition_is_octal(self):
        self.write("d.pal", "*200\ntad (char\ntls\ntsf\njmp .-1\njmp i (7600\n")
        self.pal8("-D", "char=101", "d")
        self.assertEqual(self.os8("run", "d.bn").stdout, "A")

    def test_whatever_assembles_a_source_takes_a_dialect_and_switches(self):
        self.write("d.pa", "*200\nTAD A\nTAD B\nHLT\nA, 1!2\nB, 1 5-1\n")
        for dialect, total in ("pal8", "0007"), ("PAL8/b/w", "0106"), ("/WB", "0106"), ("palbart", "0010"):
            options = ["--dialect", dialect]
            self.pal8(*options, "d.pa")
            self.assertIn(f"AC {total}", self.os8("run", "d.bn").stderr)
            self.assertIn(f"AC {total}", self.os8("run", *options, "d.pa").stderr)
            self.os8("convert", *options, "d.pa", "c.sv")
            self.assertIn(f"AC {total}", self.os8("run", "c.sv").stderr)
            self.assertIn(total, self.os8("debug", *options, "d.pa", "-c", "run", "-c", "print ac").stdout)
        for wrong in "pal8/L", "W", "":
            self.assertIn("any of /B", self.os8("run", "--dialect", wrong, "d.pa", status=1).stderr)
        self.assertIn("is for a PAL8 source", self.os8("run", "--dialect", "/W", "d.bn", status=1).stderr)

    def test_the_session_debugs_with_the_switches_that_it_is_given(self):
        self.write("d.pa", "*200\nTAD A\nHLT\nA, 1!2\n")
        for command, total in ("DEBUG D", "0003"), ("DEBUG D/B", "0102"):
            self.assertIn(total, self.os8(*typed([command, "run", "print ac", "quit"])).stdout)

    def test_wrong_usage(self):
        self.assertIn("NAME=VALUE", self.pal8("-D", "1x", "sum", status=2).stderr)
        self.assertIn("palbart", self.pal8("--dialect", "palx", "sum", status=2).stderr)
        self.assertIn("Usage", self.pal8(status=2).stderr)

    def test_a_warning_can_be_hidden_or_made_an_error(self):
        self.write("w.pa", "*200\nCDF 40-50\nHLT\n")
        self.assertIn("palbart", self.pal8("w").stderr)
        dec = self.read("w.bn")
        self.assertEqual(self.pal8("-w", "w").stderr, "")
        self.pal8("-W", "w", status=1)
        self.pal8("--dialect", "palbart", "w")
        self.assertNotEqual(self.read("w.bn"), dec)

    def test_an_error_writes_nothing(self):
        self.write("bad.pa", BAD)
        self.assertRegex(self.pal8("bad", "-l", "bad.ls", status=1).stderr, r"^bad.pa:2:\d+: error: .*NOPE")
        self.assertEqual(self.files(), ["bad.pa", "sum.pa"])

    def test_no_output_replaces_the_source(self):
        self.pal8("sum", "-l", "sum.pa", status=1)
        self.assertEqual(self.read("sum.pa").decode(), SUM)

    def test_a_dash_names_no_output(self):
        self.assertIn("/dev/stdout", self.pal8("sum.pa", "-l", "-", status=1).stderr)
        self.assertEqual(self.files(), ["sum.pa"])

    def test_a_command_decoder_line(self):
        self.pal8("OUT,OUT<SUM/C")
        self.assertRegex(self.read("out.ls"), rb"\nLOOP +\d+#")
        self.assertEqual(self.os8("run", "out.bn").stdout, "7")
        self.assertIn("/G", self.pal8("").stdout)

    def test_each_assembler_names_the_other_language_once(self):
        self.write("other.pa", PAGE8_SOURCE)
        self.assertRegex(self.page8("sum", status=1).stderr, r"\Asum.pa:\d+: error: .*PAL8.*\n\Z")
        for done in (self.pal8("other", status=1), self.os8("run", "other.pa", status=1)):
            self.assertEqual(done.stderr.count("error"), 1)
            self.assertIn("PAGE8", done.stderr)
        self.page8("other")

    def test_a_source_after_the_dollar_is_not_left_out_in_silence(self):
        self.write("end.pa", "*1000\n1\n$\n")
        self.assertRegex(self.pal8("end.pa", "sum.pa").stderr, r"^end.pa:3:1: warning: .* sum.pa is left out")
        self.assertEqual(self.pal8("sum.pa", "end.pa").stderr, "")
        self.write("open.pa", "*1000\n1\n")
        self.assertEqual(self.pal8("sum.pa", "open.pa").stderr, "")

    def test_overlays_that_fill_a_page_are_told_of_the_switch(self):
        overlay = "*400\n" + "".join(f"TAD ({n:o}\n" for n in range(50)) + "PAGE\n"
        self.write("two.pa", overlay * 2)
        self.assertIn("needs the switch /W", self.pal8("two.pa", status=1).stderr)
        self.pal8("TWO<TWO/W")
        self.pal8("--dialect", "pal8/W", "two.pa")
        self.write("one.pa", "*400\nTAD (1\nZBLOCK 177\n")
        self.assertNotIn("/W", self.pal8("one.pa", status=1).stderr)

    def test_a_listing_is_not_taken_for_a_source(self):
        self.pal8("sum.pa", "-l", "sum.ls", "-x", "sum.cf")
        for name in "sum.ls", "sum.cf":
            for done in self.pal8(name, status=1), self.os8("run", name, status=1):
                self.assertRegex(done.stderr, rf"\A{name}:\d+: error: this looks like a listing.*\n\Z")

    def test_the_limit_on_words(self):
        most = "DECIMAL\n" + "*0;ZBLOCK 4000\n" * 500
        self.write("big.pa", most)
        self.pal8("-w", "big.pa")
        self.write("big.pa", most + "ZBLOCK 1\n" + "ZBLOCK 4000\n" * 100000)
        self.assertRegex(self.pal8("big.pa", status=1).stderr, "^big.pa:502:1: error: .* more than 2000000 words")

    def test_fixtab_and_expunge_any_number_of_times(self):
        source = "".join(f"S{n:05X}=1\nFIXTAB\n" for n in range(200000)) + "S00000=2\nS30D3F=2\n"
        self.write("many.pa", source)
        self.assertIn("changes the permanent symbol S30D3F", self.pal8("many.pa").stderr)
        self.write("many.pa", source.replace("FIXTAB", "EXPUNGE") + "CLA\n")
        self.assertRegex(self.pal8("many.pa", status=1).stderr, "^many.pa:400003:1: error: CLA is not defined")


class Subcommands(WithSum):
    def test_run(self):
        self.write("copy.pal", SUM)
        for name in ("sum.pa", "sum", "copy.pal", "copy"):
            self.assertEqual(self.os8("run", name).stdout, "7")
        self.assertEqual(self.files(), ["copy.pal", "sum.pa"])

    def test_boot(self):
        self.write("halt.pa", SUM.replace("jmp i (7600", "hlt"))
        self.os8("build", "--boot", "halt.pa", "-o", "sum.rx01")
        self.assertIn("7", self.os8("boot", "sum.rx01").stdout)

    def test_the_debugger_stops_at_a_line(self):
        self.pal8("-g", "sum")
        for program in ("sum.pa", "sum.bn"):
            out = self.debug(program, "break loop", "run", "print &counter", "trace 1", "disassemble start,+11")
            self.assertIn("sum.pa:8: loop, tad i 10\n", out)
            self.assertIn("7775", out.partition("sum.pa:8: loop")[2].splitlines()[1])
            self.assertRegex(out, r"DCA COUNTER AC=0000")
            for text in ("START CLA CLL\n", "LOOP TAD I 10\n", "TAD [7775] /", "JMS PRINT / by the link", "I (7600)"):
                self.assertIn(text, out)

    def test_six_characters_of_a_name_are_enough_unless_two_share_them(self):
        self.assertIn("00213", self.debug("sum.pa", "x counte"))
        self.write("two.pa", "*200\nhlt\nbuffer1, 1\nbuffer2, 2\n")
        self.assertIn("00202", self.debug("two.pa", "x buffer2"))
        self.os8("debug", "two.pa", "-c", "x buffer3", status=1)

    def test_a_symbol_file_without_a_language_is_of_page8(self):
        self.pal8("-g", "sum")
        self.write("sum.dbg", self.read("sum.dbg").replace(b"language pal8\n", b""))
        self.assertIn("TADI $010", self.debug("sum.bn", "disassemble loop,+1"))

    def test_a_bare_tape_assembles_back(self):
        words = [*range(0, 0o6000, 37), *range(0o6000, 0o10000)]
        self.write("all.pa", "*200\n" + "".join(f"{word:o}\n" for word in words))
        self.pal8("all")
        out = self.os8("debug", "all.bn", "-c", f"disassemble 0200,+{len(words)}").stdout
        again = "".join(f"\t{line[24:]}\n" for line in out.splitlines()[-len(words) :])
        self.write("again.pa", "*200\n" + again)
        self.pal8("-w", "again")
        self.assertEqual(self.read("again.bn"), self.read("all.bn"))
        for name in ("DSKP", "XDR", "DTLA", "SDRD", "CLSK", "PSTB", "RRB RFC", "DPSZ", "DAD", "CDF CIF 10"):
            self.assertIn(f"\t{name}\n", again)


class Session(WithSum):
    TOTALS = "ERRORS DETECTED: 0\nLINKS GENERATED: 1\n"

    def test_each_way_to_run(self):
        for lines in (["EXECUTE SUM"], ["PAL SUM/G"], ["R PAL8", "SUM/G"], ["R PAL8", "SUM/L", "/G"]):
            self.assertRegex(self.session(*lines).stdout, self.TOTALS + r"(\*/G\n)?7")
        self.assertIn("START\n7", self.session("COMPILE SUM/L", "START").stdout)
        self.assertIn("pal8bn.tm", self.files())

    def test_execute_starts_at_the_label_after_the_dollar(self):
        self.write("m.pa", '*400\nMAIN, TAD ("Q\nTLS\nTSF\nJMP .-1\nJMP I (7600\n$ MAIN\n')
        self.assertIn("GENERATED: 0\nQ", self.session("EXECUTE M").stdout)

    def test_each_way_to_a_cross_reference(self):
        self.session("CREF SUM", "PAL SUM-LS", "R CREF", "A<SUM", "R PAL8", ",B<SUM/C/A", mounts=["LPT=printed"])
        self.assertRegex(self.read("a.ls"), rb"\nLOOP +\d+#")
        self.assertEqual(self.read("b.ls"), self.read("a.ls"))
        self.session("R CREF", "C<CREFLS.TM")
        self.assertEqual(self.read("c.ls"), self.read("a.ls"))
        self.assertRegex(self.read("printed"), rb"\nLOOP +\d+#")

    def test_an_error_fails_a_script_and_starts_nothing(self):
        self.write("bad.pa", SUM + "\ttad nope\n")
        self.write("job", "EXECUTE BAD\nDELETE SUM.PA\n")
        done = self.os8("job", status=1)
        self.assertRegex(done.stdout, r"US  PRINT \+0006\nERRORS DETECTED: 1\nLINKS GENERATED: 1\n(?!7)")
        self.assertRegex(done.stderr, "job:1:.*BAD.PA:23")
        self.assertEqual(self.files(), ["bad.bn", "bad.pa", "job", "sum.pa"])

    def test_the_console_is_as_with_decs(self):
        self.copy_media("v3d.rk05")
        self.write("sum.pa", SUM.upper())
        self.write("bad.pa", BAD)
        for lines in (["SUM"], ["SUM<SUM/G"], ["X,X<SUM"], ["SUM/L", "/G"], ["X<BAD/G"], ["X,X<BAD"], [",X<SUM/C/G"]):
            ours, decs = (
                self.session(start, *lines, mounts=["SYS=v3d.rk05"], status=None)
                for start in ("R PAL8", "RUN SYS PAL8")
            )
            self.assertEqual(ours.stdout.partition("\n")[2], decs.stdout.partition("\n")[2], lines)
            self.assertEqual(ours.returncode, decs.returncode)

    def test_decs_pal8_chains_to_our_cref_if_it_has_no_other(self):
        self.copy_media("v3d.rk05")
        self.write("sum.pa", SUM.upper())
        self.os8("disk", "get", "v3d.rk05", "PAL8.SV")
        self.session("RUN SYS PAL8", "X,X<SUM/C")
        self.assertRegex(self.read("x.ls"), rb"(?s)PAL8-V10D.*\nLOOP +\d+#")
        self.assertEqual(self.os8("run", "x.bn").stdout, "7")
        self.assertNotIn("crefls.tm", self.files())
