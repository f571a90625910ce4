/* Host files, read whole and written whole or not at all. */
#pragma once

#include "os8fs/error.h"

enum { HOSTFILE_LIMIT = 64 << 20 }; /* bytes; a longer input is refused */

GBytes *hostfile_read(const char *path, GError **error);

/* Writes beside the file and renames, keeping its permissions and any symbolic link to it. A read-only file
 * is refused. A device or pipe is simply written to. */
bool hostfile_write(const char *path, const void *data, size_t size, GError **error);

/* Whether both paths lead to one existing file. */
bool hostfile_same(const char *a, const char *b);
