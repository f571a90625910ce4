#include "debug/expressions/places.h"

#include <string.h>

#include "debug/error.h"
#include "debug/expressions/c_objects.h"
#include "debug/expressions/expression.h"
#include "isa/instruction.h"

static bool has_only(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static bool is_number(const char *text)
{
    return *text && has_only(text, "0123456789");
}

static bool parse_count(const char *text, unsigned least, unsigned *count, GError **error)
{
    if (!*text)
        return true;
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, *text == '0' ? 8 : 10, least, G_MAXINT, &number, NULL))
        return debug_fail(error, "'%s' is not a number from %u to %d", text, least, G_MAXINT);
    *count = number;
    return true;
}

bool expr_count(const char *text, unsigned *count, GError **error)
{
    return parse_count(text, 1, count, error);
}

bool expr_count_or_zero(const char *text, unsigned *count, GError **error)
{
    return parse_count(text, 0, count, error);
}

/* Addresses. */

static unsigned address_of_value(const ExprValue *value)
{
    if (value->kind != EXPR_C_RESULT)
        return value->address;
    return value->type.kind == PROGRAM_TYPE_POINTER ? expr_c_target(value) : value->number & WORD_MASK;
}

bool expr_address(const ExprScope *scope, const char *text, unsigned *address, unsigned *size, GError **error)
{
    if (size)
        *size = 1;
    if (text[0] == '*' && g_ascii_isdigit(text[1])) /* as gdb writes an address */
        text++;
    /* C has no way to write a field. */
    ExprValue value;
    const bool evaluated = g_ascii_isdigit(*text) ? expr_evaluate_page8(scope, text, &value, error)
                                                  : expr_evaluate(scope, text, &value, error);
    if (!evaluated || !expr_check_place(&value, error))
        return false;
    *address = address_of_value(&value);
    if (size && value.kind == EXPR_C_OBJECT)
        *size = MAX(1, value.type.size);
    return true;
}

static const char *range_separator(const char *text)
{
    if (has_only(text, "0123456789-"))
        return "-";
    return strstr(text, "..") ? ".." : ",";
}

bool expr_range_has_end(const char *text)
{
    return strstr(text, range_separator(text)) != NULL;
}

bool expr_range(const ExprScope *scope, const char *text, unsigned *first, unsigned *last, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, range_separator(text), 2);
    const bool has_end = expr_range_has_end(text);
    const char *start = has_end ? g_strchomp(ends[0]) : text;
    const char *end = has_end ? g_strstrip(ends[1]) : NULL;
    unsigned size;
    if (!expr_address(scope, start, first, &size, error))
        return false;
    if (end && *end != '+') {
        if (!expr_address(scope, end, last, NULL, error))
            return false;
        if (*last < *first)
            return debug_fail(error, "the range ends at %05o, before it begins at %05o", *last, *first);
        return true;
    }
    if (end && !expr_count(end + 1, &size, error))
        return false;
    *last = MIN(*first + size - 1, ADDRESS_MASK);
    return true;
}

/* Places in the code. */

static unsigned line_number(const char *digits)
{
    const guint64 number = g_ascii_strtoull(digits, NULL, 10);
    return MIN(number, G_MAXINT);
}

/* A symbol of PAGE8 may have a colon in it. */
bool expr_is_line(const ExprScope *scope, const char *text, int *file, unsigned *line)
{
    const CodeMap *code = scope->debuggee->code;
    const char *colon = strrchr(text, ':');
    g_autofree char *upper = g_ascii_strup(text, -1);
    if (!colon || !is_number(colon + 1) || g_hash_table_contains(code->symbols, upper))
        return false;
    g_autofree char *name = g_strndup(text, colon - text);
    *file = *name ? code_find_file(code, name) : code_file_near(code, scope->address);
    *line = line_number(colon + 1);
    return true;
}

/* Whether it begins with a decimal number. Five digits are an address. */
static bool begins_as_line(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits != EXPR_ADDRESS_DIGITS && *text != '0' && !strchr(text, ':') &&
           !g_ascii_isalpha(text[digits]);
}

/* A decimal number is a line, and never an address. It is refused where an address may have been meant. */
static bool check_bare_line(const ExprScope *scope, const char *text, GError **error)
{
    const CodeMap *code = scope->debuggee->code;
    if (!is_number(text))
        return debug_fail(error, "'%s' is neither a line nor an address, which begins with 0", text);
    guint64 address;
    if (!g_ascii_string_to_unsigned(text, 8, 0, WORD_MASK, &address, NULL))
        return true;
    const int file = code_file_near(code, scope->address);
    if (file < 0 || code_find_line(code, file, line_number(text)) < 0)
        return debug_fail(error, "there is no code at or after line %s; for the address, write 0%s", text,
                          text);
    const bool is_code = code_is_instruction(code, address) ||
                         code_is_instruction(code, (scope->address & FIELD_MASK) | address);
    if (is_code && !code_is_compiled(code))
        return debug_fail(error, "%s could be a line or an address: write :%s or 0%s", text, text, text);
    return true;
}

/* A compiled function's arguments are in place by its first statement. */
static unsigned first_instruction(const CodeMap *code, unsigned entry)
{
    const unsigned body = address_after(entry, 1);
    if (!code_function(code, entry))
        return body;
    for (unsigned at = body; at < CORE_WORDS && !code->at[at].entry; at++)
        if (code->at[at].starts_line && !code_same_line(code, at, entry))
            return at;
    const bool stores_argument =
        code_function(code, entry)->parameter_count > 0 && opcode_of(code->at[body].source.value) == OP_DCA;
    return stores_argument ? address_after(body, 1) : body;
}

/* A line of a macro's body is one place only if the macro has made it once. */
static bool locate_line(const CodeMap *code, unsigned file, unsigned line, unsigned *address, GError **error)
{
    const char *name = code_file(code, file)->name;
    int found = -1;
    for (unsigned at = 0; at < CORE_WORDS; at++) {
        const ProgramExpansion *expansion = code->at[at].starts_statement ? code->at[at].expansion : NULL;
        if (!expansion || expansion->file != file || expansion->line != line)
            continue;
        if (found >= 0)
            return debug_fail(
                error,
                "%s:%u is in a macro that is used more than once: give an address, such as %05o or %05o",
                name, line, found, at);
        found = (int)at;
    }
    if (found < 0)
        found = code_find_line(code, file, line);
    if (found < 0)
        return debug_fail(error, "%s has no code at or after line %u", name, line);
    *address = found;
    return true;
}

bool expr_location(const ExprScope *scope, const char *text, unsigned *address, GError **error)
{
    const CodeMap *code = scope->debuggee->code;
    const bool is_bare = begins_as_line(text);
    if (is_bare && !check_bare_line(scope, text, error))
        return false;
    g_autofree char *as_line = g_strconcat(is_bare ? ":" : "", text, NULL);
    int file;
    unsigned line;
    if (expr_is_line(scope, as_line, &file, &line)) {
        if (file < 0)
            return debug_fail(error, "%s: the program has no such source file", text);
        return locate_line(code, file, line, address, error);
    }
    if (text[0] == '*' && g_ascii_isalpha(text[1])) /* gdb's `break *NAME` */
        text++;
    if (!expr_address(scope, text, address, NULL, error))
        return false;
    if (code->at[*address].entry)
        *address = first_instruction(code, *address);
    return true;
}
