/* The files that page8 and pal8 write for their options. */
#pragma once

#include "base/source.h"
#include "base/store/store.h"
#include "program/program.h"

/* Paths; NULL if not asked for. */
typedef struct {
    const char *program; /* NULL: named after the first source */
    const char *listing;
    const char *cross_reference;
    const char *map;
    const char *depfile; /* "": named after the program */
    bool symbols;        /* for the debugger, beside the program */
    bool expand;         /* the program is written as plain source */
    bool quiet;          /* nothing is said of the start address */
} Outputs;

/* What an assembly made for them. It has each part that the outputs ask for. */
typedef struct {
    const Source *first_source;
    Program *program;
    GBytes *listing;
    GBytes *cross_reference;
    GBytes *plain_source;
} Assembled;

/* Whether the program must have its words and symbols. */
static inline bool outputs_need_words(const Outputs *outputs)
{
    return outputs->map != NULL || outputs->symbols;
}

/* The store must know the inputs, which the dependency file lists. */
bool outputs_write(const Outputs *outputs, const Assembled *assembled, Store *store, GError **error);
