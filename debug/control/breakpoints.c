#include "debug/control/breakpoints.h"

#include <string.h>

#include "debug/control/guards.h"
#include "debug/error.h"
#include "debug/expressions/expression.h"

static void clear_condition(void *element)
{
    DebugBreakpoint *b = element;
    g_clear_pointer(&b->condition, g_free);
    g_clear_pointer(&b->formula, g_array_unref);
}

static GArray *new_list(void)
{
    GArray *list = g_array_new(false, false, sizeof(DebugBreakpoint));
    g_array_set_clear_func(list, clear_condition);
    return list;
}

static GArray *copy_list(const GArray *list)
{
    GArray *copy = g_array_append_vals(new_list(), list->data, list->len);
    FOR_EACH (DebugBreakpoint, b, copy) {
        b->condition = g_strdup(b->condition);
        if (b->formula)
            g_array_ref(b->formula);
    }
    return copy;
}

GArray *breakpoints_save(const DebugBreakpoints *table)
{
    return copy_list(table->list);
}

void breakpoints_restore(DebugBreakpoints *table, const GArray *saved)
{
    g_array_unref(table->list);
    table->list = copy_list(saved);
    table->last_number = saved->len ? g_array_index(saved, DebugBreakpoint, saved->len - 1).number : 0;
    breakpoints_install(table);
}

void breakpoints_init(DebugBreakpoints *table, Debuggee *debuggee)
{
    memset(table, 0, sizeof *table);
    table->debuggee = debuggee;
    table->list = new_list();
    table->stopped = g_array_new(false, false, sizeof(unsigned));
}

/* The marks on words go when the history does. */
void breakpoints_clear(DebugBreakpoints *table)
{
    table->debuggee->machine->break_devices = 0;
    table->debuggee->machine->break_on_interrupt = false;
    memset(&table->debuggee->machine->guards, 0, sizeof(Pdp8Guards));
    g_clear_pointer(&table->guards, g_array_unref);
    g_array_unref(table->stopped);
    g_array_unref(table->list);
}

static bool compile_condition(const DebugBreakpoints *table, DebugBreakpoint *b, const char *condition,
                              GError **error)
{
    if (!condition) {
        clear_condition(b);
        return true;
    }
    if (!*condition)
        return debug_fail(error, "a condition must follow 'if'");
    ExprScope scope = expr_scope_of_frame(table->debuggee, 0);
    if (b->kind == DEBUG_BREAK_AT_ADDRESS)
        scope.address = b->first;
    g_autoptr(GArray) formula = expr_compile(&scope, condition, error);
    if (!formula)
        return false;
    if (formula_is_constant(formula))
        return debug_fail(error, "'%s' never changes: a label is an address, and &LABEL is what it holds",
                          condition);
    clear_condition(b);
    b->condition = g_strdup(condition);
    b->formula = g_steal_pointer(&formula);
    return true;
}

bool breakpoints_set_condition(DebugBreakpoints *table, DebugBreakpoint *b, const char *condition,
                               GError **error)
{
    if (!compile_condition(table, b, condition, error))
        return false;
    breakpoints_install(table);
    return true;
}

const DebugBreakpoint *breakpoints_add(DebugBreakpoints *table, DebugBreakpoint breakpoint,
                                       const char *condition, GError **error)
{
    g_assert(!breakpoint.condition && !breakpoint.formula);
    g_assert(breakpoint.first < CORE_WORDS && breakpoint.last < CORE_WORDS);
    if (!compile_condition(table, &breakpoint, condition, error))
        return NULL;
    table->last_number++;
    breakpoint.number = table->last_number;
    g_array_append_val(table->list, breakpoint);
    breakpoints_install(table);
    return breakpoints_find(table, breakpoint.number);
}

DebugBreakpoint *breakpoints_find(const DebugBreakpoints *table, unsigned number)
{
    FOR_EACH (DebugBreakpoint, b, table->list)
        if (b->number == number)
            return b;
    return NULL;
}

void breakpoints_delete(DebugBreakpoints *table, unsigned number)
{
    const DebugBreakpoint *b = breakpoints_find(table, number);
    if (!b)
        return;
    g_array_remove_index(table->list, b - (const DebugBreakpoint *)table->list->data);
    breakpoints_install(table);
}

void breakpoints_delete_spent(DebugBreakpoints *table)
{
    FOR_EACH (const unsigned, number, table->stopped)
        if (breakpoints_find(table, *number)->temporary)
            breakpoints_delete(table, *number);
}

/* A bit for each device code. "Any" leaves out the memory extension, which a program uses all the time. */
static uint64_t devices_of(const DebugBreakpoint *b)
{
    const uint64_t memory_extension = UINT64_C(0377) << isa_iot_device(ISA_CDF);
    return b->first == DEBUG_ANY_DEVICE ? ~memory_extension : UINT64_C(1) << b->first;
}

/* The Pdp8Watch bits of a watchpoint, and 0 for another kind. */
static unsigned accesses_of(const DebugBreakpoint *b)
{
    switch (b->kind) {
    case DEBUG_BREAK_ON_WRITE:
        return PDP8_WATCH_WRITE;
    case DEBUG_BREAK_ON_READ:
        return PDP8_WATCH_READ;
    case DEBUG_BREAK_ON_ACCESS:
        return PDP8_WATCH_READ | PDP8_WATCH_WRITE;
    default:
        return 0;
    }
}

static bool is_debuggers_own(const DebugBreakpoints *table, unsigned address)
{
    return table->not_code[address] | table->momentary[address]; /* with no branch, for a quick loop */
}

static bool is_at_address(const DebugBreakpoint *b)
{
    return b->kind == DEBUG_BREAK_AT_ADDRESS && !b->disabled;
}

/* The guards of the breakpoints at one address form a chain. */
static void install_guards(DebugBreakpoints *table)
{
    Pdp8Guards *guards = &table->debuggee->machine->guards;
    g_clear_pointer(&table->guards, g_array_unref);
    table->guards = guards_new();
    memset(guards->first, PDP8_GUARD_STOP, sizeof guards->first);
    FOR_EACH (const DebugBreakpoint, b, table->list)
        if (is_at_address(b) && !is_debuggers_own(table, b->first))
            guards->first[b->first] = PDP8_GUARD_PASS;
    FOR_EACH (const DebugBreakpoint, b, table->list) {
        if (!is_at_address(b))
            continue;
        uint8_t *first = &guards->first[b->first];
        *first = b->formula ? guards_add(table->guards, b->formula, *first) : PDP8_GUARD_STOP;
    }
    guards->table = (const Pdp8Guard *)table->guards->data;
}

void breakpoints_install(DebugBreakpoints *table)
{
    Pdp8 *machine = table->debuggee->machine;
    uint8_t marks[CORE_WORDS] = {0};
    machine->break_devices = 0;
    machine->break_on_interrupt = false;
    FOR_EACH (const DebugBreakpoint, b, table->list) {
        if (b->disabled)
            continue;
        if (b->kind == DEBUG_BREAK_AT_ADDRESS)
            marks[b->first] |= PDP8_BREAK;
        else if (b->kind == DEBUG_BREAK_ON_IOT)
            machine->break_devices |= devices_of(b);
        else if (b->kind == DEBUG_BREAK_ON_INTERRUPT)
            machine->break_on_interrupt = true;
        else
            for (unsigned address = b->first; address <= b->last; address++)
                marks[address] |= accesses_of(b);
    }
    for (unsigned address = 0; address < CORE_WORDS; address++)
        marks[address] |= is_debuggers_own(table, address) * PDP8_BREAK;
    history_watch(table->debuggee->history, marks);
    install_guards(table);
}

/* Without symbols, nothing says that a zero is not meant. */
void breakpoints_guard_data(DebugBreakpoints *table)
{
    const CodeMap *code = table->debuggee->code;
    for (unsigned address = 0; address < CORE_WORDS; address++) {
        if (code->at[address].known)
            table->not_code[address] = !code_is_instruction(code, address);
        else
            table->not_code[address] =
                code_has_symbols(code) && pdp8_read(table->debuggee->machine, address) == 0;
    }
    breakpoints_install(table);
}

void breakpoints_set_momentary(DebugBreakpoints *table, unsigned address)
{
    table->momentary[address] = true;
    breakpoints_install(table);
}

void breakpoints_clear_momentary(DebugBreakpoints *table)
{
    memset(table->momentary, 0, sizeof table->momentary);
    breakpoints_install(table);
}

static bool should_stop(const DebugBreakpoints *table, const DebugBreakpoint *b)
{
    if (b->disabled)
        return false;
    if (!b->formula)
        return true;
    int64_t value;
    const bool is_defined = formula_evaluate(table->debuggee, b->formula, b->formula->len - 1, &value);
    return !is_defined || value != 0;
}

static bool is_accessed(const Pdp8 *machine, const DebugBreakpoint *b, Pdp8Stop stop)
{
    if (stop != PDP8_WATCHPOINT)
        return false;
    const unsigned access = machine->watch_was_write ? PDP8_WATCH_WRITE : PDP8_WATCH_READ;
    const bool in_range = machine->watch_address >= b->first && machine->watch_address <= b->last;
    return in_range && (accesses_of(b) & access);
}

const DebugBreakpoint *breakpoints_fired_watch(const DebugBreakpoints *table, Pdp8Stop stop)
{
    FOR_EACH (const DebugBreakpoint, b, table->list)
        if (is_accessed(table->debuggee->machine, b, stop) && should_stop(table, b))
            return b;
    return NULL;
}

/* The IOT that has just run may have skipped a word. */
static bool ran_iot_of(const Pdp8 *machine, uint64_t devices)
{
    for (int back = 1; back <= 2; back++) {
        const unsigned word = pdp8_read(machine, address_after(pdp8_pc(machine), -back));
        if (opcode_of(word) == OP_IOT && (devices >> isa_iot_device(word) & 1))
            return true;
    }
    return false;
}

/* The machine gives one reason for a stop, so an address counts whatever that reason is. */
static bool is_reached(const Pdp8 *machine, const DebugBreakpoint *b, Pdp8Stop stop)
{
    switch (b->kind) {
    case DEBUG_BREAK_AT_ADDRESS:
        return b->first == pdp8_pc(machine);
    case DEBUG_BREAK_ON_IOT:
        return stop == PDP8_AT_IOT && ran_iot_of(machine, devices_of(b));
    case DEBUG_BREAK_ON_INTERRUPT:
        return stop == PDP8_AT_INTERRUPT;
    default:
        return false;
    }
}

const DebugBreakpoint *breakpoints_fired_break(const DebugBreakpoints *table, Pdp8Stop stop)
{
    FOR_EACH (const DebugBreakpoint, b, table->list)
        if (is_reached(table->debuggee->machine, b, stop) && should_stop(table, b))
            return b;
    return NULL;
}

static bool has_fired(const DebugBreakpoints *table, const DebugBreakpoint *b, Pdp8Stop stop)
{
    const Pdp8 *machine = table->debuggee->machine;
    const bool is_due =
        breakpoint_is_watch(b->kind) ? is_accessed(machine, b, stop) : is_reached(machine, b, stop);
    return is_due && should_stop(table, b);
}

/* False if this hit is one of those to be ignored. */
static bool count_hit(DebugBreakpoint *b)
{
    b->hits++;
    if (b->ignore_count == 0)
        return true;
    b->ignore_count--;
    return false;
}

const DebugBreakpoint *breakpoints_count_hits(DebugBreakpoints *table, Pdp8Stop stop)
{
    const DebugBreakpoint *found = NULL;
    if (table->stopped->len > 0)
        g_array_set_size(table->stopped, 0);
    FOR_EACH (DebugBreakpoint, b, table->list) {
        if (!has_fired(table, b, stop) || !count_hit(b))
            continue;
        g_array_append_val(table->stopped, b->number);
        if (!found || (breakpoint_is_watch(b->kind) && !breakpoint_is_watch(found->kind)))
            found = b;
    }
    return found;
}

/* Filters. */

static bool passes_unless_fired(void *context, Pdp8Stop stop)
{
    const DebugBreakpoints *table = context;
    FOR_EACH (const DebugBreakpoint, b, table->list)
        if (has_fired(table, b, stop))
            return false;
    return true;
}

/* A stop that is not passed has its hits counted later, so here they are counted only if it is. */
static bool passes_if_ignored(void *context, Pdp8Stop stop)
{
    DebugBreakpoints *table = context;
    if (is_debuggers_own(table, pdp8_pc(table->debuggee->machine)))
        return false;
    bool has_hits = false;
    FOR_EACH (const DebugBreakpoint, b, table->list) {
        if (!has_fired(table, b, stop))
            continue;
        if (b->ignore_count == 0)
            return false;
        has_hits = true;
    }
    if (has_hits)
        breakpoints_count_hits(table, stop);
    return true;
}

Pdp8Stop breakpoints_run(DebugBreakpoints *table, uint64_t until)
{
    return history_run_past(table->debuggee->history, until, (Pdp8Filter){table, passes_if_ignored});
}

Pdp8Stop breakpoints_scan(DebugBreakpoints *table, uint64_t until)
{
    return history_run_past(table->debuggee->history, until, (Pdp8Filter){table, passes_unless_fired});
}
