#include "debug/shell/shell.h"

#include <string.h>

#include "base/spelling.h"
#include "debug/debuggee/sources.h"
#include "debug/expressions/strings.h"
#include "debug/shell/commands/commands.h"

enum { LONGEST_LINE = 4096 };

/* The commands about the session itself. */

static bool symbol_file_command(Shell *shell, char *rest, GError **error)
{
    Debugger *d = shell->debugger;
    if (!*rest)
        return debug_fail(error, "'symbol-file' takes the name of a file that page8 -g wrote");
    g_autoptr(Diagnostics) warnings = diagnostics_new();
    g_autoptr(Program) program = sources_load(rest, warnings, error);
    if (!program)
        return false;
    g_autofree char *text = diagnostics_render(warnings, DIAGNOSTICS_PLAIN);
    debugger_print(d, "%sRead %u symbols from %s.\n", text, program->symbols->len, rest);
    const unsigned start = d->debuggee.seen_from_start ? d->debuggee.code->start : CORE_DEFAULT_START;
    debugger_load_program(d, program, start);
    shell->list_line = 0;
    return true;
}

static bool detach_command(Shell *shell, char *rest G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    shell->finished = true;
    shell->detached = true;
    return true;
}

static bool quit_command(Shell *shell, char *rest G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    shell->finished = true;
    shell->detached = false;
    return true;
}

static bool help_command(Shell *shell, char *rest, GError **error);

static const ShellCommand session_commands[] = {
    {"symbol-file", NULL, "FILE", "take symbols from a .dbg file", "symbol-file game.dbg",
     symbol_file_command, SHELL_NO_REPEAT},
    {"help", "h", "[COMMAND]", "show this", "help break", help_command, SHELL_NO_REPEAT},
    {"detach", NULL, "", "leave the debugger, and let the program go on", "detach", detach_command,
     SHELL_NO_REPEAT},
    {"quit", "q", "", "leave the debugger, and end the program", "quit", quit_command, SHELL_NO_REPEAT},
    {0},
};

/* Finding a command. */

/* In the order in which `help` lists them. */
static const ShellCommand *const tables[] = {
    shell_running_commands, shell_breakpoint_commands, shell_value_commands, shell_examine_commands,
    shell_find_commands,    shell_source_commands,     shell_stack_commands, shell_info_commands,
    shell_trace_commands,   shell_assert_commands,     shell_call_commands,  shell_console_commands,
    shell_script_commands,  session_commands,
};

static void add_table(GPtrArray *commands, const ShellCommand *table)
{
    for (const ShellCommand *command = table; command->name; command++)
        g_ptr_array_add(commands, (ShellCommand *)command);
}

static GPtrArray *all_commands(const Shell *shell)
{
    GPtrArray *commands = g_ptr_array_new();
    if (shell->host_commands)
        add_table(commands, shell->host_commands);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        add_table(commands, tables[i]);
    return commands;
}

static void fail_unknown(const GPtrArray *commands, const char *word, GError **error)
{
    g_autofree const char **names = g_new0(const char *, commands->len + 1);
    for (unsigned i = 0; i < commands->len; i++) {
        const ShellCommand *command = commands->pdata[i];
        names[i] = command->name;
    }
    const char *nearest = spelling_nearest(word, names);
    if (nearest)
        debug_fail(error, "unknown command '%s'; did you mean '%s'?", word, nearest);
    else
        debug_fail(error, "unknown command '%s'; try 'help'", word);
}

/* By its name, its short name, or a beginning that no other command has. */
static const ShellCommand *find_command(const Shell *shell, const char *word, GError **error)
{
    g_assert(*word);
    g_autoptr(GPtrArray) commands = all_commands(shell);
    g_autoptr(GString) candidates = g_string_new(NULL);
    const ShellCommand *abbreviated = NULL;
    unsigned matches = 0;
    for (unsigned i = 0; i < commands->len; i++) {
        const ShellCommand *command = commands->pdata[i];
        if (g_str_equal(command->name, word) || g_strcmp0(command->short_name, word) == 0)
            return command;
        if (g_str_has_prefix(command->name, word)) {
            g_string_append_printf(candidates, "%s%s", matches ? ", " : "", command->name);
            abbreviated = command;
            matches++;
        }
    }
    if (matches == 1)
        return abbreviated;
    if (matches > 1)
        debug_fail(error, "'%s' could be %s", word, candidates->str);
    else
        fail_unknown(commands, word, error);
    return NULL;
}

static void print_help(const Shell *shell, const ShellCommand *command)
{
    g_autofree char *usage = g_strjoin(" ", command->name, command->arguments, NULL);
    debugger_print(shell->debugger, "%-27s%-6s%s\n", usage, command->short_name ? command->short_name : "",
                   command->purpose);
}

static bool help_command(Shell *shell, char *rest, GError **error)
{
    if (*rest) {
        g_autofree char *word = g_ascii_strdown(rest, -1);
        const ShellCommand *command = find_command(shell, word, error);
        if (!command)
            return false;
        print_help(shell, command);
        debugger_print(shell->debugger, "Example: %s\n", command->example);
        return true;
    }
    g_autoptr(GPtrArray) commands = all_commands(shell);
    for (unsigned i = 0; i < commands->len; i++) {
        const ShellCommand *command = commands->pdata[i];
        const bool is_hidden_by_host = find_command(shell, command->name, NULL) != command;
        if (!is_hidden_by_host)
            print_help(shell, command);
    }
    debugger_print(shell->debugger, "'help COMMAND' gives an example.\n");
    return true;
}

/* A comment begins with a # at the start of the line or after a blank, unless a digit follows. */
static char *without_comment(const char *line)
{
    size_t length = expr_span_to(line, "#");
    while (line[length] && length > 0 &&
           (!g_ascii_isspace(line[length - 1]) || g_ascii_isdigit(line[length + 1])))
        length += 1 + expr_span_to(line + length + 1, "#");
    return g_strstrip(g_strndup(line, length));
}

/* Sets `rest` to what follows its name in the text. */
static const ShellCommand *command_of(const Shell *shell, char *text, char **rest, GError **error)
{
    const size_t length = MAX(1, strcspn(text, " \t/\"("));
    g_autofree char *word = g_ascii_strdown(text, (gssize)length);
    *rest = g_strchug(text + length);
    return find_command(shell, word, error);
}

const char *shell_identify(const Shell *shell, const char *line, char **rest)
{
    g_autofree char *text = without_comment(line);
    if (!*text)
        return NULL;
    char *arguments;
    const ShellCommand *command = command_of(shell, text, &arguments, NULL);
    *rest = g_strdup(arguments);
    return command ? command->name : "";
}

static bool keep_for_breakpoint(Shell *shell, const ShellCommand *command, const char *line, GError **error)
{
    if (shell->block.has_continue)
        return debug_fail(error, "only 'end' may follow 'continue' in a breakpoint's commands");
    shell->block.has_continue = g_str_equal(command->name, "continue");
    shell_lines_add(shell->block.lines, line, shell->place);
    return true;
}

static bool execute(Shell *shell, const char *line, GError **error)
{
    if (strlen(line) > LONGEST_LINE)
        return debug_fail(error, "a command may have at most %d characters", LONGEST_LINE);
    g_autofree char *text = without_comment(line);
    if (!*text)
        return true;
    g_clear_pointer(&shell->repeat, g_free);

    char *rest;
    const ShellCommand *command = command_of(shell, text, &rest, error);
    if (!command)
        return false;
    if (*rest && !*command->arguments)
        return debug_fail(error, "'%s' takes no arguments", command->name);
    if (shell->block.lines && !g_str_equal(command->name, "end"))
        return keep_for_breakpoint(shell, command, line, error);
    if (command->repeat != SHELL_NO_REPEAT)
        shell->repeat = g_strjoin(" ", command->name, command->repeat == SHELL_REPEAT ? rest : "", NULL);
    return command->run(shell, rest, error);
}

bool shell_execute(Shell *shell, const char *line, GError **error)
{
    const bool succeeded = execute(shell, line, error);
    if (!shell->evaluates_call)
        call_take_back_loans(shell->debugger);
    return succeeded;
}

bool shell_check_output(const Shell *shell, GError **error)
{
    if (shell->flush_output && !shell->flush_output())
        return debug_fail(error, "the output has been lost");
    return true;
}

bool shell_execute_line(Shell *shell, const ShellLine *line, GError **error)
{
    if (!shell_check_output(shell, error))
        return false;
    const char *outer_place = shell->place;
    shell->place = line->place;
    const bool succeeded = shell_execute(shell, line->text, error);
    shell->place = outer_place;
    return succeeded || shell_fail_at(line->place, error);
}

bool shell_end_input(Shell *shell, GError **error)
{
    if (!shell->block.lines)
        return true;
    debug_fail(error, "'commands' lacks its 'end'");
    shell_fail_at(shell->block.place, error);
    shell_drop_block(shell);
    return false;
}

/* Completion. */

static void offer(GPtrArray *words, const char *name, const char *prefix)
{
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) == 0)
        g_ptr_array_add(words, g_strdup(name));
}

GPtrArray *shell_complete_command(const Shell *shell, const char *prefix)
{
    g_autoptr(GPtrArray) commands = all_commands(shell);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < commands->len; i++) {
        const ShellCommand *command = commands->pdata[i];
        offer(words, command->name, prefix);
    }
    return words;
}

GPtrArray *shell_complete_name(const Shell *shell, const char *prefix)
{
    const Program *program = shell->debuggee->code->program;
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const ProgramFunction, function, program->functions)
        offer(words, function->name, prefix);
    FOR_EACH (const ProgramVariable, variable, program->variables)
        offer(words, variable->name, prefix);
    FOR_EACH (const ProgramSymbol, symbol, program->symbols)
        offer(words, symbol->name, prefix);
    return words;
}

Shell *shell_new(Debugger *debugger)
{
    Shell *shell = g_new0(Shell, 1);
    shell->debugger = debugger;
    shell->debuggee = &debugger->debuggee;
    shell->displays = g_ptr_array_new_with_free_func(g_free);
    shell->breakpoint_commands = shell_commands_table_new();
    shell->examine_format = 'o';
    return shell;
}

void shell_free(Shell *shell)
{
    g_ptr_array_unref(shell->displays);
    g_hash_table_unref(shell->breakpoint_commands);
    shell_drop_block(shell);
    g_free(shell->repeat);
    g_free(shell);
}
