#include "asm/assembler.h"
#include "asm/files.h"
#include "asm/handlers.h"

void blocks_init(Assembler *as)
{
    as->blocks = (Blocks){.bindings = g_array_new(false, false, sizeof(Binding))};
}

void blocks_clear(Assembler *as)
{
    g_array_unref(as->blocks.bindings);
}

static void bind(Assembler *as, Symbol *name)
{
    Blocks *blocks = &as->blocks;
    if (blocks->used == blocks->bindings->len) {
        const Binding fresh = {.own = names_anonymous(&as->names, name->name, name->length)};
        fresh.own->is.private = true;
        g_array_append_val(blocks->bindings, fresh);
    }
    Binding *binding = &g_array_index(blocks->bindings, Binding, blocks->used++);
    binding->name = name;
    binding->outer = name->is.private_twin;
    name->is.private_twin = binding->own;
}

/* Variables are left out: SET in a block changes the one outside. */
static void bind_labels(Assembler *as, const Line *first)
{
    const SourceFile *file = files_of(as, first);
    const Line *end = file->lines + file->count;
    int depth = 0;
    for (const Line *line = first + 1; line < end && depth >= 0; line = line_after_definition(line, end)) {
        if (depth == 0 && line_defines_name(line) && line->text[0] != '$')
            bind(as, line->label);
        depth += line_does(line, do_block) - line_does(line, do_endblock);
    }
    if (as->blocks.used > as->bounds.private_names)
        flag_fatal(as, "the blocks have more than %u names", as->bounds.private_names);
}

static const Symbol *read_block_name(Assembler *as)
{
    const char *start = as->statement.cursor;
    as->statement.cursor = after_field(start);
    return names_intern(&as->names, start, as->statement.cursor - start);
}

void do_block(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    Blocks *blocks = &as->blocks;
    const Line *line = as->statement.line;
    const Symbol *name = read_block_name(as);
    if (name->length == 0)
        flag_error(as, 'V', NULL, "BLOCK needs a name");
    finish_plain(as);
    if (blocks->depth == MAX_BLOCK_DEPTH) {
        flag_fatal(as, "blocks are nested more than %d deep", MAX_BLOCK_DEPTH);
        return;
    }
    OpenBlock *block = &blocks->open[blocks->depth++];
    *block = (OpenBlock){name, line->file, line->number, blocks->used, 0};
    bind_labels(as, files_line(as, line->file, line->number));
    block->end_binding = blocks->used;
}

static void leave_block(Blocks *blocks)
{
    const OpenBlock *block = &blocks->open[--blocks->depth];
    for (unsigned i = block->end_binding; i-- > block->first_binding;) {
        const Binding *binding = &g_array_index(blocks->bindings, Binding, i);
        binding->name->is.private_twin = binding->outer;
    }
}

void do_endblock(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    Blocks *blocks = &as->blocks;
    const char *at = as->statement.cursor;
    const Symbol *name = read_block_name(as);
    if (blocks->depth == 0) {
        flag_error(as, 'V', NULL, "no BLOCK is open");
    } else {
        const OpenBlock *block = &blocks->open[blocks->depth - 1];
        if (name != block->name)
            flag_error(as, 'V', at, "the block that is open is %s, from line %u", block->name->name,
                       block->line);
        leave_block(blocks);
    }
    finish_plain(as);
}

void blocks_end_pass(Assembler *as)
{
    Blocks *blocks = &as->blocks;
    while (blocks->depth > 0) {
        const OpenBlock *block = &blocks->open[blocks->depth - 1];
        flags_begin_line(as);
        listing_clear_columns(as);
        as->statement.line = as->reader.line = files_line(as, block->file, block->line);
        flag_error(as, 'V', NULL, "the block %s has no ENDBLOCK", block->name->name);
        listing_line(as);
        leave_block(blocks);
    }
    blocks->used = 0;
}
