"""os8 cc as a tool: its outputs, its messages, assembly code, large programs and the real OS/8."""
import os
import random
import re
from pathlib import Path

import oracle
import os8vol
from harness import Case, media, unindent, typed
from test_programs import programs

HELLO = r"""#include <stdio.h>
int main(void)
{
    printf("%d apples\n", 6 * 7);
    return 0;
}
"""


class Tool(Case):
    def prints(self, text, *options, **more):
        self.write("x.c", text)
        return self.os8("run", "x.c", "--limit", "50000000", *options, **more).stdout

    def refusal(self, text):
        self.write("x.c", text)
        message = self.os8("cc", "x.c", status=1).stderr
        self.assertNotIn("x.bn", self.files())
        return message


class Outputs(Tool):
    def test_every_form_runs(self):
        self.write("x.c", HELLO)
        for options, name in (
            ([], "x.bn"),
            (["-o", "x.sv"], "x.sv"),
            (["-o", "x.rim"], "x.rim"),
            (["-S"], "x.pg"),
            (["-o", "y.pg"], "y.pg"),
        ):
            self.assertEqual(self.os8("cc", *options, "x.c").stderr, "")
            self.assertEqual(self.os8("run", name).stdout, "42 apples\n")
        self.assertIn(b'* 4: printf("%d apples\\n", 6 * 7);', self.read("x.pg"))

    def test_needs_no_monitor(self):
        self.assertEqual(self.prints(HELLO, "--bare"), "42 apples\n")

    def test_sources_are_kept(self):
        self.write("x.c", '#include "x.h"\n' + HELLO)
        self.write("x.h", "int a;")
        self.write("x.pg", "* mine\n")
        self.os8("cc", "-S", "x.c", status=1)
        self.os8("cc", "-o", "x.h", "x.c", status=1)
        self.os8("cc", "-o", "x.c", "x.c", status=2)
        self.assertEqual((self.read("x.pg"), self.read("x.h")), (b"* mine\n", b"int a;"))

    def test_several_files(self):
        header = """
        #pragma once
        struct s {
            int v;
        };
        extern int n;
        int get(struct s *);
        """
        first = """
        #include <n.h>
        #include "n.h"
        static int k = 1;
        main()
        {
            struct s s = {K};
            printf("%d", get(&s) + n + k);
        }
        """
        second = """
        #include "n.h"
        static int k = 20;
        int n = 300;
        int get(struct s *p)
        {
            return p->v + k;
        }
        """
        self.write("inc/n.h", header)
        self.write("a.c", first)
        self.write("b.c", second)
        self.os8("cc", "-I", "inc", "-D", "K=1000", "a.c", "b.c")
        self.assertEqual(self.os8("run", "a.bn").stdout.strip(), "1321")
        self.write("c.c", "long n;")
        self.assertRegex(
            self.os8("cc", "-I", "inc", "b.c", "c.c", status=1).stderr,
            "c.c:1:6: error: 'n' was declared with another type at b.c:3",
        )

    def test_each_file_may_have_an_inline_definition(self):
        self.write("t.h", "inline int twice(int n) { return 2 * n; }\nextern int t[];\n")
        self.write("a.c", '#include "t.h"\nint t[];\nmain() { printf("%d", twice(other()) + t[1]); }')
        self.write("b.c", '#include "t.h"\nextern inline int twice(int);\nint other(void) { return twice(5); }')
        self.write("c.c", "int t[] = {0, 1};\nint twice(int n) { return n + n; }")
        for sources in ["a.c", "b.c", "c.c"], ["c.c", "b.c", "a.c"]:
            self.assertEqual(self.os8("cc", "-o", "x.bn", *sources).stderr, "")
            self.assertEqual(self.os8("run", "x.bn").stdout.strip(), "21")

    def test_an_array_that_never_gets_a_length_has_one_element(self):
        self.assertEqual(self.prints('int t[], u; main() { t[0] = 5; printf("%d%d", t[0], u); }').strip(), "50")

    def test_an_option_may_have_its_value_attached(self):
        self.write("inc/n.h", "#define N 2")
        self.write("x.c", '#include <n.h>\nmain() { printf("%d", N * K + J); }')
        self.os8("cc", "-Iinc", "-DK=3", "-g", "-DJ", "-oy.bn", "x.c")
        self.assertEqual(self.os8("run", "y.bn").stdout.strip(), "7")
        self.os8("cc", "-Iinc", "-DK=3", "-DJ", "-o", "-oz.bn", "x.c")
        self.assertIn("-oz.bn", self.files())

    def test_date_and_time(self):
        text = 'main() { puts(__DATE__ " " __TIME__); }'
        self.assertEqual(self.prints(text, env={"SOURCE_DATE_EPOCH": "1798884245"}), "Jan  2 2027 10:04:05\n")

    def test_as_editors_save_it(self):
        self.assertEqual(self.prints("\ufeff// é\r\n" + HELLO.replace("\n", "\r\n").rstrip()), "42 apples\n")

    def test_execute(self):
        self.write("x.c", '#include "n.h"\n' + HELLO.replace("7", "N"))
        self.write("n.h", "#define N 8\n")
        self.assertIn("48 apples\n", self.os8("-c", "EXECUTE X.C").stdout)
        self.write("x.c", "int main(void) { return }")
        done = self.os8("-c", "EXECUTE X.C", status=1)
        self.assertIn("X.C:1:25: error: expected an expression", done.stdout)
        self.assertNotIn("apples", done.stdout)

    def test_the_session_debugs_c_with_its_assembly_sources(self):
        self.write("x.c", "int main(void) { return 0; }")
        self.write("y.pg", "SEVEN DC 7\n")
        for lines in ["DEBUG X.C,Y.PG"], ["EXECUTE Y.PG,X.C", "DEBUG"]:
            self.assertIn(" 0007", self.os8(*typed([*lines, "x SEVEN", "quit"])).stdout)

    def test_console_input(self):
        text = """
        #include <stdio.h>
        main()
        {
            int a, n = 0;
            char s[82];
            scanf("%d ", &a);
            gets(s);
            while (getchar() != EOF)
                n++;
            printf("<%d %s %d>", a, s, n);
        }
        """
        self.write("x.c", text)
        self.assertIn("<12 ac 3>", self.os8("run", "x.c", *typed(["12", "ab\x7fc", "xy", "^D"])).stdout)

    def test_piped_input_ends(self):
        self.write("x.c", '#include <stdio.h>\nmain() { int n = 0; while (getchar() != EOF) n++; printf("<%d>", n); }')
        self.os8("cc", "-o", "x.sv", "x.c")
        for keys in "", "ab\ncd\n", "ab\ncd":
            for command in ["x.c"], ["x.sv"], ["x.c", "--bare"], ["x.c", "--limit", "1000000"]:
                self.assertIn(f"<{len(keys)}>", self.os8("run", *command, keys=keys).stdout)
        self.assertIn("<3>", self.os8(keys="R X\nab\n").stdout)

    def test_long_lines_are_read_whole(self):
        text = """
        #include <stdio.h>
        main()
        {
            char s[300];
            while (gets(s))
                printf("<%d>", strlen(s));
        }
        """
        lengths = ["80", "81", "82", "250", "0"]
        keys = "".join("x" * int(n) + "\n" for n in lengths)
        self.assertEqual(re.findall(r"<(\d+)>", self.prints(text, keys=keys)), lengths)
        console = self.os8("run", "x.c", *typed([*keys.splitlines(), "^D"])).stdout
        self.assertEqual(re.findall(r"<(\d+)>", console), lengths)

    def test_a_failed_read_is_an_error_and_the_end_is_not(self):
        self.write("long.tx", "line\n" * 500)
        self.os8("disk", "new", "a.tu56")
        self.os8("disk", "put", "a.tu56", "long.tx")
        text = """
        #include <stdio.h>
        main()
        {
            FILE *f = fopen("a:long.tx", "r");
            while (getc(f) != EOF)
                ;
            printf("%d", ferror(f));
        }
        """
        self.assertEqual(self.prints(text, "-m", "A=a.tu56"), "0")
        self.write("a.tu56", self.read("a.tu56")[: 9 * 516])
        self.assertEqual(self.prints(text, "-m", "A=a.tu56", status=None), "1")

    def test_a_file_that_is_lost_at_exit_is_a_failure(self):
        self.os8("disk", "new", "a.rx01")
        self.os8("disk", "put", "a.rx01", self.write("filler.sv", b"\1" * 384 * 486))
        own = (
            '#include <stdio.h>\nmain() { int n = %d; FILE *f = fopen("a:notes.t1", "w"); while (n--) putc(65, f); %s }'
        )
        cc8 = '#include <cc8.h>\nmain() { int n = %d; fopen("a:notes.t1", "w"); while (n--) fputc(65); %s }'
        for text, ending in (own, ""), (own, "exit(0);"), (cc8, ""), (cc8, "fclose();"):
            for count in 384, 2000:  # the first fails only as it is closed
                printed = self.prints(text % (count, ending), "-m", "A=a.rx01", status=1)
                self.assertEqual(printed, "NOTES.T1: NO ROOM, OR WRITE FAILED\n")
        told = own % (2000, 'printf("%d", fflush(f)); printf("%d", fclose(f));')
        self.assertEqual(self.prints(told, "-m", "A=a.rx01"), "-1-1")
        self.assertEqual(self.prints(own % (383, ""), "-m", "A=a.rx01"), "")

    def test_a_file_that_cc8_cannot_open_is_a_failure(self):
        for name, mode in ("nope.tx", "r"), ("nope:a.tx", "w"):
            text = '#include <cc8.h>\nmain() { fopen("%s", "%s"); puts("on"); }' % (name, mode)
            self.assertEqual(self.prints(text, status=1), f"{name} NOT OPENED\n")

    def test_a_scanned_percent_sign_and_a_closed_console(self):
        text = """
        #include <stdio.h>
        main()
        {
            int a, b, n = sscanf("1 % 2", "%d%%%d", &a, &b);
            printf("%d %d", n, fclose(stdout));
        }
        """
        self.assertEqual(self.prints(text), "2 0")

    def test_our_widths(self):
        text = """
        #include <limits.h>
        #include <stddef.h>
        struct s {
            char a;
            long b;
            int c;
        };
        main()
        {
            int i = INT_MAX;
            unsigned u = 0;
            i++;
            u--;
            printf("%d %u %u %u %u %u %d", i, u, sizeof 2048, sizeof 04000, sizeof(char *),
                   offsetof(struct s, c), -1L < u);
        }
        """
        self.assertEqual(self.prints(text).strip(), "-2048 4095 2 1 1 3 1")

    def test_pointers_wrap(self):
        text = """
        main()
        {
            int *p = (int *)07770, *q = p, n = 0, s = 0;
            do
                s |= *p++, n++;
            while (p);
            for (int i = 0; i < 8; i++)
                n += q[i] - q[i] + 1;
            printf("%d", n);
        }
        """
        self.assertEqual(self.prints(text).strip(), "16")

    def test_a_program_may_take_a_library_name(self):
        text = """
        long putchar(long a, long b)
        {
            return a + b;
        }
        main()
        {
            puts("a");
            printf("%ld", putchar(1, 2));
        }
        """
        self.assertEqual(self.prints(text).strip(), "a\n3")

    def test_uses_the_machine(self):
        self.write("x.c", "int a[99], s;\nmain() {\nfor (int i = 0; i < 99; i++)\ns += a[i];\n}")
        self.os8("cc", "-S", "x.c")
        code = " ".join(re.sub(r"^\*.*", "", self.read("x.pg").decode(), flags=re.M).split())
        self.assertRegex(code, r"TAD C_s TADI C:X1 DCA C_s ISZ C_main_t JMP")


class Makefiles(Tool):
    def test_options_that_ask_for_what_is_done_anyway(self):
        self.write("x.c", HELLO)
        self.os8("cc", "-o", "plain.bn", "x.c")
        usual = "-Wall -Wextra -W -Wno-unused -Werror -pedantic -ansi -std=gnu99 -O0 -Os -O2 -pipe -static x.c -lm"
        self.assertEqual(self.os8("cc", *usual.split()).stderr, "")
        self.assertEqual(self.read("x.bn"), self.read("plain.bn"))
        self.os8("cc", "-o", "-Wall", "x.c")
        self.assertIn("-Wall", self.files())

    def test_the_others_are_refused(self):
        self.write("x.c", HELLO)
        for option in "-c -lcurses -L. -std=c23 -Wl,-s -Werror=vla -funsigned-char -m32 -Ox -UX".split():
            self.assertIn(option, self.os8("cc", option, "x.c", status=2).stderr)
        self.assertEqual(self.files(), ["x.c"])

    def test_the_last_level_counts_with_g(self):
        self.write("x.c", "int main(void) { int a = 1; return a - 1; }")

        def tape(*options):
            self.os8("cc", *options, "x.c")
            return self.read("x.bn")

        self.assertNotEqual(tape("-g"), tape())
        self.assertEqual(tape("-ggdb", "-O0", "-O2"), tape())
        self.assertEqual(tape("-g3", "-O2", "-O0"), tape("-g"))

    def test_warnings_can_be_hidden_or_made_errors(self):
        self.write("x.c", "int main(void) { int a = 9000; return a; }")
        self.assertIn("x.c:1:26: error: ", self.os8("cc", "-Werror", "x.c", status=1).stderr)
        self.assertEqual(self.files(), ["x.c"])
        self.assertIn("x.c:1:26: warning: ", self.os8("cc", "-Werror", "-Wno-error", "x.c").stderr)
        self.assertEqual(self.os8("cc", "-w", "x.c").stderr, "")

    def test_preprocessing_keeps_tokens_apart(self):
        text = """
        #define ID(x) x
        #if N > 1
        int f(void) /* gone */
            { return ID(-)-s.a[N]ID(/)*p + ID(0xe)+ID(a)ID(b); }
        #endif
        """
        self.write("x.c", text)
        expected = "int f(void)\n    { return - -s.a[2]/ *p + 0xe +a b; }\n"
        self.assertEqual(self.os8("cc", "-E", "-g", "-DN=2", "x.c").stdout, expected)
        self.assertEqual(self.files(), ["x.c"])
        self.write("x.c", "int a;\n#error no\n")
        self.assertEqual(self.os8("cc", "-E", "x.c", status=1).stdout, "")

    def test_preprocessed_source_compiles_to_the_same_tape(self):
        assembly = "void f(void)\n{\n#asm\n        NOP\n#endasm\n}\n"
        for text in HELLO, "#pragma far\n" + HELLO, '#pragma cc8\nmain() { puts("A"); }', assembly + HELLO:
            self.write("x.c", text)
            self.write("y.c", self.os8("cc", "-E", "x.c").stdout)
            self.os8("cc", "x.c")
            self.os8("cc", "y.c")
            self.assertEqual(self.read("x.bn"), self.read("y.bn"))


class Messages(Tool):
    def test_a_continued_line_is_shown_as_it_was_written(self):
        for text, place, shown in (
            ("int a = 1 + \\\n  nope;", "2:3", "  nope;"),
            ("int a = 1 + \\\r\nnope + \\\r\n2;", "2:1", "nope + \\"),
            ("int a = no\\\npe;", "1:9", "int a = no\\"),
            ("\\\n\\\nint a = nope;", "3:9", "int a = nope;"),
            ("int a = 1\\\n23 int b;", "2:3", "23 int b;"),
        ):
            message, line = self.refusal(text).splitlines()[:2]
            self.assertTrue(message.startswith(f"x.c:{place}: error"), message)
            self.assertEqual(line.split("| ")[1], shown)

    def test_form(self):
        self.assertEqual(
            self.refusal("int main(void)\n{\n\tint a = 1\n\treturn a;\n}\n"),
            "x.c:3:18: error: expected ';' before 'return'\n    3 |         int a = 1\n      |                  ^\n",
        )

    def test_errors(self):
        for text, message in [
            ("int f(int a, int b); main() { f(1); }", "too few arguments"),
            ("main() { f(1); } f(a, b) { }", "too few arguments: 'f' takes 2"),
            ("main() { putchar(1, 2); }", "too many arguments"),
            ("main() { return f(); } long f() { }", "returns another type"),
            ("main() { g(); }", "'g' is not defined"),
            ("extern int v; main() { return v; }", "'v' is not defined"),
            ("main() { return a; }", "'a' is not declared"),
            ("long long a = 281474976710656;", "48 bits"),
            ("int a = 09;", "not a number"),
            ("int a[5000];", "by 905 words"),
            ("int a[2] = {1, 2, 3};", "too many values"),
            ("int a, b = a;", "must be a constant"),
            ("int a = 1, a = 2;", "already defined"),
            ("main() { const int a = 1; a = 2; }", "const"),
            ("main() { int a; a + 1 = 2; }", "needs a variable"),
            ("main() { int a; +a = 2; }", "needs a variable"),
            ("main() { break; }", "not in a loop"),
            ("main() { goto x; }", "no label 'x'"),
            ("main() { switch (1) { case 1: case 1:; } }", "same case"),
            ("struct s { int a; } v; main() { v.b; }", "no member 'b'"),
            ("void f() {} main() { int a = f(); }", "no value"),
            ("struct s { int a; } *p; main() { p.a; }", "did you mean '->'"),
            ('char *s = "abc;', "no end"),
            ("/* abc", "no end"),
            ("#if 1", "no #endif"),
            ("#include <none.h>", "cannot find"),
            ('#include "x.c"', "too deeply"),
            ("#error stop here", "stop here"),
            ("#asm", "no #endasm"),
            ("int a = " + "(" * 5000, "too deeply"),
            ("main(a) { return a" + " + a" * 5000 + "; }", "too deeply"),
        ]:
            with self.subTest(text[:50]):
                self.assertRegex(self.refusal(text), rf"(?m)^x\.c:1:\d+: error: .*{re.escape(message)}")

    def errors(self, text):
        return [
            (int(line), words) for line, words in re.findall(r"(?m)^x.c:(\d+):\d+: error: (.*)", self.refusal(text))
        ]

    def test_each_error_is_reported_once(self):
        text = """struct point { flot x; int y; };
            typedef strcut pair Point;
            enum { RED = nothing, GREEN };
            int table[] = {1, 2 3};
            int broken(itn a) { int i; return i; }
            int f(int a) {
                struct point p;
                int b = 1
                int c = 2;
                for (i = 0; i < 3; i++) { a += i; }
                p.y = c + GREEN + sizeof table + i;
                if (a +) a = 1; else { a = 2; }
                switch (a) { case 1: a = ; case 2: break; case 2: ; }
                do { a = a.b; } while (a);
                here: a = );
                goto here; goto nowhere;
                break;
            }
            Point origin;
            int g(void) { return i; }"""
        self.assertEqual(
            [line for line, _ in self.errors(text)], [1, 2, 3, 4, 5, 8, 10, 12, 13, 13, 14, 15, 17, 16, 20]
        )

    def test_a_lost_declaration_is_one_error_however_many_functions_use_it(self):
        uses = "".join(f"int {name}(void) {{ return a[1]; }}\n" for name in "fgh")
        self.assertEqual([line for line, _ in self.errors("int a[5000];\n" + uses)], [1])

    def test_a_lost_structure_is_one_error(self):
        text = """struct deck { offset_t *offsets; int count; };
            typedef struct deck Deck;
            extern Deck decks[2];
            int f(Deck *d) { return d->count; }
            int g(struct other *o) { return o->count; }"""
        errors = self.errors("struct other;" + text)
        self.assertEqual(errors[0], (1, "'offset_t' is not declared as a type"))
        self.assertEqual([line for line, _ in errors], [1, 5])

    def test_a_do_statement_is_lost_whole(self):
        for loop in "do { a++; } while (b);", "do a++; while (b);", "do do a++; while (a); while (b);":
            errors = self.errors(f"main(a) {{ {loop}\nwhile (c); }}")
            self.assertEqual(errors, [(1, "'b' is not declared"), (2, "'c' is not declared")])

    def test_what_a_ported_program_lacks_is_explained(self):
        for text, ending in [
            ("bool a;", "as a type; it is in <stdbool.h>"),
            ("main() { FILE *f; }", "it is in <stdio.h>"),
            ("struct s { size_t *a; };", "as a type; it is in <stddef.h>"),
            ("int a = RAND_MAX;", "it is in <stdlib.h>"),
            ("main() { return optind; }", "it is in <unistd.h>"),
            *((f"int a = {name};", "is not declared") for name in ("file", "quot", "tm", "time", "once", "h")),
            ("uint8_t a;", "stdint.h has 'uint_least8_t'"),
            ("int32_t a;", "stdint.h has 'int_least32_t'"),
            ("int_fast64_t a;", "long long, of 48 bits"),
            ("#include <curses.h>", "only conio.h, strings.h and unistd.h"),
            ('#include "game.h"', "cannot find 'game.h'"),
        ]:
            with self.subTest(text):
                self.assertRegex(self.errors(text)[0][1], re.escape(ending) + "$")

    def test_a_second_source_is_only_an_argument_of_a_run(self):
        self.write("x.c", "main() { return f(); }")
        for command in "run", "debug":
            self.assertIn("y.c is taken as the program's argument", self.os8(command, "x.c", "y.c", status=1).stderr)
        self.assertNotIn("argument", self.os8("run", "x.c", "y", status=1).stderr)

    def test_a_wrong_brace_ends_the_errors(self):
        rest = "int g(void) { return 1; }\nint h(void) { return 2; }\n"
        self.assertEqual(
            self.errors("int f(int a) { if (a) { a = 1; }\n" + rest),
            [(2, "'g' is defined inside 'f', which may lack a '}'")],
        )
        self.assertEqual(len(self.errors("int f(int a) { if (a) a = 1; } return a; if (a) a++; }\n" + rest)), 1)
        self.assertEqual(len(self.errors("int f(int a) { { { a = 1;")), 1)

    def test_all_that_is_missing_is_named(self):
        self.assertEqual(
            sorted(self.errors("main() { f();\ng();\nputchar(); }")),
            [(1, "'f' is not defined"), (2, "'g' is not defined"), (3, "too few arguments: 'putchar' takes 1")],
        )

    def test_errors_have_a_limit(self):
        for line in "a = ;", "f{}();":
            message = self.refusal("main(a) {\n" + "".join(line.format(n) + "\n" for n in range(99)) + "}")
            self.assertEqual(
                (message.count(": error: "), message.splitlines()[-1]),
                (21, "x.c: error: too many errors; the compiler stops here"),
            )

    def test_columns_count_characters(self):
        self.assertRegex(self.refusal("/* éé */ int a = b;"), r"\Ax.c:1:18: .*\n.*\n      \| {18}\^\n")

    def test_line_directives(self):
        text = '#line 50 "a.y"\nint a = b;\n#if 0\n#line 7\n#endif\nint c = d;\n#line 9\n\n#define E e\nint f = E;'
        self.assertEqual(re.findall(r"a.y:(\d+):", self.refusal(text)), ["50", "54", "11"])

    def test_formats_are_checked(self):
        self.write("x.c", 'main() { printf("%d %ld %s", 3000, 1); }')
        self.assertEqual(
            re.findall("warning: (.*)", self.os8("cc", "x.c").stderr),
            [
                "the format takes one word here; a long needs %ld",
                "the format takes a long here",
                "the format needs more arguments",
            ],
        )

    def warnings(self, text):
        self.write("x.c", text)
        return re.findall("warning: (.*)", self.os8("cc", "x.c").stderr)

    def test_a_string_is_printed_from_an_address(self):
        self.assertEqual(
            self.warnings('main(a) { printf("%s %s %p", a, "b", a); }'), ["the format takes an address here"]
        )

    def test_divisors_beyond_a_word(self):
        text = "main(a) { return rand() % 10000 + a / 32768 + a % 2048 + (unsigned)a % 4000 + (long)a % 10000; }"
        self.assertEqual(
            self.warnings(text),
            [
                "10000 is outside the range -2048 to 2047, so this remainder is always the whole number",
                "32768 is outside the range -2048 to 2047, so this quotient is always 0",
            ],
        )

    def test_input_formats_are_checked(self):
        self.assertEqual(
            self.warnings('long l; int i; char s[9]; main() { scanf("%d %ld %d", &l, &i, i); }'),
            [
                "the format fills one word here; a long needs %ld",
                "the format fills a long here",
                "the format takes an address here",
            ],
        )
        self.assertEqual(self.warnings('long l; char s[9]; main() { sscanf(s, "%*d%% %8[^]%f] %ld", s, &l); }'), [])

    def test_conversions_that_we_lack(self):
        self.assertEqual(
            self.warnings('main() { printf("%a %zu 5%", 1.0, 1); }'),
            ["the library has no conversion %a", "this format ends within a conversion"],
        )

    def test_constants_beyond_a_word(self):
        self.assertEqual(
            self.warnings("int n = 3000; unsigned u = 5000; main(i) { for (i = 0; i < 3000; i++); }"),
            [
                "3000 is outside the range -2048 to 2047, so it becomes -1096",
                "5000 is outside the range 0 to 4095, so it becomes 904",
                "3000 is outside the range -2048 to 2047, so this comparison always gives the same",
            ],
        )
        self.assertEqual(
            self.warnings("int n = -2048, m = 07777, k = (int)3000; unsigned u = 4095; main() { return u < 3000; }"), []
        )

    def test_cases_beyond_a_word(self):
        self.assertEqual(
            self.warnings("main(i) { switch (i) case 07777: case -2048: case 4097: switch (i + 1L) case 5000:; }"),
            ["this case does not fit in a word, so it becomes 1"],
        )

    def test_faults_at_run_time(self):
        for text, message in [
            ("f(n) { return f(n + 1) + 1; } main() { f(0); }", "Stack overflow"),
            ("f(n) { int a[900]; a[n] = f(a) + 1; } main() { f(0); }", "Stack overflow"),
            ("f(n) { if (n) f(n - 1); } main() { while (malloc(9)); f(99); }", "Stack overflow"),
            ("int z; main() { return 1 / z; }", "Division by zero"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.prints(text, status=1), message + "\n")
        self.write("x.c", "#include <assert.h>\nmain(n) { assert(n > 1); }")
        self.assertEqual(self.os8("run", "x.c", status=1).stderr, "x.c:2: assertion failed: n > 1\n")

    def test_a_status_other_than_0_fails(self):
        for text, status in [
            ("main() { return 3; }", 3),
            ("#include <stdlib.h>\nmain() { exit(-1); }", 255),
            ("int n = 7; main() { n += 2; }", 0),
            ("f() { return 9; } void main() { f(); }", 0),
        ]:
            with self.subTest(text):
                self.prints(text, status=status)
        self.write("x.c", "main() { return 1; }")
        self.write("job.bi", "EXECUTE X.C\nDATE\n")
        self.assertIn("job.bi:1: stopped at 'EXECUTE X.C': the program has failed", self.os8("job.bi", status=1).stderr)

    def test_mutated_programs(self):
        """Whatever the text, the answer is a program or a message."""
        generator = random.Random(8)
        texts = [text for path in sorted(Path(__file__).with_name("programs").iterdir()) for _, text in programs(path)]
        for _ in range(int(os.environ.get("CC_MUTANTS", 300))):
            tokens, others = (re.findall(r"\w+|\s+|.", generator.choice(texts).split("P(a[n_])")[1]) for _ in range(2))
            for _ in range(generator.randint(1, 3)):
                at = generator.randrange(len(tokens))
                tokens[at : at + generator.randrange(3)] = generator.choices(
                    others + list("\0\xff\\'\"#"), k=generator.randint(1, 2)
                )
            self.write(
                "x.c", '#include <stdarg.h>\n#define P(x) printf("%ld", (long)(x))\n#define ALL(a)' + "".join(tokens)
            )
            done = self.os8("cc", "x.c", status=None)
            self.assertEqual(done.returncode, ": error: " in done.stderr, "".join(tokens))
            self.assertNotIn("<compiled>", done.stderr, "".join(tokens))


class Assembly(Tool):
    def test_in_place(self):
        head = """
        enum { K = 5 };
        static int total = 100;
        int add(int a, int *p)
        {
            int b = 7;
        #asm
                TAD     a       ; b isn't touched here
                TADI    p
                TAD     =K
                TAD     total
                DCA     b
        """
        tail = r"""
        #endasm
            b + 1;
        #asm
                IAC
        #endasm
        }
        main()
        {
            int n = 20;
            printf("%d\n", add(1, &n));
        }
        """
        self.assertEqual(self.prints(unindent(head, "        INC     b\n" * 300, tail)), "428\n")

    def test_calls_both_ways(self):
        text = """
        int seen;
        int apply(int, int);
        long wide(void);
        extern int table[];
        int Minus(int a, int b)
        {
            return a - b;
        }
        main()
        {
            int (*p)(int, int) = apply;
            printf("%d %d %ld %d ", apply(9, 2), p(5, 1), wide(), table[1]);
            printf("%d", seen);
        }
        """
        assembly = """
                LIBRARY MINE
        APPLY   SUB
                JMS     MINUS
                CLL RAL
                INC     SEEN
                RET     APPLY
        TABLE   DW      3,4
        """
        library = """
                MODULE  WIDE
        WIDE    SUB
                IAC
                DCA     C:ARG1
                TAD     =3
                JMS     MINUS
                RET     WIDE
                MODULE  UNUSED
        UNUSED  JMP     NOWHERE
        """
        self.write("x.c", text)
        self.write("y.pg", assembly)
        self.write("mine.pg", library)
        self.os8("cc", "x.c", "y.pg")
        self.assertEqual(self.os8("run", "x.bn").stdout.strip(), "14 8 4098 4 2")

    def test_standard_library(self):
        text = """
        int sq(int n) { return n * n; }
        main()
        {
        #asm
                TAD     =9
                JMS     sq
                JMS     PUTOCT
        #endasm
        }
        """
        self.assertEqual(self.prints(text).strip(), "0121")

    def test_errors(self):
        self.assertRegex(
            self.refusal("main() {\n#asm\n CLA\n TAD NOWHERE\n#endasm\n}"),
            r"\Ax.c:4:6: error: .*NOWHERE.*\n    4 \|  TAD NOWHERE",
        )
        self.assertIn("x.c:1:10: error: 'f' is not defined", self.refusal("main() { f();\n#asm\n NOP\n#endasm\n}"))
        self.assertIn("may come back", self.refusal("main() {\n#asm\n JMS main\n#endasm\n}"))
        self.assertIn("its own 'MUL'", self.refusal("#asm\nMUL SUB\n RET MUL\n#endasm\nmain(a) { return a * a; }"))


def chain(count):
    """Functions of about 130 words that call each other in a ring, and what main then prints."""
    body = "".join(f"n = (n * 3 + v[{i}] + k) & 1023; " for i in range(12))
    text = "int v[12] = {1, 2, 3}, f0(int, int), (*first)(int, int) = f0;\n"
    for i in reversed(range(count)):
        callee = f"f{i + 1}" if i + 1 < count else "first"
        text += f"int f{i}(int k, int n) {{ {body} return k ? {callee}(k - 1, n) ^ k : n; }}\n"
    n = 0
    steps = count + 5
    for k in range(steps, -1, -1):
        for v in [1, 2, 3] + [0] * 9:
            n = (n * 3 + v + k) & 1023
    for k in range(1, steps + 1):
        n ^= k
    return text + f'main() {{ printf("%d\\n", f0({steps}, 0)); }}', f"{n}\n"


class Size(Tool):
    def test_several_fields(self):
        text, expected = chain(120)
        self.assertEqual(self.prints(text), expected)

    def test_too_much_code(self):
        self.assertRegex(self.refusal(chain(300)[0]), r"does not fit: its code overflows 32K by about \d+ words")

    def test_too_much_data_for_cc8(self):
        for value in "", " = {1}":
            text = "#include <cc8.h>\nint a[2000]%s, b[%d]%s; main(i) { a[i] = b[i]; }"
            excess = int(re.search(r"overflow field 0 by (\d+) words", self.refusal(text % (value, 2500, value)))[1])
            self.assertIn(excess, range(600, 1000))
            self.prints(text % (value, 2500 - excess, value))


class RealSystem(Tool):
    def test_under_os8(self):
        files = r"""
        #include <stdio.h>
        main()
        {
            char s[20];
            FILE *f = fopen("note.tx", "w");
            fprintf(f, "%d pears\n", 7);
            fclose(f);
            f = fopen("dsk:note.tx", "r");
            fputs(fgets(s, 20, f), stdout);
            fputs("left open", fopen("open.tx", "w"));
        }
        """
        saved = {}
        for name, text in ("a", HELLO), ("b", files), ("c", chain(60)[0]):
            self.write("x.c", text)
            self.os8("cc", "-o", "x.sv", "x.c")
            saved[f"{name}.sv"] = os8vol.to_word_file(self.read("x.sv"))
        result = oracle.run(saved, ["RUN DSK A", "RUN DSK B", "RUN DSK C"])
        for expected in "42 apples\n", "7 pears\n", chain(60)[1]:
            self.assertIn(expected, result.console)
        self.assertEqual((result.files["NOTE.TX"], result.files["OPEN.TX"].strip()), (b"7 pears\n", b"left open"))

    def test_cc8_samples(self):
        volume = os8vol.Volume(media("v3d.rk05"), 1)
        for name, keys, expected in [
            ("PS", "", "1  12  66 220 495 792 924"),
            ("FIB", "", "Fib #17 = 1597"),
            ("HLB", "", "\x1d!s!S"),
            ("CALC", "6\n7\n3\nn", "Result: 42"),
            ("PD", "", "Total:233168"),
            ("FORTH", ": SQ DUP * ;\n12 SQ . 5 0 DO I . LOOP\nBYE\n", "144 0 1 2 3 4"),
        ]:
            with self.subTest(name):
                text = (
                    volume.text(f"{name}.C")
                    .decode()
                    .replace("STKP", "=i")
                    .replace("JLC", "C:ARG1")
                    .replace("\tISZ", "\tINC")
                )
                self.write("x.c", "#include <cc8.h>\n" + text)
                self.assertIn(expected, self.os8("run", "x.c", keys=keys).stdout)
        # FORTH's data leaves the heap just room for a file.
        self.write("x.c", "#include <cc8.h>\n" + text.replace("func[1000]", "func[1256]"))
        self.assertIn("FORTH.TX NOT OPENED", self.os8("run", "x.c", keys="SAVE\nBYE\n", status=1).stdout)
        self.write("x.c", "#include <cc8.h>\n" + text)
        self.os8("run", "x.c", keys=": SQ DUP * ;\nSAVE\nBYE\n")
        self.assertIn(b"DUP", self.read("forth.tx"))
