"""A virtual screen with the real window on it: worked with xdotool, and read from its pixels."""
import mmap
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

WIDTH, HEIGHT = 1280, 880


def until(condition, what, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what()}")
        time.sleep(0.01)


class Desk:
    def __init__(self, scale=1):
        self.scale, self.folder = scale, tempfile.TemporaryDirectory()
        size = f"{WIDTH * scale}x{HEIGHT * scale + 40}x24"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", self.folder.name, "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.env = os.environ | {"DISPLAY": ":" + self.server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11"}
        with open(Path(self.folder.name) / "Xvfb_screen0", "rb") as dump:
            self.memory = mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self.memory[:100])  # of an X window dump
        self.start, self.pitch = header[0] + 12 * header[19], header[12]

    def close(self):
        time.sleep(0.2)  # lets the last window part from the server
        self.server.terminate()
        self.server.communicate()
        self.memory.close()
        self.folder.cleanup()

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, timeout=60,
                              capture_output=True, text=True).stdout

    def await_window(self):
        """With no window manager the window is centred, 20 pixels down."""
        until(lambda: self.pixel(1000, 100) == (0xF0, 0x5E, 0x2D), lambda: "the window")
        self.xdotool("mousemove", 5, 25, "search", "--name", "PDP-8/e", "windowfocus", "--sync")

    def await_no_window(self):
        until(lambda: self.pixel(1000, 100) == (0, 0, 0), lambda: "the window to go")

    def row(self, y):
        """Blue, green, red and a spare byte for each pixel."""
        start = self.start + (y + 20) * self.pitch
        return self.memory[start:start + 4 * WIDTH * self.scale]

    def pixel(self, x, y):
        return tuple(self.row(y * self.scale)[4 * x * self.scale:][2::-1])

    def lamps(self, y, places=tuple(round(342 + 37.4 * bit) for bit in range(12))):
        """The word in a row of lamps, or None while any is neither fully on nor off."""
        row = self.row(y)
        greens = [row[4 * x + 1] for x in places]
        steady = all(green < 80 or green > 225 for green in greens)
        return int("".join(str(int(green > 225)) for green in greens), 2) if steady else None

    def address(self):
        return self.lamps(215)

    def data(self):
        return self.lamps(255)

    def run(self):
        return self.lamps(215, [899])

    def keys(self, text):
        """Key names, parted by spaces. An octal number is typed digit by digit.

        SDL takes a key that is struck again within 2 ms for one that is held down."""
        self.xdotool("key", "--delay", 10, *(key for word in text.split() for key in (word if word.isdigit() else [word])))

    def click(self, x, y):
        self.xdotool("mousemove", x, y + 20, "click", "--delay", 1, 1)
