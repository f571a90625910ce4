/* Compiling C sources that are files of the host. */
#pragma once

#include "cc/cc.h"

bool is_c_source(const char *path);

/* NULL if the file cannot be read. The caller shows the diagnostics. Each path that is read is added to
 * `inputs`. */
CcProgram *compile_c_source(const char *path, GPtrArray *inputs, GError **error);
