#include "cli/products.h"

#include "base/path.h"
#include "program/formats.h"
#include "program/symbol_file.h"

static void clear_product(void *data)
{
    OutputFile *product = data;
    g_free((char *)product->path);
    g_bytes_unref(product->content);
}

GArray *products_new(void)
{
    GArray *products = g_array_new(false, false, sizeof(OutputFile));
    g_array_set_clear_func(products, clear_product);
    return products;
}

void products_add(GArray *products, const char *path, GBytes *content, OutputKind kind)
{
    const OutputFile product = {g_strdup(path), content, kind};
    g_array_append_val(products, product);
}

void products_add_symbol_file(GArray *products, const Program *program, const char *program_path)
{
    g_autofree char *path = symbol_file_path(program_path);
    products_add(products, path, symbol_file_format(program, path), OUTPUT_PRODUCT);
}

bool products_add_program(GArray *products, Program *program, const char *path, GError **error)
{
    GBytes *content = program_encode(program, path, error);
    if (!content)
        return false;
    products_add(products, path, content, OUTPUT_PRODUCT);
    return true;
}

bool products_write(const GArray *products, Store *store, GError **error)
{
    return store_write_all(store, (OutputFile *)products->data, products->len, error);
}

void products_note_start(const Program *program, const char *path, const Store *store)
{
    if (path_has_extension(path, ".rim") && program->core->start != CORE_DEFAULT_START)
        store_note(store, "%s: a RIM tape has no start address; run it with --start %o", path,
                   program->core->start);
    if (path_has_extension(path, ".sv") && !program_has_start(program))
        store_note(store,
                   "%s: it starts at 00200, where nothing is loaded; give another address in the source, or "
                   "with os8 convert --start",
                   path);
}
