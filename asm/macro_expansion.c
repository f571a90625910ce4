/* Joins a macro's pieces and a call's arguments into lines. */
#include <string.h>

#include "asm/assembler.h"

enum { MOST_DEFERRED = 8 };

/* An error waits until the line is whole and can be shown. */
typedef struct {
    char flag;
    size_t column;
    const Piece *piece;
} Deferred;

typedef struct {
    Assembler *as;
    Frame *frame;
    char *text;
    size_t length;
    size_t uncounted; /* characters that tab stops take no notice of */
    bool substituted; /* the latest argument had text, which lets an empty <> stand for nothing */
    bool too_long;
    size_t value_start;
    Deferred *errors;
    unsigned error_count;
} Expansion;

static void put(Expansion *x, const char *text, size_t length)
{
    if (x->length + length > MAX_EXPANDED_LINE) {
        x->too_long = true;
        return;
    }
    char *out = x->text + x->length;
    for (size_t i = 0; i < length; i++)
        out[i] = text[i];
    x->length += length;
}

static void defer_error(Expansion *x, char flag, const Piece *piece)
{
    if (x->error_count < MOST_DEFERRED)
        x->errors[x->error_count++] = (Deferred){flag, x->length, piece};
}

/* False if the call has no such argument. */
static bool put_argument(Expansion *x, unsigned index)
{
    if (index >= x->frame->arguments->len)
        return false;
    const Argument *argument = &g_array_index(x->frame->arguments, Argument, index);
    put(x, x->frame->call->str + argument->start, argument->length);
    return x->substituted = argument->length > 0 || (argument->bracketed && x->substituted);
}

static bool value_of(Expansion *x, const Piece *piece, uint16_t *value)
{
    Symbol *symbol = visible(piece->symbol);
    const bool known = symbol_consult(x->as, symbol, x->text + x->length) && symbol->is.kind != ASM_MACRO &&
                       !x->as->statement.forward;
    *value = known ? symbol->is.value : 0;
    if (!known)
        defer_error(x, 'Q', piece);
    return known;
}

static void put_value(Expansion *x, const Piece *piece)
{
    uint16_t value;
    const bool known = value_of(x, piece, &value);
    if (piece->kind == PIECE_NUMBER) {
        char digits[4];
        const unsigned count = listing_digits(x->as, digits, value);
        put(x, digits, count);
        x->uncounted += count;
    } else if (known) {
        const char character = (char)(value & 0177);
        put(x, character >= ' ' && character < 0177 ? &character : " ", 1);
    } else {
        put(x, piece->symbol->name, piece->symbol->length);
    }
}

static void put_count(Expansion *x)
{
    char text[16];
    put(x, text, g_snprintf(text, sizeof text, "D'%02u'", x->frame->arguments->len));
}

static void put_remaining(Expansion *x, unsigned first)
{
    const GArray *arguments = x->frame->arguments;
    if (first >= arguments->len)
        return;
    const Argument *from = &g_array_index(arguments, Argument, first),
                   *to = &g_array_index(arguments, Argument, arguments->len - 1);
    const char *call = x->frame->call->str, *start = call + from->start - from->bracketed,
               *end = call + to->start + to->length;
    put(x, start, end + (to->bracketed && *end == '>') - start);
}

static void put_string(Expansion *x, unsigned index)
{
    put(x, "\"", 1);
    if (index < x->frame->arguments->len) {
        const Argument *argument = &g_array_index(x->frame->arguments, Argument, index);
        for (const char *p = x->frame->call->str + argument->start, *end = p + argument->length; p < end;
             p++) {
            put(x, "\\", *p == '"' || *p == '\\');
            put(x, p, 1);
        }
    }
    put(x, "\"", 1);
}

static void finish_line(Expansion *x, const Piece *piece)
{
    Line *line = &x->as->macros.line;
    x->text[x->length] = '\n';
    line->length = x->length;
    line->file = piece->line->file;
    line->number = piece->line->number;
    source_split(line, &x->as->names);
}

/* The expression has been put in the line, arguments and all, and now gives way to its value. */
static void put_decimal(Expansion *x, const Piece *piece)
{
    Statement *st = &x->as->statement;
    const char *start = x->text + x->value_start;
    finish_line(x, piece);
    st->cursor = start;
    const uint16_t value = st->sought ? 0 : expression_in_list(x->as);
    if (st->undefined || st->forward)
        flag_error(x->as, 'Q', start,
                   "a value that becomes text can use only symbols that are defined above");
    else if (*st->cursor != '\n')
        flag_error(x->as, 'P', st->cursor, "the closing '>' was expected here");
    char digits[8];
    x->length = x->value_start;
    put(x, digits, g_snprintf(digits, sizeof digits, "%u", st->undefined || st->forward ? 0 : value));
}

/* Returns how many of the pieces that follow are to be left out. */
static unsigned put_piece(Expansion *x, const Piece *piece)
{
    uint16_t index;
    switch (piece->kind) {
    case PIECE_TEXT:
        put(x, piece->text, piece->length);
        break;
    case PIECE_TAB:
        put(x, "        ", TAB_COLUMNS - (x->length - x->uncounted) % TAB_COLUMNS);
        break;
    case PIECE_LIST_CALL:
        x->as->listing.call_waits = true;
        break;
    case PIECE_LABEL:
        put(x, x->frame->label->str, x->frame->label->len);
        x->substituted = true;
        break;
    case PIECE_ARGUMENT:
        if (put_argument(x, piece->argument))
            return piece->length;
        if (piece->length == 0)
            defer_error(x, '#', piece);
        break;
    case PIECE_INDEXED_ARGUMENT:
        value_of(x, piece, &index);
        if (!put_argument(x, index - 1U))
            defer_error(x, '#', piece);
        break;
    case PIECE_ARGUMENT_COUNT:
        put_count(x);
        break;
    case PIECE_REMAINING:
        put_remaining(x, piece->argument);
        break;
    case PIECE_STRING:
        put_string(x, piece->argument);
        break;
    case PIECE_VALUE_START:
        x->value_start = x->length;
        break;
    case PIECE_VALUE_END:
        put_decimal(x, piece);
        break;
    default:
        put_value(x, piece);
    }
    return 0;
}

static void report(const Expansion *x)
{
    Assembler *as = x->as;
    for (unsigned i = 0; i < x->error_count; i++) {
        const char *at = x->text + x->errors[i].column;
        if (x->errors[i].flag == '#')
            flag_error(as, '#', at, "the call gives no argument for this place, and there is no default");
        else
            flag_error(as, 'Q', at, "'%s' must be defined before a macro can use its value as text",
                       x->errors[i].piece->symbol->name);
    }
    as->macros.expanded_text += x->length;
    if (x->too_long)
        flag_fatal(as, "a line of the macro grows past %d characters", MAX_EXPANDED_LINE);
    else if (++as->macros.expanded_lines > MAX_EXPANDED_LINES || as->macros.expanded_text > MAX_EXPANDED_TEXT)
        flag_fatal(as, "macros expand to more than %d lines or %d megabytes", MAX_EXPANDED_LINES,
                   MAX_EXPANDED_TEXT >> 20);
}

static bool has_side_effect(PieceKind kind)
{
    return kind == PIECE_LIST_CALL || kind == PIECE_INDEXED_ARGUMENT || kind == PIECE_VALUE_END ||
           kind == PIECE_NUMBER || kind == PIECE_CHARACTER;
}

static void add_head(Expansion *x)
{
    const Macro *macro = x->frame->macro;
    const Piece *first = &g_array_index(macro->pieces, Piece, x->frame->next_piece), *piece = first;
    for (; (piece->kind == PIECE_TEXT || piece->kind == PIECE_TAB) &&
           x->length + piece->length < LISTED_COLUMNS;
         piece++)
        put_piece(x, piece);
    finish_line(x, piece);
    Head head = {.line = x->as->macros.line, .pieces = piece - first, .is_inert = true};
    head.line.text = g_string_chunk_insert_len(x->as->macros.head_texts, x->text, (gssize)x->length + 1);
    head.has_fields = piece->kind == PIECE_LINE_END ||
                      (head.line.kind == LINE_STATEMENT && head.line.operation_end < x->length);
    for (; piece->kind != PIECE_LINE_END; piece++)
        head.is_inert &= !has_side_effect(piece->kind);
    head.next = x->frame->next_piece + (piece + 1 - first);
    g_array_append_val(macro->heads, head);
}

/* A line that a branch passes over unseen needs only its label and operation. */
static bool head_is_enough(const Assembler *as, const Head *head)
{
    return as->statement.sought && head->has_fields && head->is_inert &&
           head->line.label != as->statement.sought && !as->listing.shows_skipped &&
           !as->job->switches.list_all_passes;
}

static void expand_rest(Expansion *x, const Head *head)
{
    Macros *macros = &x->as->macros;
    const Piece *piece = &g_array_index(x->frame->macro->pieces, Piece, x->frame->next_piece + head->pieces);
    x->length = head->line.length;
    memcpy(x->text, head->line.text, x->length);
    macros->line.text = x->text;
    macros->expanding = true;
    while (piece->kind != PIECE_LINE_END)
        piece += 1 + put_piece(x, piece);
    macros->expanding = false;
    if (head->has_fields) {
        x->text[x->length] = '\n';
        macros->line.length = x->length;
    } else {
        finish_line(x, piece);
    }
}

void macro_expand_line(Assembler *as)
{
    Macros *macros = &as->macros;
    Frame *frame = &macros->frames[macros->depth];
    as->statement.line = &macros->line;
    macros->line.text = macros->text;
    if (frame->next_piece == frame->macro->pieces->len) { /* its MEND is unlinked */
        macros->line = (Line){.text = "\n", .file = frame->file, .number = frame->line};
        macros->depth--;
        return;
    }

    Deferred errors[MOST_DEFERRED];
    Expansion x = {.as = as, .frame = frame, .text = macros->text, .errors = errors};
    if (frame->next_line == frame->macro->heads->len)
        add_head(&x);
    const Head *head = &g_array_index(frame->macro->heads, Head, frame->next_line++);
    macros->line = head->line;
    if (!head_is_enough(as, head))
        expand_rest(&x, head);
    frame->next_piece = head->next;
    report(&x);
}
