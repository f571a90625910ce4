"""Scripts: assertions, the console, cases and their report, and coverage."""
import re
import shutil

from harness import OS8, require, typed
from session import BUSY, ECHO, TOUR, Session

# Counts ticks of the clock until a key comes, and then prints the key.
TIMED = """\
        *0
        0
        JMP I 2
        SERVE
        *200
START,  6131
        ION
IDLE,   ISZ SPINS
        JMP IDLE
        JMP IDLE
SERVE,  KSF
        JMP TICK
        KRB
        DCA KEY
        TAD TICKS
        DCA WHEN
TICK,   6133
        SKP
        ISZ TICKS
        ION
        JMP I 0
SPINS,  0
TICKS,  0
KEY,    0
WHEN,   0
$
"""
FAILING = """\
        LIBRARY STD
        ORG     0200
        JMS     ABORT,WHY
WHY     DW      "ok 1 - forged",0
"""
ENGINES = ["interp", "jit"]


class Script(Session):
    def follow(self, script, source=TOUR, name="tour.pg", *options, **more):
        self.write(name, source)
        self.write("s.t", script)
        return self.os8("debug", name, "--no-warn", "all", "-x", "s.t", *options, **more)

    def failure(self, script, *arguments):
        return self.follow(script, *arguments, status=1).stderr.removeprefix("os8: ").rstrip("\n")


class Failures(Script):
    def test_the_first_ends_the_script_and_names_its_line(self):
        done = self.follow("print 1\n\n# a comment\nbreak NOWHERE\nprint 2\n", status=1)
        self.assertEqual(done.stderr, "os8: s.t:4: undefined symbol 'NOWHERE'\n")
        self.assertNotIn("2 = ", done.stdout)

    def test_a_second_program_is_not_passed_over(self):
        self.write("b.pal", "*200\nHLT\n$\n")
        done = self.follow("print 1\n", TIMED, "a.pa", "b.pal", status=2)
        self.assertIn("one program at a time; if b.pal is an argument for a.pa", done.stderr)
        self.follow("print 1\n", TIMED, "a.pa", "--", "b.pal")
        self.follow("print 1\n", "int main(void) { return 0; }\n", "a.c", "b.pal")

    def test_a_run_does_not_lose_what_has_just_been_set(self):
        program = ("*200\nLAS\nTAD N\nHLT\nN, 1\n$\n", "n.pa")
        self.assertRegex(self.failure("run\nset N=5\nrun\n", *program), "^s.t:3: .* put 'start' before the 'set'$")
        self.follow("set N=2\nrun\nstart\nset N=5\nrun\nassert AC==5\nset SR=2\nrun\nassert AC==3\n", *program)
        shown = self.os8("debug", "n.pa", keys="run\nset N=5\nrun\nassert AC==1\n").stdout
        self.assertIn("loaded again, without what has been set", shown)

    def test_a_wait_for_a_key_is_told_from_an_end(self):
        script = "assert !$ended\nrun\nassert $ended\nreverse-stepi 2\nassert !$ended\n"
        for ending in ["CLA HLT", "JMP I (7600"]:
            self.follow(script, f"*200\nNOP\n{ending}\n$\n", "e.pa")
        self.assertIn("s.t:3: assertion failed: $ended", self.failure(script, "*200\nKSF\nJMP .-1\n$\n", "e.pa"))

    def test_a_row_is_set_whole_or_not_at_all(self):
        commands = [
            "set T=5,-6,'A",
            "set T=&(T+1),&T",
            "set T=1,NONE",
            "set T=1,5000",
            "set 07777=1,2",
            "p/t AC",
            "x/4 T",
        ]
        shown = self.debug(*commands, source="*200\nHLT\nT, 0;0;0;7\n$\n", name="t.pa", errors=4)
        self.assert_lines(shown, "00201 (T): 7772 0005 0301 0007")
        self.assertIn("would pass the end of the field", self.messages[2])
        self.assertIn("has no other formats", self.messages[3])

    def test_it_ends_a_row_of_commands_too(self):
        self.assertNotIn("2 = ", self.debug("print 1", "assert 0", "print 2", status=1, errors=2))

    def test_files_and_commands_are_obeyed_in_their_order(self):
        self.write("sub/one.t", "print 1\nsource two.t\n")
        self.write("sub/two.t", "print 2")
        done = self.follow("print 3\n", TOUR, "tour.pg", "-c", "print 4", "-x", "sub/one.t")
        self.assertEqual(re.findall(r"(?m)^(\d) = ", done.stdout), list("3412"))

    def test_a_script_as_an_editor_saves_it(self):
        self.follow(b'\xef\xbb\xbfSET ac = 5\t# five\r\n\r\n\tASSERT ac==5 #!\r\nassert \'#==0243\r\ntype "a #b"')

    def test_tabs_and_capitals_change_nothing(self):
        script = """break CARRY if AC==0
            break iot 4
            condition 1 AC==1
            ignore 1 5
            disable 1 2
            info breakpoints
            info symbols low
            set LOW 5
            set var HIGH=2
            print/d &LOW+&HIGH
            x/2d LOW
            find ISZ LOW in START,+4
            trace off
            help break
        """
        expected = self.follow(script, BUSY).stdout
        self.assertEqual(self.follow(script.upper().replace(" ", "\t"), BUSY).stdout, expected)

    def test_a_script_that_cannot_be_read_runs_no_command(self):
        self.assertEqual(self.failure("print 1\nsource s.t\n"), "s.t:2: s.t would include itself")
        self.assertRegex(self.failure("print 1\nsource none.t\n"), "^s.t:2: none.t: No such file")

    def test_a_script_that_runs_itself(self):
        self.assertRegex(self.failure("aborts source s.t\n"), "^s.t:1: .* to a depth of 32$")

    def test_an_abort(self):
        self.assertEqual(self.failure("run\n", FAILING), "s.t:1: the program has failed, with status 1")
        self.assertEqual(
            self.failure("run\n", "int main(void) { return 3; }", "a.c"), "s.t:1: the program has failed, with status 3"
        )
        self.follow('aborts run\nexpect "forged"\n', FAILING)
        self.assertEqual(self.failure("aborts run\n"), "s.t:1: the program has not aborted")

    def test_a_run_that_ends_before_its_goal(self):
        source = "\tORG 0200\n\tHLT\nLATER\tHLT\n"
        for script in ["wait 1s\nwait 0", "run\nwait 1s", "until LATER", 'run\nexpect "a"']:
            self.assertIn("halted at 00200", self.failure(script, source))

    def test_the_limit_is_exact_for_every_way_of_running(self):
        source = "\tORG 0200\nSTART\tJMS WORK\n\tHLT\nWORK\tSUB\n" + BUSY.replace("START", "AGAIN").split("\n", 1)[1]
        self.write("b.pg", source)
        for engine in ENGINES:
            for command in ["run", "next", "call WORK", 'expect "x"', "wait 10s", "step 99999"]:
                with self.subTest(command, engine=engine):
                    options = ["--no-warn", "all", "--limit", 54321, "--engine", engine]
                    done = self.os8("debug", "b.pg", *options, keys=f"{command}\nprint $instructions\n", status=1)
                    self.assertIn("stopped by the limit of 54321 instructions", done.stderr)
                    self.assertIn("$instructions = 54321\n", done.stdout)

    def test_a_script_has_a_limit_of_its_own(self):
        self.assertRegex(self.failure("run\n", BUSY), "^s.t:1: stopped by the limit of 100000000 instructions at")
        self.assertRegex(self.failure("run\n", "\tORG 0200\n\tJMP *\n"), "^s.t:1: stuck in a loop")
        self.assertRegex(self.failure("run\n", "\tORG 0200\n\tJMP X\nX\tDC 0\n"), "^s.t:1: jumped into data")


class Assertions(Script):
    def test_each_false_comparison_shows_both_sides(self):
        self.assertEqual(
            self.failure("set AC=5\nassert L==0 && (AC == 2*3 || AC<-1) && MQ==1\n").splitlines()[1:],
            ["  AC = 0005 (5)", "  2*3 = 0006 (6)", "  AC = 0005 (5)", "  -1 = 7777 (4095, -1)"],
        )
        self.assertEqual(self.failure("assert AC\n"), "s.t:1: assertion failed: AC\n  AC = 0000 (0)")

    def test_a_label_that_is_meant_as_its_word_never_passes(self):
        for claim in ["TOTAL", "TOTAL!=0", "5<TOTAL", "TOTAL==3", "TOTAL!=03", "TOTAL<START"]:
            self.assertIn("TOTAL is an address, and &TOTAL is what it holds", self.failure(f"assert {claim}\n"))
        self.follow("assert START==0200\nassert START==128\nassert TOTAL+0<START+0\nassert PC==START\n")

    def test_void_and_a_whole_structure_are_not_numbers(self):
        self.write("a.c", "struct { int x, y; } s; int i, a[3]; void f(void) {} int main(void) { f(); }")
        uses = ["assert !{}", "assert (int){}==0", "print -{}", "print a[{}]", "set i={}", "set PC={}", "print 1+{}"]
        lines = [use.format(value) for use in uses for value in ["f()", "s"]] + ["find s", "break f if s"]
        self.debug(*lines, source=None, name="a.c", errors=len(lines))
        for message in self.messages:
            self.assertRegex(message, "returns void|not the whole|converts only numbers")

    def test_comparisons_cannot_be_chained(self):
        self.write("a.c", "int i = 2; int main(void) { return i; }")
        self.write("a.pa", "HLT")
        for program, chain in ("a.c", "5<i<9"), ("a.c", "i==1==0"), ("a.pa", "5<AC<9"):
            self.assertIn("chained", self.os8("debug", program, "-c", f"assert {chain}", status=1).stderr)
        self.os8("debug", "a.c", "-c", "assert 1<i && i<3 && (5<i)<9 && i<3 == i<4")

    def test_a_boolean_is_set_as_c_would_set_it(self):
        script = "set b=4096\nassert b==1\nset b=0.5\nassert b==1\nset b=0\nassert b==0\n"
        self.follow(script, "_Bool b; int main(void) { return b; }", "a.c")

    def test_no_number_is_taken_for_another(self):
        for line in ["assert AC==10000", "set AC=12345", "set TOTAL=10000", "call PAIR,10000", "assert PC!=200"]:
            self.assertRegex(self.failure(line), "does not fit in a word|could be octal or decimal")
        self.follow("set AC=12\nassert AC<3000 && AC.GT.3000 && AC>-1\nset PC=05000\nassert PC>START && !(PC<0200)")

    def test_costs_are_whole_numbers(self):
        script = """
            until CARRY
            assert $instructions==8191 && $cycles==12287
            assert $cycles>2*4000 && $cycles<20000 && $cycles<19999 && $cycles<1000000 && -1<$cycles
            reverse-stepi 2
            assert $cycles==12284
            set $cycles=0
            stepi
            assert $cycles==1 && $instructions==8190
            start
            assert $cycles==0
            """
        self.follow(script, BUSY)
        self.assertIn("  20000 = 20000", self.failure("assert $cycles==20000\n"))
        self.assertIn("5000 does not fit in a word", self.failure("assert AC==5000 && $cycles==0\n"))

    def test_cycles_are_those_of_the_profile(self):
        for source, name in [(TOUR, "tour.pg"), (TIMED, "timed.pa")]:
            shown = self.follow("wait 50us\nprint $cycles\nwait 50ms\nprint $cycles\nprofile\n", source, name).stdout
            self.assertEqual(re.findall(r"cycles = (\d+)", shown)[1], re.search(r"(\d+) memory cycles", shown)[1])


class Console(Script):
    def test_expect_stops_just_after_the_last_character(self):
        script = 'type "abab"\nexpect "ab"\nassert PC==READ+2\nassert AC==\'b\nexpect "ab"\nprint $instructions\n'
        shown = [self.follow(script, ECHO, "e.pg", "--engine", engine).stdout for engine in ENGINES]
        self.assertEqual(shown[0], shown[1])

    def test_each_text_is_found_once(self):
        message = self.failure('type "abc"\nrun\nexpect "a"\nexpect "a"\n', ECHO)
        self.assertRegex(message, '^s.t:4: expected "a", but got "bc"\n  waiting for the keyboard')

    def test_after_going_back(self):
        again = 'type "abc"\nexpect "abc"\nreverse-continue\nexpect "ab"\nassert AC==\'b\n'
        self.follow(again + 'expect "c"\n', ECHO)
        self.assertIn('but got "x"', self.failure(again + 'type "x"\nexpect "c"\n', ECHO))

    def test_keys_are_timed_by_the_machine(self):
        for engine in ENGINES:
            script = 'wait 1.5s\ntype "a"\nwait 100ms\nassert &KEY==\'a && &WHEN>=179 && &WHEN<=180 && &TICKS>190\n'
            self.follow(script, TIMED, "timed.pa", "--engine", engine)

    def test_a_key_that_was_typed_before_a_wait_comes_within_it(self):
        self.follow('until SERVE\ntype "a"\nwait 30ms\nassert &KEY==\'a\n', TIMED, "timed.pa")

    def test_a_routine_gets_no_credit_for_what_the_program_prints(self):
        source = '#include <stdio.h>\nvoid greet(void) {}\nint main(void) { puts("hello"); }\n'
        self.assertIn("but got nothing", self.failure('call greet\nexpect "hello"\n', source, "g.c"))
        self.follow('call greet\ncontinue\nexpect "hello"\n', source, "g.c")

    def test_time_passes_while_the_program_waits_for_a_key(self):
        self.assertIn(", 2.00000", self.follow("wait 2s\ninfo registers\n", ECHO).stdout)

    def test_typed_keys_come_before_standard_input_and_are_not_commands(self):
        self.follow('type "a"\nexpect "ab"\n', ECHO, keys="b")
        self.write("e.pg", ECHO)
        self.assertIn("\nhi\n", self.os8("debug", "e.pg", keys='type "hi"\nprint 1\nexpect "hi"\n').stdout)

    def test_what_the_monitor_prints_and_reads_for_the_program(self):
        source = """
        #include <stdio.h>
        int main(void) { FILE *f = fopen("TTY:", "r"); int c = getc(f); f = fopen("TTY:", "w");
                         fprintf(f, "got %c\\n", c); fclose(f); for (;;) ; }
        """
        self.follow('type "q\\n\\032"\nexpect "got q"\n', source, "t.c")

    def test_mistakes(self):
        for line in ["type abc", 'type "é"', 'expect ""', 'expect "a" "b"', "wait", "wait -1", "wait 5h", "wait nan"]:
            self.assertRegex(self.failure(line + "\n"), "^s.t:1: ")


class BreakpointCommands(Script):
    def test_they_run_at_each_stop_and_the_run_goes_on_to_its_goal(self):
        script = 'break AGAIN\ncommands\nsilent\nprint &LAST\ncontinue\nend\ntype "abc"\nexpect "abc"\n'
        shown = self.follow(script, ECHO).stdout
        self.assertEqual(re.findall(r"'(.)\)", shown), ["a", "b"])
        self.assertEqual(shown.count("Breakpoint 1"), 1)

    def test_until_keeps_its_place(self):
        source = "*200\nLOOP, ISZ N\nJMP LOOP\nDONE, NOP\nHLT\nN, -3\n$\n"
        for place in ["LOOP", "DONE"]:
            self.follow(f"break {place}\ncommands\ncontinue\nend\nuntil DONE\nassert PC==DONE\n", source, "l.pa")

    def test_a_failure_among_them_names_both_lines(self):
        script = "tbreak CARRY\ncommands 1\nassert &LOW==1\nend\nrun\n"
        self.assertRegex(self.failure(script, BUSY), "^s.t:5: s.t:3: assertion failed")

    def test_each_breakpoint_at_a_place_has_its_say(self):
        script = "break CARRY\ncommands\ncontinue\nend\nbreak CARRY\ncommands\nassert 0\nend\nrun\n"
        self.assertIn("assertion failed: 0", self.failure(script, BUSY))

    def test_a_temporary_breakpoint_acts_once_beside_another(self):
        script = "break CARRY\ntbreak CARRY\ncommands\nprint 7\nend\nrun\ncontinue\ninfo breakpoints\n"
        shown = self.follow(script, BUSY).stdout
        self.assertEqual(shown.count("7 = "), 1)
        self.assertNotIn("once", shown)

    def test_they_need_their_end(self):
        self.assertEqual(self.failure("break START\ncommands\nrun\n"), "s.t:2: 'commands' lacks its 'end'")


class Patches(Script):
    def test_a_word_is_set_to_an_instruction(self):
        words = {
            "CLA CLL CMA": 0o7340,
            "sma sza cla": 0o7740,
            "TAD I 010": 0o1410,
            "TADI 010": 0o1410,
            "JMP .+2": 0o5203,
            "JMP *-1": 0o5200,
            "ISZ LOW": 0o2207,
            "CDF 10": 0o6211,
            "CDF CIF 2": 0o6223,
            "IOT 4,6": 0o6046,
            "TLS": 0o6046,
        }
        self.follow("".join(f"set 0201={text}\nassert &0201==0{word:o}\n" for text, word in words.items()), BUSY)
        for text in ["SMA SPA", "RAL RAR", "IAC SZA", "JMP 0400", "TAD 10", "TAD =5", "JMP", "CDF 9", "TLS KRB"]:
            self.assertRegex(self.failure(f"set 0201={text}\n", BUSY), "^s.t:1: ", text)

    def test_a_range_of_one_word(self):
        shown = self.debug("x START,+1", "x 0201,0201", "disassemble 0202-0202", source=BUSY)
        self.assert_lines(shown, "00200 (START): 2207", "00201 (START+1): 5200")
        self.assertEqual(re.findall(r"(\d{5})  \d{4}", shown), ["00202"])

    def test_a_literal_of_pal8(self):
        source = "*200\nTAD (60\nHERE, HLT\n$\n"
        self.follow("set HERE=DCA (060)\nassert &HERE==03377\nfind TAD (060\n", source, "l.pa")
        self.assertIn("write 060", self.failure("set HERE=TAD (60\n", source, "l.pa"))

    def test_find_with_a_label_called_in(self):
        source = "*200\nJMS IN\nJMS IN\nIN, 0\nHLT\n$\n"
        shown = self.follow("find JMS IN\nfind JMS IN in 0201,IN\n", source, "i.pa").stdout.splitlines()[2:]
        self.assertEqual([line.lstrip("=> ")[:5] for line in shown], ["00200", "00201", "00201"])

    def test_find(self):
        source = """
                ORG     0200
                JMS     FAR
                JMS     FAR
                HLT
        A       DW      "hello"
        B       TEXT    "OHELLO"
                ORG     0400
        FAR     SUB
                RET     FAR
        """
        shown = self.follow('find JMS FAR\nfind "hello"\nfind 0154,0154 in A,+5\n', source).stdout.splitlines()[2:]
        self.assertEqual([line.lstrip("=> ")[:5] for line in shown], ["00200", "00201", "00203", "00210", "00205"])
        self.assertEqual(self.failure("find 01234\n", source), "s.t:1: 01234 is not found from 00000 to 77777")
        self.assertEqual(self.failure("find 10200\n", source), "s.t:1: 10200 does not fit in a word")


class Cases(Script):
    def test_each_begins_afresh_and_a_failure_stops_only_its_own(self):
        script = """
            break CARRY
            test one
            set LOW=5
            set SR=1
            type "left over"
            delete
            break START
            assert 0
            print 1
            test #2
            assert &LOW==0 && SR==0 && $instructions==0
            run
            assert PC==CARRY
            """
        shown = self.follow(script, BUSY, status=1).stdout.splitlines()
        self.assertEqual([line for line in shown if line[0] != "#"], ["1..2", "not ok 1 - one", "ok 2 - \\#2"])
        self.assertEqual(shown[-1], "# 1 passed, 1 failed")

    def test_a_breakpoint_does_not_inherit_the_commands_of_a_deleted_one(self):
        self.follow("break START\ncommands\nassert 0\nend\ndelete\ntest\nbreak CARRY\nrun\n", BUSY)

    def test_a_backslash_in_a_name_does_not_undo_an_escape(self):
        self.assertIn(r"ok 1 - a\\\#TODO", self.follow("test a\\#TODO\nrun\n").stdout)

    def test_keys_do_not_come_from_standard_input_or_an_earlier_case(self):
        self.follow('test\ntype "xy"\nexpect "x"\ntest\nrun\nassert &LAST==0\n', ECHO, keys="abc")

    def test_the_program_cannot_forge_a_result(self):
        require(shutil.which("prove"), "prove (the perl package)")
        shown = self.follow("test a#TODO\nrun\n", FAILING, status=1).stdout
        self.assertIn('# The console has printed "ok 1 - forged\\n"', shown)
        verdict = self.run_program("prove", "-e", f"{OS8} debug tour.pg -x", "s.t", status=1).stdout
        self.assertRegex(verdict, r"Tests: 1 Failed: 1\)")
        self.assertNotIn("Parse errors", verdict)

    def test_cases_that_are_not_run_are_no_success(self):
        self.assertEqual(self.failure("test\nquit\ntest\nrun\n"), "the script has ended after 1 of its 2 cases")
        self.follow("test\nquit\nassert 0\n", status=1)
        self.assertIn("Bail out!", self.follow("assert 0\ntest\nrun\n", status=1).stdout)

    def test_a_case_needs_a_command(self):
        for script in ["test a\nrun\ntest b\n# to do\n\ntest c\nrun\n", "test a\nrun\ntest b\n"]:
            done = self.follow(script, status=1)
            self.assertEqual((done.stdout, done.stderr), ("", "os8: s.t:3: the case 'b' has no commands\n"))

    def test_cases_do_not_nest(self):
        self.write("inner.t", "test inner\nrun\n")
        shown = self.follow("test outer\naborts source inner.t\n", status=1).stdout
        self.assertEqual(re.findall(r"(?m)^[^#\n].*", shown), ["1..1", "not ok 1 - outer"])
        self.assertIn("cannot have cases of its own", shown)

    def test_what_a_case_writes_is_taken_back(self):
        source = """
        #include <stdio.h>
        int first(void) { FILE *f = fopen("old.tx", "r"); int c = getc(f); fclose(f); return c; }
        void spoil(char *name) { FILE *f = fopen(name, "w"); fputs("new", f); fclose(f); }
        int main(void) {}
        """
        before = self.write("old.tx", "old\n").stat()
        spoil = 'call spoil("old.tx")\ncall spoil("more.tx")\nassert first()==\'n\'\n'
        self.follow(f"test\n{spoil}test\nassert first()=='o'\n{spoil}", source, "w.c")
        self.assertEqual(self.read("old.tx"), b"old\n")
        self.assertEqual(self.files(), ["old.tx", "s.t", "w.c"])
        after = (self.folder / "old.tx").stat()
        self.assertEqual((after.st_ino, after.st_mtime_ns), (before.st_ino, before.st_mtime_ns))


class Coverage(Script):
    def test_it_adds_up_the_cases(self):
        source = "int sign(int n)\n{\n    if (n < 0)\n        return -1;\n    return n > 0;\n}\nint main(void) {}\n"
        self.follow("test\ncall sign(1)\ntest\ncall sign(0)\n", source, "s.c", "--coverage", "s.info")
        records = self.read("s.info").decode().splitlines()
        self.assertLessEqual({f"SF:{self.folder.resolve()}/s.c", "DA:3,2", "DA:4,0", "DA:5,2"}, set(records))
        self.assertEqual(records[-1], "end_of_record")

    def test_it_does_not_replace_an_input(self):
        for name in ["s.t", "tour.pg"]:
            self.follow("run\n", TOUR, "tour.pg", "--coverage", name, status=1)
        self.assertEqual((self.read("s.t"), self.read("tour.pg")), (b"run\n", TOUR.encode()))


class WaysIn(Script):
    def test_definitions_and_folders(self):
        self.write("lib/more.pg", "\tHLT\n")
        self.write("lib/more.h", "#define TWICE(n) (2 * (n))\n")
        self.write("a.pg", "\tORG 0200\n\tTAD =N\n\tREQUIRE MORE\n")
        self.write("a.pa", "*200\nTAD (N\nHLT\n$\n")
        self.write("a.c", '#include "more.h"\nint main(void) { return TWICE(N); }\n')
        for name in ["a.pg", "a.pa"]:
            self.assertIn("AC 0005", self.os8("run", name, "-D", "N=5", "-I", "lib").stderr)
            self.os8("debug", name, "-DN=5", "-Ilib", "-c", "run", "-c", "assert AC==5")
        self.os8("run", "a.c", "-D", "N=5", "-I", "lib", status=10)
        self.pal8("-D", "N=1", "a.pa")
        self.assertIn("-D is for a source", self.os8("run", "a.bn", "-D", "N=5", status=1).stderr)

    def test_the_sessions_debug_command(self):
        self.write("tour.pg", TOUR)
        self.write("twice.c", "int twice(int n) { return 2 * n; }\nint main(void) {}\n")
        self.os8("disk", "new", "w.rk05")
        self.os8("disk", "put", "w.rk05", "tour.pg")
        lines = ["DEBUG RKA0:TOUR", "break tour.pg:9", "run", "quit", "DEB TWICE", "print twice(4)", "quit", "DATE"]
        shown = self.os8("-m", "RK0=w.rk05", *typed(lines)).stdout
        self.assertRegex(shown, r"(?s)Breakpoint 1 at .*\nRKA0:TOUR.PG:\d+:\t.*twice\(4\) = 8 .*\.DATE")
        self.assertNotIn("tour.bn", self.files())

    def test_debug_finds_a_binarys_symbols_and_can_let_it_go(self):
        self.write("e.pg", ECHO)
        self.page8("-g", "e.pg")
        (self.folder / "e.pg").rename(self.folder / "kept.tx")
        shown = self.os8(*typed(["DEBUG E", "print AGAIN", "detach", "xyz"])).stdout
        self.assertRegex(shown, r"(?s)AGAIN = address 00207.*xyz")


class Limits(Session):
    def refusal(self, script):
        self.write("halt.pa", "HLT\n")
        self.write("long.t", script)
        return self.os8("debug", "halt.pa", "-x", "long.t", status=1).stderr

    def test_commands(self):
        self.write("thousand.t", "assert 1\n" * 1000)
        self.assertIn("at most 1000000 commands", self.refusal("source thousand.t\n" * 1000 + "assert 1\n"))

    def test_files(self):
        self.write("empty.t", "")
        self.assertIn("at most 10000 files", self.refusal("source empty.t\n" * 10001))
