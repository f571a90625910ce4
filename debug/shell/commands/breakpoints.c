/* Commands that set and change breakpoints. */
#include <string.h>

#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

/* Cuts the word `if` and what follows from the text, and returns the condition; NULL if there is none. */
static char *cut_condition(char *text)
{
    char *word = shell_find_word(text, "if");
    return word ? shell_cut(text, word, strlen("if")) : NULL;
}

static bool add(Shell *shell, DebugBreakpoint wanted, const char *condition, GError **error)
{
    const DebugBreakpoint *added = breakpoints_add(&shell->debugger->breakpoints, wanted, condition, error);
    if (!added)
        return false;
    g_autofree char *text = report_format_breakpoint(shell->debuggee->code, added);
    debugger_print(shell->debugger, "%s\n", text);
    return true;
}

/* The device is its octal code, or any of its IOTs. */
static bool parse_device(const ExprScope *scope, const char *text, unsigned *device, GError **error)
{
    if (!*text) {
        *device = DEBUG_ANY_DEVICE;
        return true;
    }
    g_autofree char *in_octal = g_strconcat(g_ascii_isdigit(*text) ? "0" : "", text, NULL);
    unsigned number;
    if (!expr_address(scope, in_octal, &number, NULL, error))
        return false;
    number &= WORD_MASK;
    *device = opcode_of(number) == OP_IOT ? isa_iot_device(number) : number;
    if (*device >= DEVICE_CODES)
        return debug_fail(error, "'%s' is neither a device code nor an IOT", text);
    return true;
}

/* A label of the program's, in the capitals that it has there, comes before the keyword. */
static bool starts_with_keyword(const Shell *shell, const char *text, const char *keyword)
{
    g_autofree char *word = g_strndup(text, strcspn(text, SHELL_BLANKS));
    return g_ascii_strcasecmp(word, keyword) == 0 &&
           !g_hash_table_contains(shell->debuggee->code->symbols, word);
}

static bool add_breakpoint(Shell *shell, char *rest, bool temporary, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    const char *condition = cut_condition(rest);
    DebugBreakpoint wanted = {.kind = DEBUG_BREAK_AT_ADDRESS, .first = scope.address, .temporary = temporary};
    if (starts_with_keyword(shell, rest, "interrupt")) {
        wanted.kind = DEBUG_BREAK_ON_INTERRUPT;
    } else if (starts_with_keyword(shell, rest, "iot")) {
        wanted.kind = DEBUG_BREAK_ON_IOT;
        if (!parse_device(&scope, g_strchug(rest + strlen("iot")), &wanted.first, error))
            return false;
    } else if (*rest) {
        if (!expr_location(&scope, rest, &wanted.first, error))
            return false;
    }
    return add(shell, wanted, condition, error);
}

static bool break_command(Shell *shell, char *rest, GError **error)
{
    return add_breakpoint(shell, rest, false, error);
}

static bool tbreak_command(Shell *shell, char *rest, GError **error)
{
    return add_breakpoint(shell, rest, true, error);
}

static bool add_watchpoint(Shell *shell, char *rest, DebugBreakKind kind, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    const char *condition = cut_condition(rest);
    DebugBreakpoint wanted = {.kind = kind};
    if (!expr_range(&scope, rest, &wanted.first, &wanted.last, error))
        return false;
    return add(shell, wanted, condition, error);
}

static bool watch_command(Shell *shell, char *rest, GError **error)
{
    return add_watchpoint(shell, rest, DEBUG_BREAK_ON_WRITE, error);
}

static bool rwatch_command(Shell *shell, char *rest, GError **error)
{
    return add_watchpoint(shell, rest, DEBUG_BREAK_ON_READ, error);
}

static bool awatch_command(Shell *shell, char *rest, GError **error)
{
    return add_watchpoint(shell, rest, DEBUG_BREAK_ON_ACCESS, error);
}

static DebugBreakpoint *find_by_number(const DebugBreakpoints *table, const char *text, GError **error)
{
    if (!*text) {
        debug_fail(error, "a breakpoint's number is needed");
        return NULL;
    }
    unsigned number = 0;
    if (!expr_count(text, &number, error))
        return NULL;
    DebugBreakpoint *found = breakpoints_find(table, number);
    if (!found)
        debug_fail(error, "there is no breakpoint %s", text);
    return found;
}

static bool condition_command(Shell *shell, char *rest, GError **error)
{
    DebugBreakpoints *table = &shell->debugger->breakpoints;
    const char *condition = shell_split(rest, SHELL_BLANKS);
    DebugBreakpoint *breakpoint = find_by_number(table, rest, error);
    if (!breakpoint)
        return false;
    return breakpoints_set_condition(table, breakpoint, condition, error);
}

static bool ignore_command(Shell *shell, char *rest, GError **error)
{
    const char *count = shell_split(rest, SHELL_BLANKS);
    DebugBreakpoint *breakpoint = find_by_number(&shell->debugger->breakpoints, rest, error);
    if (!breakpoint)
        return false;
    if (!count)
        return debug_fail(error, "'ignore' takes a breakpoint's number and a count");
    return expr_count_or_zero(count, &breakpoint->ignore_count, error);
}

typedef enum { DELETE, DISABLE, ENABLE } Change;

static void change_one(DebugBreakpoints *table, DebugBreakpoint *breakpoint, Change change)
{
    if (change == DELETE) {
        breakpoints_delete(table, breakpoint->number);
    } else {
        breakpoint->disabled = change == DISABLE;
        breakpoints_install(table);
    }
}

/* Those whose numbers are given, or else all. */
static bool change_breakpoints(Shell *shell, char *numbers, Change change, GError **error)
{
    DebugBreakpoints *table = &shell->debugger->breakpoints;
    if (!*numbers) {
        for (int i = (int)table->list->len - 1; i >= 0; i--)
            change_one(table, &g_array_index(table->list, DebugBreakpoint, i), change);
        return true;
    }
    while (numbers) {
        char *others = shell_split(numbers, SHELL_BLANKS);
        DebugBreakpoint *breakpoint = find_by_number(table, numbers, error);
        if (!breakpoint)
            return false;
        change_one(table, breakpoint, change);
        numbers = others;
    }
    return true;
}

static bool delete_command(Shell *shell, char *rest, GError **error)
{
    return change_breakpoints(shell, rest, DELETE, error);
}

static bool disable_command(Shell *shell, char *rest, GError **error)
{
    return change_breakpoints(shell, rest, DISABLE, error);
}

static bool enable_command(Shell *shell, char *rest, GError **error)
{
    return change_breakpoints(shell, rest, ENABLE, error);
}

const ShellCommand shell_breakpoint_commands[] = {
    {"break", "b", "[PLACE] [if EXPR]",
     "stop at a label, FILE:LINE or address, on iot [DEVICE], or on interrupt", "break LOOP if &COUNT==-1",
     break_command, SHELL_NO_REPEAT},
    {"tbreak", NULL, "[PLACE] [if EXPR]", "the same, once", "tbreak :12", tbreak_command, SHELL_NO_REPEAT},
    {"watch", "w", "RANGE [if EXPR]", "stop when a word is written", "watch TABLE,+5", watch_command,
     SHELL_NO_REPEAT},
    {"rwatch", NULL, "RANGE [if EXPR]", "stop when it is read", "rwatch 010", rwatch_command,
     SHELL_NO_REPEAT},
    {"awatch", NULL, "RANGE [if EXPR]", "stop on either", "awatch COUNT if AC!=0", awatch_command,
     SHELL_NO_REPEAT},
    {"condition", NULL, "N [EXPR]", "change or remove a breakpoint's condition", "condition 1 AC>5",
     condition_command, SHELL_NO_REPEAT},
    {"ignore", NULL, "N COUNT", "pass a breakpoint so many times", "ignore 1 99", ignore_command,
     SHELL_NO_REPEAT},
    {"delete", "d", "[N]...", "remove breakpoints, or all of them", "delete 1", delete_command,
     SHELL_NO_REPEAT},
    {"disable", "dis", "[N]...", "switch them off", "disable 1", disable_command, SHELL_NO_REPEAT},
    {"enable", NULL, "[N]...", "switch them on", "enable 1", enable_command, SHELL_NO_REPEAT},
    {0},
};
