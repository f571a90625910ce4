#include "tests/fuzz/target.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

uint8_t input_byte(Input *input)
{
    if (input->size == 0)
        return 0;
    input->size--;
    return *input->data++;
}

uint16_t input_word(Input *input)
{
    const unsigned low = input_byte(input);
    return (low | input_byte(input) << 8) & 07777;
}

GBytes *input_rest(Input *input)
{
    GBytes *rest = g_bytes_new(input->data, input->size);
    input->size = 0;
    return rest;
}

void assert_printable(const char *message)
{
    for (const char *c = message; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t')
            g_error("control character %03o in a message: %s", *c, g_strescape(message, NULL));
}

static int remove_below_top(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                            struct FTW *place)
{
    return place->level > 0 ? remove(path) : 0;
}

void scratch_clear(void)
{
    enum { OPEN_FOLDERS = 8 };
    if (nftw(scratch_folder(), remove_below_top, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0)
        g_error("cannot empty %s", scratch_folder());
}

static void scratch_remove(void)
{
    scratch_clear();
    remove(scratch_folder());
}

const char *scratch_folder(void)
{
    static char *folder;
    if (!folder) {
        g_autoptr(GError) error = NULL;
        folder = g_dir_make_tmp("page8-fuzz-XXXXXX", &error);
        g_assert_no_error(error);
        atexit(scratch_remove);
    }
    return folder;
}

char *scratch_write(const char *name, const void *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    char *path = g_build_filename(scratch_folder(), name, NULL);
    g_file_set_contents_full(path, size ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644, &error);
    g_assert_no_error(error);
    return path;
}
