"""The folders depend on each other one way, as the table in docs/architecture.md says, and keep to its rules."""
import re

import harness

MAY_USE = {
    "isa": "",
    "base": "glib",
    "emu": "isa",
    "os8fs": "glib isa base",
    "disks": "glib",
    "program": "glib isa base os8fs",
    "asm": "glib isa base os8fs program",
    "pal8": "glib isa base program",
    "hpsort": "glib isa base os8fs",
    "cc": "glib isa base program asm",
    "toolchain": "glib isa base os8fs disks program asm pal8 hpsort cc",
    "monitor": "glib isa base emu os8fs disks program asm pal8 hpsort cc toolchain",
    "panel": "glib SDL isa emu",
    "rpc": "glib jansson base",
    "debug": "glib jansson isa base emu os8fs disks program rpc",
    "lsp": "glib jansson isa base emu program pal8 cc toolchain rpc",
    "serial": "glib isa base os8fs program",
    "cli": "glib jansson png readline isa base emu os8fs disks program asm pal8 hpsort cc toolchain "
    "monitor panel debug lsp serial",
}
LIBRARIES = {"glib", "png", "SDL", "jansson", "readline"}
PROGRAMS = ("cli/", "panel/window/")

# A folder's subfolders, lowest first. The files directly in the folder are its top stage, unless the row has
# "." where they stand. A row may also name one of those files, such as "machine.h", to give it a place of its own.
STAGES = {
    "emu": ["state.h", "device.h", "debugging.h", "pdp8.h", "bus", "cpu", "fpp", "devices", "engines"],
    "asm": "job.h source pass input symbols layout expression macro statement operations output".split(),
    "cc": [
        "common",
        "tree",
        "preprocess",
        "analyse",
        "parse",
        "link",
        "floating",
        "split",
        "loops",
        "code",
        "generate",
        "flow",
        "lower",
        "optimise",
        "layout",
        "output",
        "assemble",
    ],
    "monitor": [
        "host.h",
        "observer.h",
        "core",
        "console",
        "devices",
        "decoder",
        "guest",
        "batch",
        "programs",
        "shell",
        "commands",
    ],
    "debug": [".", "history", "debuggee", "expressions", "control", "report", "shell", "dap"],
    "lsp": ["workspace", "protocol", "features"],
    "program": [".", "check", "source"],
    "os8fs": ["file", "directory", "image", "folder", "live"],
    "cli": [
        ".",
        "assembler",
        "page8",
        "pal8",
        "terminal",
        "panel",
        "debug",
        "session",
        "serial",
        "boot",
        "disk",
        "info",
        "os8.c",
    ],
}

# Calls that create, rename or delete a file, or change what it holds.
CHANGES_A_FILE = re.compile(
    r"""
    (?<![.>\w]) (g_)?
    ( creat | rename(at2?)? | unlink(at)? | remove | rmdir | mkdir(at|_with_parents)? | mk[sd]temp(_full)?
    | (sym)?link(at)? | f?truncate | f?chmod | f?utime(s|ns|nsat)? | file_set_contents(_full)? | file_open_tmp
    | dir_make_tmp | key_file_save_to_file | json_dump_file | (write|append)_history | history_truncate_file
    | SDL_SaveBMP | SDL_RWFromFile ) \(
    | \bO_(WRONLY|RDWR|CREAT|TRUNC|APPEND|TMPFILE)\b
    | f(re)?open\( [^;]* "([wa]|rb?\+)[b+ex]*"
    """,
    re.X,
)
MAY_CHANGE_FILES = (
    "base/store/",
    "serial/device.c",  # it opens only terminals
    "cli/terminal/line_editor.c",  # readline keeps the history file
    "panel/shared_memory.c",  # whose descriptor is of no file
)

# The build hides what else these headers may declare. Any other header would declare its extensions regardless.
STANDARD_HEADERS = """
    arpa/inet assert ctype dirent errno fcntl fenv float fnmatch glob inttypes limits locale math netinet/in
    netinet/tcp poll setjmp signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings
    sys/mman sys/resource sys/select sys/socket sys/stat sys/types sys/uio sys/wait termios time unistd utime
""".split()
OTHER_HEADERS = {
    "base/arena.c": {"sanitizer/asan_interface"},
    "base/chunk.h": {"emmintrin"},
    "cli/assembler/command.h": {"getopt"},
}

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|'(\\.|[^'\\])+'|"(\\.|[^"\\])*\"""", re.S)
FUNCTION_DEFINITION = re.compile(r"^(static )?(?:\w[^;{}()=#]*?)?\b(\w+)\((?:[^;{}\n]|\n )*\)\n\{", re.M)


def sources(folder):
    """Each file's name, and its text without comments."""
    paths = sorted((harness.ROOT / folder).rglob("*.[ch]"))
    assert paths, f"{folder} has no sources"
    for path in paths:
        name = str(path.relative_to(harness.ROOT))
        if not name.startswith("disks/") or name.startswith("disks/builtin."):  # the rest is for the PDP-8
            yield name, COMMENT_OR_LITERAL.sub(lambda found: "" if found[0][0] == "/" else found[0], path.read_text())


def without_literals(text):
    return COMMENT_OR_LITERAL.sub("", text)


def stage_of(name, folder):
    """The place in its folder's row of the stage that holds a file."""
    row = STAGES[folder]
    first, slash, _ = name.removeprefix(f"{folder}/").partition("/")
    if first in row:
        return row.index(first)
    assert not slash, f"STAGES lacks {folder}/{first}"
    return row.index(".") if "." in row else len(row)


def defined_functions(text, static):
    return {name for keyword, name in FUNCTION_DEFINITION.findall(without_literals(text)) if bool(keyword) == static}


def named_functions(text):
    """What a file calls or declares, and any other name of several words, which may be a function in a table."""
    names = re.findall(r"(?<![.\w])(?<!->)(\w+(?=\()|\w+_\w+)", without_literals(text))
    return set(names) - defined_functions(text, static=True)


class Layers(harness.Case):
    def test_the_manual_has_the_same_folders_in_the_same_order(self):
        table = re.findall(r"^\| `(\w+)/` \|", (harness.ROOT / "docs/architecture.md").read_text(), re.M)
        self.assertEqual(table, list(MAY_USE))
        for row, folder in enumerate(table):
            self.assertLessEqual(set(MAY_USE[folder].split()) - LIBRARIES, set(table[:row]), folder)

    def test_the_manual_has_the_same_stages_in_the_same_order(self):
        page = (harness.ROOT / "docs/architecture.md").read_text()
        for folder, stages in STAGES.items():
            subfolders = " ".join(stage for stage in stages if "." not in stage)
            self.assertRegex(page, rf"(?m)^\| `{folder}/` \|.*\| `{subfolders}` \|$")

    def test_each_folder_includes_only_what_it_may_use(self):
        for folder, allowed in MAY_USE.items():
            for name, text in sources(folder):
                used = set(re.findall(r'^# *include ["<](\w+|\.\.)', text, re.M)) & {*MAY_USE, *LIBRARIES, ".."}
                self.assertLessEqual(used, {folder, *allowed.split()}, name)

    def test_only_programs_print_exit_or_keep_global_state(self):
        forbidden = (
            r"\b(exit|printf|puts|putchar|perror|g_print|g_printerr)\(|\b(stdout|stderr)\b"
            r"|^ *static (?!const|inline|\w+(Action|Function|Handler) )[^(=;\n]*[=;]"
        )
        for folder in MAY_USE:
            for name, text in sources(folder):
                found = re.search(forbidden, without_literals(text), re.M)
                if found and not name.startswith(PROGRAMS):
                    self.fail(f"{name}: {found[0]}")

    def test_only_one_file_goes_beyond_posix(self):
        beyond = set()
        for folder in MAY_USE:
            for name, text in sources(folder):
                headers = set(re.findall(r"^# *include <(.*)\.h>", text, re.M))
                headers -= {*STANDARD_HEADERS, *OTHER_HEADERS.get(name, ())}
                if any(header.split("/")[0] not in LIBRARIES for header in headers):
                    beyond.add(name)
                if re.search(r'define _\w+_SOURCE|__linux__|__APPLE__|"/(proc|sys)/', text):
                    beyond.add(name)
        self.assertEqual(beyond, {"base/system.c"})

    def test_no_matcher_takes_a_users_bytes_for_utf8(self):
        """GLib's matchers do not check, and may read past the end or abort."""
        calls = [
            (name, call)
            for folder in MAY_USE
            for name, text in sources(folder)
            for call in re.findall(r"g_(?:pattern_\w+|regex_new|regex_\w+_simple)\([^;]*", without_literals(text))
        ]
        self.assertEqual([name for name, call in calls if "G_REGEX_RAW" not in call], ["base/text.c"])

    def test_only_the_store_changes_host_files(self):
        changes = [
            (name, found[0])
            for folder in MAY_USE
            for name, text in sources(folder)
            for found in CHANGES_A_FILE.finditer(text)
        ]
        self.assertIn("base/store/store.c", dict(changes))
        self.assertEqual([(name, call) for name, call in changes if not name.startswith(MAY_CHANGE_FILES)], [])


class Stages(harness.Case):
    def test_each_stage_exists(self):
        stages = [f"{folder}/{stage}" for folder, row in STAGES.items() for stage in row]
        self.assertEqual([stage for stage in stages if not (harness.ROOT / stage).exists()], [])

    def test_no_stage_includes_a_header_of_a_later_one(self):
        faults = []
        for folder in STAGES:
            for name, text in sources(folder):
                for header in re.findall(rf'^# *include "({folder}/[^"]+)"', text, re.M):
                    if stage_of(header, folder) > stage_of(name, folder):
                        faults.append(f"{name} includes {header}")
        self.assertEqual(faults, [])

    def test_no_stage_names_a_function_of_a_later_one(self):
        faults = []
        for folder in STAGES:
            files = dict(sources(folder))
            homes = {
                function: name for name, text in files.items() for function in defined_functions(text, static=False)
            }
            self.assertTrue(homes, f"no function was found in {folder}")
            for name, text in files.items():
                for function in sorted(named_functions(text) & set(homes) - {"main"}):
                    if stage_of(homes[function], folder) > stage_of(name, folder):
                        faults.append(f"{name} names {function}, of {homes[function]}")
        self.assertEqual(faults, [])
