"""`os8 boot` with systems of our own, a few words long: the terminal, the images, and what is refused."""
import ctypes
import os
import platform
import pty
import resource
import signal
import struct
import subprocess
import termios
from array import array

import os8vol
from machine_operator import ENGINES
from harness import OS8, PATIENCE, Case, is_portable, read_until

# The bootstrap waits at 0031 until block 0 has come, and replaces that word.
PRELUDE = """\
        REQUIRE IOT
        ORG     031
        JMP     START
        ORG     040
"""
POSTLUDE = """\
        ORG     0100
PRINT   DC      0
        TLS
1H      TSF
        JMP     1B
        CLA
        JMPI    PRINT
"""
# Prints a star, then echoes each key after a long count, and a line feed after a return.
ECHO = """\
START   TAD     STAR
PUT     JMS     PRINT
AWAIT   KSF
        JMP     AWAIT
        KRB
        DCA     KEY
1H      ISZ     COUNT
        JMP     1B
        KCC
        TAD     KEY
        JMS     PRINT
        TAD     KEY
        TAD     MINUSCR
        SZA CLA
        JMP     AWAIT
        TAD     FEED
        JMP     PUT
STAR    DC      0252
COUNT   DC      0
MINUSCR DC      -0215
KEY     DC      0
FEED    DC      0212
"""
# Writes page 0 to block 6400, which is far past the end of the file. Prints A, or Q if the drive is write-locked,
# and then echoes a key.
WRITER = """\
START   TAD     WRITE
        DLDC
        DLCA
        TAD     SECTOR
        DLAG
1H      DSKP
        JMP     1B
        DRST
        AND     LOCKED
        TAD     LETTER
        JMS     PRINT
1H      KSF
        JMP     1B
        KRB
        JMS     PRINT
        HLT
        ORG     060
WRITE   DC      04000
SECTOR  DC      06400
LOCKED  DC      020
LETTER  DC      0101
"""
# Writes 300 blocks in a row from block 8, each with its number, and reads the last back. Then it writes that to
# block 1, as it might a directory. Prints A, or C after a drive error.
FILER = """\
START   ISZ     BLOCK
        TAD     BLOCK
        DCAI    BUFFER
        CLA CLL CML RAR
        JMS     MOVE
        ISZ     COUNT
        JMP     START
        DCAI    BUFFER
        JMS     MOVE
        IAC
        DCA     BLOCK
        CLA CLL CML RAR
        JMS     MOVE
        DRST
        AND     FAILED
        TAD     LETTER
        JMS     PRINT
        HLT
MOVE    DC      0
        DLDC
        TAD     BUFFER
        DLCA
        TAD     BLOCK
        DLAG
1H      DSKP
        JMP     1B
        JMPI    MOVE
BUFFER  DC      01000
BLOCK   DC      7
FAILED  DC      2
COUNT   DC      -300
LETTER  DC      0101
"""
# Prints dots for ever, unless it finds a key.
CHATTER = """\
START   TAD     DOT
        JMS     PRINT
        KSF
        JMP     START
        TAD     BANG
        JMS     PRINT
        KCC
1H      KSF
        JMP     1B
DOT     DC      0256
BANG    DC      0241
"""
# Copies three frames from the reader to the punch and the line printer.
COPIER = """\
START   RFC
1H      RSF
        JMP     1B
        CLA
        RRB
        PLS
1H      PSF
        JMP     1B
        IOT     066,6
1H      IOS     066,1
        JMP     1B
        ISZ     COUNT
        JMP     START
        HLT
COUNT   DC      -3
"""
# Counts through two words, and then prints an exclamation mark.
COUNTER = """\
START   ISZ     TURNS
        IAC
        NOP
        ISZ     LOW
        JMP     START
        ISZ     HIGH
        JMP     START
        CLA
        TAD     BANG
        JMS     PRINT
1H      KSF
        JMP     1B
TURNS   DC      0
LOW     DC      0
HIGH    DC      07000
BANG    DC      0241
"""
STUCK = "START\tJMP START\n"


class Boot(Case):
    def system(self, program):
        """Makes a pack whose one block holds the program."""
        self.page8("-o", "system.sv", self.write("system.pg", PRELUDE + program + POSTLUDE))
        core = os8vol.saved_core(os8vol.pack(self.read("system.sv")))
        block = array("H", (core.get(address, 0) for address in range(os8vol.BLOCK)))
        return self.write("system.rk05", block.tobytes())

    def at_a_terminal(self, *arguments):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        modes = termios.tcgetattr(theirs)
        process = self.enterContext(
            subprocess.Popen([OS8, "boot", *arguments], cwd=self.folder, stdin=theirs, stdout=theirs, stderr=theirs)
        )
        self.addCleanup(process.kill)
        return process, ours, lambda: termios.tcgetattr(theirs) == modes

    def test_piped_text_loses_nothing(self):
        text = "".join(f"Line {n}, of a long paste\n" for n in range(200))
        for engine in ENGINES:
            console = self.os8(
                "boot", self.system(ECHO), "--engine", engine, keys="\xef\xbb\xbf" + text.replace("\n", "\r\n")
            ).stdout
            self.assertEqual(console, "*" + text)

    def test_a_last_line_with_no_end_is_typed_whole(self):
        piped = self.os8("boot", self.system(ECHO), "--stats", keys="a\nb")
        typed = self.os8("boot", "system.rk05", "--stats", "-c", "a", "-c", "b")
        self.assertEqual(piped.stdout, "*a\nb\n")
        self.assertEqual((piped.stdout, piped.stderr), (typed.stdout, typed.stderr))

    def test_pasted_text_loses_nothing(self):
        _, line, _ = self.at_a_terminal(self.system(ECHO))
        read_until(line, "*")
        text = "".join(f"{n:07}," for n in range(512))
        os.write(line, text.encode())
        self.assertEqual(read_until(line, "0000511,"), text)

    def test_lines_of_the_command_line(self):
        self.assertEqual(
            self.os8("boot", self.system(ECHO), "-c", "a$b", "-c", "c^Cd$", "-c", "^H").stdout, "*a$b\nc\x03d\x1b\b\n"
        )

    def test_a_key_reaches_a_busy_program(self):
        _, line, _ = self.at_a_terminal(self.system(CHATTER), "--speed", "real")
        read_until(line, "...")
        os.write(line, b"\x03")
        read_until(line, "!")

    def test_the_terminal_is_restored_after_a_signal(self):
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            process, line, is_restored = self.at_a_terminal(self.system(ECHO))
            read_until(line, "*")
            self.assertFalse(is_restored())
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)
            self.assertTrue(is_restored())

    def test_the_prompt(self):
        process, line, is_restored = self.at_a_terminal(self.system(ECHO))
        read_until(line, "*")
        for keys, answer in [
            ("\x05", "(os8) "),
            ("switches 1234\r", "switches 1234"),
            ("switches 9\r", "octal"),
            ("mount\r", "RK0  "),
            ("mount rk1 none.rk05\r", "No such file"),
            ("help\r", "dismount"),
            ("boot\r", "*"),
            ("\x05", "(os8) "),
            ("quit\r", "quit"),
        ]:
            os.write(line, keys.encode())
            read_until(line, answer)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertTrue(is_restored())

    def first_words(self, image):
        return array("H", image.read_bytes())[:: os8vol.BLOCK].tolist()

    def test_a_run_of_blocks_is_read_back_and_reaches_the_file(self):
        image = self.system(FILER)
        self.assertEqual(self.os8("boot", image).stdout, "A\n")
        self.assertEqual(self.first_words(image)[1:], [307, *[0] * 6, *range(8, 308)])

    def boot_with_room_for_300_blocks(self, *arguments):
        return subprocess.run(
            [OS8, "boot", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300 * 512, 300 * 512)),
            timeout=PATIENCE,
        )

    def test_no_key_follows_a_write_that_was_lost(self):
        image = self.system(WRITER)
        self.assertEqual(self.os8("boot", image, "--scratch", "-c", "X", status=1).stdout.strip(), "AX")
        done = self.boot_with_room_for_300_blocks(image, "-c", "X")
        self.assertEqual((done.returncode, done.stdout.strip()), (1, "A"))

    def test_no_write_follows_a_run_that_was_lost(self):
        image = self.system(FILER)
        done = self.boot_with_room_for_300_blocks(image)
        self.assertEqual((done.returncode, done.stdout.strip()), (1, "C"))
        self.assertIn("system.rk05: File too large", done.stderr)
        self.assertEqual(self.first_words(image)[1:], [*[0] * 7, *range(8, 300)])

    def test_a_write_is_in_the_file_while_the_guest_waits(self):
        image = self.system(WRITER)
        _, line, _ = self.at_a_terminal(image)
        read_until(line, "A")
        self.assertEqual(array("H", image.read_bytes())[0o6400 * 256 + 0o61], 0o6400)
        self.assertIn("system.rk05", self.os8("boot", image, status=1).stderr)
        self.assertEqual(self.os8("boot", image, "--scratch").stdout, "A\n")

    def test_scratch_and_write_lock_leave_the_file(self):
        image = self.system(WRITER)
        before = image.read_bytes()
        self.assertEqual(self.os8("boot", image, "--scratch").stdout, "A\n")
        image.chmod(0o444)
        done = self.os8("boot", image)
        self.assertEqual(done.stdout, "Q\n")
        self.assertIn("system.rk05 is read-only, so RK0 has refused a write", done.stderr)
        self.assertEqual(image.read_bytes(), before)

    def test_a_closed_standard_output_does_not_become_the_image(self):
        image = self.system(COUNTER)
        before = image.read_bytes()
        for descriptor in 0, 1, 2:
            done = subprocess.run(
                [OS8, "boot", image, "--stats"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=PATIENCE,
                preexec_fn=lambda: os.close(descriptor),
            )
            self.assertIn(done.returncode, (0, 1))
            self.assertEqual(image.read_bytes(), before)

    def test_no_page_is_writable_and_executable(self):
        process, line, _ = self.at_a_terminal(self.system(COUNTER))
        read_until(line, "!")
        with open(f"/proc/{process.pid}/maps") as maps:
            pages = [(fields[1], "".join(fields[5:6])) for fields in map(str.split, maps)]
        self.assertEqual([access for access, _ in pages if "wx" in access], [])
        translates = platform.machine() in ("x86_64", "aarch64")
        if is_portable():
            self.assertEqual(("r-xp", "") in pages or ("r-xp", "[heap]") in pages, translates)
        else:
            self.assertEqual([access for access, file in pages if "memfd:" in file], ["r-xs"] if translates else [])

    def test_the_interpreter_takes_over_where_executable_memory_is_refused(self):
        def refuse_executable_memory():
            load, equal, any_set, give = 0x20, 0x15, 0x45, 6
            mmap, mprotect, executable, shared, allow, forbid = 9, 10, 4, 1, 0x7FFF0000, 0x50001
            call, protection, flags = 0, 32, 40
            rules = [
                (load, 0, 0, call),
                (equal, 3, 0, mprotect),
                (equal, 0, 5, mmap),
                (load, 0, 0, flags),
                (any_set, 0, 3, shared),
                (load, 0, 0, protection),
                (any_set, 0, 1, executable),
                (give, 0, 0, forbid),
                (give, 0, 0, allow),
            ]
            code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
            prctl = ctypes.CDLL(None).prctl
            no_new_privileges = 38
            seccomp = 22
            if prctl(no_new_privileges, 1, 0, 0, 0) or prctl(
                seccomp, 2, struct.pack("HP", len(rules), ctypes.addressof(code))
            ):
                os._exit(77)

        def allow_only_small_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

        command = [OS8, "boot", self.system(COUNTER), "--stats"]
        for refuse in allow_only_small_files, refuse_executable_memory:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, preexec_fn=refuse, timeout=PATIENCE
            )
            if done.returncode == 77:
                self.skipTest("needs seccomp")
            self.assertEqual((done.stdout, done.stderr), ("!\n", self.run_program(*command).stderr))

    def test_paper(self):
        self.write("in.pt", b"\xc8\xe9\x8a")
        done = self.os8("boot", self.system(COPIER), "-m", "PTR=in.pt", "-m", "ptp:=out.pt", "-m", "LPT=out.txt")
        self.assertEqual((self.read("out.pt"), self.read("out.txt")), (b"\xc8\xe9\x8a", b"Hi\n"))
        self.assertIn("halted at 00055", done.stderr)

    def test_endings(self):
        self.assertIn("00040", self.os8("boot", self.system(STUCK), status=1).stderr)
        self.assertIn(
            "1000000 instructions", self.os8("boot", self.system(ECHO), "--limit=1000000", "--stats", status=124).stderr
        )

    def test_refusals(self):
        self.system(ECHO)
        for name in "blank.rk05", "blank.img", "a.tu56", "b.tu56":
            self.write(name, b"")
        for arguments, status, cause in [
            (["none.rk05"], 1, "none.rk05: No such file"),
            (["blank.rk05"], 1, "no system"),
            (["blank.img"], 1, ".rk05"),
            ([], 2, "one image"),
            (["system.rk05", "-m", "RK4=blank.rk05"], 1, "RK0-3"),
            (["system.rk05", "-m", "RK1=a.tu56"], 1, "does not take TU56"),
            (["system.rk05", "-m", "RK1=system.rk05"], 1, "already in RK0"),
            (["system.rk05", "-m", "RK0=blank.rk05"], 2, "image to boot"),
            (["system.rk05", "-m", "DT0=a.tu56", "-m", "TD1=b.tu56"], 1, "not both"),
            (["system.rk05", "--terminal", "04=2323"], 2, "taken"),
            (["system.rk05", "-m", "LPT=system.rk05"], 1, "would spoil an image"),
            (["system.rk05", "--engine", "steam"], 2, "interp or jit"),
            (["system.rk05", "--speed", "-1"], 2, "real, max"),
        ]:
            self.assertIn(cause, self.os8("boot", *arguments, status=status).stderr)
