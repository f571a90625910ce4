#include "lsp/workspace/target.h"

#include "toolchain/page8.h"
#include "toolchain/pal8.h"

static LspTarget *new_target(const FrontEnd *language, char *key)
{
    LspTarget *target = g_rc_box_new0(LspTarget);
    target->key = key;
    target->language = language;
    target->sources = g_ptr_array_new();
    target->folders = g_new0(char *, 1);
    target->definitions = g_new0(char *, 1);
    return target;
}

LspTarget *lsp_target_of_file(LspFile *source)
{
    LspTarget *target =
        new_target(source->language, g_strconcat(source->language->name, " ", source->path, NULL));
    g_ptr_array_add(target->sources, source);
    target->is_guessed = true;
    return target;
}

LspTarget *lsp_target_ref(LspTarget *target)
{
    return g_rc_box_acquire(target);
}

static void clear_target(void *data)
{
    LspTarget *target = data;
    g_free(target->key);
    g_ptr_array_unref(target->sources);
    g_strfreev(target->folders);
    g_strfreev(target->definitions);
}

void lsp_target_unref(LspTarget *target)
{
    g_rc_box_release_full(target, clear_target);
}

/* Takes the options out of the words. Those that only choose outputs are refused, as any other would be. */
static bool take_options(LspTarget *target, GStrv *words, GError **error)
{
    gboolean quiet = false, strict = false, far = false, eae = false;
    g_autofree char *dialect = NULL;
    g_auto(GStrv) unwanted = NULL;
    const GOptionEntry entries[] = {
        {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &target->folders, NULL, NULL},
        {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &target->definitions, NULL, NULL},
        {"quiet", 'w', 0, G_OPTION_ARG_NONE, &quiet, NULL, NULL},
        {"strict", 'W', 0, G_OPTION_ARG_NONE, &strict, NULL, NULL},
        {"no-warn", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &unwanted, NULL, NULL},
        {"dialect", 0, 0, G_OPTION_ARG_FILENAME, &dialect, NULL, NULL},
        {"far", 0, 0, G_OPTION_ARG_NONE, &far, NULL, NULL},
        {"eae", 0, 0, G_OPTION_ARG_NONE, &eae, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_clear_pointer(&target->folders, g_strfreev);
    g_clear_pointer(&target->definitions, g_strfreev);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse_strv(context, words, error))
        return false;
    if (!target->folders)
        target->folders = g_new0(char *, 1);
    if (!target->definitions)
        target->definitions = g_new0(char *, 1);
    target->checks = (CheckOptions){.quiet = quiet, .strict = strict};
    target->names_dialect = dialect != NULL;
    target->far = far;
    target->eae = eae;
    for (char **names = unwanted; names && *names; names++)
        if (!check_disable(&target->checks, *names, error))
            return false;
    return pal8_choose_dialect(dialect, &target->dialect, &target->switches, error);
}

static bool check_definitions(const LspTarget *target, GError **error)
{
    for (char **definition = target->definitions; *definition; definition++) {
        if (target->language == &front_end_page8 && !page8_check_definition(*definition, error))
            return false;
        if (target->language == &front_end_pal8 && !pal8_check_definition(*definition, error))
            return false;
    }
    return true;
}

/* The first word is then the last of the command's name. */
static const FrontEnd *take_command(GStrv words)
{
    if (g_str_equal(words[0], "page8"))
        return &front_end_page8;
    if (g_str_equal(words[0], "pal8"))
        return &front_end_pal8;
    if (!g_str_equal(words[0], "os8") || g_strcmp0(words[1], "cc") != 0)
        return NULL;
    g_free(words[0]);
    memmove(words, words + 1, g_strv_length(words + 1) * sizeof *words + sizeof *words);
    return &front_end_c;
}

/* `-DNAME` becomes `-D NAME`, and likewise -I, since GOption knows only that form. */
static GStrv split_command(const char *line, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, error))
        return NULL;
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        const bool is_joined = (g_str_has_prefix(*word, "-D") || g_str_has_prefix(*word, "-I")) && (*word)[2];
        if (is_joined)
            g_strv_builder_add(split, (*word)[1] == 'D' ? "-D" : "-I");
        g_strv_builder_add(split, is_joined ? *word + 2 : *word);
    }
    return g_strv_builder_end(split);
}

static LspTarget *read_command(LspFiles *files, const char *folder, const char *line, GError **error)
{
    g_auto(GStrv) words = split_command(line, error);
    if (!words)
        return NULL;
    const FrontEnd *language = take_command(words);
    if (!language) {
        error_set(error, ERROR_NAME, "expected page8, pal8 or os8 cc, and then options and sources");
        return NULL;
    }
    g_autoptr(LspTarget) target = new_target(language, g_strconcat(folder, "\n", line, NULL));
    if (!take_options(target, &words, error) || !check_definitions(target, error))
        return NULL;
    for (char **place = target->folders; *place; place++) {
        g_autofree char *relative = *place;
        *place = g_canonicalize_filename(relative, folder);
    }
    for (char **word = words + 1; *word; word++) {
        g_autofree char *named = g_canonicalize_filename(*word, folder);
        g_autofree char *path = front_end_complete_path(language, named);
        g_ptr_array_add(target->sources, lsp_files_at(files, path));
    }
    if (target->sources->len == 0) {
        error_set(error, ERROR_NAME, "this names no source");
        return NULL;
    }
    return g_steal_pointer(&target);
}

static void check_sources(LspFiles *files, const LspTarget *target, LspInputs *consulted, GError **error)
{
    for (unsigned i = 0; i < target->sources->len; i++) {
        LspFile *source = target->sources->pdata[i];
        if (!lsp_files_read(files, source)) {
            lsp_inputs_read(consulted, files, source);
            error_set(error, ERROR_NAME, "%s is missing or is not text", source->path);
            return;
        }
    }
}

/* The command itself would refuse such an option. Here it changes nothing, so the program still counts. */
static bool check_options(const LspTarget *target, GError **error)
{
    if (target->language != &front_end_c && (target->far || target->eae))
        return error_set(error, ERROR_NAME, "%s is an option of os8 cc only",
                         target->far ? "--far" : "--eae");
    if (target->language != &front_end_pal8 && target->names_dialect)
        return error_set(error, ERROR_NAME, "--dialect is an option of pal8 only");
    return true;
}

GPtrArray *lsp_read_project(LspFiles *files, const LspFile *project, LspInputs *consulted,
                            Diagnostics *errors)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)lsp_target_unref);
    g_autofree char *folder = g_path_get_dirname(project->path);
    for (uint32_t number = 0; number < project->text->starts->len; number++) {
        g_autofree char *line = lsp_text_dup_span(project->text, lsp_text_statement(project->text, number));
        if (*line == '\0' || *line == '#')
            continue;
        g_autoptr(GError) error = NULL;
        LspTarget *target = read_command(files, folder, line, &error);
        if (target) {
            g_ptr_array_add(targets, target);
            if (check_options(target, &error))
                check_sources(files, target, consulted, &error);
        }
        if (error)
            diagnostic_set_place(diagnostics_add(errors, DIAGNOSTIC_ERROR, "%s", error->message),
                                 project->path, number + 1);
    }
    return targets;
}
