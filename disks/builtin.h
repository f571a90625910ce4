/* The files of disks/library and disks/c, which are compiled into the programs. */
#pragma once

#include <glib.h>

/* A new reference to the file of this name, such as "std.pg", in either case; NULL if there is none. */
GBytes *builtin_file(const char *name);
