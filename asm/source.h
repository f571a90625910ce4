/* Source text as lines, each read and split into its fields once for all passes. */
#pragma once

#include "asm/asm.h"
#include "asm/names.h"

enum { LISTED_COLUMNS = 79, TAB_COLUMNS = 8 };

typedef enum { LINE_COMMENT, LINE_LABEL_ALONE, LINE_STATEMENT } LineKind;

typedef struct Line {
    const char *text;
    Symbol *label; /* without its `.` or `$`; NULL if there is none */
    Symbol *operation;
    uint32_t length;
    uint32_t label_end, operation_start, operation_end;
    LineKind kind : 8;
    bool odd_label; /* holds characters that no name can */

    /* Where it stands. A macro's lines keep the place of their definition. */
    uint8_t edit_marks; /* the ICE editor's control-As */
    bool has_control;   /* any other control character, which reads as `]` */
    bool zero_filled;   /* the page began for want of digits, not at a form feed */
    uint16_t file;
    uint16_t page_line;
    uint16_t page;
    uint32_t number;
} Line;

typedef struct {
    char *text;
    Line *lines;
    size_t count;
    unsigned number; /* in the listing */
    const AsmSource *source;
    bool is_library;
    uint32_t read_in;    /* the latest pass that has had it */
    const Line *modules; /* its first MODULE, once it has been named by LIBRARY */
} SourceFile;

size_t source_count_lines(GBytes *text);
size_t source_count_columns(GBytes *text); /* at most, once tabs are expanded */

/* Stops after the line that has a name too many. */
SourceFile *source_read(GBytes *text, unsigned index, unsigned number, Names *names);
void source_free(SourceFile *file);

/* Finds the fields of `line->text`. */
void source_split(Line *line, Names *names);

/* Where an operand would be. Beyond ten blanks there is only comment, unless an operand is required. */
const char *source_operand(const Line *line, bool required);

static inline bool source_has_sequence_symbol(const Line *line)
{
    return line->text[0] == '.';
}
