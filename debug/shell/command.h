/* What a command of the shell is, and what it has to work with. */
#pragma once

#include "debug/control/debugger.h"
#include "debug/error.h"

typedef struct Shell Shell;

/* What an empty line does after the command. */
typedef enum {
    SHELL_NO_REPEAT,
    SHELL_REPEAT,      /* gives it again */
    SHELL_REPEAT_BARE, /* gives it without its arguments, so that it goes on from where it ended */
} ShellRepeat;

/* A table of commands ends with a row that has no name. */
typedef struct {
    const char *name;
    const char *short_name; /* or NULL */
    const char *arguments;  /* for `help`; "" if it takes none */
    const char *purpose;
    const char *example; /* a whole command, for `help` */
    /* Gets the rest of its line, trimmed, which it may change. */
    bool (*run)(Shell *shell, char *rest, GError **error);
    ShellRepeat repeat;
} ShellCommand;

/* A command that is kept for later. */
typedef struct {
    char *text;
    char *place;      /* "mark.t:7", or NULL */
    bool begins_case; /* it is `test`, and `text` is the name */
} ShellLine;

struct Shell {
    Debugger *debugger;
    Debuggee *debuggee;                /* the debugger's */
    const ShellCommand *host_commands; /* the front end's own, which come before the others; or NULL */
    void *host_context;
    bool (*flush_output)(void); /* false if any of it has been lost; this may be NULL */

    /* For the front end to read. */
    bool finished; /* by `quit` or `detach` */
    bool detached; /* the program is to go on without the debugger */
    bool moved;    /* set by a command that ran the machine, either way */
    char *repeat;  /* what an empty line would do, or NULL */

    GPtrArray *displays; /* expressions to show at each stop */

    GHashTable *breakpoint_commands; /* an array of ShellLine for a breakpoint's number */
    struct {
        GArray *lines; /* NULL unless they are being read */
        unsigned number;
        char *place;
        bool has_continue;
    } block;

    /* What is going on round the present command. */
    const char *place;     /* of its line, or NULL */
    unsigned script_depth; /* 0 at the prompt */
    bool obeys_breakpoint;
    bool evaluates_call;
    bool has_set;        /* by `set` */
    bool has_unused_set; /* since the machine last ran, of something that a load puts back */

    /* Where `list` and `x` go on from. */
    int list_file;
    unsigned list_line; /* 0 to list around the selected frame */
    unsigned examine_address;
    char examine_format;
};

/* That of the selected frame. */
ExprScope shell_scope(const Shell *shell);

#define SHELL_BLANKS " \t"

/* Ends `text` at a separator of that length within it, and gives what follows that, trimmed. */
char *shell_cut(char *text, char *separator, size_t length);
/* The same at the first of these characters; NULL if there is none. */
char *shell_split(char *text, const char *separators);
/* Its first place as a whole word, in either case and outside quotes and brackets; or NULL. */
char *shell_find_word(char *text, const char *word);

void shell_print_value(const Shell *shell, const char *name, const ExprValue *value);
void shell_print_displays(const Shell *shell);

GArray *shell_lines_new(void);
void shell_lines_add(GArray *lines, const char *text, const char *place);
GHashTable *shell_commands_table_new(void); /* for `breakpoint_commands` */
void shell_drop_block(Shell *shell);
/* Puts the place, unless that is NULL, before the error's message. Returns false. */
bool shell_fail_at(const char *place, GError **error);
