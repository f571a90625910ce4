/* DEC's translators return no status, so their errors are told from what they print. */
#include <string.h>

#include "monitor/console.h"
#include "monitor/guest.h"
#include "monitor/state.h"

static const struct {
    const char *name, *file, *error_line;
} translators[] = {
    {"PAL8", "PAL8.SV", "^[A-Z]{2} "},    {"F4", "PASS2.SV", "^[A-Z]{2}  \\w"},
    {"RALF", "RALF.SV", "^--[A-Z]{2}--"}, {"BCOMP", "BCOMP.SV", "^[A-Z]{2} \\d+$"},
    {"SABR", "SABR.SV", "^[A-Z] AT "},    {"MACREL", "MACREL.SV", "^\\d+ ERRORS?$"},
    {"FORT", "FORT.SV", "^ *\\^$"},
};

static bool is_running(const Monitor *m, const char *program)
{
    Os8Name name = name_of(program);
    return name_equal(&m->running, &name);
}

static void judge(Monitor *m, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(translators); i++)
        if (is_running(m, translators[i].file) &&
            g_regex_match_simple(translators[i].error_line, line, G_REGEX_RAW, 0)) {
            g_autofree char *shown = g_strstrip(g_strdup(line));
            program_failed(m, "%s found errors: %s", translators[i].name, shown);
        }
}

void guest_watch_output(Monitor *m, uint8_t byte)
{
    char c = (char)(byte & 0177), *line = m->printed;
    size_t length = strlen(line);
    if (c == '\n') {
        judge(m, line);
        *line = 0;
    } else if (g_ascii_isprint(c) && length + 1 < sizeof m->printed) {
        memcpy(line + length, (char[]){c, 0}, 2);
    }
}

/* BCOMP goes on to the user's program without a CHAIN: it reads in BLOAD, from the block after its CCB. */
void guest_watch_read(Monitor *m, unsigned device, unsigned block)
{
    Entry entry;
    Os8Name loader = name_of("BLOAD.SV");
    if (is_running(m, "BCOMP.SV") && block && blocks_file_at(m, device, block - 1, &entry) &&
        name_equal(&entry.name, &loader))
        m->running = loader;
}
