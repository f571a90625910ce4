/* Semantic analysis. The parser calls this for each operator: it checks the operands, makes their conversions
 * explicit, and gives the node. `at` is the operator's token. */
#pragma once

#include "cc/preprocess/preprocess.h"
#include "cc/tree/node.h"

/* Sets of the features that printf and scanf can do without. */
typedef struct {
    unsigned printed;    /* by the formats that are in sight */
    unsigned scanned;    /* likewise */
    unsigned passed;     /* by the types of variadic arguments */
    unsigned pointed_to; /* by the types that those point to */
} CcFormats;

typedef struct {
    CcCompiler *c;
    CcDialect dialect;
    CcFunction *function;   /* where temporary variables go; NULL outside functions */
    bool in_directive;      /* in an #if every integer is a long long */
    bool unevaluated;       /* what is being read never runs, as in sizeof */
    GHashTable *extensions; /* the warnings about them that have been given */
    CcFormats formats;
} CcAnalyser;

static inline CcAnalyser *cc_new_analyser(CcCompiler *c)
{
    return CC_NEW(c, CcAnalyser, .c = c, .extensions = cc_table(c));
}

/* conversions.c */

/* What an operand stands for: an array or a function for its address, and a bit-field for its bits. */
CcNode *cc_value(CcAnalyser *a, CcNode *node);

/* The same, where it must be a number or a pointer. */
CcNode *cc_scalar_value(CcAnalyser *a, CcNode *node);
void cc_refuse_empty_value(CcCompiler *c, const CcToken *at, const CcType *type);

/* Converts as an assignment does. */
CcNode *cc_convert(CcAnalyser *a, CcNode *node, const CcType *type);
CcNode *cc_explicit_cast(CcAnalyser *a, const CcToken *at, CcNode *node, const CcType *type);

/* warnings.c: about what C forbids but has a plain meaning, and about constants that are out of range. */

/* Says that ISO C lacks something, but only once in a compilation. */
void cc_warn_of_extension(CcAnalyser *a, const CcToken *at, const char *what);

bool cc_is_null_pointer(const CcNode *node);
void cc_check_conversion(CcAnalyser *a, const CcNode *node, const CcType *type);
void cc_check_comparison(CcAnalyser *a, const CcToken *at, CcNodeKind kind, const CcNode *left,
                         const CcNode *right);

/* For the arms of ?: and the operands of == and !=, one of which at least is a pointer. */
void cc_check_pointer_pair(CcAnalyser *a, const CcToken *at, const CcNode *left, const CcNode *right);

/* For an arithmetic operation that is done in `type`. */
void cc_check_arithmetic(CcAnalyser *a, const CcToken *at, CcNodeKind kind, const CcType *type,
                         const CcNode *left, const CcNode *right);

/* operators.c */
CcNode *cc_binary(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *left, CcNode *right);
CcNode *cc_arithmetic_prefix(CcAnalyser *a, const CcToken *at, CcNode *operand); /* + - or ~ */
CcNode *cc_logical_not(CcAnalyser *a, const CcToken *at, CcNode *operand);
CcNode *cc_truth_value(CcAnalyser *a, CcNode *test);
CcNode *cc_conditional(CcAnalyser *a, const CcToken *at, CcNode *condition, CcNode *then, CcNode *otherwise);
CcNode *cc_comma(CcAnalyser *a, CcNode *left, CcNode *right);
CcNode *cc_assign(CcAnalyser *a, const CcToken *at, CcNode *target, CcNode *value);
CcNode *cc_compound_assign(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *target, CcNode *value);
CcNode *cc_increment(CcAnalyser *a, const CcToken *at, CcNode *target, bool postfix); /* ++ or -- */

/* The index of the member that has this name, or of the anonymous member that holds it. -1 if none does. */
int cc_member_index(const CcRecord *record, const char *name);
CcNode *cc_member(CcAnalyser *a, CcNode *record, const CcToken *name);
CcNode *cc_dereference(CcAnalyser *a, const CcToken *at, CcNode *pointer);
CcNode *cc_address(CcAnalyser *a, const CcToken *at, CcNode *lvalue);
CcNode *cc_call(CcAnalyser *a, const CcToken *at, CcNode *callee, GPtrArray *arguments);

/* format.c */

/* If this calls printf, scanf or their kin with a string literal, checks the arguments against it. */
void cc_check_format(CcAnalyser *a, const CcNode *call);

/* Whether any floating value is passed where no prototype names it. */
bool cc_passes_floating(const CcAnalyser *a);

/* Appends a #define of __FORMATS_x for printf and __SCANS_x for scanf, as 0 or 1, for each feature x. */
void cc_describe_formats(const CcAnalyser *a, GHashTable *externals, GString *macros);

/* file_modes.c */
void cc_note_file_mode(CcAnalyser *a, const CcNode *call);

/* Whether any mode of fopen or freopen may append or update. */
bool cc_may_update_files(GHashTable *externals);
