#include "asm/pass/pass.h"

void asm_pass_init(AsmPass *pass, const AsmJob *job, Arena *arena)
{
    *pass = (AsmPass){.job = job, .bounds = asm_bounds_of_process(), .console = g_string_new(NULL)};
    asm_names_init(&pass->names, arena, pass->bounds.names);
    /* Pass 3 also finds the errors that depend on what pass 2 learns of forward references. */
    pass->last_number = job->listing || asm_diagnostics_decide(job) || job->references ? 3 : 2;
    asm_set_source_line(pass, &asm_no_line);
}

void asm_pass_begin_attempt(AsmPass *pass)
{
    g_string_truncate(pass->console, 0);
    pass->completed = 0;
    pass->stopped = false;
    pass->abandoned = false;
    pass->restarts = false;
    pass->statement.flags = (AsmLineFlags){0};
    pass->errors = 0;
    pass->lasting_errors = 0;
    pass->events = (AsmEvents){0};
}

void asm_pass_begin(AsmPass *pass, unsigned number, bool punches)
{
    g_assert(!pass->stopped);
    pass->number = number;
    pass->punches = punches;
    pass->ended = false;
    pass->macro_depth = 0;
    pass->open_definition = NULL;
    pass->sought = NULL;
    pass->radix = ASM_USUAL_RADIX;
    pass->listing = (AsmListingControls){0};
    pass->errors = 0;
    pass->events = (AsmEvents){0};
    asm_reset_traits(pass);
    asm_set_source_line(pass, &asm_no_line);
}

void asm_restart(AsmPass *pass)
{
    pass->restarts = true;
    pass->stopped = true;
}

void asm_set_source_line(AsmPass *pass, const AsmLine *line)
{
    pass->source_line = line;
    pass->statement.line = line;
}

void asm_reset_traits(AsmPass *pass)
{
    pass->statement.traits = (AsmTraits){.use = 'N'};
}

void asm_clear_columns(AsmPass *pass)
{
    AsmStatement *st = &pass->statement;
    st->address = ASM_BLANK_COLUMN;
    st->value = ASM_BLANK_COLUMN;
    st->value_field = ASM_BLANK_COLUMN;
    st->cut = NULL;
}

void asm_show_further_word(AsmPass *pass)
{
    ASM_NOTIFY(pass, ASM_EVENT_FURTHER_WORD);
    asm_clear_columns(pass);
}
