#include "cli/assembler/outputs.h"

#include "base/depfile.h"
#include "base/path.h"
#include "cli/products.h"
#include "program/map.h"

static char *program_path(const Outputs *outputs, const Assembled *assembled)
{
    if (outputs->program)
        return g_strdup(outputs->program);
    if (outputs->expand)
        return g_strdup("/dev/stdout");
    return path_with_extension(assembled->first_source->name, ".bn");
}

static void add_reports(GArray *products, const Outputs *outputs, const Assembled *assembled)
{
    if (outputs->listing)
        products_add(products, outputs->listing, g_bytes_ref(assembled->listing), OUTPUT_PRODUCT);
    if (outputs->cross_reference)
        products_add(products, outputs->cross_reference, g_bytes_ref(assembled->cross_reference),
                     OUTPUT_PRODUCT);
    if (outputs->map) {
        g_autoptr(MemoryMap) map = map_new(assembled->first_source->name, assembled->program);
        GString *text = path_has_extension(outputs->map, ".svg") ? map_svg(map) : map_text(map);
        products_add(products, outputs->map, g_string_free_to_bytes(text), OUTPUT_PRODUCT);
    }
}

static bool add_depfile(GArray *products, const char *path, const char *target, const Store *store,
                        GError **error)
{
    GBytes *content = depfile_format(target, store_inputs(store), error);
    if (!content)
        return false;
    g_autofree char *usual_path = path_with_extension(target, ".d");
    products_add(products, *path ? path : usual_path, content, OUTPUT_PRODUCT);
    return true;
}

bool outputs_write(const Outputs *outputs, const Assembled *assembled, Store *store, GError **error)
{
    g_autofree char *path = program_path(outputs, assembled);
    g_autoptr(GArray) products = products_new();
    add_reports(products, outputs, assembled);
    if (outputs->symbols && !outputs->expand)
        products_add_symbol_file(products, assembled->program, path);
    if (outputs->depfile && !add_depfile(products, outputs->depfile, path, store, error))
        return false;
    if (outputs->expand)
        products_add(products, path, g_bytes_ref(assembled->plain_source), OUTPUT_PAGE8_SOURCE);
    else if (!products_add_program(products, assembled->program, path, error))
        return false;
    if (!products_write(products, store, error))
        return false;
    if (!outputs->expand && !outputs->quiet)
        products_note_start(assembled->program, path, store);
    return true;
}
