/* Reads the modes that are given to fopen and freopen. If every one only reads or only writes, the library
 * can leave out appending and updating. */
#include "cc/analyse/analyse.h"

static const char *const openers[] = {"fopen", "freopen", NULL};

void cc_note_file_mode(CcAnalyser *a, const CcNode *call)
{
    if (call->callee->kind != CC_NODE_ADDRESS || call->arguments->len < 2)
        return;
    CcSymbol *callee = call->callee->symbol;
    if (callee->defined || !g_strv_contains(openers, callee->name))
        return;
    const char *mode = cc_literal_text(a->c, call->arguments->pdata[1]);
    if (mode && !strpbrk(mode, "a+"))
        callee->understood_uses++;
}

bool cc_may_update_files(GHashTable *externals)
{
    for (const char *const *name = openers; *name; name++) {
        const CcSymbol *opener = g_hash_table_lookup(externals, *name);
        if (opener && opener->uses > opener->understood_uses)
            return true;
    }
    return false;
}
