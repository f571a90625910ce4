/* The typed tree. Conversions are explicit in it, and `break`, `continue` and `case` are jumps and labels. */
#pragma once

#include "cc/tree/unit.h"

/* Beside each kind are the members that it uses. */
typedef enum {
    CC_NODE_NUMBER,    /* value */
    CC_NODE_ADDRESS,   /* &symbol + offset */
    CC_NODE_VARIABLE,  /* the words of symbol, from offset */
    CC_NODE_DEREF,     /* *operand, in field if there is one */
    CC_NODE_PART,      /* the words of operand, which is no lvalue, from offset */
    CC_NODE_BIT_FIELD, /* the bits of operand that member names */
    CC_NODE_CAST,      /* operand */
    CC_NODE_NOT,       /* !operand */

    /* These have left and right. The other comparisons are made from these two and CC_NODE_NOT. */
    CC_NODE_ADD,
    CC_NODE_SUB,
    CC_NODE_MUL,
    CC_NODE_DIV,
    CC_NODE_MOD,
    CC_NODE_AND,
    CC_NODE_OR,
    CC_NODE_XOR,
    CC_NODE_SHL,
    CC_NODE_SHR,
    CC_NODE_EQUAL,
    CC_NODE_LESS,
    CC_NODE_LOGICAL_AND,
    CC_NODE_LOGICAL_OR,
    CC_NODE_COMMA,
    CC_NODE_PAIR, /* the far pointer whose address is left, and whose field is right */

    CC_NODE_CONDITIONAL, /* condition ? then : otherwise */
    CC_NODE_ASSIGN,      /* target = source */
    CC_NODE_MODIFY,      /* target = source, where source uses CC_NODE_OLD_VALUE; postfix */
    CC_NODE_OLD_VALUE,   /* what the target of the nearest CC_NODE_MODIFY above it holds */
    CC_NODE_CALL,        /* callee(arguments) */
    CC_NODE_COUNT,       /* ++target != 0 */
    CC_NODE_STATEMENTS,  /* the block operand, as a void expression; a jump may leave it */

    CC_NODE_BLOCK,      /* statements */
    CC_NODE_EXPRESSION, /* operand; */
    CC_NODE_IF,         /* if (condition) then else otherwise */
    CC_NODE_LOOP,       /* for (init; condition; step) body; tests_last, has_side_entry */
    CC_NODE_SWITCH,     /* switch (operand) body; cases, has_default; label is where no case leads */
    CC_NODE_LABEL,      /* label; for a case, value */
    CC_NODE_GOTO,       /* label */
    CC_NODE_RETURN,     /* operand, or NULL */
    CC_NODE_ASM,        /* the text of token; c_names; operand, if there is one, is put in AC first */
} CcNodeKind;

/* The numbers from low to high, or the words that they are if they are reduced to 12 bits. */
typedef struct {
    int low;
    int high;
} CcRange;

struct CcNode {
    CcNodeKind kind;
    const CcType *type; /* NULL for a statement */
    const CcToken *token;

    /* A node has up to four children. Only code that treats all kinds alike calls them first to fourth. */
    union {
        CcNode *first;
        CcNode *operand;
        CcNode *left;
        CcNode *target;
        CcNode *condition;
        CcNode *callee;
    };
    union {
        CcNode *second;
        CcNode *right;
        CcNode *source;
        CcNode *then;
        CcNode *field; /* a constant or a variable's word, which holds a CDF */
        CcNode *body;  /* a loop's ends with the label for `continue` */
    };
    union {
        CcNode *third;
        CcNode *otherwise;
        CcNode *step;
    };
    union {
        CcNode *fourth;
        CcNode *init;
    };
    union {
        GPtrArray *list; /* of CcNode */
        GPtrArray *statements;
        GPtrArray *arguments;
        GPtrArray *cases;   /* labels that are also in the body */
        GPtrArray *c_names; /* a CC_NODE_ADDRESS or a CC_NODE_NUMBER for each of C's names in assembly code */
    };

    CcSymbol *symbol;
    const CcMember *member;
    int64_t value;
    int offset;
    int label;
    int text_offset; /* of one of c_names: where it stands in the text, or -1 if it is left as written */

    bool postfix;        /* it yields the value from before the change */
    bool tests_last;     /* do ... while */
    bool has_side_entry; /* a jump may lead into the body */
    bool has_default;
    bool called; /* a CC_NODE_ADDRESS that only names what is called, and so makes no pointer */
    bool rvalue; /* although its kind is an lvalue's */

    bool has_range; /* see range.h */
    CcRange range;

    /* These are about the node and all that is below it. */
    bool has_effects;
    bool has_calls;
    bool has_volatile;
    unsigned depth;
};

/* Makes a node just as it is given, and works out its last four members. */
CcNode *cc_node(CcCompiler *c, CcNode node);
CcNode *cc_number(CcCompiler *c, const CcToken *at, const CcType *type, int64_t value);
CcNode *cc_variable(CcCompiler *c, const CcToken *at, CcSymbol *symbol);
CcNode *cc_assignment(CcCompiler *c, const CcToken *at, CcNode *target, CcNode *source);
CcNode *cc_expression_statement(CcCompiler *c, CcNode *expression);
CcNode *cc_block(CcCompiler *c, const CcToken *at, GPtrArray *statements);

CcNode *cc_label(CcCompiler *c, const CcToken *at, int label);
/* Either statement may be NULL. */
CcNode *cc_block_of(CcCompiler *c, const CcToken *at, CcNode *first, CcNode *second);

/* The same words as a value of another type, which has their size. It is no lvalue. */
CcNode *cc_retyped(CcCompiler *c, const CcNode *node, const CcType *type);
/* The comma operator. `first` may be NULL. */
CcNode *cc_sequence(CcCompiler *c, CcNode *first, CcNode *second);

/* A call that the compiler adds, and so need not check. */
CcNode *cc_call_of(CcCompiler *c, const CcToken *at, const CcType *result, CcSymbol *function,
                   GPtrArray *arguments);

bool cc_is_number(const CcNode *node, int64_t value);

/* NULL if it is not a string literal. A character beyond ASCII becomes a question mark. */
const char *cc_literal_text(CcCompiler *c, const CcNode *node);

/* Whether it is a CC_NODE_MODIFY that adds a number. A postfix one may also add a variable, once its loop has
 * been rewritten. */
bool cc_adds_constant(const CcNode *node);

/* The operators + - * / % & | ^ << and >>. */
bool cc_is_arithmetic(CcNodeKind kind);

/* The function that a linked call names, or NULL for a call through a pointer. */
CcSymbol *cc_callee(const CcNode *call);

/* Both go through a tree, which may be NULL, with parents before their children. */
bool cc_any_node(const CcNode *tree, bool (*test)(const CcNode *node, const void *context),
                 const void *context);
void cc_visit_nodes(CcNode *tree, void (*visit)(CcNode *node, void *context), void *context);

bool cc_contains_kind(const CcNode *tree, CcNodeKind kind);
