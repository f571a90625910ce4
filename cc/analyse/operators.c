/* The meaning of the operators: which operands they take, and how those are converted. */
#include "cc/analyse/analyse.h"
#include "cc/analyse/lvalue.h"
#include "cc/tree/fold.h"

static bool is_pointer(const CcNode *node)
{
    return node->type->kind == CC_TYPE_POINTER;
}

static int element_size(CcAnalyser *a, const CcToken *at, const CcNode *pointer)
{
    const CcType *element = pointer->type->base;
    if (element->kind == CC_TYPE_VOID) {
        cc_warn_of_extension(a, at, "arithmetic on a 'void *'");
        return 1;
    }
    if (!cc_is_complete(element))
        cc_fail(a->c, at, "the size of what this points to is not known");
    return cc_size(element);
}

/* The difference of two addresses has 13 bits until it is divided. */
static CcNode *pointer_difference(CcAnalyser *a, const CcToken *at, CcNode *left, CcNode *right)
{
    CcCompiler *c = a->c;
    const int size = element_size(a, at, left);
    if (size != element_size(a, at, right))
        cc_fail(c, at, "these point to different types");
    if (size == 0)
        cc_fail(c, at, "these point to something of no size");
    cc_check_comparison(a, at, CC_NODE_LESS, left, right);
    left = cc_cast(c, left, &cc_unsigned); /* the two are in one field */
    right = cc_cast(c, right, &cc_unsigned);
    const CcType *type = size == 1 ? &cc_int : &cc_long;
    CcNode *words = cc_operation(c, at, CC_NODE_SUB, type, cc_cast(c, left, type), cc_cast(c, right, type));
    return cc_cast(c, cc_operation_with(c, CC_NODE_DIV, words, size), &cc_int);
}

static CcNode *pointer_arithmetic(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *left,
                                  CcNode *right)
{
    CcCompiler *c = a->c;
    if (kind == CC_NODE_ADD && !is_pointer(left))
        return pointer_arithmetic(a, at, kind, right, left);
    if (kind == CC_NODE_SUB && is_pointer(left) && is_pointer(right))
        return pointer_difference(a, at, left, right);
    if ((kind == CC_NODE_ADD || kind == CC_NODE_SUB) && !is_pointer(right)) {
        const int size = element_size(a, at, left);
        CcNode *words = cc_operation_with(c, CC_NODE_MUL, cc_cast(c, right, &cc_int), size);
        return cc_operation(c, at, kind, left->type, left, words);
    }
    if (!a->dialect.cc8)
        cc_fail(c, at, "'%s' cannot take these operands", at->text);
    return cc_binary(a, at, kind, cc_cast(c, left, &cc_int), cc_cast(c, right, &cc_int));
}

static CcNode *comparison(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *left, CcNode *right)
{
    CcCompiler *c = a->c;
    cc_check_comparison(a, at, kind, left, right);
    const CcType *type = cc_common_type(left->type, right->type);
    return cc_operation(c, at, kind, &cc_int, cc_cast(c, left, type), cc_cast(c, right, type));
}

static void check_floating_operands(CcCompiler *c, const CcToken *at, CcNodeKind kind, const CcNode *left,
                                    const CcNode *right)
{
    if (is_pointer(left) || is_pointer(right))
        cc_fail(c, at, "'%s' cannot take a pointer and a floating value", at->text);
    const bool takes_any =
        kind == CC_NODE_ADD || kind == CC_NODE_SUB || kind == CC_NODE_MUL || kind == CC_NODE_DIV;
    if (cc_is_arithmetic(kind) && !takes_any)
        cc_fail(c, at, "'%s' takes only integers", at->text);
}

CcNode *cc_binary(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *left, CcNode *right)
{
    CcCompiler *c = a->c;
    left = cc_scalar_value(a, left);
    right = cc_scalar_value(a, right);
    if (kind == CC_NODE_LOGICAL_AND || kind == CC_NODE_LOGICAL_OR)
        return cc_operation(c, at, kind, &cc_int, left, right);
    if (cc_is_floating(left->type) || cc_is_floating(right->type))
        check_floating_operands(c, at, kind, left, right);
    if (kind == CC_NODE_EQUAL || kind == CC_NODE_LESS)
        return comparison(a, at, kind, left, right);

    g_assert(cc_is_arithmetic(kind));
    if (is_pointer(left) || is_pointer(right))
        return pointer_arithmetic(a, at, kind, left, right);
    if (kind == CC_NODE_SHL || kind == CC_NODE_SHR) {
        const CcType *promoted = cc_common_type(left->type, left->type);
        cc_check_arithmetic(a, at, kind, promoted, left, right);
        return cc_operation(c, at, kind, promoted, cc_cast(c, left, promoted), cc_cast(c, right, &cc_int));
    }
    const CcType *type = cc_common_type(left->type, right->type);
    cc_check_arithmetic(a, at, kind, type, left, right);
    return cc_operation(c, at, kind, type, cc_cast(c, left, type), cc_cast(c, right, type));
}

/* These have no nodes of their own: they are x ^ -1, 0 - x and 0 + x. */
CcNode *cc_arithmetic_prefix(CcAnalyser *a, const CcToken *at, CcNode *operand)
{
    CcCompiler *c = a->c;
    operand = cc_value(a, operand);
    if (!cc_is_numeric(operand->type))
        cc_fail(c, at, "'%s' needs a number", at->text);
    if (cc_is(at, "~"))
        return cc_binary(a, at, CC_NODE_XOR, operand, cc_number(c, at, &cc_int, -1));
    return cc_binary(a, at, cc_is(at, "-") ? CC_NODE_SUB : CC_NODE_ADD, cc_number(c, at, &cc_int, 0),
                     operand);
}

CcNode *cc_logical_not(CcAnalyser *a, const CcToken *at, CcNode *operand)
{
    return cc_not(a->c, at, &cc_int, cc_scalar_value(a, operand));
}

/* In CC8's dialect, a comparison that is true gives -1. */
CcNode *cc_truth_value(CcAnalyser *a, CcNode *test)
{
    if (!a->dialect.cc8)
        return test;
    return cc_binary(a, test->token, CC_NODE_SUB, cc_number(a->c, test->token, &cc_int, 0), test);
}

/* What is pointed to has the qualifiers of both arms, is void if either is, and has a length if either has.
 */
static const CcType *common_pointer_type(CcCompiler *c, const CcNode *then, const CcNode *otherwise)
{
    if (!is_pointer(otherwise) || (is_pointer(then) && cc_is_null_pointer(otherwise)))
        return then->type;
    if (!is_pointer(then) || cc_is_null_pointer(then))
        return otherwise->type;
    const CcType *first = then->type->base;
    const CcType *second = otherwise->type->base;
    const bool lacks_length = first->kind == CC_TYPE_ARRAY && !cc_is_complete(first);
    const CcType *base = second->kind == CC_TYPE_VOID || lacks_length ? second : first;
    unsigned qualifiers = cc_qualifiers(first) | cc_qualifiers(second);
    if (!(cc_qualifiers(first) & cc_qualifiers(second) & CC_NEAR))
        qualifiers &= ~CC_NEAR;
    return cc_pointer_to(c, cc_qualified(c, cc_unqualified(c, base), qualifiers));
}

static const CcType *conditional_type(CcAnalyser *a, const CcToken *at, const CcNode *then,
                                      const CcNode *otherwise)
{
    if (then->type->kind == CC_TYPE_VOID || otherwise->type->kind == CC_TYPE_VOID) {
        if (then->type->kind != otherwise->type->kind)
            cc_warn_of_extension(a, at, "a '?:' with only one void arm");
        return &cc_void;
    }
    if (!cc_is_scalar(then->type) || !cc_is_scalar(otherwise->type))
        return then->type;
    if (!is_pointer(then) && !is_pointer(otherwise))
        return cc_common_type(then->type, otherwise->type);
    cc_check_pointer_pair(a, at, then, otherwise);
    return common_pointer_type(a->c, then, otherwise);
}

static CcNode *convert_arm(CcAnalyser *a, CcNode *arm, const CcType *type)
{
    if (type->kind == CC_TYPE_VOID)
        return arm;
    if (type->kind == CC_TYPE_POINTER)
        return cc_explicit_cast(a, arm->token, arm, type);
    return cc_convert(a, arm, type);
}

CcNode *cc_conditional(CcAnalyser *a, const CcToken *at, CcNode *condition, CcNode *then, CcNode *otherwise)
{
    condition = cc_scalar_value(a, condition);
    then = cc_value(a, then);
    otherwise = cc_value(a, otherwise);
    const CcType *type = conditional_type(a, at, then, otherwise);
    then = convert_arm(a, then, type);
    otherwise = convert_arm(a, otherwise, type);
    if (condition->kind == CC_NODE_NUMBER)
        return cc_cast(a->c, condition->value != 0 ? then : otherwise, type);
    return cc_node(a->c, (CcNode){CC_NODE_CONDITIONAL, type, at, .condition = condition, .then = then,
                                  .otherwise = otherwise});
}

CcNode *cc_comma(CcAnalyser *a, CcNode *left, CcNode *right)
{
    const CcToken *at = left->token;
    right = cc_value(a, right);
    left = cc_value(a, left);
    return cc_node(a->c, (CcNode){CC_NODE_COMMA, right->type, at, .left = left, .right = right});
}

CcNode *cc_address(CcAnalyser *a, const CcToken *at, CcNode *lvalue)
{
    if (!cc_is_lvalue(lvalue))
        cc_fail(a->c, at, "this has no address");
    if (cc_is_register(lvalue))
        cc_fail(a->c, at, "'%s' is a register variable, which has no address", lvalue->symbol->name);
    return cc_address_as(a->c, lvalue, lvalue->type);
}

CcNode *cc_dereference(CcAnalyser *a, const CcToken *at, CcNode *pointer)
{
    CcCompiler *c = a->c;
    pointer = cc_value(a, pointer);
    if (a->dialect.cc8 && cc_is_integer(pointer->type))
        pointer = cc_cast(c, pointer, cc_pointer_to(c, &cc_int));
    if (!is_pointer(pointer))
        cc_fail(c, at, "this is not a pointer or an array");

    /* A constant address within a variable needs no pointer. */
    const CcType *type = pointer->type->base;
    const int size = cc_size(type);
    if (pointer->kind == CC_NODE_ADDRESS && size > 0 &&
        pointer->offset + size <= cc_size(pointer->symbol->type))
        return cc_node(c, (CcNode){CC_NODE_VARIABLE, type, pointer->token, .symbol = pointer->symbol,
                                   .offset = pointer->offset});
    return cc_node(c, (CcNode){CC_NODE_DEREF, type, at, .operand = pointer});
}

int cc_member_index(const CcRecord *record, const char *name)
{
    for (unsigned i = 0; i < record->members->len; i++) {
        const CcMember *member = record->members->pdata[i];
        if (member->name ? cc_is(member->name, name) : cc_member_index(member->type->record, name) >= 0)
            return i;
    }
    return -1;
}

static const CcMember *find_member(CcCompiler *c, const CcType *type, const CcToken *name)
{
    if (type->kind == CC_TYPE_POINTER && type->base->kind == CC_TYPE_RECORD)
        cc_fail(c, name, "'%s' is sought in a pointer; did you mean '->'?", name->text);
    if (type->kind != CC_TYPE_RECORD || !type->record->complete)
        cc_fail(c, name, "'%s' is sought in something that has no known members", name->text);
    const int index = cc_member_index(type->record, name->text);
    if (index < 0)
        cc_fail(c, name, "there is no member '%s'", name->text);
    return type->record->members->pdata[index];
}

CcNode *cc_member(CcAnalyser *a, CcNode *record, const CcToken *name)
{
    CcCompiler *c = a->c;
    const CcMember *member = find_member(c, record->type, name);
    const CcType *stored = member->width > 0 ? &cc_unsigned : member->type;
    const CcType *type = cc_qualified(c, stored, record->type->qualifiers | cc_qualifiers(member->type));
    CcNode *words;
    if (cc_is_lvalue(record)) {
        CcNode *address = cc_operation_with(c, CC_NODE_ADD, cc_address_as(c, record, type), member->offset);
        words = cc_dereference(a, name, address);
    } else {
        words = cc_node(c, (CcNode){CC_NODE_PART, type, name, .operand = record, .offset = member->offset});
    }
    if (!member->name)
        return cc_member(a, words, name);
    if (member->width == 0)
        return words;
    return cc_node(c, (CcNode){CC_NODE_BIT_FIELD, type, name, .operand = words, .member = member});
}

static void check_target(CcCompiler *c, const CcToken *at, const CcNode *target)
{
    if (!cc_is_lvalue(target) || target->type->kind == CC_TYPE_ARRAY || !cc_is_complete(target->type))
        cc_fail(c, at, "'%s' needs a variable to change", at->text);
    if (target->type->qualifiers & CC_CONST)
        cc_fail(c, at, "'%s' cannot change what is const", at->text);
    if (target->type->record && target->type->record->has_const_member)
        cc_fail(c, at, "'%s' cannot change a structure that has a const member", at->text);
}

/* An assignment that also reads its target, whose address must be found only once. `kind` is the operator, or
 * CC_NODE_ASSIGN for a plain assignment to a bit-field, which reads the word's other bits. */
static CcNode *modify(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *target, CcNode *value,
                      bool postfix)
{
    CcCompiler *c = a->c;
    const CcMember *bits = NULL;
    if (target->kind == CC_NODE_BIT_FIELD) {
        bits = target->member;
        target = target->operand;
    }
    check_target(c, at, target);
    CcNode *old = cc_node(c, (CcNode){CC_NODE_OLD_VALUE, target->type, .token = at});
    if (kind != CC_NODE_ASSIGN)
        value = cc_binary(a, at, kind, bits ? cc_extract_bits(c, old, bits) : old, value);
    value = cc_convert(a, value, bits ? bits->type : target->type);
    if (bits)
        value = cc_insert_bits(c, old, bits, value);
    CcNode *node = cc_node(
        c, (CcNode){CC_NODE_MODIFY, target->type, at, .target = target, .source = value, .postfix = postfix});
    return bits ? cc_extract_bits(c, node, bits) : node;
}

CcNode *cc_assign(CcAnalyser *a, const CcToken *at, CcNode *target, CcNode *value)
{
    if (target->kind == CC_NODE_BIT_FIELD)
        return modify(a, at, CC_NODE_ASSIGN, target, value, false);
    check_target(a->c, at, target);
    return cc_assignment(a->c, at, target, cc_convert(a, value, target->type));
}

CcNode *cc_compound_assign(CcAnalyser *a, const CcToken *at, CcNodeKind kind, CcNode *target, CcNode *value)
{
    return modify(a, at, kind, target, value, false);
}

CcNode *cc_increment(CcAnalyser *a, const CcToken *at, CcNode *target, bool postfix)
{
    const CcNodeKind kind = cc_is(at, "++") ? CC_NODE_ADD : CC_NODE_SUB;
    return modify(a, at, kind, target, cc_number(a->c, at, &cc_int, 1), postfix);
}

/* Without a prototype the arguments stay as they are, and the linker checks them against the definition. */
CcNode *cc_call(CcAnalyser *a, const CcToken *at, CcNode *callee, GPtrArray *arguments)
{
    CcCompiler *c = a->c;
    callee = cc_value(a, callee);
    if (!is_pointer(callee) || callee->type->base->kind != CC_TYPE_FUNCTION)
        cc_fail(c, at, "this is not a function");
    const CcType *type = callee->type->base;
    const unsigned named = type->prototyped ? type->parameters->len : 0;
    if (arguments->len < named)
        cc_fail(c, at, "too few arguments: the function takes %u", named);
    if (arguments->len > named && type->prototyped && !type->variadic)
        cc_fail(c, at, "too many arguments: the function takes %u", named);
    if (type->base->kind != CC_TYPE_VOID && !cc_is_complete(type->base))
        cc_fail(c, at, "the type that this returns is not complete");
    cc_refuse_empty_value(c, at, type->base);
    for (unsigned i = 0; i < arguments->len; i++) {
        CcNode *argument = cc_value(a, arguments->pdata[i]);
        const CcType *wanted = i < named ? cc_parameter_type(type, i) : argument->type;
        arguments->pdata[i] = cc_convert(a, argument, wanted);
    }
    CcNode *call =
        cc_node(c, (CcNode){CC_NODE_CALL, type->base, at, .callee = callee, .arguments = arguments});
    cc_check_format(a, call);
    cc_note_file_mode(a, call);
    return call;
}
