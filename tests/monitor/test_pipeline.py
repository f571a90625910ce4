"""The programs among others: in the background, in pipes, with lost output and with a wrong environment."""
import os
import pty
import resource
import shlex
import signal
import subprocess
import termios

from harness import OS8, PAGE8, PATIENCE, read_until, typed, wait_until
from person import Person
from sessions import SessionCase
from words import greeting, program

PRINTING = "TAD (301); JMS PUT; JMP .-2"
ASKING = "TAD (276); JMS PUT; KSF; JMP .-1; KRB; IAC; JMS PUT; JMP I (7605)"  # prints >, then the key plus one
SPINNING = "TAD (276); JMS PUT; ISZ 5; JMP .-1; ISZ 6; JMP .-3; ISZ 7; JMP .-5; JMP .-6"


class Pipeline(SessionCase):
    def setUp(self):
        super().setUp()
        self.write("hello.bn", greeting("GREETINGS"))
        self.write("yes.bn", program(PRINTING))
        self.write("ask.bn", program(ASKING))

    def bootable(self, source):
        self.write("boot.bn", program(source))
        self.os8("build", "--boot", "boot.bn", "-o", "boot.rk05")
        return "boot.rk05"


class Shell(Person):
    """A person at a shell with job control. Unlike bash, dash does not mend the terminal's mode."""

    def __init__(self, case):
        super().__init__(case, "-i", env={"PS1": "\n.", "ENV": "", "OS8": str(OS8)}, program="/bin/sh")

    def is_raw(self):
        return not termios.tcgetattr(self.theirs)[3] & termios.ICANON

    def await_raw(self):
        wait_until(self.is_raw, lambda: "os8 to take the keyboard")


class Background(Pipeline):
    def test_under_timeout(self):
        self.write("stuck.bn", program("JMP ."))
        image = self.bootable("HLT")
        shell = Shell(self)
        for arguments, output, status in [
            ("run hello.bn", "GREETINGS", 0),
            ("run stuck.bn", "endless loop", 1),
            (f"boot {image}", "halted", 0),
            ("debug hello.bn -c continue", "GREETINGS", 0),
            ("-c 'EXECUTE HELLO'", "GREETINGS", 0),
        ]:
            with self.subTest(arguments):
                command = shlex.quote(f'timeout -k 1 20 "$OS8" {arguments}; echo status $?')
                seen = shell.type(f"sh -c {command}\r", r"status \d+\n")
                self.assertRegex(seen, f"(?s){output}.*status {status}\n")

    def test_a_key_is_awaited_in_the_background_and_taken_after_fg(self):
        image = self.bootable("TAD (276); TLS; CLA; KSF; JMP .-1; HLT")
        shell = Shell(self)
        for arguments, prompt, keys in [
            ("run ask.bn", ">", "A"),
            ("", r"\.", "EXIT\r"),
            ("debug ask.bn", r"\(os8\)", "quit\r"),
            (f"boot {image}", ">", "\x05quit\r"),
        ]:
            with self.subTest(arguments):
                shell.type(f'"$OS8" {arguments} & read line; jobs; echo listed; fg; echo status $?\r', f"\n.*?{prompt}")
                self.assertFalse(shell.is_raw())
                shell.type("for the shell\r", "Running.*listed")
                shell.await_raw()
                shell.type(keys, "status 0\n")
                self.assertFalse(shell.is_raw())

    def test_stopped_and_sent_to_the_background(self):
        shell = Shell(self)
        shell.type('"$OS8" run ask.bn\r', ">")
        for _ in range(2):
            os.killpg(os.tcgetpgrp(shell.fd), signal.SIGTSTP)
            shell.expect("Stopped")
            shell.type("bg; read line; jobs; echo listed; fg\r", r"ask\.bn")
            self.assertFalse(shell.is_raw())
            shell.type("for the shell\r", "Running.*listed")
            shell.await_raw()
        shell.type("A", "B")
        wait_until(lambda: not shell.is_raw(), lambda: "the terminal's old mode")

    def test_a_pager_keeps_the_keyboard_until_a_key_is_awaited(self):
        self.write("spin.bn", program(SPINNING))
        shell = Shell(self)
        shell.type('"$OS8" run spin.bn --speed real | cat\r', ">")
        self.assertFalse(shell.is_raw())
        shell.type("\x03")
        shell.type('"$OS8" run ask.bn | cat\r', ">")
        shell.await_raw()
        shell.type("A", "B")

    def test_two_runs_in_one_job_leave_the_mode_as_it_was(self):
        job = """
        "$OS8" run ask.bn </dev/tty &
        first=$!
        until stty -a | grep -q -e -icanon; do :; done
        "$OS8" run ask.bn </dev/tty >second &
        second=$!
        until test -s second; do :; done
        kill $first
        wait $first
        kill $second
        wait
        echo ended
        """
        self.write("job", job)
        shell = Shell(self)
        shell.type("sh job\r", "ended")
        self.assertFalse(shell.is_raw())


class LostOutput(Pipeline):
    def lose(self, command, output, **options):
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            timeout=PATIENCE,
            **options,
        )

    def closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def commands(self):
        self.write("yes.os8", "EXECUTE YES\n")
        self.write("short.os8", "VERSION\n")
        self.write("a.pg", " ORG 0200\n HLT\n")
        image = self.bootable(PRINTING)
        for arguments in (
            "--help",
            "--version",
            "help run",
            "disk --help",
            "cc --version",
            "run yes.bn",
            "run yes.bn --speed real",
            "run hello.bn",
            "yes.os8",
            "short.os8",
            "-c VERSION",
            "debug yes.bn -c continue",
            f"boot {image}",
            f"disk ls {image}",
            "build yes.os8 -o new.rk05",
            "build short.os8 -o new.rk05",
        ):
            yield [OS8, *arguments.split()]
        for argument in ("--help", "--version", "A<A"):
            yield [PAGE8, argument]

    def test_a_full_disk_is_a_failure_with_one_message(self):
        full = self.enterContext(open("/dev/full", "w"))
        for command in self.commands():
            with self.subTest(command[1:]):
                done = self.lose(command, full)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, r"\A\w+: standard output cannot be written.*\n\Z")
        self.assertNotIn("new.rk05", self.files())

    def test_a_closed_pipe_is_quiet(self):
        for command in self.commands():
            with self.subTest(command[1:]):
                done = self.lose(command, self.closed_pipe())
                self.assertEqual((done.returncode, done.stderr), (1, ""))
        done = self.lose([PAGE8, "--expand", "a.pg"], self.closed_pipe())
        self.assertEqual((done.returncode, done.stderr), (1, ""))

    def test_a_limit_on_the_size_of_files(self):
        with open(self.folder / "log", "w") as log:
            done = self.lose(
                [OS8, "run", "yes.bn", "--engine", "interp"],
                log,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)),
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot be written", done.stderr)

    def test_the_command_in_hand_is_stored_and_no_other_begins(self):
        self.write("job.os8", "COPY KEPT.BN<HELLO.BN\nDELETE HELLO.BN\n")
        for arguments in ["job.os8"], ["-c", "DELETE HELLO.BN"]:
            self.assertEqual(self.lose([OS8, *arguments], self.closed_pipe()).returncode, 1)
        self.assertEqual(self.read("kept.bn"), self.read("hello.bn"))

    def test_the_debugger_begins_no_further_command(self):
        self.write("w.c", '#include <stdio.h>\nint main(void) { return fclose(fopen("made.tx", "w")); }\n')
        self.write("loop.pg", " ORG 0200\nTOP IAC\n JMP TOP\n")
        for source, commands in [
            ("w.c", ["print 1", "run"]),
            ("w.c", ["test a", "run", "test b", "run"]),
            ("loop.pg", ["break TOP", "commands", "print AC", "continue", "end", "run"]),
        ]:
            done = self.lose([OS8, "debug", source, *typed(commands)], self.closed_pipe())
            self.assertEqual((done.returncode, done.stderr), (1, ""), commands)
        self.assertNotIn("made.tx", self.files())
        self.os8("debug", "w.c", "-c", "run")
        self.assertIn("made.tx", self.files())

    def test_a_hang_up_does_not_run_a_half_typed_line(self):
        ours, theirs = pty.openpty()
        process = subprocess.Popen(
            [OS8],
            cwd=self.folder,
            stdin=theirs,
            stdout=theirs,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"XDG_STATE_HOME": str(self.folder / ".state")},
        )
        self.addCleanup(process.kill)
        os.close(theirs)
        read_until(ours, ".")
        os.write(ours, b"DELETE HELLO.BN")
        read_until(ours, "BN")
        os.close(ours)
        self.assertEqual(process.wait(PATIENCE), 1)
        self.assertIn("hello.bn", self.files())

    def test_a_booted_printer_reaches_its_file_while_the_machine_is_busy(self):
        image = self.bootable("TAD (301); 6666; CLA;" + SPINNING)
        process = subprocess.Popen(
            [OS8, "boot", image, "-m", "LPT=paper", "--speed", "real"],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        self.addCleanup(process.wait, PATIENCE)
        self.addCleanup(process.kill)
        wait_until(lambda: "paper" in self.files() and self.read("paper") == b"A", lambda: "an A on the paper")

    def test_a_full_printer_ends_the_run(self):
        image = self.bootable("TAD (301); 6666; CLA; 6661; JMP .-1; JMP .-5")
        self.assertIn("/dev/full", self.os8("boot", image, "-m", "LPT=/dev/full", status=1).stderr)
        self.assertIn("/dev/full: No space", self.os8("run", "boot.bn", "-m", "LPT=/dev/full", status=1).stderr)


class Input(Pipeline):
    def test_a_malformed_epoch_is_refused(self):
        commands = [
            [OS8, *words.split()] for words in ("", "run hello.bn", "disk new a.rk05", "cc a.c", "build a -o a.rk05")
        ]
        for command in (*commands, [PAGE8, "a.pg"], [PAGE8, "A<A"]):
            done = self.run_program(*command, env={"SOURCE_DATE_EPOCH": "soon"}, status=2)
            self.assertIn("SOURCE_DATE_EPOCH", done.stderr)
        for value, status in (("1.5", 2), ("-1", 2), ("+1", 2), (" 1", 2), ("1 ", 2), ("9" * 30, 2), ("0", 0), ("", 0)):
            self.os8(env={"SOURCE_DATE_EPOCH": value}, status=status)

    def test_long_lines_are_obeyed_whole(self):
        gap = " " * 50_000
        lines = [f"EXECUTE{gap}HELLO", "R ABSLDR", f"{gap}HELLO/G", "COPY LONG.TX<TTY:", f"A{gap}B", "\x1a"]
        for arguments, keys in ((typed(lines), ""), ([], "\n".join(lines))):
            self.assertEqual(self.os8(*arguments, keys=keys).stdout.count("GREETINGS"), 2)
            self.assertEqual(self.read("long.tx"), f"A{gap}B\n".encode())
            (self.folder / "long.tx").unlink()

    def test_the_debugger_obeys_no_line_in_part(self):
        self.assertIn("at most", self.os8("debug", "hello.bn", keys=f"print 1{' ' * 5000}+1\n", status=1).stderr)
        self.assertIn("123", self.os8("debug", "hello.bn", keys="print 100\0+23\n").stdout)

    def test_a_failure_after_detach_is_the_status(self):
        self.write("fail.c", "int main(void) { return 1; }\n")
        self.os8("debug", "fail.c", "-c", "detach", status=1)

    def test_input_that_ends_with_a_file_open_is_a_failure(self):
        self.write("open.c", '#include <stdio.h>\nint main(void) { fopen("a.tx", "w"); getchar(); }\n')
        self.assertIn("not stored", self.os8("run", "open.c", "-c", "^A", status=1).stderr)
        self.os8("run", "ask.bn")

    def test_input_that_ends_in_teco_is_a_failure(self):
        self.copy_media("v3d.rk05")
        editing = ["-m", "SYS=v3d.rk05", *typed(["R TECO", "EWDSK:A.TX$", "IWORDS$", "$"])]
        self.assertIn("not stored", self.os8(*editing, status=1).stderr)
        self.os8(*editing, *typed(["EX$", "$"]))
        self.assertIn(b"WORDS", self.read("a.tx"))
