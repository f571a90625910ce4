#include "debug/expressions/format.h"

#include "base/ascii.h"
#include "debug/debuggee/frames.h"
#include "debug/expressions/c_objects.h"
#include "debug/expressions/text.h"
#include "isa/floating.h"

enum { LONGEST_VALUE = 1000, LONGEST_STRING = 200 };

/* C. */

static void append_c(GString *out, const ExprScope *scope, const ExprValue *value);

static void append_string(GString *out, const Pdp8Word *core, unsigned address, unsigned words)
{
    g_autofree char *text = expr_format_text(core, address, EXPR_TEXT_ASCII, &words);
    g_string_append(out, text);
}

static void append_aggregate(GString *out, const ExprScope *scope, const ExprValue *value)
{
    g_autoptr(GArray) parts = expr_c_parts(scope, value);
    g_string_append_c(out, '{');
    for (unsigned i = 0; i < parts->len; i++) {
        const ExprCPart *part = &g_array_index(parts, ExprCPart, i);
        if (i > 0)
            g_string_append(out, ", ");
        if (out->len > LONGEST_VALUE) {
            g_string_append(out, "...");
            break;
        }
        if (value->type.kind == PROGRAM_TYPE_STRUCT)
            g_string_append_printf(out, "%s = ", part->name);
        append_c(out, scope, &part->value);
    }
    g_string_append_c(out, '}');
}

static bool targets_char(const ExprScope *scope, const ProgramType *type)
{
    return expr_c_type(scope, type->target)->kind == PROGRAM_TYPE_CHAR;
}

static void append_c(GString *out, const ExprScope *scope, const ExprValue *value)
{
    const ProgramType *type = &value->type;
    if (type->kind == PROGRAM_TYPE_ARRAY && targets_char(scope, type)) {
        append_string(out, frames_core(scope->debuggee, value->frame), value->address,
                      MIN(type->size, LONGEST_STRING));
    } else if (type->kind == PROGRAM_TYPE_ARRAY || type->kind == PROGRAM_TYPE_STRUCT) {
        append_aggregate(out, scope, value);
    } else if (type->kind == PROGRAM_TYPE_FLOAT) {
        char text[FLOATING_LONGEST_TEXT];
        floating_format(floating_unpack(value->number), text);
        g_string_append(out, text);
    } else if (g_strcmp0(type->name, "_Bool") == 0 && value->number <= 1) {
        g_string_append(out, value->number ? "true" : "false");
    } else if (type->kind == PROGRAM_TYPE_POINTER) {
        g_string_append_printf(out, "%04o", (unsigned)value->number);
        if (value->number && targets_char(scope, type)) {
            g_string_append_c(out, ' ');
            append_string(out, frames_core(scope->debuggee, 0), expr_c_target(value), LONGEST_STRING);
        }
    } else {
        g_string_append_printf(out, "%" G_GINT64_FORMAT, value->number);
        if (type->kind == PROGRAM_TYPE_CHAR && value->number >= ' ' && value->number <= '~')
            g_string_append_printf(out, " '%c'", (char)value->number);
    }
}

/* An integer of one word is shown in octal too. */
static char *format_c(const ExprScope *scope, const ExprValue *value)
{
    const ProgramType *type = &value->type;
    GString *out = g_string_new(NULL);
    append_c(out, scope, value);
    if (expr_c_is_scalar(type) && type->kind != PROGRAM_TYPE_POINTER && type->size == 1)
        g_string_append_printf(out, " (%04o)", (unsigned)(value->number & WORD_MASK));
    return g_string_free(out, false);
}

/* PAGE8. */

/* In octal and decimal, and then as a negative number or as the character that PAGE8 would make it of. */
static char *format_word(unsigned word)
{
    const char character = word & ASCII_MASK;
    if (word & SIGN_BIT)
        return g_strdup_printf("%04o (%u, %d)", word, word, word_as_signed(word));
    if (word > EXPR_BYTE_MASK || !g_ascii_isgraph(character))
        return g_strdup_printf("%04o (%u)", word, word);
    if (word & ASCII_PARITY_BIT)
        return g_strdup_printf("%04o (%u, '%c)", word, word, character);
    return g_strdup_printf("%04o (%u, \"%c\")", word, word, character);
}

char *expr_format(const ExprScope *scope, const ExprValue *value)
{
    if (expr_is_void(value))
        return g_strdup("void");
    if (value->kind == EXPR_WORD)
        return format_word(value->number);
    if (value->kind == EXPR_LABEL) {
        g_autofree char *contents = format_word(pdp8_read(scope->debuggee->machine, value->address));
        return g_strdup_printf("address %05o (%u), which holds %s", value->address, value->address, contents);
    }
    return format_c(scope, value);
}
