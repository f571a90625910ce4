#include "debug/expression.h"

#include <string.h>

#include "debug/c_expression.h"
#include "debug/calls.h"
#include "debug/registers.h"

Scope scope_of_frame(Debugger *d, unsigned frame)
{
    Scope scope = {.debugger = d, .address = d->stop.address};
    if (frame) {
        const GArray *frames = calls_frames(d);
        scope.frame = MIN(frame, frames->len - 1);
        scope.address = g_array_index(frames, Frame, scope.frame).address;
    }
    return scope;
}

unsigned scope_read(const Scope *scope, unsigned input)
{
    if (scope->inputs)
        g_array_append_val(scope->inputs, input);
    return verdicts_read(scope->debugger->machine, input);
}

Value value_of_symbol(const AsmSymbol *symbol)
{
    return (Value){.kind = symbol->kind == ASM_ADDRESS ? VALUE_LABEL : VALUE_WORD,
                   .number = symbol->value,
                   .address = symbol->field << 12 | symbol->value};
}

/* PAGE8's expressions. The assembler evaluates them, once registers and C's comparisons are put in its terms.
 */

typedef struct {
    Scope *scope;
    const char *rest;
    GString *text;
    GArray *names; /* the symbols that it uses */
} Translation;

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == ':' || c == '$';
}

/* The program's own names come before the registers', which can always be had as $AC and so on. */
static Register register_meant(const CodeMap *code, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    return g_hash_table_contains(code->names, upper) ? REGISTERS : register_named(name + (*name == '$'));
}

static void translate_name(Translation *t)
{
    const Debugger *d = t->scope->debugger;
    size_t length = 1;
    while (is_name_character(t->rest[length]))
        length++;
    g_autofree char *name = g_ascii_strup(t->rest, (gssize)length);
    t->rest += length;
    Register r = *t->rest == '\'' ? REGISTERS : register_meant(d->code, name);
    const AsmSymbol *symbol = g_hash_table_lookup(d->code->names, name);
    symbol = symbol ? symbol : g_hash_table_lookup(d->code->names, name + (*name == '$'));
    if (symbol && r == REGISTERS)
        g_array_append_vals(t->names, symbol, 1);
    const unsigned value = r == REGISTERS ? 0 : scope_read(t->scope, INPUT_REGISTER + r);
    if (r == REGISTERS || r == REGISTER_PC)
        g_string_append(t->text, r == REGISTER_PC ? "*" : name);
    else
        g_string_append_printf(t->text, "0%o", value);
}

static bool translate_operator(Translation *t)
{
    static const char *const spellings[][2] = {
        {"==", ".EQ."}, {"!=", ".NE."}, {"<=", ".LE."}, {">=", ".GE."},  {"<<", ".LS."}, {">>", ".RS."},
        {"<", ".LT."},  {">", ".GT."},  {"||", ".OR."}, {"&& ", ".AN."}, {" ", ""},      {"\t", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_has_prefix(t->rest, spellings[i][0])) {
            g_string_append(t->text, spellings[i][1]);
            t->rest += strlen(spellings[i][0]);
            return true;
        }
    return false;
}

/* How much at the start of `text` is to be left as it is: a quoted constant or a dotted operator. */
static size_t verbatim_length(const char *text, char before)
{
    if (*text == '\'' && g_ascii_isalpha(before))
        return strnlen(text, strcspn(text + 1, "'") + 2);
    return strnlen(text, *text == '\'' ? 2 : *text == '"' ? 3 : *text == '.' ? 4 : 1);
}

static void translate(Translation *t)
{
    while (*t->rest) {
        if (is_name_character(*t->rest)) {
            translate_name(t);
        } else if (!translate_operator(t)) {
            size_t length = verbatim_length(t->rest, t->text->len ? t->text->str[t->text->len - 1] : 0);
            g_string_append_len(t->text, t->rest, (gssize)length);
            t->rest += length;
        }
    }
}

static uint16_t read_core(void *context, unsigned address)
{
    return scope_read(context, address % PDP8_CORE_WORDS);
}

static bool evaluate_page8(Scope *scope, const char *text, Value *value, GError **error)
{
    g_autoptr(GString) translated = g_string_new(NULL);
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(AsmSymbol));
    translate(&(Translation){scope, text, translated, names});
    AsmValue result;
    if (!asm_evaluate((const AsmSymbol *)names->data, names->len, translated->str,
                      pdp8_pc(scope->debugger->machine), read_core, scope, &result, error))
        return false;
    unsigned field = result.is_address ? (unsigned)result.field << 12 : scope->address & FIELD;
    *value = (Value){.kind = result.is_address ? VALUE_LABEL : VALUE_WORD,
                     .number = result.value,
                     .address = field | result.value};
    return true;
}

bool expression_evaluate(Scope *scope, const char *text, Value *value, GError **error)
{
    if (!*text)
        return debug_fail(error, "an expression is needed");
    if (!scope->debugger->code->symbols->functions->len)
        return evaluate_page8(scope, text, value, error);
    g_autoptr(GError) c_error = NULL;
    if (c_evaluate(scope, text, value, &c_error) || evaluate_page8(scope, text, value, NULL))
        return true;
    g_propagate_error(error, g_steal_pointer(&c_error));
    return false;
}

/* Places. */

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static bool read_octal_address(const char *text, unsigned *address, GError **error)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 8, 0, PDP8_CORE_WORDS - 1, &number, NULL))
        return debug_fail(error, "'%s' is not an address, which is octal and at most 77777", text);
    *address = number;
    return true;
}

static unsigned address_of_value(const Value *value)
{
    bool is_pointer = value->type.kind == SYMBOLS_POINTER;
    return value->kind == VALUE_RESULT ? (is_pointer ? value->type.field << 12 : 0) | (value->number & WORD)
                                       : value->address;
}

bool expression_address(Scope *scope, const char *text, unsigned *address, unsigned *size, GError **error)
{
    Value value = {0};
    *size = 1;
    if (is_number(text + (*text == '*')))
        return read_octal_address(text + (*text == '*'), address, error);
    if (!expression_evaluate(scope, text, &value, error))
        return false;
    *address = address_of_value(&value);
    if (value.kind == VALUE_OBJECT)
        *size = MAX(1, value.type.size);
    return true;
}

bool expression_is_line(const Scope *scope, const char *text, int *file, unsigned *line)
{
    const CodeMap *code = scope->debugger->code;
    const char *colon = strrchr(text, ':');
    g_autofree char *upper = g_ascii_strup(text, -1);
    if (!colon || !is_number(colon + 1) || g_hash_table_contains(code->names, upper))
        return false;
    g_autofree char *name = g_strndup(text, colon - text);
    *file = *name ? code_find_file(code, name) : code_file_near(code, scope->address);
    *line = MIN(g_ascii_strtoull(colon + 1, NULL, 10), G_MAXINT);
    return true;
}

static bool locate_line(const CodeMap *code, const char *text, int file, unsigned line, unsigned *address,
                        GError **error)
{
    if (file < 0)
        return debug_fail(error, "%s: the program has no such source file", text);
    int found = code_find_line(code, file, line);
    *address = found;
    return found >= 0 ||
           debug_fail(error, "%s has no code at or after line %u", code_file(code, file)->name, line);
}

/* A bare number is an address, unless it looks like a line and no instruction is at that address. */
static bool is_bare_line(const Scope *scope, const char *text)
{
    const CodeMap *code = scope->debugger->code;
    unsigned address = 0;
    if (!is_number(text) || *text == '0' || code_file_near(code, scope->address) < 0)
        return false;
    unsigned line = MIN(g_ascii_strtoull(text, NULL, 10), G_MAXINT);
    bool is_line = code_find_line(code, code_file_near(code, scope->address), line) >= 0;
    return !read_octal_address(text, &address, NULL) ||
           (is_line && (code->symbols->functions->len || !code_is_instruction(code, address)));
}

static unsigned first_instruction(const CodeMap *code, unsigned entry)
{
    unsigned address = address_after(entry, 1);
    /* A compiled function's arguments are in place by its first statement. */
    if (code_function(code, entry))
        for (unsigned at = address; at < PDP8_CORE_WORDS && !code->at[at].entry; at++)
            if (code->at[at].stop && !code_same_line(code, at, entry))
                return at;
    return address;
}

bool expression_location(Scope *scope, const char *text, unsigned *address, GError **error)
{
    const CodeMap *code = scope->debugger->code;
    g_autofree char *as_line = g_strconcat(is_bare_line(scope, text) ? ":" : "", text, NULL);
    int file;
    unsigned line, size;
    if (expression_is_line(scope, as_line, &file, &line))
        return locate_line(code, text, file, line, address, error);
    if (!expression_address(scope, text + (*text == '*' && g_ascii_isalpha(text[1])), address, &size, error))
        return false;
    if (code->at[*address].entry)
        *address = first_instruction(code, *address);
    return true;
}

bool expression_place(Scope *scope, const char *text, Place *place, GError **error)
{
    Value object;
    const bool is_c = scope->debugger->code->symbols->functions->len && !is_number(text) &&
                      c_evaluate(scope, text, &object, NULL);
    if (is_c && (object.kind != VALUE_OBJECT || object.frame))
        return debug_fail(error, "'%s' is not in a place where it can be set", text);
    if (is_c) {
        *place = (Place){REGISTERS, object.address, object.type.size};
        return c_is_scalar(&object.type) ||
               debug_fail(error, "only a number or a pointer can be set, not a whole %s", object.type.name);
    }
    *place = (Place){.r = register_meant(scope->debugger->code, text)};
    return place->r != REGISTERS ||
           expression_address(scope, text + (*text == '&'), &place->address, &place->size, error);
}

bool expression_assign(Debugger *d, const Place *place, const Value *value, GError **error)
{
    const Register r = place->r;
    if (r != REGISTERS && register_mask(r) < WORD && (uint64_t)value->number > register_mask(r))
        return debug_fail(error, "%s holds at most %u", register_name(r), register_mask(r));
    debugger_begin_edit(d);
    if (r == REGISTER_PC && value->kind == VALUE_LABEL)
        pdp8_jump(d->machine, value->address);
    else if (r != REGISTERS)
        register_write(d->machine, r, value->number);
    for (unsigned i = 0; r == REGISTERS && i < MIN(place->size, 2); i++)
        pdp8_write(d->machine, address_after(place->address, (int)i),
                   (uint64_t)value->number >> 12 * i & WORD);
    debugger_end_edit(d);
    return true;
}
