/* DEBUG, which builds or loads a program and hands it to the host's debugger. It writes no file. */
#include "monitor/commands/commands.h"
#include "monitor/programs/sources.h"
#include "program/check/check.h"
#include "toolchain/front_ends.h"
#include "toolchain/pal8.h"

static bool has_c(const GPtrArray *sources)
{
    for (unsigned i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (front_end_for(source->name) == &front_end_c)
            return true;
    }
    return false;
}

static bool may_build(const FrontEnd *front_end, const Source *source)
{
    const FrontEnd *own = front_end_for(source->name);
    return own == front_end || (front_end == &front_end_c && own == &front_end_page8);
}

/* The line's switches, as --dialect takes them. */
static char *pal8_dialect(const MonitorShell *shell)
{
    GString *dialect = g_string_new("pal8/");
    for (const char *letter = PAL8_DIALECT_SWITCHES; *letter; letter++)
        if (decoder_switch(shell->decoder, *letter))
            g_string_append_c(dialect, *letter);
    return g_string_free(dialect, false);
}

static Program *build(MonitorShell *shell, const FrontEnd *front_end, Diagnostics *diagnostics,
                      GError **error)
{
    g_autoptr(SourceSearch) search = device_search_new(shell->runner);
    g_autoptr(GPtrArray) sources = device_search_read_inputs(search, error);
    if (!sources)
        return NULL;
    if (has_c(sources))
        front_end = &front_end_c;
    for (unsigned i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (!may_build(front_end, source)) {
            error_set(error, ERROR_NAME, "%s is not in %s, as another source is", source->name,
                      front_end->name);
            return NULL;
        }
    }
    g_autofree char *dialect = front_end == &front_end_pal8 ? pal8_dialect(shell) : NULL;
    const BuildRequest request = {search, (const Source *const *)sources->pdata, sources->len,
                                  .options = {.keeps_variables = true, .dialect = dialect},
                                  .diagnostics = diagnostics};
    g_autoptr(Program) program = front_end->build(&request, error);
    if (!program || !program_make_core(program, error))
        return NULL;
    check_program(program, &(CheckOptions){0}, diagnostics);
    return g_steal_pointer(&program);
}

static Program *load(MonitorShell *shell, const FileSpec *file, Diagnostics *diagnostics, GError **error)
{
    if (decoder_input(shell->decoder, 1).device) {
        error_set(error, ERROR_NAME, "DEBUG takes several files only if they are sources");
        return NULL;
    }
    g_autoptr(GBytes) content = file_read(shell->devices, file, FORM_BYTES, error);
    if (!content)
        return NULL;
    return program_decode(name_host(&file->name).text, content, NULL, diagnostics, error);
}

/* In a folder it is the path, beside which a binary's symbols may be. */
static char *name_for_host(MonitorShell *shell, const FileSpec *file)
{
    Volume *volume = device_volume(shell->devices, file->device);
    char *path = volume && !volume_image(volume) ? volume_host_path(volume, &file->name, NULL) : NULL;
    return path ? path : g_strdup(file_text(shell->devices, file).text);
}

void command_debug(MonitorShell *shell, const CommandCall *call G_GNUC_UNUSED)
{
    const MonitorHost *host = &shell->console->host;
    const FileSpec file = decoder_input(shell->decoder, 0);
    if (!host->debug || !file.device) {
        console_refuse(shell->console, host->debug ? "DEBUG needs a file" : "DEBUG needs a console");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    const FrontEnd *front_end = front_end_for(name_host(&file.name).text);
    g_autoptr(Program) program =
        front_end ? build(shell, front_end, diagnostics, &error) : load(shell, &file, diagnostics, &error);
    console_diagnose(shell->console, diagnostics);
    g_autofree char *name = name_for_host(shell, &file);
    bool goes_on = false;
    if (program)
        goes_on = host->debug(host->context, program, name, &error);
    shell->guest->is_ready = goes_on;
    if (error)
        console_refuse(shell->console, "%s", error->message);
    else if (!program)
        console_mark_failed(shell->console, "%s has errors", file_text(shell->devices, &file).text);
}
