/* The program that is being compiled: its variables and functions. The parser creates them, and each later
 * stage adds what it finds. */
#pragma once

#include "cc/tree/type.h"

typedef struct CcSymbol CcSymbol;
typedef struct CcFunction CcFunction;
typedef struct CcNode CcNode;

/* A word that is known when the program is loaded: a number, plus the address of a symbol if there is one. */
typedef struct {
    CcSymbol *symbol;
    int value;
} CcWord;

static inline bool cc_is_zero_word(CcWord word)
{
    return !word.symbol && word.value == 0;
}

/* The optimiser follows the words of a variable that has no more than these. */
enum { CC_LARGEST_TRACKED = 4 };

typedef enum {
    CC_AREA_NONE,
    CC_AREA_PAGE_ZERO,
    CC_AREA_DATA,
    CC_AREA_CLEARED,
    CC_AREA_FRAMES,
    CC_AREA_STACK,
    CC_AREA_FAR_STACK
} CcArea;

/* A variable or a function. */
struct CcSymbol {
    const char *name;
    const CcToken *token; /* its definition, or else its first declaration */
    const CcType *type;
    bool external;
    bool defined;
    bool implicit;   /* it was called before any declaration */
    bool artificial; /* the compiler made it, so the debugger does not show it */
    bool is_literal; /* a string, or other constant data without a name */
    bool is_register;
    bool is_inline;           /* its definition gives way to one in another source file */
    const CcFile *defined_in; /* the source file that last defined it */
    const CcToken *first_use;
    const CcToken *scope_end;
    unsigned uses;
    unsigned understood_uses; /* calls whose literal format or mode shows how little of the library will do */
    CcWord *data;             /* its initial value, unless that is all zeros */
    CcFunction *function;     /* its body */
    CcFunction *owner;        /* for an automatic variable: its function */
    CcFunction *scope;        /* for a static variable: the function that declares it, if any */

    /* Found by the linker. */
    bool used;
    bool address_taken;
    bool named_by_assembly;
    bool is_near;    /* its address is used without its field, so it must be in field 0 */
    bool exported;   /* assembly code uses its plain name */
    CcSymbol *thunk; /* of a function: its entry for pointers and assembly code */

    /* In the far model. */
    CcSymbol *field_symbol; /* of an object: see cc_field_symbol */
    CcSymbol *field_of;     /* of such a symbol: the object */

    /* Found by code generation and lowering. */
    bool temporary;    /* a word of the compiler's own, which gets a slot */
    CcSymbol *slot;    /* the variable in which a temporary is kept */
    unsigned last_use; /* the last instruction that needs a temporary or a slot */
    bool scratch;      /* it never holds a value during a call */
    bool argument;     /* callers store into it */
    bool per_field;    /* it is a register of which each field has its own */
    bool auto_indexes; /* it is a register that steps when it is used as a pointer */

    /* Found by the optimiser. */
    bool is_hoisted;              /* a temporary that has one assignment, of a loop's invariant */
    const CcFunction *tracked_in; /* where its liveness is known */
    int first_word;               /* among the words that are tracked there */
    int tracked_words;
    bool pinned;       /* it is tracked, but others may read or write it, so it is always live */
    bool callee_saved; /* its function leaves it as it was found */
    bool optimised;    /* its words do not always hold its value */

    /* Found by the layout. */
    uint64_t weight; /* what a place on page zero would gain */
    const char *label;
    CcArea area;
    int field;
    int address; /* within its area */
};

struct CcFunction {
    CcSymbol *symbol;
    GPtrArray *parameters; /* of CcSymbol */
    GPtrArray *locals;     /* of CcSymbol, the parameters included */
    CcNode *body;          /* NULL for a thunk */
    CcSymbol *target;      /* what a thunk calls */
    const CcToken *end;
    bool has_assembly;

    /* Found by the linker. */
    unsigned index;     /* among the unit's functions */
    GPtrArray *callees; /* of CcFunction; without those that it calls only by pointer */
    bool calls_by_pointer;
    bool *reaches; /* by index: what may run while this is active */

    /* In the far model. */
    GPtrArray *far_locals; /* of CcSymbol: those on the far stack, which are not in `locals`; may be NULL */
    CcSymbol *far_frame;   /* points to them */

    /* Found by code generation. */
    GPtrArray *incoming;     /* of CcSymbol: where callers put each parameter */
    GArray *code;            /* of CcInstruction */
    CcSymbol *frame_pointer; /* points to its variables on the stack */
    int frame_size;
    bool calls_setjmp;
    bool keeps_variables; /* each is in memory after each statement, and is read from there */

    /* Found by the layout. */
    int field;
    GArray *lowered; /* the code for that layout, with one word for each instruction */
};

/* The way by which a call leaves its field. */
typedef struct {
    CcSymbol *entry;
    const CcSymbol *callee; /* NULL for a call through a pointer */
    int from_field;
    int to_field;
} CcTrampoline;

typedef struct {
    const CcToken *token;
    const CcToken *scope_end; /* NULL outside functions */
    int value;
} CcEnumerator;

/* The far model's second stack. The layout gives `words` its size, and `end` its value. */
typedef struct {
    CcSymbol *words;
    CcSymbol *top; /* points to the first free word */
    CcSymbol *end;
    int largest_frame;
} CcFarStack;

/* All the sources of a program are compiled together, as one unit. */
typedef struct {
    CcCompiler *c;
    int label_count;

    /* Found by the parser. */
    GPtrArray *asm_blocks;       /* of CcNode: every #asm, and every PAGE8 source */
    GPtrArray *outer_asm_blocks; /* those of them that are outside functions */
    GPtrArray *own_symbols;      /* of CcSymbol: the program's functions and globals, for the debugger */
    GPtrArray *enumerators;      /* of CcEnumerator, for the debugger */
    GPtrArray *named_types;      /* of CcMember: typedefs, and without a name structures; for the debugger */

    /* Found by the linker. */
    GHashTable *asm_labels;      /* what the assembly code defines, in upper case */
    GPtrArray *functions;        /* of CcFunction; the first starts the program */
    GPtrArray *statics;          /* of CcSymbol */
    GPtrArray *imports;          /* of CcSymbol: what is left for assembly code to define */
    GPtrArray *pointer_targets;  /* of CcFunction: the thunks that a pointer can reach */
    GPtrArray *assembly_targets; /* of CcFunction: the thunks that assembly code can reach */
    bool uses_heap;
    bool opens_files;

    /* Found by code generation and lowering. */
    GHashTable *runtime_symbols; /* of CcSymbol, by name */
    bool uses_stack;
    CcFarStack *far_stack; /* NULL if nothing needs it */
    bool uses_setjmp;
    bool takes_arguments;   /* main uses argc or argv */
    bool uses_floating;     /* the routines of runtime_float.pg */
    GPtrArray *trampolines; /* of CcTrampoline */
} CcUnit;

CcUnit *cc_new_unit(CcCompiler *c);

/* Labels are numbered from 1, so 0 can stand for none. */
int cc_new_label(CcUnit *unit);

CcSymbol *cc_new_symbol(CcCompiler *c, const CcToken *token, const CcType *type);

/* Gives the symbol a function, as yet with no parameters and no body. */
CcFunction *cc_new_function(CcCompiler *c, CcSymbol *symbol);

/* Adds a variable of the compiler's own to a function. */
CcSymbol *cc_new_local(CcCompiler *c, CcFunction *function, const char *name, const CcType *type);

/* A function of the C library, which the linker finds by its name, for a call that the compiler makes. */
CcSymbol *cc_library_function(CcCompiler *c, const CcToken *at, const char *name, const CcType *result);

/* Only after the layout. Whether code in that field can name the symbol whatever the data field is. */
bool cc_is_on_page_zero_of(const CcSymbol *symbol, int field);

CcSymbol *cc_new_temporary_symbol(CcCompiler *c);

/* Only after linking. */
bool cc_is_recursive(const CcFunction *function);

/* Only after linking. Assembly code may take the address of anything that it names. */
bool cc_may_be_pointed_to(const CcSymbol *symbol);
