/* Reads the formats that are given to printf, scanf and their kin. An int, a long and a double differ in
 * size, so a mistake is worth a warning. And if every format is in sight, the library can leave out what none
 * of them uses. */
#include "cc/analyse/analyse.h"

/* What the library can do without, as bits of a set. */
enum {
    WIDTH = 1 << 0,
    ALIGNMENT = 1 << 1,
    PRECISION = 1 << 2,
    FLAGS = 1 << 3,
    MODIFIERS = 1 << 4, /* any length modifier but the l of an integer */
    DECIMAL = 1 << 5,
    RADIX = 1 << 6,
    TEXT = 1 << 7,
    LONG = 1 << 8,
    LONG_LONG = 1 << 9,
    FLOATING = 1 << 10,
    EXPONENT = 1 << 11,
    GENERAL = 1 << 12,

    /* These are large, so a format that is out of sight gets them only if a call passes such a value. */
    BY_ARGUMENT = LONG_LONG | FLOATING | EXPONENT | GENERAL,
};

static const struct {
    unsigned feature;
    const char *name;
    const char *characters; /* that call for it in printf */
} features[] = {
    {WIDTH, "WIDTH", "-0123456789*"},
    {ALIGNMENT, "ALIGNMENT", "-0*"},
    {PRECISION, "PRECISION", "."},
    {FLAGS, "FLAGS", "+ #n%"},
    {MODIFIERS, "MODIFIERS", "hjztL"},
    {DECIMAL, "DECIMAL", "diu"},
    {RADIX, "RADIX", "boxXp"},
    {TEXT, "TEXT", "sc"},
    {LONG, "LONG", ""},
    {LONG_LONG, "LONG_LONG", ""},
    {FLOATING, "FLOATING", "eEfFgG"},
    {EXPONENT, "EXPONENT", "eEgG"},
    {GENERAL, "GENERAL", "gG"},
};

typedef struct {
    const char *name;
    unsigned position; /* of the format among the arguments */
    bool scans;
    bool takes_va_list;
} FormatFunction;

static const FormatFunction format_functions[] = {
    {"printf", .position = 0},
    {"fprintf", .position = 1},
    {"sprintf", .position = 1},
    {"snprintf", .position = 2},
    {"vprintf", .position = 0, .takes_va_list = true},
    {"vfprintf", .position = 1, .takes_va_list = true},
    {"vsprintf", .position = 1, .takes_va_list = true},
    {"vsnprintf", .position = 2, .takes_va_list = true},
    {"scanf", .position = 0, .scans = true},
    {"fscanf", .position = 1, .scans = true},
    {"sscanf", .position = 1, .scans = true},
    {"cc8_fprintf", .position = 0},
    {"cc8_fscanf", .position = 0, .scans = true},
};

typedef struct {
    CcAnalyser *analyser;
    const FormatFunction *function;
    const CcNode *call;
    const CcToken *token; /* of the format */
    const char *at;
    unsigned next_argument;
} Format;

typedef struct {
    char letter;        /* the last character that was read */
    const CcType *type; /* of the number that it converts or counts in; NULL for a pointer or a string */
    bool has_modifier;
} Conversion;

/* How the warnings speak of a type, and what converts it. */
typedef struct {
    const char *name;
    const char *conversion;
} Wording;

static const FormatFunction *find_format_function(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(format_functions); i++)
        if (strcmp(name, format_functions[i].name) == 0)
            return &format_functions[i];
    return NULL;
}

static unsigned features_of_type(const CcType *type)
{
    if (cc_is_floating(type))
        return FLOATING;
    if (type->kind == CC_TYPE_LONG_LONG)
        return LONG | LONG_LONG;
    return type->kind == CC_TYPE_LONG ? LONG : 0;
}

static Wording wording_of(const CcType *type)
{
    if (cc_is_floating(type))
        return (Wording){"a floating value", "%f"};
    if (type->kind == CC_TYPE_LONG_LONG)
        return (Wording){"a long long", "%lld"};
    return type->kind == CC_TYPE_LONG ? (Wording){"a long", "%ld"} : (Wording){"one word", NULL};
}

/* NULL if there is none, or if the arguments are in a va_list. */
static const CcNode *take_argument(Format *f)
{
    if (f->function->takes_va_list)
        return NULL;
    const GPtrArray *arguments = f->call->arguments;
    const unsigned index = f->next_argument;
    f->next_argument++;
    if (index == arguments->len)
        cc_warn(f->analyser->c, f->call->token, "the format needs more arguments");
    return index < arguments->len ? arguments->pdata[index] : NULL;
}

static void check_size(const Format *f, const CcToken *at, const CcType *given, const CcType *wanted)
{
    CcCompiler *c = f->analyser->c;
    if (cc_size(given) == cc_size(wanted))
        return;
    const char *verb = f->function->scans ? "fills" : "takes";
    const char *needed = wording_of(wanted).name;
    const Wording found = wording_of(given);
    if (found.conversion)
        cc_warn(c, at, "the format %s %s here; %s needs %s", verb, needed, found.name, found.conversion);
    else
        cc_warn(c, at, "the format %s %s here", verb, needed);
}

static void expect_value(Format *f, const CcType *type)
{
    const CcNode *argument = take_argument(f);
    if (argument)
        check_size(f, argument->token, argument->type, type);
}

/* In the small model any word will do, as %p and the programs for CC8 expect. */
static void expect_address(Format *f)
{
    if (!f->analyser->c->far) {
        expect_value(f, &cc_int);
        return;
    }
    const CcNode *argument = take_argument(f);
    if (argument && !cc_is_far_pointer(argument->type))
        cc_warn(f->analyser->c, argument->token, "the format takes a pointer of two words here");
}

/* `type` is NULL if any will do. */
static void expect_pointer(Format *f, const CcType *type)
{
    const CcNode *argument = take_argument(f);
    if (!argument || f->analyser->dialect.cc8)
        return;
    if (argument->type->kind != CC_TYPE_POINTER)
        cc_warn(f->analyser->c, argument->token, "the format takes an address here");
    else if (f->analyser->c->far && !cc_is_far_pointer(argument->type))
        cc_warn(f->analyser->c, argument->token, "the format takes a pointer of two words here");
    else if (type && cc_is_numeric(argument->type->base))
        check_size(f, argument->token, argument->type->base, type);
}

static bool is_among(char letter, const char *letters)
{
    return letter != '\0' && strchr(letters, letter);
}

static bool accept(Format *f, const char *text)
{
    if (!g_str_has_prefix(f->at, text))
        return false;
    f->at += strlen(text);
    return true;
}

/* modifier: ("hh" | "h" | "ll" | "l" | "j" | "z" | "t" | "L")?
 * Gives the type of integer that it stands for. */
static const CcType *read_modifier(Format *f)
{
    if (accept(f, "ll") || accept(f, "j"))
        return &cc_long_long;
    if (accept(f, "l"))
        return &cc_long;
    if (!accept(f, "hh") && is_among(*f->at, "hztL"))
        f->at++;
    return &cc_int;
}

/* conversion: flag* modifier letter */
static Conversion read_conversion(Format *f, const char *flags, const char *other_letters)
{
    f->at += strspn(f->at, flags);
    const char *modifier = f->at;
    const CcType *integer = read_modifier(f);
    Conversion conversion = {*f->at, .has_modifier = f->at != modifier};
    if (conversion.letter != '\0')
        f->at++;
    if (is_among(conversion.letter, f->analyser->dialect.cc8 ? "bdiuoxXn" : "diuoxXn"))
        conversion.type = integer;
    else if (is_among(conversion.letter, "eEfFgG"))
        conversion.type = &cc_double;
    else if (conversion.letter == 'c')
        conversion.type = &cc_int;
    else if (conversion.letter == '\0')
        cc_warn(f->analyser->c, f->token, "this format ends within a conversion");
    else if (!is_among(conversion.letter, other_letters))
        cc_warn(f->analyser->c, f->token, "the library has no conversion %%%c", conversion.letter);
    return conversion;
}

static unsigned features_of_conversion(Conversion conversion)
{
    const unsigned of_type = conversion.type ? features_of_type(conversion.type) : 0;
    return conversion.has_modifier && of_type != LONG ? of_type | MODIFIERS : of_type;
}

static void check_output_conversion(Format *f)
{
    CcFormats *formats = &f->analyser->formats;
    const char *start = f->at;
    const Conversion conversion = read_conversion(f, "-+ #0123456789.*", "sp%");
    formats->printed |= features_of_conversion(conversion);
    for (const char *at = start; at < f->at; at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(features); i++)
            if (is_among(*at, features[i].characters))
                formats->printed |= features[i].feature;
        if (*at == '*')
            expect_value(f, &cc_int);
    }
    if (f->analyser->c->far && conversion.letter == 'p')
        formats->printed |= LONG; /* it is printed as one */
    if (is_among(conversion.letter, "sn") && !f->analyser->dialect.cc8)
        expect_pointer(f, NULL);
    else if (is_among(conversion.letter, "spn"))
        expect_address(f);
    else if (conversion.type)
        expect_value(f, conversion.type);
    else if (conversion.letter != '%' && conversion.letter != '\0')
        take_argument(f);
}

static void check_input_conversion(Format *f)
{
    const bool discards = *f->at == '*';
    const Conversion conversion = read_conversion(f, "*0123456789", "sp%[");
    f->analyser->formats.scanned |= features_of_conversion(conversion);
    if (!discards && conversion.letter != '%')
        expect_pointer(f, is_among(conversion.letter, "s[") ? &cc_char : conversion.type);
    if (conversion.letter == '[') {
        accept(f, "^");
        accept(f, "]");
        f->at += strcspn(f->at, "]");
    }
}

/* Whatever no prototype names may reach a format that is out of sight. */
static void note_arguments(CcFormats *formats, const CcNode *call)
{
    const CcType *function = call->callee->type->base;
    for (unsigned i = function->prototyped ? function->parameters->len : 0; i < call->arguments->len; i++) {
        const CcNode *argument = call->arguments->pdata[i];
        formats->passed |= features_of_type(argument->type);
        if (argument->type->kind == CC_TYPE_POINTER)
            formats->pointed_to |= features_of_type(argument->type->base);
    }
}

void cc_check_format(CcAnalyser *a, const CcNode *call)
{
    note_arguments(&a->formats, call);
    if (call->callee->kind != CC_NODE_ADDRESS || call->callee->symbol->defined)
        return;
    CcSymbol *callee = call->callee->symbol;
    const FormatFunction *function = find_format_function(callee->name);
    if (!function || function->position >= call->arguments->len)
        return;
    const CcNode *format = call->arguments->pdata[function->position];
    const char *text = cc_literal_text(a->c, format);
    if (!text)
        return;

    callee->understood_uses++;
    Format f = {a, function, call, format->token, text, function->position + 1};
    for (;;) {
        f.at += strcspn(f.at, "%");
        if (!accept(&f, "%"))
            return;
        if (function->scans)
            check_input_conversion(&f);
        else
            check_output_conversion(&f);
    }
}

bool cc_passes_floating(const CcAnalyser *a)
{
    return a->formats.passed & FLOATING;
}

static bool has_unseen_format(GHashTable *externals, bool scans)
{
    for (size_t i = 0; i < G_N_ELEMENTS(format_functions); i++) {
        const CcSymbol *symbol = g_hash_table_lookup(externals, format_functions[i].name);
        if (symbol && format_functions[i].scans == scans && symbol->uses > symbol->understood_uses)
            return true;
    }
    return false;
}

/* What any format may need, given the features of the arguments. */
static unsigned all_features_for(unsigned arguments)
{
    const unsigned styles = arguments & FLOATING ? EXPONENT | GENERAL : 0;
    return ~(unsigned)BY_ARGUMENT | arguments | styles;
}

void cc_describe_formats(const CcAnalyser *a, GHashTable *externals, GString *macros)
{
    CcFormats formats = a->formats;
    if (has_unseen_format(externals, false))
        formats.printed |= all_features_for(formats.passed);
    if (has_unseen_format(externals, true))
        formats.scanned |= all_features_for(formats.pointed_to);
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        const unsigned feature = features[i].feature;
        g_string_append_printf(macros, "#define __FORMATS_%s %d\n#define __SCANS_%s %d\n", features[i].name,
                               (formats.printed & feature) != 0, features[i].name,
                               (formats.scanned & feature) != 0);
    }
}
