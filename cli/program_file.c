#include "cli/program_file.h"

#include <string.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/process.h"
#include "debug/debuggee/sources.h"
#include "program/check/check.h"
#include "toolchain/front_ends.h"
#include "toolchain/host_folders.h"

void program_file_clear(ProgramFile *file)
{
    g_free(file->dialect);
    g_free(file->start_text);
    g_free(file->switches_text);
    g_free(file->part_text);
    g_strfreev(file->unwanted_warnings);
    g_strfreev(file->defines);
    g_strfreev(file->folders);
    g_strfreev(file->arguments);
    g_free(file->path);
    g_clear_pointer(&file->program, program_unref);
    g_clear_pointer(&file->search, source_search_free);
    g_clear_pointer(&file->diagnostics, diagnostics_free);
    g_clear_pointer(&file->described, program_unref);
    *file = (ProgramFile){0};
}

void program_file_add_options(ProgramFile *file, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"bare", 0, 0, G_OPTION_ARG_NONE, &file->bare, "Load into zeroed core, with no monitor", NULL},
        {"switches", 0, 0, G_OPTION_ARG_STRING, &file->switches_text, "Set the switch register, in octal",
         "NNNN"},
        {"far", 0, 0, G_OPTION_ARG_NONE, &file->far,
         "Let the data and the heap of a C source use all of core", NULL},
        {"eae", 0, 0, G_OPTION_ARG_NONE, &file->eae,
         "Have a C source multiply, divide and shift with the EAE", NULL},
        {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &file->defines,
         "Define a symbol or a macro for a source", "NAME[=VALUE]"},
        {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &file->folders,
         "Look here too for what a source includes", "FOLDER"},
        {"no-warn", 0, 0, G_OPTION_ARG_STRING_ARRAY, &file->unwanted_warnings,
         "Turn off the checker's warning of that name", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    program_file_add_reading_options(file, context);
}

void program_file_add_reading_options(ProgramFile *file, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"start", 0, 0, G_OPTION_ARG_STRING, &file->start_text, "Start at this octal address", "ADDRESS"},
        {"part", 0, 0, G_OPTION_ARG_STRING, &file->part_text,
         "Load only this part of a tape, counting from 1", "N"},
        {"bad-tape", 0, 0, G_OPTION_ARG_NONE, &file->bad_tape, "Load a tape even if it is damaged", NULL},
        {"dialect", 0, 0, G_OPTION_ARG_STRING, &file->dialect,
         "Read a PAL8 source as palbart does, or with switches, as in pal8/W", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

char **program_file_end_options(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") == 0) {
            *argc = i;
            argv[i] = NULL;
            return argv + i + 1;
        }
    }
    return argv + *argc;
}

const char *program_file_take_words(ProgramFile *file, char *const *left, char *const *after)
{
    const char *path = *left ? *left++ : *after;
    if (!path)
        return NULL;
    if (path == *after)
        after++;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)left);
    g_strv_builder_addv(words, (const char **)after);
    g_strfreev(file->arguments);
    file->arguments = g_strv_builder_end(words);
    return path;
}

static bool check_spares_monitor(const ProgramFile *file, GError **error)
{
    if (file->bare || !monitor_is_overlaid_by(file->program->core))
        return true;
    return error_set(error, ERROR_DAMAGED,
                     "%s: it has words in page 07600 or 17600, where OS/8 lives; use --bare", file->path);
}

bool program_file_read(ProgramFile *file, const char *path, GError **error)
{
    file->path = g_strdup(path);
    file->search = host_search_new();
    file->diagnostics = diagnostics_new();
    for (char **folder = file->folders; folder && *folder; folder++)
        source_search_add_place(file->search, *folder);

    guint64 start = 0;
    guint64 switches = 0;
    if (!parse_number("--start", file->start_text, 8, ADDRESS_MASK, &start, error))
        return false;
    if (!parse_number("--switches", file->switches_text, 8, WORD_MASK, &switches, error))
        return false;
    guint64 part = 0;
    if (!parse_number("--part", file->part_text, 10, G_MAXUINT, &part, error))
        return false;
    if (file->part_text && part == 0)
        return fail_usage(error, "--part counts from 1");
    CheckOptions checks = {0};
    for (char **names = file->unwanted_warnings; names && *names; names++)
        if (!check_disable(&checks, *names, error))
            return false;
    if (!check_not_image(path, error))
        return false;
    const LoadOptions options = {.part = part,
                                 .bad_tape = file->bad_tape,
                                 .far = file->far,
                                 .eae = file->eae,
                                 .keeps_variables = file->is_for_debugger,
                                 .defines = file->defines,
                                 .dialect = file->dialect};
    file->program = toolchain_make_program(file->search, path, &options, file->diagnostics, error);
    if (!file->program)
        return false;

    file->switches = switches;
    if (file->start_text)
        program_set_entry(file->program, start);
    check_program(file->program, &checks, file->diagnostics);
    return check_spares_monitor(file, error);
}

bool program_file_adopt(ProgramFile *file, const char *path, Program *program, GError **error)
{
    file->path = g_strdup(path);
    file->program = program_ref(program);
    file->diagnostics = diagnostics_new();
    return check_spares_monitor(file, error);
}

static bool is_from_source(const ProgramFile *file)
{
    return file->program->files->len > 0;
}

/* A C compiler is usually given all of a program's sources, but here the words after the first are arguments.
 */
static void explain_further_sources(const ProgramFile *file)
{
    if (!path_has_extension(file->path, ".c") || !file->arguments || !file->arguments[0])
        return;
    if (path_has_extension(file->arguments[0], ".c"))
        diagnostics_add(file->diagnostics, DIAGNOSTIC_NOTE,
                        "%s is taken as the program's argument; compile several sources with os8 cc -g, and "
                        "name its output here",
                        file->arguments[0]);
}

int program_file_open(ProgramFile *file, const char *path)
{
    g_autoptr(GError) error = NULL;
    const bool read = program_file_read(file, path, &error);
    if (read && file->is_for_debugger && !is_from_source(file))
        return 0;
    if (!read && !error)
        explain_further_sources(file);
    show_diagnostics(file->diagnostics);
    g_ptr_array_set_size(file->diagnostics, 0);
    if (error)
        return complain_of(error);
    return read ? 0 : EXIT_FAILED;
}

char *program_file_take_messages(ProgramFile *file)
{
    char *text = diagnostics_render(file->diagnostics, DIAGNOSTICS_PLAIN);
    g_ptr_array_set_size(file->diagnostics, 0);
    return text;
}

bool program_file_install(const ProgramFile *file, Monitor *monitor, GError **error)
{
    pdp8_set_switches(monitor_machine(monitor), file->switches);
    if (!monitor_load(monitor, file->program, file->bare, error))
        return error_prefix(error, file->path);
    if (!monitor_set_arguments(monitor, file->path, file->arguments))
        return fail_usage(error, "the arguments are too long for a PDP-8 program");
    return true;
}

/* The host keeps eight bits of a status, and a failure must remain one. */
int program_file_status(const Monitor *monitor)
{
    if (!monitor_failure(monitor))
        return 0;
    const uint8_t status = (uint8_t)monitor_exit_status(monitor);
    return status != 0 ? status : EXIT_FAILED;
}

Program *program_file_described(ProgramFile *file)
{
    if (!file->symbols_sought) {
        file->symbols_sought = true;
        if (is_from_source(file))
            file->described = program_ref(file->program);
        else
            file->described = sources_find(file->path, file->program, file->diagnostics);
    }
    return file->described ? program_ref(file->described) : NULL;
}

void program_file_describe_by(ProgramFile *file, Program *described)
{
    g_assert(file->symbols_sought);
    program_ref(described);
    g_clear_pointer(&file->described, program_unref);
    file->described = described;
}

bool program_file_silences(const ProgramFile *file, const char *name)
{
    CheckOptions named = {0};
    CheckOptions given = {0};
    check_disable(&named, name, NULL);
    for (char **names = file->unwanted_warnings; names && *names; names++)
        check_disable(&given, *names, NULL);
    return (given.disabled & named.disabled) != 0;
}
