// A machine for tests, with its console in a string.
#pragma once

#include <glib.h>

#include "emu/machine.h"

typedef struct {
    Pdp8 *m;
    GString *printed;
    unsigned trapped_at;
} Rig;

static inline void rig_output(void *context, Pdp8Port port, uint8_t byte)
{
    (void)port;
    g_string_append_c(((Rig *)context)->printed, byte & 0177);
}

static inline bool rig_trap(void *context, unsigned address)
{
    Rig *rig = context;
    rig->trapped_at = address;
    return rig->m->state.cpu.ac == 0;
}

static inline void rig_set_up(Rig *rig, const void *engine)
{
    rig->m = pdp8_new(&(Pdp8Host){.context = rig, .output = rig_output, .trap = rig_trap});
    rig->printed = g_string_new("");
    pdp8_set_engine(rig->m, GPOINTER_TO_INT(engine));
    pdp8_start_at(rig->m, 0200);
}

static inline void rig_tear_down(Rig *rig, const void *engine)
{
    (void)engine;
    pdp8_free(rig->m);
    g_string_free(rig->printed, TRUE);
}

// Adds a test once for each engine.
static inline void rig_add(const char *name, void (*test)(Rig *, const void *))
{
    static const char *const engines[] = {"translator", "interpreter", "stepper"};
    for (int engine = 0; engine < 3; engine++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", name, engines[engine]);
        g_test_add(path, Rig, GINT_TO_POINTER(engine), rig_set_up, test, rig_tear_down);
    }
}

static inline void rig_load(Pdp8 *m, unsigned address, const uint16_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pdp8_write(m, address + i, words[i]);
}

#define TEST(name) static void name(Rig *rig, G_GNUC_UNUSED const void *engine)
#define ADD(name) rig_add(#name, name)
#define LOAD(address, ...)                                                                                   \
    rig_load(rig->m, address, (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__}) / 2)
#define CPU (rig->m->state.cpu)
#define EQUAL(a, b) g_assert_cmpuint(a, ==, b)
#define RUNS_TO(stop) EQUAL(pdp8_run(rig->m, (Pdp8Limit){2000000000, .time = PDP8_NEVER}), stop)
