/* A PROGRAM on the command line: a source, which is assembled, or a tape or core image. */
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/session.h"
#include "toolchain/toolchain.h"

static bool is_source(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.');
    return !extension || g_ascii_strcasecmp(extension, ".pg") == 0 ||
           g_ascii_strcasecmp(extension, ".pa") == 0;
}

/* Errors in the source are shown here, and leave `error` unset. */
static bool assemble(CoreImage *image, const char *path, GError **error)
{
    g_autoptr(Toolchain) tools = toolchain_new();
    if (!toolchain_add_file(tools, path, error))
        return false;
    const bool assembled = toolchain_run(tools);
    fputs(tools->assembly->diagnostics->str, stderr);
    g_autofree CoreImage *loaded = assembled ? assembly_core_image(tools->assembly, error) : NULL;
    if (loaded)
        *image = *loaded;
    return loaded;
}

bool program_load(CoreImage *image, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (is_source(path) ? assemble(image, path, &error) : core_image_load(image, path, &error))
        return true;
    if (error)
        complain(EXIT_FAILED, "%s", error->message);
    return false;
}
