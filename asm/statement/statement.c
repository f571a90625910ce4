#include "asm/statement/statement.h"

#include "asm/macro/expansion.h"
#include "asm/statement/finish.h"
#include "asm/statement/labels.h"
#include "asm/statement/linker.h"

/* A program's own use of a newer operation's name comes first, but does not reach into libraries. */
static bool built_in_is_hidden(const AsmAssembler *as, const AsmLine *line)
{
    const AsmName *name = line->operation;
    if (!name->operation->traits.newer)
        return false;
    const bool is_taken = name->claimed || name->meaning.kind == ASM_MACRO || name->meaning.block_symbol;
    return is_taken && !asm_file_is_library(as->files, line->file);
}

/* The same goes for a library's macro, in a block that has a label of its name. */
static bool macro_is_hidden(const AsmAssembler *as, const AsmName *name, const AsmLine *line)
{
    if (!name->meaning.block_symbol)
        return false;
    return asm_file_is_library(as->files, name->meaning.file) && !asm_file_is_library(as->files, line->file);
}

/* A built-in operation, a macro, or else the implied DC. */
static const AsmOperation *find_operation(AsmAssembler *as, const AsmLine *line)
{
    const AsmOperation *built_in = asm_linked_operation(line->operation);
    if (built_in && !built_in_is_hidden(as, line))
        return built_in;
    AsmName *name = asm_symbol_of_operation(as->symbols, line);
    asm_consult(as->symbols, name, asm_line_operation_field(line));
    if (name->meaning.macro && !macro_is_hidden(as, name, line))
        return &name->meaning.macro->operation;
    return as->implied;
}

/* An escape must not come between a skip and its two successors, or between CIF and its jump. */
static void check_sequence(AsmAssembler *as, AsmTraits before, AsmTraits now)
{
    if (before.guards && now.guards)
        asm_require_room(as, 2, "a page break could separate this from the skip or TEXT before it; use ROOM");
    else if (before.needs_jump && !now.jump)
        asm_require_room(as, 0, "a page break could take the place of the jump that CIF needs; use ROOM");
}

/* Ends the branch under way, if this line has its sequence symbol. */
static void look_for_target(AsmPass *pass, const AsmLine *line)
{
    if (line->label == pass->sought && asm_line_has_sequence_symbol(line) &&
        line->text[line->label_end] != ',')
        pass->sought = NULL;
}

/* As in the original, a line that a branch skips still counts as the statement before the next. */
static void take_skipped_traits(AsmStatement *st, AsmTraits traits)
{
    st->traits = traits;
    st->traits.needs_jump = false;
}

/* During a branch: lists the statement and returns true, unless it is the target or ends the macro. */
static bool skip_statement(AsmAssembler *as, const AsmOperation *operation)
{
    AsmStatement *st = as->statement;
    take_skipped_traits(st, st->implied ? st->traits : operation->traits);
    look_for_target(as->pass, st->line);
    if (!as->pass->sought) {
        st->traits = operation->traits;
        return false;
    }
    if (operation->kind == ASM_OP_MEND)
        return false;
    st->cursor = asm_after_character(st->line->text + st->line->operation_end);
    asm_finish(as);
    return true;
}

/* Returns the operation, unless the line is skipped. */
static const AsmOperation *assemble_operation(AsmAssembler *as)
{
    AsmPass *pass = as->pass;
    AsmStatement *st = &pass->statement;
    const AsmLine *line = st->line;
    const AsmOperation *operation = find_operation(as, line);
    as->symbols->latest = NULL;
    st->implied = operation == as->implied;
    if (pass->sought) {
        if (skip_statement(as, operation))
            return NULL;
    } else {
        check_sequence(as, st->traits, operation->traits);
        st->traits = operation->traits;
    }

    if (st->traits.defines_lone_labels && pass->macro_depth <= as->lone_label_depth)
        asm_define_lone_labels(as);
    if (st->implied)
        st->operand = asm_line_operation_field(st->line);
    else
        st->operand = asm_line_operand(st->line, st->traits.needs_operand);
    st->cursor = st->operand;
    if (line->label)
        ASM_NOTIFY(pass, ASM_EVENT_LABELLED_OPERATION);
    as->operation = operation;
    operation->assemble(as);
    return operation;
}

/* An operation's name in column 1 is much more likely to be a slip than a label. */
static bool can_be_lone_label(const AsmLine *line)
{
    const AsmName *name = line->label;
    if (line->bad_label || name->meaning.kind == ASM_MACRO)
        return false;
    return !name->operation || name->operation->traits.newer;
}

static void assemble_lone_label(AsmAssembler *as)
{
    AsmPass *pass = as->pass;
    AsmStatement *st = as->statement;
    st->cursor = st->line->text + st->line->label_end;
    look_for_target(pass, st->line);
    if (pass->sought || asm_line_has_sequence_symbol(st->line)) {
        asm_finish(as);
        return;
    }
    const AsmLabel label = asm_take_label(as);
    if (!can_be_lone_label(st->line)) {
        asm_error(pass, 'O', st->line->text, "no operation; what begins in column 1 is a label");
        asm_finish_with_halt(as);
        return;
    }
    g_array_append_val(as->lone_labels, label);
    as->lone_label_depth = pass->macro_depth;
    asm_finish(as);
}

static void assemble_comment(AsmPass *pass)
{
    ASM_NOTIFY(pass, ASM_EVENT_COMMENT);
    if (!pass->job->switches.strip_comments)
        ASM_NOTIFY(pass, ASM_EVENT_STATEMENT_DONE);
}

static void flag_bad_label(AsmPass *pass, const AsmLine *line)
{
    for (const char *p = asm_line_label_start(line); p < line->text + line->label_end; p++)
        if (!asm_is_name_character(*p))
            asm_error(pass, 'S', p, "a label can hold only letters, digits, ':' and '_'");
}

static void assemble_line(AsmAssembler *as)
{
    AsmPass *pass = as->pass;
    AsmStatement *st = &pass->statement;
    const AsmLine *line = st->line;
    st->cursor = asm_line_end(line);
    st->label_pending = line->label != NULL;
    st->implied = false;
    st->more = false;
    st->expressions = 0;
    st->arguments = 0;
    st->literal_arguments = 0;
    st->spare = PAGE_WORDS;
    asm_clear_columns(pass);
    if (line->bad_label)
        flag_bad_label(pass, line);

    ASM_NOTIFY(pass, ASM_EVENT_LINE_BEGIN);
    const AsmOperation *operation = NULL;
    if (line->kind == ASM_LINE_STATEMENT)
        operation = assemble_operation(as);
    else if (line->kind == ASM_LINE_LONE_LABEL)
        assemble_lone_label(as);
    else
        assemble_comment(pass);
    ASM_NOTIFY(pass, ASM_EVENT_LINE_END, .operation = operation);
}

/* When skipped lines are not listed, most leave nothing behind but their traits. This takes those, and
 * refuses a line that needs more. */
static bool skim_line(AsmAssembler *as, const AsmLine *line)
{
    if (!line || line->label == as->pass->sought)
        return false;
    if (line->kind != ASM_LINE_STATEMENT)
        return true;
    const AsmOperation *operation = asm_linked_operation(line->operation);
    if (!operation || operation->traits.newer || operation->kind == ASM_OP_MEND)
        return false;
    take_skipped_traits(as->statement, operation->traits);
    as->symbols->latest = NULL;
    return true;
}

/* Speeds a branch over the lines that nobody will see. */
static void skim_lines(AsmAssembler *as)
{
    const AsmPass *pass = as->pass;
    if (pass->listing.shows_skipped || pass->job->switches.list_all_passes)
        return;
    if (pass->macro_depth == 0) {
        while (skim_line(as, asm_reader_peek(as->reader)))
            asm_reader_skip(as->reader);
    } else if (!asm_reader_has_turn(as->reader)) {
        while (skim_line(as, asm_macro_peek(as->macros)))
            asm_macro_skip(as->macros);
    }
}

/* The modules may have to come before the line. */
static bool fetch_source_line(AsmAssembler *as)
{
    if (!asm_reader_next(as->reader))
        return false;
    if (as->pass->source_line != as->modules->place || as->linker.has_place)
        return true;
    asm_reader_unread(as->reader);
    asm_link_here(as);
    return asm_reader_next(as->reader);
}

/* False at the end of the program. */
static bool fetch_line(AsmAssembler *as)
{
    AsmPass *pass = as->pass;
    /* A macro's first line takes over the flags of its call. */
    if (!as->macros->just_called) {
        asm_clear_flags(pass);
        pass->statement.undefined = false;
        pass->statement.forward = false;
    }
    as->macros->just_called = false;
    pass->statement.cut = NULL; /* which lies in the last line, and a fatal error may list the next */
    if (pass->sought)
        skim_lines(as);
    if (asm_reader_has_turn(as->reader))
        return fetch_source_line(as);
    asm_expand_line(as->macros);
    return true;
}

void asm_assemble_statements(AsmAssembler *as)
{
    AsmPass *pass = as->pass;
    g_array_set_size(as->lone_labels, 0);
    as->linker = (AsmLinker){0};
    as->has_entry = false;

    while (!pass->stopped && fetch_line(as)) {
        assemble_line(as);
        if (pass->names.surplus || as->symbols->defined->len > pass->bounds.names)
            asm_fatal(pass, "the program has more than %u names", pass->bounds.names);
    }
    if (pass->stopped)
        return;
    if (pass->sought || pass->open_definition) {
        asm_fatal_unfinished(pass, pass->sought ? as->branch : pass->open_definition);
        return;
    }
    pass->ended = true;
    asm_define_lone_labels(as);
    asm_blocks_end_pass(as->blocks);
    asm_linker_end_pass(as);
    ASM_NOTIFY(pass, ASM_EVENT_PROGRAM_END);
}
