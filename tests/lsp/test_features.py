"""What the language server answers, for programs as people write them."""
import re

from editor import EditorCase, load_tests  # noqa: F401
from harness import unindent
from lsp_client import Refused

MAIN = """
            LIBRARY STD
            REQUIRE PARTS
            ORG     0200
    START   TAD     COUNT
            TWICE   COUNT
    1H      JMS     SHOW
            ISZ     COUNT           and COUNT again
            JMP     1B
            JMP     EXIT
    * Prints the AC.
    SHOW    SUB
            JMS     PUTDEC
            RET     SHOW
    COUNT   DC      -LIMIT
    """
PARTS = """
    * Adds a word twice.
            MACRO
            TWICE   <X>
    <>      TAD     <X>
            TAD     <X>
            AND     =LIMIT
            MEND
    LIMIT   EQU     7
    """
PAL = """
    *200
    START,  TAD COUNTER
            JMS FAR
            IFDEF DEBUG <DCA COUNTER>
            HLT
    COUNTER,5
    PAGE
    /Does nothing.
    FAR,    0
            JMP I FAR
    $
    """
BLOCKS = """
            ORG     0200
            BLOCK   ONE
            TAD     TEMP            first
            HLT
    TEMP    DC      1
            ENDBLOCK ONE
            BLOCK   TWO
            TAD     TEMP            second
            HLT
    TEMP    DC      2
            ENDBLOCK TWO
    """


class ProgramCase(EditorCase):
    def setUp(self):
        super().setUp()
        self.write("main.pg", MAIN)
        self.write("parts.pg", PARTS)

    def definition(self, name, place):
        return [self.show(location) for location in self.ask("definition", name, place) or []]

    def references(self, name, place, declarations=True):
        found = self.ask("references", name, place, context={"includeDeclaration": declarations})
        return [self.show(location) for location in found]


class Diagnostics(ProgramCase):
    def fix(self, name):
        (action,) = self.client.ask_of_all("codeAction", self.uri(name), context={"diagnostics": []})
        self.apply(action["edit"])
        self.assertEqual(self.marks(), [])
        return action["title"]

    def test_an_error_comes_and_goes_without_saving(self):
        self.open("main.pg")
        self.assertEqual(self.marks(), [])
        self.change("main.pg", "JMS     SHOW", "JMS     SHWO")
        (error,) = self.diagnostics()
        self.assertEqual((self.show(error), error["severity"], error["code"]), ("main.pg:6:SHWO", 1, "U"))
        self.assertEqual(self.fix("main.pg"), "Change SHWO to SHOW")

    def test_each_kind_of_suggestion_mends_its_fault(self):
        for name, text, title in [
            ("a.pg", " org 0200\n tad cuont\n hlt\ncount dc 1\n", "Change cuont to count"),
            ("b.pg", "\ufeff* Hello\r\n   ORG 0200\r\n   JMP EXIT\r\n", "Add LIBRARY STD"),
            ("c.pg", " ORG 0200\n KRB\n HLT\n", "Add REQUIRE IOT"),
            ("d.pg", " ORG 0200\nX177 AND =177 ; 177\n HLT\n", "Change 177 to 0177"),
            ("e.pg", " ORG 200\n HLT\n", "Change 200 to 0200"),
            ("f.pa", "*200\nLOOP, JMP LOPO\n$\n", "Change LOPO to LOOP"),
            ("g.pa", "*200\nJMPI P\nP, 7600\n$\n", "Change JMPI to JMP I"),
            ("h.pa", "*200\nLOOP\tCLA\n\tHLT\n$\n", "Change LOOP to LOOP,"),
        ]:
            with self.subTest(name):
                self.open(name, text)
                self.assertEqual(self.fix(name), title)
        self.assertTrue(self.text(self.uri("b.pg")).startswith("\ufeff   LIBRARY STD\r\n* Hello"))

    def test_the_checker_warns(self):
        self.open("a.pg", " ORG 0200\n CLA\nDATA DC 5\n")
        self.assertEqual([(found["severity"], found["code"]) for found in self.diagnostics()], [(2, "runs-into-data")])

    def test_a_fault_in_a_macro_is_shown_at_the_call(self):
        self.open("main.pg")
        self.change("main.pg", "TWICE   COUNT", "TWICE   CUONT")
        self.assertEqual(self.marks(), ["main.pg:5:CUONT"])
        self.assertEqual(self.fix("main.pg"), "Change CUONT to COUNT")
        self.open("parts.pg")
        self.change("parts.pg", "=LIMIT", "=LIMTI")
        (error,) = self.diagnostics()
        self.assertEqual(self.show(error), "main.pg:5:TWICE")
        self.assertEqual([self.show(note["location"]) for note in error["relatedInformation"]], ["parts.pg:6:LIMTI"])
        self.assertEqual(self.fix("main.pg"), "Change LIMTI to LIMIT")

    def test_a_mark_far_along_a_line(self):
        self.open("a.pg", " ORG 0200\n DC " + "1," * 100 + "NONE\n")
        self.assertEqual(self.marks(), ["a.pg:2:NONE"])

    def test_c(self):
        self.write("a.c", '#include "a.h"\nint main(void) { /* é😀 */ return size + nothing; }\n')
        self.open("a.h", "int size;\n")
        self.assertEqual(self.marks(), ["a.c:2:nothing"])
        self.open("a.c")
        self.change("a.c", "nothing", "1")
        self.open("part.c", "int twice(int n) { return n + n; }\n")
        self.assertEqual(self.marks(), [])
        self.assertIsNone(self.ask("hover", "a.c", "si|ze"))


class Programs(ProgramCase):
    def test_a_part_is_analysed_as_its_program_from_the_editors_text(self):
        self.open("parts.pg")
        self.change("parts.pg", "LIMIT   EQU     7", "LIMIT   EQU     7\nCOUNT   EQU     1")
        self.assertIn("main.pg:14:COUNT", self.marks())
        self.client.close(self.uri("parts.pg"))
        self.assertEqual(self.marks(), [])

    def test_the_root_is_found_through_parts_and_folders(self):
        self.write("x/top.pg", ' ORG 0200\nTOP HLT\n REQUIRE "sub/middle.pg"\n')
        self.write("x/sub/middle.pg", " require low\n")
        self.open("x/sub/low.pg", " JMP TOP\n")
        self.assertEqual(self.definition("x/sub/low.pg", "T|OP"), ["top.pg:2:TOP"])
        self.assertEqual(self.marks(), [])

    def test_a_part_joins_when_a_program_comes_to_name_it(self):
        self.open("late.pg", " JMP START\n")
        self.open("main.pg")
        self.assertEqual(self.marks(), ["late.pg:1:START"])
        self.change("main.pg", "* Prints", " REQUIRE LATE\n* Prints")
        self.assertEqual(self.marks(), [])

    def test_a_part_joins_when_a_source_on_the_disk_comes_to_name_it(self):
        self.open("late.pg", " JMP START\n")
        self.assertEqual(self.marks(), ["late.pg:1:START"])
        self.write("main.pg", MAIN.replace("* Prints", " REQUIRE LATE\n    * Prints"))
        self.assertEqual(self.marks(), [])

    def test_a_file_changes_on_the_disk(self):
        self.open("main.pg")
        self.assertEqual(self.marks(), [])
        (self.folder / "parts.pg").unlink()
        self.assertIn("main.pg:2:PARTS", self.marks())
        self.write("parts.pg", PARTS)
        self.assertEqual(self.marks(), [])

    def test_a_project_file(self):
        self.write("src/one.pa", "*200\nSTART, TAD (SIZE\n")
        self.open("src/two.pa", "JMP START\n$\n")
        self.assertEqual(self.marks(), ["two.pa:1:START"])
        self.write("pdp8.project", "# The game\r\npal8 -DSIZE=5 src/one.pa src/two.pa\r\n")
        self.assertEqual(self.marks(), [])
        self.open("pdp8.project")
        self.change("pdp8.project", "# The game", "make all")
        self.assertEqual(self.marks(), ["pdp8.project:1:make all"])
        self.change("pdp8.project", "-DSIZE=5 ", "")
        self.assertEqual(self.marks(), ["pdp8.project:1:make all", "one.pa:2:SIZE"])

    def test_the_sources_that_a_project_file_names(self):
        self.write("one.pa", "*200\nSTART, CLA\n")
        self.open("two.pa", "HERE, JMP START; JMP HERE\n$\n")
        self.write("pdp8.project", "pal8 one two.pa")
        self.assertEqual(self.marks(), [])
        self.write("pdp8.project", "pal8 one.pa two.pa\npal8 *.pa\npal8 new.pa")
        self.assertEqual(self.marks(), ["pdp8.project:2:pal8 *.pa", "pdp8.project:3:pal8 new.pa"])
        self.write("new.pa", "$\n")
        self.assertEqual(self.marks(), ["pdp8.project:2:pal8 *.pa"])
        (self.folder / "one.pa").unlink()
        self.assertIn("pdp8.project:1:pal8 one.pa two.pa", self.marks())
        self.assertEqual(self.definition("two.pa", "JMP H|"), ["two.pa:1:HERE"])

    def test_an_option_of_another_command(self):
        self.open("a.pg", " ORG 0200\n DC SIZE\n")
        for option in ["--far", "--eae", "--dialect pal8"]:
            line = f"page8 {option} -D SIZE=1 a.pg"
            self.write("pdp8.project", line)
            self.assertEqual(self.marks(), [f"pdp8.project:1:{line}"])

    def test_a_library_alone(self):
        self.open("mine.pg", " MODULE ONE\nONE SUB\n RET ONE\n")
        self.assertEqual(self.marks(), [])
        self.change("mine.pg", " MODULE", " ORG 0200\n HLT\n MODULE")
        self.assertEqual(self.marks(), ["mine.pg:3:MODULE"])

    def test_an_unfinished_macro_leaves_the_answers(self):
        self.open("main.pg")
        self.assertEqual(self.marks(), [])
        self.change("main.pg", "        ORG", "        MACRO\n        HALF\n        ORG")
        self.assertNotEqual(self.marks(), [])
        self.assertEqual(self.definition("main.pg", "JMS     SH|OW"), ["main.pg:13:SHOW"])
        self.assertIn("COUNT", [item["label"] for item in self.ask("completion", "main.pg", "TAD     CO|")])

    def test_lines_between_two_changes_keep_their_answers(self):
        self.open("main.pg")
        self.assertEqual(self.marks(), [])
        text = self.text(self.uri("main.pg"))
        self.change("main.pg", text, text.replace("        ORG", " MACRO\n HALF\n        ORG") + "* The end\n")
        self.assertEqual(self.definition("main.pg", "JMS     SH|OW"), ["main.pg:13:SHOW"])
        self.assertEqual(len(self.client.ask_of_all("inlayHint", self.uri("main.pg"))), 10)

    def test_an_unfinished_block_hides_no_definition(self):
        self.open("main.pg")
        self.change("main.pg", "* Prints the AC.", " BLOCK HALF")
        self.assertEqual(self.definition("main.pg", "JMS     SH|OW"), ["main.pg:11:SHOW"])

    def test_macros_that_run_away(self):
        self.open("main.pg")
        self.assertEqual(self.marks(), [])
        for body in [" AGAIN\n", " AGAIN\n AGAIN\n", ".L ANOP\n AGO .L\n", ".L NOP\n AGO .L\n"]:
            macro = f" MACRO\n AGAIN\n{body} MEND\n AGAIN\n"
            self.change("main.pg", "START   TAD", macro + "START   TAD")
            self.assertNotEqual(self.marks(), [])
            self.assertRegex(self.definition("main.pg", "JMS     SH|OW")[0], r"main.pg:1[67]:SHOW")
            self.change("main.pg", macro, "")
            self.assertEqual(self.marks(), [])


class Navigation(ProgramCase):
    def test_definitions(self):
        self.open("main.pg")
        for place, expected in [
            ("TAD     |COUNT", "main.pg:14:COUNT"),
            ("TWICE   COUNT|", "main.pg:14:COUNT"),
            ("and CO|UNT", "main.pg:14:COUNT"),
            ("TW|ICE", "parts.pg:3:TWICE"),
            ("-LI|MIT", "parts.pg:8:LIMIT"),
            ("1|B", "main.pg:6:1H"),
            ("PA|RTS", r"parts.pg:1:.*"),
            ("PUT|DEC", r"std_numbers.pg:\d+:PUTDEC"),
        ]:
            (found,) = self.definition("main.pg", place)
            self.assertRegex(found, f"^{expected}$")
        self.assertEqual(self.definition("main.pg", "T|AD"), [])

    def test_on_through_the_library(self):
        self.open("main.pg")
        (location,) = self.ask("definition", "main.pg", "PUT|DEC")
        self.assertTrue(location["uri"].startswith(self.cache.as_uri()))
        text = self.text(location["uri"])
        self.client.open(location["uri"], text, "page8")
        (further,) = self.client.ask("definition", location["uri"], text.index("PUTC"))
        self.assertRegex(self.show(further), r"std_console.pg:\d+:PUTC")
        self.assertEqual(self.marks(), [])

    def test_references(self):
        self.open("main.pg")
        self.assertEqual(self.references("main.pg", "ISZ     C|"), [f"main.pg:{n}:COUNT" for n in (4, 5, 7, 14)])
        self.assertEqual(self.references("main.pg", "-L|", False), ["main.pg:14:LIMIT", "parts.pg:6:LIMIT"])
        self.assertEqual([found["kind"] for found in self.ask("documentHighlight", "main.pg", "RET     S|")], [1, 3, 1])

    def test_blocks_have_their_own_names(self):
        self.open("a.pg", BLOCKS)
        self.assertEqual(self.references("a.pg", "TEMP|            second"), ["a.pg:8:TEMP", "a.pg:10:TEMP"])
        symbols = self.ask("documentSymbol", "a.pg", "|ORG")
        self.assertEqual([symbol["containerName"] for symbol in symbols], ["ONE", "TWO"])

    def test_pal8(self):
        self.open("a.pa", PAL)
        self.assertEqual(self.definition("a.pa", "TAD C|"), ["a.pa:6:COUNTER"])
        self.assertEqual(self.references("a.pa", "TAD C|"), [f"a.pa:{n}:COUNTER" for n in (2, 4, 6)])

    def test_symbols(self):
        self.write("deep/er/a.pa", PAL)
        self.open("main.pg")
        symbols = self.ask("documentSymbol", "main.pg", "|ORG")
        self.assertEqual([(s["name"], s["kind"]) for s in symbols], [("START", 8), ("SHOW", 12), ("COUNT", 8)])
        found = [self.show(symbol["location"]) for symbol in self.client.request("workspace/symbol", query="cnt")]
        self.assertEqual(found, ["a.pa:6:COUNTER", "main.pg:14:COUNT"])


class Rename(ProgramCase):
    def rename(self, name, place, new):
        self.apply(self.ask("rename", name, place, newName=new))

    def assert_refused(self, name, place, new, reason):
        with self.subTest(place=place, new=new), self.assertRaisesRegex(Refused, reason):
            self.ask("rename", name, place, newName=new)

    def test_through_files_and_macros_with_the_same_tape(self):
        self.page8("main.pg", "-o", "before.bn")
        self.open("main.pg")
        self.assertEqual(self.ask("prepareRename", "main.pg", "-LI|")["start"], {"line": 13, "character": 17})
        self.rename("main.pg", "-LI|", "A_LONG:NAME")
        self.rename("main.pg", "ISZ     C|", "N")
        self.rename("main.pg", "TW|ICE", ".ADD2")
        for name in ("main.pg", "parts.pg"):
            self.write(name, self.text(self.uri(name)))
        self.assertEqual(re.findall(".{4}(?:LIMIT|COUNT|TWICE)", self.text(self.uri("main.pg"))), ["and COUNT"])
        self.page8("main.pg", "-o", "after.bn")
        self.assertEqual(self.read("after.bn"), self.read("before.bn"))

    def test_every_program_that_shares_a_file_follows(self):
        self.write("other.pg", " REQUIRE PARTS\n ORG 0200\n TAD =LIMIT\n HLT\nMOST DC 0\n")
        self.open("main.pg")
        self.assert_refused("main.pg", "-LI|", "MOST", "other.pg:5")
        self.rename("main.pg", "-LI|", "TOP")
        self.assertIn("=TOP", self.text(self.uri("other.pg")))
        self.assertEqual(self.marks(), [])

    def test_a_program_that_the_editor_has_not_told_of_follows(self):
        self.open("main.pg")
        self.assertEqual(len(self.references("main.pg", "-LI|")), 3)
        self.write("other.pg", " REQUIRE PARTS\n ORG 0200\n TAD =LIMIT\n HLT\n")
        self.rename("main.pg", "-LI|", "TOP")
        self.assertIn("=TOP", self.text(self.uri("other.pg")))

    def test_a_part_of_a_c_program(self):
        self.write("a.c", "int main(void) {\n#asm\n JMS F\n#endasm\nreturn 0; }\n#asm\n REQUIRE OWN\n#endasm\n")
        self.open("own.pg", "F SUB\n RET F\n")
        for project in ["", "os8 cc a.c"]:
            self.write("pdp8.project", project)
            self.assertEqual(self.definition("own.pg", "RET |F"), ["own.pg:1:F"])
            self.assertEqual([symbol["name"] for symbol in self.client.request("workspace/symbol", query="F")], ["F"])
            self.assert_refused("own.pg", "RET |F", "G", "a.c may use")
            self.assertEqual(self.marks(), [])

    def test_only_the_blocks_own(self):
        self.open("a.pg", BLOCKS)
        self.rename("a.pg", "TEMP|            first", "SAVE")
        self.assertEqual(self.text(self.uri("a.pg")), unindent(BLOCKS).replace("TEMP", "SAVE", 2))

    def test_false_conditionals_follow(self):
        self.open("a.pa", PAL)
        self.rename("a.pa", "TAD C|", "N")
        self.assertEqual(self.text(self.uri("a.pa")), unindent(PAL).replace("COUNTER", "N"))

    def test_a_slash_that_begins_no_comment_in_a_false_conditional(self):
        for skipped in ["TEXT /AB/;TAD @ /AB", 'TAD ("/);TAD @/AB', "TEXT 'X/AB';TAD @", 'TAD @;"X"/AB', "EJECT X/AB"]:
            text = f"*200\n@, HLT\nIFZERO 1 <{skipped}\n>\n$\n"
            self.open("a.pa", text.replace("@", "AB"))
            self.rename("a.pa", "A|B,", "CD")
            self.assertEqual(self.text(self.uri("a.pa")), text.replace("@", "CD"))

    def test_the_argument_of_a_call_that_is_skipped(self):
        for body, is_symbol in [("TAD <X>+1", True), ("TEXT /<X>/", False), ("TAD V<X>", False), (None, False)]:
            macro = f" MACRO\n USE <X>\n {body}\n MEND\n" if body else "\n" * 4
            text = macro + " ORG 0200\nHERE HLT\n AGO .ON\n USE HERE\n.ON ANOP\n"
            self.open("a.pg", text)
            if is_symbol:
                self.rename("a.pg", "H|ERE", "THERE")
                self.assertEqual(self.text(self.uri("a.pg")), text.replace("HERE", "THERE"))
            else:
                self.assert_refused("a.pg", "H|ERE", "THERE", "a.pg:8")

    def test_names_that_are_refused(self):
        self.open("main.pg")
        self.open("a.pa", PAL)
        for new, reason in [
            ("show", "already defined, at main.pg:11"),
            ("TAD", "already has a meaning"),
            ("PUTOCT", "already defined, at std_numbers.pg"),
            *((wrong, "is no name") for wrong in ["", "2X", "A B", "É"]),
            (".X", "new errors"),
        ]:
            self.assert_refused("main.pg", "ISZ     C|", new, reason)
        for new, reason in [("TOTALLY", "cut short"), ("A_B", "is no name"), ("DEBUG", "meaning"), ("I", "meaning")]:
            self.assert_refused("a.pa", "TAD C|", new, reason)

    def test_symbols_that_are_refused(self):
        self.open("main.pg")
        for place, reason in [
            ("PUT|DEC", "built-in library"),
            ("T|AD", "built into"),
            ("1|B", "local label"),
            ("PA|RTS", "names a file"),
            ("and CO|UNT", "no symbol here"),
        ]:
            self.assert_refused("main.pg", place, "NEW", reason)
        self.change("main.pg", "JMP     EXIT", "JMP     NOWHERE")
        self.assert_refused("main.pg", "ISZ     C|", "NEW", "main.pg has errors")
        self.open("built.pg", " MACRO\n GET <N>\n TAD V<N>\n MEND\n ORG 0200\n GET 1\n HLT\nV1 DC 0\n")
        self.assert_refused("built.pg", "V|1", "NEW", "from parts")
        self.open("text.pg", " MACRO\n BOTH <N>\n TEXT /<N>/\n DC <N>\n MEND\n ORG 0200\nAB HLT\n BOTH AB\n")
        self.assert_refused("text.pg", "BOTH A|B", "CD", "other words")
        self.open("doubt.pa", "*200\nAB, HLT\nIFZERO 1 <TEXT 'AB'>\n$\n")
        self.assert_refused("doubt.pa", "A|B,", "CD", "doubt.pa:3")


class Explanations(ProgramCase):
    def hover(self, name, place):
        return self.ask("hover", name, place)["contents"]["value"]

    def complete(self, name, place):
        return {item["label"]: item for item in self.ask("completion", name, place)}

    def hints(self, name):
        hints = self.client.ask_of_all("inlayHint", self.uri(name))
        return {hint["position"]["line"] + 1: hint["label"].lstrip() for hint in hints}

    def test_hovers(self):
        self.open("main.pg")
        self.open("a.pa", PAL)
        self.assertEqual(
            self.hover("main.pg", "RET     S|"),
            "```page8\n* Prints the AC.\nSHOW    SUB\n```\n\nSubroutine at 0211 in field 0.",
        )
        self.assertIn("Constant 0007 (decimal 7).", self.hover("main.pg", "-L|"))
        self.assertRegex(self.hover("main.pg", "PUT|DEC"), r"writes the signed AC in decimal.\nPUTDEC +SUB +ARGS\(\)")
        self.assertRegex(self.hover("main.pg", "TW|"), r"(?s)word twice.*to:\n\n```page8\n(\s+TAD +COUNT\n){2} +AND")
        self.assertRegex(self.hover("main.pg", "T|AD"), r"^Adds a word.*\n\nThis line: 1214 at 00200, 2.6 µs.$")
        self.assertIn("/Does nothing.\nFAR,    0\n```\n\nAddress 0400 in field 0.", self.hover("a.pa", "JMS F|"))
        self.assertIsNone(self.ask("hover", "main.pg", "a|nd COUNT"))

    def test_times_are_the_handbooks(self):
        times = {"CLA": 1.2, "JMP 0": 1.2, "JMP I 0": 2.4, "DCA 0": 2.6, "TAD I 0": 3.8, "TAD I 10": 4.0, "TLS": 1.2}
        self.open("a.pa", "*200\n" + "".join(f"{line}\n" for line in [*times, "MUY"]))
        for line, time in times.items():
            self.assertIn(f", {time} µs.", self.hover("a.pa", f"\n|{line}\n"))
        self.assertNotIn("µs", self.hover("a.pa", "|MUY"))

    def test_markup_in_a_source_stays_text(self):
        self.open("a.pg", "* ``` [x](y)\nA EQU 1\n")
        self.assertTrue(self.hover("a.pg", "|A").startswith("````page8\n* ``` [x](y)\nA EQU 1\n````"))
        self.client = self.start({})
        self.open("a.pg", "A EQU 1\n")
        self.assertEqual(self.hover("a.pg", "|A"), "A EQU 1\n\nConstant 0001 (decimal 1).")

    def test_completion(self):
        self.open("main.pg")
        self.assertLessEqual({"TAD", "TEXT", "TWICE"}, set(self.complete("main.pg", "START   T|")))
        operands = self.complete("main.pg", "JMS     |SHOW")
        self.assertEqual(
            {"SHOW", "LIMIT", "PUTOCT", "TAD", "TWICE", ":TEMP"} & set(operands), {"SHOW", "LIMIT", "PUTOCT"}
        )
        self.assertIn("four octal digits", operands["PUTOCT"]["documentation"])
        for place in ["and C|", "* P|", "ST|ART"]:
            self.assertEqual(self.complete("main.pg", place), {})
        self.change("main.pg", "ISZ     COUNT", "cla c")
        self.assertEqual(sorted(self.complete("main.pg", "cla c|")), "cal cam cia cla cll cma cml".split())
        self.open("a.pa", PAL)
        self.assertLessEqual({"COUNTER", "CLA"}, set(self.complete("a.pa", "TAD C|")))

    def test_every_operation_is_described(self):
        self.open("a.pg", " \n")
        self.open("a.pa", " \n")
        page8, pal8 = self.complete("a.pg", " |"), self.complete("a.pa", " |")
        self.assertGreater(len(page8), 120)
        self.assertEqual(
            [name for name, item in page8.items() if re.match("Instruction|Directive", item["detail"])], []
        )
        self.assertEqual([name for name, item in pal8.items() if item["detail"] == "Directive."], [])

    def test_hints(self):
        self.open("a.pg", " ORG 0200\n JMS FAR\n" + " IAC\n" * 130 + " HLT\nFAR SUB\n RET FAR\n")
        hints = self.hints("a.pg")
        self.assertEqual([hints[2], hints[3]], ["00200, link 00376", "00201"])
        ends = {line: label for line, label in hints.items() if "page" in label}
        self.assertEqual(ends, {126: "00374, page ends with 0 free", 135: "00411, page has 118 free"})
        self.open("a.pa", PAL)
        self.assertEqual(
            self.hints("a.pa"),
            {2: "00200", 3: "00201, link 00377", 5: "00202", 6: "00203, page has 123 free"}
            | {9: "00400", 10: "00401, page has 126 free"},
        )

    def test_hints_stand_in_a_column(self):
        lines = ["\tHLT", "A\tDC\t0\té", " DC 1 " + "x" * 50]
        self.open("a.pg", "\n".join([" ORG 0200", *lines]))
        hints = self.client.ask_of_all("inlayHint", self.uri("a.pg"))
        shown = [line.expandtabs() + hint["label"] for line, hint in zip(lines, hints)]
        self.assertEqual([line.index("0020") for line in shown], [40, 40, 58])
