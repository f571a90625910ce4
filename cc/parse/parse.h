/* The parser: files to the typed trees and the symbols of a unit. It descends recursively, and each of its
 * functions has its rule of the grammar above it. */
#pragma once

#include "cc/analyse/analyse.h"

typedef struct CcParser CcParser;

/* One parser reads all the files of a program, which share their strings. */
CcParser *cc_new_parser(CcUnit *unit, CcAnalyser *analyser);

/* The parser's only part in this is to evaluate each #if. */
CcToken *cc_preprocess_file(CcParser *p, const CcFile *file, const char *prelude);

/* Preprocesses and parses a file, after the text of `prelude`. Its external names are sought in `externals`,
 * a table of CcSymbol, and added to it. */
void cc_parse_file(CcParser *p, const CcFile *file, const char *prelude, GHashTable *externals);

/* Adds a PAGE8 source to the program, as if an #asm had required it. */
void cc_add_assembly_file(CcParser *p, const CcFile *file);

/* Settles the variables whose types no source has completed. */
void cc_end_sources(CcParser *p);
