#include "monitor/programs/sources.h"

#include <string.h>

/* A source is named as file_text has it, such as "DSK:HELLO.PG". That is its identity too. */
static const Source *read_source(SourceSearch *search, const FileSpec *file, GError **error)
{
    Runner *runner = search->context;
    g_autoptr(GBytes) text = file_read(runner->devices, file, FORM_TEXT, error);
    if (!text)
        return NULL;
    const FileText name = file_text(runner->devices, file);
    return source_search_keep(search, name.text, name.text, text);
}

static char *device_of(const Source *source)
{
    return g_strndup(source->name, strcspn(source->name, ":"));
}

static const Source *find_on_device(SourceSearch *search, const char *device, const char *name,
                                    GError **error)
{
    Runner *runner = search->context;
    FileSpec file = {.device = device_named(runner->devices, device)};
    if (!file.device || !device_has_files(runner->devices, file.device))
        return NULL;
    if (!name_parse(name, &file.name, NULL))
        return NULL;
    const Source *known = source_search_recall(search, file_text(runner->devices, &file).text);
    if (known)
        return known;

    g_autoptr(GError) failure = NULL;
    const Source *source = read_source(search, &file, &failure);
    if (failure && !g_error_matches(failure, ERROR_DOMAIN, ERROR_NOT_FOUND))
        g_propagate_error(error, g_steal_pointer(&failure));
    return source;
}

/* The compiler requires a PAGE8 source by the name that it was given here, device and all. */
static const Source *find(SourceSearch *search, const char *device, const char *name, GError **error)
{
    const Source *known = source_search_recall(search, name);
    return known ? known : find_on_device(search, device, name, error);
}

SourceSearch *device_search_new(Runner *runner)
{
    static const SourcePlaces devices = {.place_of = device_of, .find = find};
    SourceSearch *search = source_search_new(&devices, runner);
    source_search_add_place(search, "DSK");
    source_search_add_place(search, "SYS");
    return search;
}

GPtrArray *device_search_read_inputs(SourceSearch *search, GError **error)
{
    const Runner *runner = search->context;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (unsigned i = 0; i < DECODER_INPUTS; i++) {
        const FileSpec file = decoder_input(runner->decoder, i);
        if (!file.device)
            break;
        const Source *source = read_source(search, &file, error);
        if (!source)
            return NULL;
        g_ptr_array_add(sources, (void *)source);
    }
    return g_steal_pointer(&sources);
}
