/* A decision tree: each node names the next input, and has a child for each value that it has had. */
#include "debug/verdicts.h"

enum { MOST_NODES = 1 << 16, VALUE_BITS = 15 };
enum { IS_FALSE = INPUT_REGISTER + REGISTERS, IS_TRUE };

struct Verdicts {
    GArray *nodes;        /* an input, or a verdict */
    GHashTable *children; /* by parent and value */
};

Verdicts *verdicts_new(void)
{
    Verdicts *v = g_new(Verdicts, 1);
    *v = (Verdicts){g_array_new(false, false, sizeof(unsigned)), g_hash_table_new(NULL, NULL)};
    return v;
}

void verdicts_free(Verdicts *v)
{
    g_array_unref(v->nodes);
    g_hash_table_unref(v->children);
    g_free(v);
}

unsigned verdicts_read(const Pdp8 *m, unsigned input)
{
    return input < INPUT_PC    ? pdp8_read(m, input)
           : input == INPUT_PC ? pdp8_pc(m)
                               : register_read(m, input - INPUT_REGISTER);
}

static unsigned content(const Verdicts *v, unsigned node)
{
    return g_array_index(v->nodes, unsigned, node);
}

static void *branch(const Verdicts *v, const Pdp8 *m, unsigned node)
{
    return GUINT_TO_POINTER(node << VALUE_BITS | verdicts_read(m, content(v, node)));
}

/* The root is nobody's child, so 0 is none. */
static unsigned child(const Verdicts *v, const Pdp8 *m, unsigned node)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(v->children, branch(v, m, node)));
}

bool verdicts_recall(const Verdicts *v, const Pdp8 *m, bool *verdict)
{
    for (unsigned node = 0; v->nodes->len && (node = child(v, m, node));)
        if (content(v, node) >= IS_FALSE) {
            *verdict = content(v, node) == IS_TRUE;
            return true;
        }
    return false;
}

void verdicts_keep(Verdicts *v, const Pdp8 *m, const GArray *inputs, bool verdict)
{
    if (!v->nodes->len || v->nodes->len + inputs->len >= MOST_NODES) {
        g_hash_table_remove_all(v->children);
        g_array_append_vals(g_array_set_size(v->nodes, 0), &(unsigned){INPUT_PC}, 1);
    }
    for (unsigned i = 0, node = 0; i <= inputs->len && inputs->len < MOST_NODES - 1; i++) {
        const unsigned next =
            i < inputs->len ? g_array_index(inputs, unsigned, i) : (unsigned)IS_FALSE + verdict;
        if (!child(v, m, node)) {
            g_hash_table_insert(v->children, branch(v, m, node), GUINT_TO_POINTER(v->nodes->len));
            g_array_append_val(v->nodes, next);
        }
        node = child(v, m, node);
    }
}
