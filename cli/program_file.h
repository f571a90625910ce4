/* A PROGRAM on the command line, with the options that say how it is to start. */
#pragma once

#include "base/diagnostic.h"
#include "monitor/monitor.h"
#include "toolchain/search.h"

typedef struct {
    /* The options. */
    gboolean bare;
    gboolean far;
    gboolean eae;
    char *dialect;
    char *start_text;
    char *switches_text;
    char *part_text;
    gboolean bad_tape;
    char **unwanted_warnings;
    char **defines;
    char **folders;

    bool is_for_debugger; /* which shows the remarks on a binary in its own console */

    char **arguments; /* for the program itself; may be NULL */

    /* What program_file_read makes. */
    char *path;
    Program *program;
    unsigned switches;
    SourceSearch *search;     /* it has every source that was read */
    Diagnostics *diagnostics; /* those that have not been shown yet */

    /* See program_file_described. */
    Program *described;
    bool symbols_sought;
} ProgramFile;

void program_file_clear(ProgramFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramFile, program_file_clear)

void program_file_add_options(ProgramFile *file, GOptionContext *context);
/* Of those, only --start, --part, --bad-tape and --dialect. */
void program_file_add_reading_options(ProgramFile *file, GOptionContext *context);

/* Cuts a command line at `--`, which ends the options. Gives the words after it, which stay in `argv`. */
char **program_file_end_options(int *argc, char **argv);
/* Takes the arguments from the words that the options have left, and from those `after` them. Gives the word
 * that names the program, or NULL. */
const char *program_file_take_words(ProgramFile *file, char *const *left, char *const *after);

/* Whether --no-warn has turned off the warning of this name. */
bool program_file_silences(const ProgramFile *file, const char *name);

/* A wrong option is a G_OPTION_ERROR. Errors in a source are in `diagnostics`, and leave `error` unset. */
bool program_file_read(ProgramFile *file, const char *path, GError **error);

/* The same, and it shows the diagnostics and any error. Returns 0, or the exit status. */
int program_file_open(ProgramFile *file, const char *path);

/* In place of reading, for a program that has been built or loaded elsewhere. It keeps a reference. */
bool program_file_adopt(ProgramFile *file, const char *path, Program *program, GError **error);

/* The diagnostics as plain text, for a caller that shows them itself. They then count as shown. */
char *program_file_take_messages(ProgramFile *file);

bool program_file_install(const ProgramFile *file, Monitor *monitor, GError **error);
int program_file_status(const Monitor *monitor); /* of a program that has ended or halted, for the host */

/* A new reference to the program that has the lines and symbols: the program itself if it was built from
 * source, and otherwise what the symbol file beside it holds. NULL if there is none. */
Program *program_file_described(ProgramFile *file);

/* Has program_file_described give this one from now on. */
void program_file_describe_by(ProgramFile *file, Program *described);
