/* Reads the formats that are given to printf and its kin. An int and a long differ in size, so a mistake is
 * worth a warning; and if every format is in sight, the library can leave out what none of them uses. */
#include "cc/compiler.h"

static int format_position(const char *name)
{
    if (strcmp(name, "printf") == 0 || strcmp(name, "vprintf") == 0)
        return 0;
    const char *const others[] = {"fprintf", "sprintf", "vfprintf", "vsprintf", NULL};
    return g_strv_contains(others, name) ? 1 : -1;
}

static void expect_argument(Compiler *c, const Node *call, unsigned index, int size)
{
    if (*call->a->symbol->name == 'v')
        return;
    const Node *argument = index < call->list->len ? call->list->pdata[index] : NULL;
    if (!argument && index == call->list->len)
        cc_report(c, call->token, "warning", "the format needs more arguments");
    if (argument && cc_size(argument->type) != size)
        cc_report(c, argument->token, "warning",
                  size == 1 ? "the format takes one word here; a long needs %ld"
                            : "the format takes a long here");
}

static void read_format(Compiler *c, const Node *call, const Word *at, unsigned next)
{
    bool converting = false, is_long = false;
    for (; at->value; at++) {
        const int letter = at->value & 0177;
        if (converting) {
            c->in_formats[letter] = true;
            is_long |= letter == 'l';
            converting = strchr("-+ #0123456789.*hl", letter);
            if (letter == '*' || (!converting && letter != '%'))
                expect_argument(c, call, next++, is_long && strchr("diuoxX", letter) ? 2 : 1);
        } else {
            converting = at->value == '%';
            is_long = false;
        }
    }
}

void cc_note_format(Compiler *c, const Node *call)
{
    const int position =
        call->a->kind == N_ADDRESS && !call->a->symbol->defined ? format_position(call->a->symbol->name) : -1;
    const Node *format =
        position >= 0 && position < (int)call->list->len ? call->list->pdata[position] : NULL;
    if (!format || format->kind != N_ADDRESS || !format->symbol->hidden || format->value)
        return;
    call->a->symbol->plain_uses++;
    read_format(c, call, format->symbol->data, position + 1);
}

/* Defines __FORMATS_x as 0 or 1 for each feature x. */
void cc_describe_formats(Compiler *c, GString *macros)
{
    static const char *const features[][2] = {
        {"LONG", "l"},       {"WIDTH", "-0123456789*"}, {"ALIGNMENT", "-0*"}, {"PRECISION", "."},
        {"FLAGS", "+ #hn%"}, {"DECIMAL", "diu"},        {"RADIX", "oxXp"},    {"TEXT", "sc"}};
    bool unseen = false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, c->externals);
    for (Symbol *symbol; g_hash_table_iter_next(&iterator, NULL, (void **)&symbol);)
        unseen |= format_position(symbol->name) >= 0 && symbol->uses > symbol->plain_uses;
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        bool used = unseen;
        for (const char *letter = features[i][1]; *letter; letter++)
            used |= c->in_formats[(int)*letter];
        g_string_append_printf(macros, "#define __FORMATS_%s %d\n", features[i][0], used);
    }
}
