#include "disks/builtin.h"

#include <stdint.h>

/* No pointers, so the loader has nothing to relocate when a program starts. */
typedef struct {
    char name[24];
    uint32_t offset, size; /* in builtin_text */
} BuiltinFile;

#include "builtin_files.inc"

GBytes *builtin_file(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(builtin_files); i++) {
        const BuiltinFile *file = &builtin_files[i];
        if (g_ascii_strcasecmp(file->name, name) == 0)
            return g_bytes_new_static(builtin_text + file->offset, file->size);
    }
    return NULL;
}
