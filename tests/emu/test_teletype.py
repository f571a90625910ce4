"""The console as a Teletype: its speed, its reader, capitals, keys for a busy program, and endless waits."""
import os
import pty
import re
import subprocess

from harness import OS8, PATIENCE, Case, media, read_until, typed
from machine_operator import ENGINES

# PRINT waits for the flag after each character.
PRINT = """
PRINT,  0; TLS; TSF; JMP .-1; CLA; JMP I PRINT
"""
THREE_TLS = 'TAD ("A); TLS; IAC; TLS; IAC; TLS; HLT'
ECHO = "AGAIN, KSF; JMP .-1; KRB; JMS PRINT; JMP AGAIN"
# It never comes back to a state that it was in.
WORK = """
WORK,   0; ISZ LOW; JMP I WORK; ISZ MIDDLE; JMP I WORK; ISZ HIGH; NOP; JMP I WORK
LOW,    0
MIDDLE, 0
HIGH,   0
"""
LOW_SPEED_RIM_LOADER = "6032 6031 5357 6036 7106 7006 7510 5357 7006 6031 5367 6034 7420 3776 3376 5356"


class Teletype(Case):
    def program(self, text):
        return self.write("a.pa", f"*200\n{text}\n{PRINT}\n{WORK}\n$\n").name

    def run_bare(self, text, *options, **how):
        """Runs it on both engines, which must agree."""
        command = "run", self.program(text), "--bare", "--stats", *options
        first, second = (self.os8(*command, "--engine", engine, **how) for engine in ENGINES)
        self.assertEqual((first.stdout, first.stderr), (second.stdout, second.stderr))
        return first

    def seconds(self, done):
        return float(re.search(r"([\d.]+) s of", done.stderr)[1])

    def at_a_terminal(self, *arguments):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.enterContext(
            subprocess.Popen([OS8, *arguments], cwd=self.folder, stdin=theirs, stdout=theirs, stderr=theirs)
        )
        os.close(theirs)
        self.addCleanup(process.kill)
        return process, ours

    def converse(self, line, dialogue):
        for keys, answer in dialogue:
            os.write(line, keys.encode())
            read_until(line, answer)


class Speed(Teletype):
    def test_a_character_takes_ten_bits_or_eleven_at_110_baud(self):
        hundred = 'TAD (-144); DCA LOW; AGAIN, TAD ("X); JMS PRINT; ISZ LOW; JMP AGAIN; HLT'
        for baud, bits in (110, 11), (300, 10), (9600, 10):
            done = self.run_bare(hundred, "--baud", baud)
            self.assertEqual(done.stdout, "X" * 100)
            self.assertAlmostEqual(self.seconds(done), (99 * bits + 9) / baud, delta=0.0001)

    def test_keys_come_no_faster(self):
        count = "AGAIN, KSF; JMP .-1; KRB; TAD (-256); SZA CLA; JMP AGAIN; HLT"
        self.assertAlmostEqual(self.seconds(self.run_bare(count, "--baud=110", keys="0123456789.")), 1, delta=0.01)

    def test_three_characters_with_no_wait_leave_the_last(self):
        self.assertEqual(self.run_bare(THREE_TLS, "--baud=110").stdout, "C")

    def test_a_character_sent_midway_is_mixed_with_the_first(self):
        """The delay is 31 ms, by when a start bit and three bits of the A have begun. Five of the L follow."""
        done = self.run_bare('TAD ("A); TLS; ISZ LOW; JMP .-1; ISZ LOW; JMP .-1; CLA; TAD ("L); TLS; HLT', "--baud=110")
        self.assertEqual(done.stdout, chr((ord("A") & 0o7 | ord("L") << 3) & 0o177))

    def test_the_last_character_is_printed_before_the_monitor_goes_on(self):
        self.program('TAD ("A); TLS; JMP I (7600)')
        self.assertEqual(self.os8("run", "a.pa", "--baud=110").stdout, "A")

    def test_with_no_speed_the_mistake_is_told_once(self):
        done = self.run_bare(THREE_TLS)
        self.assertEqual(done.stdout, "ABC")
        self.assertEqual(re.findall(r"sent at (\d+) did not wait", done.stderr), ["00203"])
        self.assertNotIn("wait", self.run_bare(THREE_TLS, "--no-warn=printer-wait").stderr)

    def test_work_between_characters_is_no_wait(self):
        self.assertIn("did not wait", self.run_bare('TAD ("A); TLS; ISZ LOW; JMP .-1; TLS; HLT').stderr)

    def test_right_programs_get_no_remark(self):
        programs = {
            "waits after": 'TAD ("A); JMS PRINT; TAD ("B); JMS PRINT; HLT',
            "waits before": 'TFL; AGAIN, TSF; JMP .-1; CLA; TAD ("A); TLS; ISZ LOW; JMP AGAIN; HLT',
            "raises the flag with a null": 'TLS; TAD ("A); JMS PRINT; HLT',
            "only echoes": "AGAIN, KSF; JMP .-1; KRB; TLS; JMP AGAIN",
            "delays long enough": 'TAD (-10); DCA HIGH; TAD ("A); TLS; ISZ LOW; JMP .-1; ISZ HIGH; JMP .-3; TLS; HLT',
            "is interrupted": 'TAD ("A); TLS; ION; JMP .; NEXT, TLS; HLT; *1; JMP I .+1; NEXT; *300',
        }
        for name, text in programs.items():
            with self.subTest(name):
                done = self.run_bare(text.replace("; *", "\n*"), keys="abc")
                self.assertTrue(done.stdout)
                self.assertNotIn("did not wait", done.stderr)

    def test_interrupts_count_as_a_wait_however_long_the_program_runs(self):
        """The handler has only the printer to serve, and so never tests its flag."""
        main = "TLS; ION; AGAIN, JMS WORK; JMP AGAIN"
        handler = 'NEXT, CLA; TAD ("A); TLS; CLA; ISZ LEFT; SKP; HLT; ION; JMP I 0; LEFT, 0'
        for engine in ENGINES:
            done = self.run_bare(f"{main}\n{handler}\n*1\nJMP I .+1; NEXT\n*300", "--engine", engine)
            self.assertEqual(done.stdout, "A" * 4096)
            self.assertNotIn("did not wait", done.stderr)

    def test_real_os8_prints_the_same_on_a_teletype(self):
        lines = typed(["DIR *.BA", "R BASIC", "NEW X", "10 PRINT 2+3", "20 END", "RUN", "BYE"])
        fast, slow = (
            self.os8("boot", media("v3d.rk05"), "--scratch", *lines, *options) for options in ([], ["--baud=110"])
        )
        self.assertIn("\n 5 \n", fast.stdout)
        self.assertEqual((slow.stdout, slow.stderr, fast.stderr), (fast.stdout, "", ""))

    def test_a_booted_system_gets_the_remark_only_with_a_speed(self):
        """SYSTAT leaves the waiting to MULTOS-8, which is not running."""
        command = "boot", media("multos8.rk05"), "--scratch", "-c", "R SYSTAT"
        self.assertEqual(self.os8(*command).stderr, "")
        self.assertIn("did not wait", self.os8(*command, "--baud=110").stderr)

    def test_time_in_the_monitor_is_a_wait(self):
        """BASIC's run-time system sends a null as soon as the session has loaded it."""
        lines = typed(["R BASIC", "NEW X", "10 PRINT 7", "20 END", "RUN"])
        done = self.os8("-m", f"SYS={media('v3d.rk05')}", "--scratch", *lines)
        self.assertIn("\n 7 \n", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_a_wrong_speed_is_refused(self):
        for baud in "0", "fast", "1e9":
            self.assertIn("--baud takes", self.os8("run", self.program("HLT"), "--baud", baud, status=2).stderr)


class Reader(Teletype):
    def test_frames_come_unchanged_at_ten_a_second_and_before_any_key(self):
        self.write("tape", bytes(range(256)))
        copy = "KCC; AGAIN, KSF; JMP .-1; KRB; PLS; PSF; JMP .-1; JMP AGAIN"
        self.program(copy)
        done = self.os8("run", "a.pa", "-m", "TTR=tape", "-m", "PTP=out", "--stats", keys="k")
        self.assertEqual(self.read("out"), bytes(range(256)) + b"\xeb")
        self.assertAlmostEqual(self.seconds(done), 25.6, delta=0.1)

    def test_kcf_does_not_move_the_tape(self):
        self.write("tape", b"AB")
        done = self.run_bare("KCC; AGAIN, KSF; JMP .-1; KRS; KCF; JMS PRINT; JMP AGAIN", "-m", "TTR=tape")
        self.assertEqual(done.stdout, "A")

    def test_it_is_started_for_a_program_that_only_waits(self):
        self.write("tape", b"AB")
        self.assertEqual(self.run_bare(ECHO, "-m", "ttr=tape").stdout, "AB")
        self.assertEqual(self.run_bare(ECHO, "-m", "TTR=tape", "--limit=1000000", status=124).stdout, "AB")

    def test_a_missing_tape_is_refused(self):
        self.assertIn("none", self.os8("run", self.program("HLT"), "-m", "TTR=none", status=1).stderr)

    def test_the_debugger_winds_the_tape_back(self):
        self.write("tape", b"ABC")
        commands = ["break PRINT+1", "continue", "continue", "continue", "reverse-continue", "print/o $ac"]
        done = self.os8("debug", self.program(ECHO), "-m", "TTR=tape", *typed([*commands, "continue", "print/o $ac"]))
        self.assertEqual(re.findall(r"= 0*(10\d)\b", done.stdout), ["102", "103"])

    def test_the_rim_loader_is_toggled_in_and_used(self):
        self.os8("convert", self.program('TAD ("O); JMS PRINT; TAD ("K); JMS PRINT; HLT'), "a.rim")
        toggles = [f"set *0{0o7756 + n:o} = 0{word}" for n, word in enumerate(LOW_SPEED_RIM_LOADER.split())]
        commands = [*toggles, "set $pc = 07756", "continue", "set $pc = 0200", "set $ac = 0", "continue"]
        self.write("blank.pa", "*7000\nHLT\n$\n")
        done = self.os8("debug", "blank.pa", "--bare", "-m", "TTR=a.rim", *typed(commands))
        self.assertRegex(done.stdout, r"(?s)Waiting for the keyboard.*\nOK\nHalted")

    def test_a_tape_is_put_in_at_the_prompt_of_a_booted_system(self):
        self.write("tape", b"DATE\r")
        _, line = self.at_a_terminal("boot", media("v3d.rk05"), "--scratch")
        self.converse(line, [("", "\n."), ("\x05", "(os8) "), ("mount TTR tape\r", "\n(os8) "), ("detach\r", "NONE")])


class Capitals(Teletype):
    def test_the_option(self):
        self.assertEqual(self.run_bare(ECHO, keys="a{Z").stdout, "a{Z")
        self.assertEqual(self.run_bare(ECHO, "--capitals", keys="a{Z").stdout, "A{Z")

    def test_the_session_keeps_the_case_of_its_commands_but_not_of_text(self):
        self.write("tape", b"")
        self.os8("--capitals", *typed(["mount ttr tape", "copy a.tx<tty:", "small", "^Z"]))
        self.assertEqual(self.read("a.tx"), b"SMALL\n")

    def test_decs_basic(self):
        lines = typed(["r basic", "new x", "10 print 2+3", "20 end", "run"])
        self.assertIn("\n 5 \n", self.os8("boot", media("v3d.rk05"), "--scratch", "--capitals", *lines).stdout)

    def test_basic_gets_them_by_default_unless_it_is_patched(self):
        lines = typed(["R BASIC", "NEW X", '10 PRINT "ab"', "LIST"])
        for image, text in ("os8_rx.rx01", "AB"), ("diag-games-kermit.rk05", "AB"), ("v3d.rk05", "ab"):
            for command in ["boot", media(image)], ["-m", f"SYS={media(image)}"]:
                with self.subTest(command):
                    self.assertIn(f'PRINT "{text}"\nLIST', self.os8(*command, "--scratch", *lines).stdout)

    def test_a_system_that_needs_them_has_them_unless_they_are_refused(self):
        command = "boot", media("archive/dms.df32"), "--scratch"
        self.assertIn("FB=", self.os8(*command, keys="pip\nls:\n").stdout)
        self.assertNotIn("FB=", self.os8(*command, "--no-capitals", keys="pip\nls:\n").stdout)

    def test_a_program_that_prompts_with_a_dot_gets_small_letters(self):
        source = self.program('TAD (".); JMS PRINT;' + ECHO)
        self.os8("build", "--boot", source, "-o", "own.rk05")
        self.assertEqual(self.os8("boot", "own.rk05", keys="small\n").stdout.strip(), ".small")

    def test_os8s_monitor_gets_them_but_not_the_program_that_it_runs(self):
        self.os8("convert", self.program('TAD (".); JMS PRINT;' + ECHO), "dot.sv")
        image = self.copy_media("v3d.rk05")
        self.os8("disk", "put", image, "dot.sv")
        for engine in ENGINES:
            done = self.os8("boot", image, "--engine", engine, *typed(["r dot", "small"]))
            self.assertIn(".R DOT\n.small", done.stdout)

    def test_other_monitors_get_them_at_a_dot(self):
        self.assertIn(".CA\n", self.os8("boot", media("archive/pqs8_tc08.dsk"), "--scratch", "-c", "ca").stdout)

    def test_they_are_switched_at_the_prompt(self):
        _, line = self.at_a_terminal("run", self.program('TAD (">); JMS PRINT;' + ECHO))
        self.converse(line, [("", ">"), ("q", "q"), ("\x05", "(os8) "), ("capitals up\r", "on or off")])
        for setting, key, echo in ("on", "x", "X"), ("off", "z", "z"):
            self.converse(line, [(f"capitals {setting}\r", f"\ncapitals {setting}"), ("detach\r", "detach")])
            self.converse(line, [(key, echo), ("\x05", "(os8) ")])


class BusyPrograms(Teletype):
    POLL = "AGAIN, JMS WORK; KSF; JMP AGAIN;"
    LIMIT = "--limit=30000000"

    def test_an_echo(self):
        text = "Each key, of a whole line. " * 3
        done = self.run_bare(self.POLL + "KRB; TAD (-244); SNA; HLT; TAD (244); JMS PRINT; JMP AGAIN", keys=text + "$")
        self.assertEqual(done.stdout, text)

    def test_a_key_that_is_only_seen(self):
        self.assertIn("halted", self.run_bare(self.POLL + "HLT", self.LIMIT, "-c", "").stderr)

    def test_keys_that_are_counted_in_silence_and_those_after_them(self):
        count = self.POLL + 'KRB; TAD (-"q); SNA CLA; JMP .+3; ISZ N; JMP AGAIN; TAD N; JMS PRINT;'
        then = 'KSF; JMP .-1; KRB; JMS PRINT; HLT; N, "0'
        self.assertEqual(self.run_bare(count + then, self.LIMIT, keys="abcdeq!").stdout, "5!")

    def test_a_program_that_polls_seldom(self):
        two_seconds = "AGAIN, ISZ LOW; JMP .-1; ISZ MIDDLE; NOP; TAD MIDDLE; AND (177); SZA CLA; JMP AGAIN;"
        slow = two_seconds + "ISZ HIGH; KSF; JMP AGAIN; HLT"
        self.assertIn("halted", self.run_bare(slow, self.LIMIT, keys="q").stderr)

    def by_interrupt(self, handler, each_turn):
        return (
            f"TCF; ION; AGAIN, JMS WORK; {each_turn}; JMP AGAIN\n"
            f"SERVE, DCA SAVED; KRB; {handler}; TCF; TAD SAVED; ION; JMP I 0\nSAVED, 0\nKEY, 0\n"
            "*1\nJMP I .+1; SERVE\n*300"
        )

    def test_a_game_that_takes_keys_by_interrupt(self):
        move = 'TAD KEY; SNA; JMP AGAIN; IOF; IAC; JMS PRINT; TCF; TAD KEY; TAD (-"q); SNA CLA; HLT; DCA KEY; ION'
        self.assertEqual(self.run_bare(self.by_interrupt("DCA KEY", move), self.LIMIT, keys="adgq").stdout, "behr")
        letters_only = self.by_interrupt("TAD (-215); SZA; TAD (215); DCA KEY", move)
        self.assertEqual(self.run_bare(letters_only, self.LIMIT, *typed("adq")).stdout, "ber")

    def test_a_system_that_only_echoes_or_keeps_keys_by_interrupt_gets_none_while_it_works(self):
        """The second has room for one key, as FOCAL has."""
        finish = "TAD MIDDLE; TAD (-140); SPA CLA; JMP AGAIN; IOF; TAD (256); JMS PRINT;" + ECHO.replace("AGAIN", "L")
        for handler in "JMS PRINT", "CLA; TAD KEY; SZA CLA; HLT; ISZ KEY":
            self.assertEqual(self.run_bare(self.by_interrupt(handler, finish), keys="abc\n").stdout[:4], ".abc")

    def test_focal_loses_nothing(self):
        program = ["1.1 F I=1,900;S X=FSQT(I)", "1.2 A B;T B*2,!"]
        lines = typed([*program, "GO", "1021", "GO", "1022", "T 5+5,!"])
        console = self.os8("run", media("archive/focal69.pt"), "--bare", *lines).stdout
        self.assertRegex(console, r"(?s) 2042\..* 2044\..* 10\.")
        self.assertNotIn("?", console)

    def test_a_glance_for_control_c_loses_nothing(self):
        """It works for about ten seconds. The last kind also reads its input with the glance's own KRB."""
        work = "AGAIN, JMS WORK; JMS GLANCE; TAD MIDDLE; TAD (-140); SPA CLA; JMP AGAIN\n"
        stop = "TAD (-203); SNA CLA; HLT; JMP I GLANCE"
        echo = "NEXT, KSF; JMP .-1; KRB; JMS PRINT; JMP NEXT\n"
        spin = "NEXT, ISZ LOW; NOP; KSF; JMP NEXT; KRS; JMS PRINT; JMS GLANCE; JMP NEXT\n"
        for read, glance in (echo, "KRS"), (echo, "KRB"), (spin, "KRB"):
            with self.subTest(glance):
                text = f"{work}{read}GLANCE, 0; KSF; JMP I GLANCE; {glance}; {stop}"
                keys = "abcdefgh" * 9 + "\x03"
                self.assertEqual(self.run_bare(text, keys=keys, status=None).stdout, keys)

    def test_decs_basic_loses_nothing(self):
        work = "20 FOR I=1 TO 900\\X=SQR(I)\\NEXT I"
        program = ["10 FOR J=1 TO 3", work, "30 INPUT A\\PRINT A*2", "40 NEXT J", "50 END"]
        lines = typed(["R BASIC", "NEW X", *program, "RUN", "1021", "1022", "1023", "BYE", "DATE"])
        for options in [], ["--baud=110"]:
            console = self.os8("boot", media("v3d.rk05"), "--scratch", *lines, *options).stdout
            self.assertRegex(console, r"(?s) 2042 .* 2044 .* 2046 .*\nBYE\n.*\.DATE\nNONE")

    def test_input_is_left_unread_for_a_program_that_takes_no_keys(self):
        self.program("AGAIN, JMS WORK; JMP AGAIN")
        done = self.run_program("sh", "-c", f"'{OS8}' run a.pa --limit 3000000; cat", keys="left")
        self.assertEqual(done.stdout, "left")


class EndlessWaits(Teletype):
    def test_what_is_polled(self):
        cases = {
            "LAS; SNA; JMP .-2": "the switch register, which is 0000",
            "6631; JMP .-1": "device 63, which is absent",
            "6741; JMP .-1": r"device 74 \(the RK8E\), which is absent",
            "6131; 6631; JMP .-1": "device 63, which is absent",
            "RFC; RSF; JMP .-1": r"device 01 \(the paper tape reader\), which is empty",
            "RSF; JMP .-1": r"device 01 \(the paper tape reader\), whose flag rises only after an RFC",
            "TSF; JMP .-1": r"device 04 \(the teleprinter\), whose flag rises only after a TLS",
            "6661; JMP .-1": r"device 66 \(the line printer\)",
            "A, LAS; SZA CLA; HLT; 6631; JMP A": "the switch register, which is 0000, and device 63",
        }
        for text, cause in cases.items():
            with self.subTest(text):
                self.assertRegex(self.run_bare(text, status=1).stderr, r"endless loop at \d+: it polls " + cause)
        self.assertNotIn("polls", self.run_bare("JMP .", status=1).stderr)

    def test_a_loop_that_also_looks_at_the_keyboard(self):
        done = self.run_bare("RFC; AGAIN, KSF; SKP; KCC; RSF; JMP AGAIN", keys="abc")
        self.assertEqual(done.stderr.count("reader), which is empty"), 1)

    def test_a_loop_that_is_run_to_the_limit(self):
        cases = {
            "6631; JMP .-1": "device 63",
            "LAS; SNA; JMP .-2": "the switch register",
            "TSF; JMP .-1": "rises only after a TLS",
            "AGAIN, JMS WORK; 6631; JMP AGAIN": "device 63",
            "RFC; AGAIN, JMS WORK; KSF; RSF; JMP AGAIN": "which is empty",
            "AGAIN, ISZ HIGH; NOP; ISZ LOW; JMP .-1; LAS; SNA; JMP AGAIN": "the switch register",
        }
        for text, cause in cases.items():
            with self.subTest(text):
                self.assertEqual(self.run_bare(text, "--limit=1000000", status=124).stderr.count(cause), 1)

    def test_a_program_that_may_get_on_is_not_said_to_wait(self):
        programs = [
            ECHO,
            "6631; AGAIN, JMS WORK; JMP AGAIN",
            "AGAIN, JMS WORK; KSF; JMP AGAIN",
            "6131; AGAIN, JMS WORK; 6133; JMP AGAIN; JMP AGAIN",
            "AGAIN, 6631; JMS PRINT; JMP AGAIN",
            "AGAIN, LAS; 6053; 6055; JMP AGAIN",
        ]
        for text in programs:
            with self.subTest(text):
                self.assertNotIn("polls", self.run_bare(text, "--limit=1000000", status=124).stderr)

    def test_a_loop_that_counts_is_told_of_as_it_runs(self):
        _, line = self.at_a_terminal("run", self.program("AGAIN, JMS WORK; 6631; JMP AGAIN"))
        self.converse(line, [("", "it polls device 63, which is absent")])

    def test_a_booted_system_with_empty_drives(self):
        lines = ["ODT", "200/6753", "201/5200", "200G"]
        done = self.os8("boot", media("multos8.rk05"), "--scratch", *typed(lines), status=1)
        self.assertIn("it polls device 75 (the RX8E), whose drives are all empty", done.stderr)

    def test_the_session_and_the_debugger_tell_too(self):
        self.program("6631; JMP .-1")
        self.assertIn("device 63", self.os8("debug", "a.pa", "-c", "continue", status=None).stdout)
        self.assertIn("device 63", self.os8("-c", "EXECUTE A.PA", status=1).stderr)

    def test_a_person_is_told_at_once(self):
        process, line = self.at_a_terminal("run", self.program("LAS; SNA; JMP .-2"))
        self.converse(line, [("", "the switch register, which is 0000; ^C ends it"), ("\x03", "stopped by ^C")])
        self.assertEqual(process.wait(PATIENCE), 1)


class Instructions(Teletype):
    def test_tsk_skips_only_while_the_terminal_asks_for_an_interrupt(self):
        for enable, flag, skips in (0, "TFL", False), (1, "TFL", True), (1, "TCF", False):
            done = self.run_bare(f"TAD ({enable}); KIE; CLA; {flag}; TSK; IAC; HLT")
            self.assertIn("AC 0000" if skips else "AC 0001", done.stderr)
