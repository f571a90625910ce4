/* Every name is stored once, in upper case, together with all that it can mean. */
#pragma once

#include "asm/asm.h"

typedef struct Operation Operation;
typedef struct Macro Macro;
typedef struct Module Module;
typedef struct Symbol Symbol;

/* A value taken from the location counter before it was known whether the page would end there. */
typedef struct {
    bool is_set;
    uint8_t section, field;
    uint8_t ahead; /* the n of `*+n` */
} Mark;

typedef struct {
    AsmSymbolKind kind;
    uint16_t value;
    uint8_t field;
    uint8_t mentions;
    bool global;
    bool private;
    bool local_label;
    bool wanted; /* from a library */
    bool subroutine;
    bool modified;    /* a subroutine whose return address some instruction changes */
    bool called_bare; /* somewhere, with neither arguments nor ROOM */
    Mark mark;
    bool unlinked; /* the operation is hidden */

    /* While it is undefined, the pool that holds a word for it. */
    bool awaited_as_literal;
    uint32_t awaited_by;

    uint32_t order; /* of definition, from 1 */
    uint32_t line;
    uint16_t file;
    const Macro *macro;
    Symbol *private_twin; /* what the name means in the open BLOCK */
    Symbol *library_twin; /* a library's macro, whose name the program has taken */
} Meaning;

struct Symbol {
    Meaning is;
    const Operation *operation;
    const Module *module, *rival; /* that offer to define it */
    const struct Line *offered_at;
    bool claimed; /* some line has it as a label, or as a macro's name */
    uint32_t hash, length;
    char name[];
};

typedef struct {
    Symbol **slots;
    uint32_t mask, count, most;
    Symbol *surplus;
    GPtrArray *blocks; /* the symbols' memory */
    char *free_space;
    size_t free_size;
} Names;

void names_init(Names *names, unsigned most);
void names_clear(Names *names);
Symbol *names_intern(Names *names, const char *text, size_t length);

/* From then on all new names are one symbol, and the assembly must stop. */
static inline bool names_are_too_many(const Names *names)
{
    return names->surplus;
}

/* A symbol that no name leads to. */
Symbol *names_anonymous(Names *names, const char *text, size_t length);

void names_forget_meanings(Names *names);
