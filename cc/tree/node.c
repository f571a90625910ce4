#include "cc/tree/node.h"

#include "base/ascii.h"

/* Every stage recurses over trees, so this guards the host's stack. */
enum { DEEPEST_TREE = 1500 };

static void inherit(CcNode *node, const CcNode *child)
{
    if (!child)
        return;
    node->has_effects |= child->has_effects;
    node->has_volatile |= child->has_volatile;
    node->has_calls |= child->has_calls;
    node->depth = MAX(node->depth, child->depth + 1);
}

static bool is_volatile(const CcType *type)
{
    return type && cc_qualifiers(type) & CC_VOLATILE;
}

CcNode *cc_node(CcCompiler *c, CcNode node)
{
    node.has_calls = node.kind == CC_NODE_CALL || node.kind == CC_NODE_ASM || node.kind == CC_NODE_STATEMENTS;
    node.has_effects = node.has_calls || node.kind == CC_NODE_ASSIGN || node.kind == CC_NODE_MODIFY ||
                       node.kind == CC_NODE_COUNT;
    node.has_volatile |= is_volatile(node.type) || (node.symbol && is_volatile(node.symbol->type));
    inherit(&node, node.first);
    inherit(&node, node.second);
    inherit(&node, node.third);
    inherit(&node, node.fourth);
    if (node.list)
        CC_EACH (CcNode, item, node.list)
            inherit(&node, item);
    if (node.depth > DEEPEST_TREE)
        cc_fail(c, node.token, "this is nested too deeply");
    return cc_copy(c, &node, sizeof node);
}

CcNode *cc_number(CcCompiler *c, const CcToken *at, const CcType *type, int64_t value)
{
    return cc_node(c, (CcNode){CC_NODE_NUMBER, type, at, .value = cc_wrap(type, value)});
}

CcNode *cc_variable(CcCompiler *c, const CcToken *at, CcSymbol *symbol)
{
    return cc_node(c, (CcNode){CC_NODE_VARIABLE, symbol->type, at, .symbol = symbol});
}

CcNode *cc_assignment(CcCompiler *c, const CcToken *at, CcNode *target, CcNode *source)
{
    return cc_node(c, (CcNode){CC_NODE_ASSIGN, target->type, at, .target = target, .source = source});
}

CcNode *cc_expression_statement(CcCompiler *c, CcNode *expression)
{
    return cc_node(c, (CcNode){CC_NODE_EXPRESSION, .token = expression->token, .operand = expression});
}

CcNode *cc_block(CcCompiler *c, const CcToken *at, GPtrArray *statements)
{
    return cc_node(c, (CcNode){CC_NODE_BLOCK, .token = at, .statements = statements});
}

CcNode *cc_label(CcCompiler *c, const CcToken *at, int label)
{
    return cc_node(c, (CcNode){CC_NODE_LABEL, .token = at, .label = label});
}

CcNode *cc_block_of(CcCompiler *c, const CcToken *at, CcNode *first, CcNode *second)
{
    GPtrArray *statements = cc_list(c);
    if (first)
        g_ptr_array_add(statements, first);
    if (second)
        g_ptr_array_add(statements, second);
    return cc_block(c, at, statements);
}

CcNode *cc_retyped(CcCompiler *c, const CcNode *node, const CcType *type)
{
    CcNode *copy = cc_copy(c, node, sizeof *node);
    copy->type = type;
    copy->rvalue = true;
    return copy;
}

CcNode *cc_sequence(CcCompiler *c, CcNode *first, CcNode *second)
{
    if (!first)
        return second;
    return cc_node(c, (CcNode){CC_NODE_COMMA, second->type, second->token, .left = first, .right = second});
}

CcNode *cc_call_of(CcCompiler *c, const CcToken *at, const CcType *result, CcSymbol *function,
                   GPtrArray *arguments)
{
    CcNode *callee = cc_node(c, (CcNode){CC_NODE_ADDRESS, cc_pointer_to(c, function->type), at,
                                         .symbol = function, .called = true});
    return cc_node(c, (CcNode){CC_NODE_CALL, result, at, .callee = callee, .arguments = arguments});
}

bool cc_is_number(const CcNode *node, int64_t value)
{
    return node->kind == CC_NODE_NUMBER && node->value == cc_wrap(node->type, value);
}

const char *cc_literal_text(CcCompiler *c, const CcNode *node)
{
    if (node->kind != CC_NODE_ADDRESS || !node->symbol->is_literal || node->offset != 0)
        return NULL;
    GString *text = cc_text(c);
    for (const CcWord *word = node->symbol->data; word->value != 0; word++)
        g_string_append_c(text, word->value <= ASCII_MASK ? (char)word->value : '?');
    return text->str;
}

bool cc_adds_constant(const CcNode *node)
{
    if (node->kind != CC_NODE_MODIFY)
        return false;
    const CcNode *sum = node->source;
    return sum->kind == CC_NODE_ADD && sum->left->kind == CC_NODE_OLD_VALUE &&
           sum->right->kind == CC_NODE_NUMBER;
}

bool cc_is_arithmetic(CcNodeKind kind)
{
    switch (kind) {
    case CC_NODE_ADD:
    case CC_NODE_SUB:
    case CC_NODE_MUL:
    case CC_NODE_DIV:
    case CC_NODE_MOD:
    case CC_NODE_AND:
    case CC_NODE_OR:
    case CC_NODE_XOR:
    case CC_NODE_SHL:
    case CC_NODE_SHR:
        return true;
    default:
        return false;
    }
}

CcSymbol *cc_callee(const CcNode *call)
{
    g_assert(call->kind == CC_NODE_CALL);
    return call->callee->called ? call->callee->symbol : NULL;
}

/* A switch's list only repeats labels of its body. */
static bool has_listed_children(const CcNode *node)
{
    return node->list && node->kind != CC_NODE_SWITCH;
}

bool cc_any_node(const CcNode *tree, bool (*test)(const CcNode *node, const void *context),
                 const void *context)
{
    if (!tree)
        return false;
    if (test(tree, context))
        return true;
    const CcNode *const children[] = {tree->first, tree->second, tree->third, tree->fourth};
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
        if (children[i] && cc_any_node(children[i], test, context))
            return true;
    if (has_listed_children(tree))
        CC_EACH (CcNode, item, tree->list)
            if (cc_any_node(item, test, context))
                return true;
    return false;
}

void cc_visit_nodes(CcNode *tree, void (*visit)(CcNode *node, void *context), void *context)
{
    if (!tree)
        return;
    visit(tree, context);
    cc_visit_nodes(tree->first, visit, context);
    cc_visit_nodes(tree->second, visit, context);
    cc_visit_nodes(tree->third, visit, context);
    cc_visit_nodes(tree->fourth, visit, context);
    if (has_listed_children(tree))
        CC_EACH (CcNode, item, tree->list)
            cc_visit_nodes(item, visit, context);
}

static bool has_kind(const CcNode *node, const void *kind)
{
    return node->kind == *(const CcNodeKind *)kind;
}

bool cc_contains_kind(const CcNode *tree, CcNodeKind kind)
{
    return cc_any_node(tree, has_kind, &kind);
}
