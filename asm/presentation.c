/* Directives that shape the listing. */
#include "asm/assembler.h"
#include "asm/handlers.h"

void do_list(Assembler *as, const Operation *operation)
{
    as->listing.off = !operation->value;
    finish_unlisted(as);
}

void do_listc(Assembler *as, const Operation *operation)
{
    as->listing.shows_skipped = operation->value;
    finish_unlisted(as);
}

void do_listm(Assembler *as, const Operation *operation)
{
    as->listing.shows_expansions = operation->value;
    finish_unlisted(as);
}

void do_cref(Assembler *as, const Operation *operation)
{
    as->listing.no_references = !operation->value;
    finish_plain(as);
}

void do_eject(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    const unsigned usual = as->job->switches.eject_lines ? as->job->switches.eject_lines : USUAL_PAGE_DEPTH;
    const unsigned needed = ends_field(*as->statement.cursor) ? usual : expression_of(as, 6);
    if (as->listing.lines_left < (int)needed)
        listing_eject(as);
    finish_unlisted(as);
}

void do_page(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    const uint16_t depth = expression_of(as, 7);
    if (depth)
        as->result.heading.depth = depth;
    listing_eject(as);
    finish_unlisted(as);
}

/* The rest of the line, cut to fit. */
static void take_title(Assembler *as, char *title, size_t size, unsigned indent)
{
    Statement *st = &as->statement;
    const size_t rest = MAX(0, st->line->text + listing_width(as) - st->cursor);
    const size_t length = MIN(rest, size - 1);
    for (size_t i = 0; i < length; i++)
        title[i] = *st->cursor++;
    title[length] = '\0';
    as->listing.cut = st->cursor;
    listing_contents_entry(as, title, indent);
    listing_eject(as);
    finish_unlisted(as);
}

void do_file(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    take_title(as, as->result.heading.title, sizeof as->result.heading.title, 0);
}

void do_title(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    take_title(as, as->listing.subtitle, SUBTITLE_SIZE, 4);
}
