#include "cli/gcc_options.h"

#include "cli/commands.h"

typedef enum { NO_EFFECT, DEBUG, OPTIMISE, KEEP_VARIABLES, STRICT, LENIENT, REFUSED } Effect;

typedef struct {
    const char *pattern;
    Effect effect;
    const char *reason; /* for a refusal */
} Rule;

/* The first that matches counts. */
static const Rule rules[] = {
    {"-O[0g]", .effect = KEEP_VARIABLES},
    {"-O([1-9sz]|fast)?", .effect = OPTIMISE},
    {"-g(gdb)?[1-3]?", .effect = DEBUG},
    {"-Werror", .effect = STRICT},
    {"-Wno-error", .effect = LENIENT},
    {"-Werror[=-].*", REFUSED, "warnings have no names; -Werror makes them all errors"},
    {"-W[alp],.*", REFUSED, "there is no separate assembler, linker or preprocessor to take options"},
    {"-W.*|-pedantic", .effect = NO_EFFECT},
    {"-ansi|-std=(c|gnu)(89|90|99|11|17|18)", .effect = NO_EFFECT},
    {"-std=.*", REFUSED, "the language is C99, with parts of C11"},
    {"-l[cm]|-static|-pipe", .effect = NO_EFFECT},
    {"-[lL].*", REFUSED, "there is no library but C's own; name a library's sources with the program's"},
    {"-c", REFUSED, "there are no object files; name all of the program's sources in one command"},
};

static const Rule *find_rule(const char *word)
{
    if (word[0] != '-')
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autofree char *whole = g_strdup_printf("^(?:%s)\\z", rules[i].pattern);
        if (g_regex_match_simple(whole, word, G_REGEX_RAW, 0))
            return &rules[i];
    }
    return NULL;
}

static void apply(GccOptions *options, Effect effect)
{
    if (effect == DEBUG)
        options->debug = true;
    else if (effect == OPTIMISE || effect == KEEP_VARIABLES)
        options->optimise = effect == OPTIMISE;
    else if (effect == STRICT || effect == LENIENT)
        options->warnings_are_errors = effect == STRICT;
}

bool gcc_options_take(GccOptions *options, int *argc, char **argv, GError **error)
{
    static const char *const with_value[] = {"-o", "--output", "-I", "--include", "-D", "--define", NULL};
    int kept = 1;
    bool is_value = false;
    bool options_ended = false;
    for (int i = 1; i < *argc; i++) {
        const char *word = argv[i];
        const bool may_be_option = !is_value && !options_ended;
        const Rule *rule = may_be_option ? find_rule(word) : NULL;
        is_value = may_be_option && g_strv_contains(with_value, word);
        options_ended |= may_be_option && g_str_equal(word, "--");
        if (!rule)
            argv[kept++] = argv[i];
        else if (rule->effect == REFUSED)
            return fail_usage(error, "%s: %s", word, rule->reason);
        else
            apply(options, rule->effect);
    }
    *argc = kept;
    argv[kept] = NULL;
    return true;
}
