#include "cli/terminal/engine.h"

#include <inttypes.h>

#include "cli/commands.h"
#include "cli/terminal/absent.h"
#include "isa/word.h"

#define SLOWEST 1e-6
#define FASTEST 1e6

static gboolean parse_engine(const char *option, const char *value, void *data, GError **error)
{
    EngineOptions *options = data;
    if (g_str_equal(value, "jit"))
        options->engine = PDP8_TRANSLATOR;
    else if (g_str_equal(value, "interp"))
        options->engine = PDP8_INTERPRETER;
    else
        return fail_usage(error, "%s takes interp or jit, not '%s'", option, value);
    return TRUE;
}

static gboolean parse_speed(const char *option, const char *value, void *data, GError **error)
{
    EngineOptions *options = data;
    options->speed_given = true;
    if (g_str_equal(value, "max")) {
        options->speed = 0;
        return TRUE;
    }
    if (g_str_equal(value, "real")) {
        options->speed = 1;
        return TRUE;
    }
    char *end;
    options->speed = g_ascii_strtod(value, &end);
    if (*end == 0 && options->speed >= SLOWEST && options->speed <= FASTEST)
        return TRUE;
    return fail_usage(error, "%s takes real, max or a factor from 0.000001 to 1000000, not '%s'", option,
                      value);
}

static gboolean parse_core(const char *option G_GNUC_UNUSED, const char *value, void *data, GError **error)
{
    EngineOptions *options = data;
    return absent_parse_core(value, &options->absent, error);
}

static gboolean parse_without(const char *option G_GNUC_UNUSED, const char *value, void *data, GError **error)
{
    EngineOptions *options = data;
    return absent_parse_options(value, &options->absent, error);
}

void engine_add_options(GOptionContext *context, EngineOptions *options)
{
    static const GOptionEntry entries[] = {
        {"engine", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, parse_engine,
         "Interpret, or translate (the default)", "interp|jit"},
        {"speed", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, parse_speed,
         "Run at a multiple of a real PDP-8/e's speed", "real|max|FACTOR"},
        {"core", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, parse_core,
         "Fit this much core, from 4K to 32K (the default)", "SIZE"},
        {"without", 0, G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, parse_without,
         "Leave out the EAE, the FPP or both", "eae,fpp"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group =
        g_option_group_new("processor", "Processor Options:", "Show processor options", options, NULL);
    g_option_group_add_entries(group, entries);
    g_option_context_add_group(context, group);
}

void engine_set_up(Pdp8 *m, const EngineOptions *options)
{
    pdp8_set_engine(m, options->engine);
    pdp8_leave_out(m, options->absent);
}

void counting_add_options(GOptionContext *context, Counting *counting)
{
    const GOptionEntry entries[] = {
        {"limit", 0, 0, G_OPTION_ARG_STRING, &counting->limit, "Stop with status 124 after so many",
         "INSTRUCTIONS"},
        {"stats", 0, 0, G_OPTION_ARG_NONE, &counting->stats, "Report the instructions and the time", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void counting_clear(Counting *counting)
{
    g_clear_pointer(&counting->limit, g_free);
}

bool counting_limit(const Counting *counting, Pdp8Limit *limit, GError **error)
{
    guint64 instructions = PDP8_NEVER;
    if (!parse_number("--limit", counting->limit, 10, PDP8_NEVER, &instructions, error))
        return false;
    *limit = (Pdp8Limit){
        .instructions = instructions, .time = PDP8_NEVER, .through_waits = counting->limit != NULL};
    return true;
}

void counting_report(const Counting *counting, const Pdp8 *m)
{
    if (counting->stats)
        complain(0, "%" PRIu64 " instructions, %.6f s of a PDP-8/e's time", m->state.instructions,
                 (double)m->state.time / PDP8_SECOND);
}

int engine_report_halt(const Pdp8 *m, int status)
{
    return complain(status, "halted at %05o, AC %04o", address_after(pdp8_pc(m), -1), m->state.cpu.ac);
}

int engine_report_limit(const Pdp8 *m)
{
    return complain(EXIT_LIMIT, "stopped by the limit at %05o, AC %04o", pdp8_pc(m), m->state.cpu.ac);
}
