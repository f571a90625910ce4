/* The files that one run of `page8`, `pal8` or `os8 cc` writes. All are made and checked before any is
 * written. */
#pragma once

#include "base/store/store.h"
#include "program/program.h"

/* An array of OutputFile, which owns their paths and contents. */
GArray *products_new(void);

/* Takes `content`. */
void products_add(GArray *products, const char *path, GBytes *content, OutputKind kind);

/* The debugger's symbols, to lie beside the program at `program_path`. */
void products_add_symbol_file(GArray *products, const Program *program, const char *program_path);

/* In the format that the extension chooses. */
bool products_add_program(GArray *products, Program *program, const char *path, GError **error);

/* They are written in order. Add the program last, so that Make never takes a failed run for a finished one.
 */
bool products_write(const GArray *products, Store *store, GError **error);

/* After a program has been written: remarks if its file would not start it. */
void products_note_start(const Program *program, const char *path, const Store *store);
