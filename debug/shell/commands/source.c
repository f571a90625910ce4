/* Commands that show the program's code. */
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

enum { LINES_LISTED = 10, WORDS_WITHOUT_SYMBOLS = 16 };

/* Here a bare number is always a line, unless it begins with 0. No text means the selected frame. */
static bool parse_line(const Shell *shell, const char *text, int *file, unsigned *line, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    const CodeMap *code = shell->debuggee->code;
    if (*text && *text != '0' && expr_count(text, line, NULL)) {
        *file = shell->list_line ? shell->list_file : code_file_near(code, scope.address);
        if (*file < 0)
            return debug_fail(error, "the program has no source; try 'disassemble'");
        return true;
    }
    if (expr_is_line(&scope, text, file, line)) {
        if (*file < 0)
            return debug_fail(error, "%s: the program has no such source file", text);
        return true;
    }

    unsigned address = scope.address;
    if (*text) {
        if (!expr_address(&scope, text, &address, NULL, error))
            return false;
    } else if (!code_has_line(code, address) && code->at[address].routine == CODE_MAIN_ROUTINE) {
        address = code_main(code); /* the PC is in a compiler's start-up code */
    }
    if (!code_has_line(code, address))
        return debug_fail(error, "there is no source for %05o; try 'disassemble'", address);
    *file = code->at[address].source.file;
    *line = code->at[address].source.line;
    return true;
}

/* What the macro that is called on a line has made, with an arrow at the `current` statement. */
static void print_expansion(const Shell *shell, unsigned file, unsigned line, const ProgramExpansion *current)
{
    const Program *program = shell->debuggee->code->program;
    FOR_EACH (const ProgramExpansion, expansion, program->expansions) {
        const ProgramWord *word = &g_array_index(program->words, ProgramWord, expansion->word);
        if (word->file == file && word->line == line)
            debugger_print(shell->debugger, "%s%5s\t%s\n", expansion == current ? "=>" : "  ", "+",
                           expansion->text);
    }
}

static void print_lines(Shell *shell, unsigned file, unsigned first, unsigned last)
{
    CodeMap *code = shell->debuggee->code;
    const CodeWord *here = &code->at[shell_scope(shell).address];
    shell->list_file = (int)file;
    for (unsigned line = first; line <= last; line++) {
        const char *text = code_line_text(code, file, line);
        if (!text)
            break;
        const bool is_current = here->source.file == file && here->source.line == line;
        debugger_print(shell->debugger, "%s%5u\t%s\n", is_current && !here->expansion ? "=>" : "  ", line,
                       text);
        print_expansion(shell, file, line, here->expansion);
        shell->list_line = line + 1;
    }
}

/* One place is shown in the middle of its lines. With none, `list` goes on from where the last one ended. */
static bool list_command(Shell *shell, char *rest, GError **error)
{
    CodeMap *code = shell->debuggee->code;
    const char *end = shell_split(rest, ",");
    const bool goes_on = !*rest && shell->list_line;
    int file = shell->list_file;
    unsigned line = shell->list_line;
    if (!goes_on && !parse_line(shell, rest, &file, &line, error))
        return false;

    unsigned first = line;
    if (!goes_on && !end)
        first = line > LINES_LISTED / 2 ? line - LINES_LISTED / 2 : 1;
    unsigned last = first + LINES_LISTED - 1;
    if (end && !expr_count(end, &last, error))
        return false;
    if (last < first)
        return debug_fail(error, "the range ends at line %u, before it begins at %u", last, first);
    if (!code_file(code, file)->text)
        return debug_fail(error, "%s could not be read", code_file(code, file)->name);
    if (!code_line_text(code, file, line))
        return debug_fail(error, "%s has no line %u", code_file(code, file)->name, line);
    print_lines(shell, file, first, last);
    return true;
}

/* From a routine's first word to its last, and on to the end of that page's pool. */
static void find_extent(const CodeMap *code, unsigned routine, unsigned *first, unsigned *last)
{
    *first = CORE_WORDS;
    *last = 0;
    for (unsigned at = 0; at < CORE_WORDS; at++)
        if (code->at[at].routine == routine) {
            *first = MIN(*first, at);
            *last = at;
        }
    for (unsigned at = *last + 1; at % PAGE_WORDS != 0; at++)
        if (code_is_pooled(code, at))
            *last = at;
}

/* A word, after its line and its macro's statement, unless the word that was shown last has the same. That is
 * `*last`, or -1. */
static void print_with_source(const Shell *shell, unsigned address, int *last)
{
    const CodeMap *code = shell->debuggee->code;
    const CodeWord *word = &code->at[address];
    const bool is_written =
        code_is(code, address, PROGRAM_INSTRUCTION) || code_is(code, address, PROGRAM_DATA);
    if (is_written) {
        if (*last < 0 || !code_same_line(code, *last, address))
            report_line(shell->debugger, address);
        if (word->expansion && (*last < 0 || code->at[*last].expansion != word->expansion))
            report_expansion(shell->debugger, word->expansion);
        *last = (int)address;
    }
    report_instruction(shell->debugger, address);
}

/* The routine's own words, with the literals and links that they use. */
static void print_routine(const Shell *shell, unsigned routine)
{
    const CodeMap *code = shell->debuggee->code;
    unsigned first;
    unsigned last;
    find_extent(code, routine, &first, &last);
    g_autofree bool *used = g_new0(bool, CORE_WORDS);
    int shown = -1;
    for (unsigned at = first; at <= last; at++) {
        const unsigned word = pdp8_read(shell->debuggee->machine, at);
        const bool is_own = code->at[at].routine == routine;
        if (is_own && isa_refers_to_memory(word))
            used[isa_operand_address(at, word)] = true;
        if (is_own || (used[at] && code_is_pooled(code, at)))
            print_with_source(shell, at, &shown);
    }
}

/* A name means the whole of its routine, and a number the words from there on. */
static bool disassemble_command(Shell *shell, char *rest, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    unsigned first = scope.address;
    unsigned last = first;
    if (*rest && !expr_range(&scope, rest, &first, &last, error))
        return false;
    const bool is_range = expr_range_has_end(rest);
    const unsigned routine = shell->debuggee->code->at[first].routine;
    if (!is_range && !g_ascii_isdigit(*rest) && routine != CODE_UNKNOWN_ROUTINE) {
        print_routine(shell, routine);
        return true;
    }
    if (!is_range && last == first)
        last = MIN(first + WORDS_WITHOUT_SYMBOLS, CORE_WORDS) - 1;
    int shown = -1;
    for (unsigned address = first; address <= last; address++)
        print_with_source(shell, address, &shown);
    return true;
}

const ShellCommand shell_source_commands[] = {
    {"list", "l", "[PLACE[,LINE]]", "show source lines, with what their macros make", "list LOOP",
     list_command, SHELL_REPEAT_BARE},
    {"disassemble", "disas", "[RANGE]", "show a routine, or a range, as instructions",
     "disassemble 0200,0207", disassemble_command, SHELL_NO_REPEAT},
    {0},
};
