/* What an expression gives, and where its names are looked up. */
#pragma once

#include "debug/expressions/formula.h"

enum { EXPR_ADDRESS_DIGITS = 5 }; /* a number of so many is octal, as the debugger shows an address */

typedef struct ExprHooks ExprHooks;

typedef struct {
    Debuggee *debuggee;
    unsigned address; /* of the code */
    unsigned frame;
    const ExprHooks *hooks; /* NULL where an expression must leave the machine alone */
} ExprScope;

/* A frame that does not exist counts as the outermost. */
ExprScope expr_scope_of_frame(Debuggee *debuggee, unsigned frame);
/* The program's own names come before the registers', which can always be had as $AC and so on. */
DebugRegister expr_scope_register(const ExprScope *scope, const char *name);

typedef enum {
    EXPR_WORD,     /* of PAGE8 */
    EXPR_LABEL,    /* the same, and it is an address */
    EXPR_C_OBJECT, /* in core */
    EXPR_C_RESULT,
} ExprValueKind;

typedef struct {
    ExprValueKind kind;
    int64_t number;
    unsigned address;     /* of a label or an object */
    ProgramType type;     /* in C; otherwise its name is NULL */
    unsigned type_number; /* of an object, in Program.types */
    unsigned frame;    /* if not 0, the words are those that this frame had, and a recursion has since used */
    unsigned doubtful; /* a decimal number in it that looks like an octal one, or 0; see expr_check_place */
    bool is_five_digits; /* it is such a number, which is an address and may have been meant as decimal */
} ExprValue;

/* A part of an expression, as it was typed, with its value. */
typedef struct {
    char *text;
    ExprValue value;
    bool is_string; /* a constant, which only a call can take; `text` then has its characters */
} ExprPart;

struct ExprHooks {
    void *context;
    /* There is an argument for each parameter. `result` gets the address of a copy of the result. */
    bool (*call)(void *context, const ProgramFunction *function, const ExprPart *arguments, unsigned *result,
                 GError **error);
    /* Sees each comparison that is made. It may be NULL. */
    void (*compared)(void *context, const ExprPart *left, const ExprPart *right, bool holds);
};

ExprValue expr_value_of_count(int64_t count);
ExprValue expr_value_of_symbol(const ProgramSymbol *symbol);

/* For ExprValue.doubtful: the number if its decimal digits would mean another in octal, and otherwise 0. */
unsigned expr_doubtful(uint64_t decimal);
/* Refuses a value with such a number in it. `use` is as in "a literal". */
bool expr_check_radix(const ExprValue *value, const char *use, GError **error);
bool expr_check_place(const ExprValue *value, GError **error); /* the same, for an address */

bool expr_is_void(const ExprValue *value); /* as the result of a function may be */
/* Refuses that, and a whole structure. */
bool expr_check_number(const ExprValue *value, GError **error);
/* Refuses five digits too, for use as a word. */
bool expr_check_word(const ExprValue *value, GError **error);
