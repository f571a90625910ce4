/* The macros that are defined before the C library is read. */
#pragma once

#include "cc/analyse/analyse.h"

/* `analyser` has seen all of the program's own sources, and `externals` holds their external symbols. */
const char *cc_library_prelude(const CcUnit *unit, const CcAnalyser *analyser, GHashTable *externals);
