/* ODT, the octal debugger. It takes no room in core, and its one breakpoint is the machine's own. */
#include <string.h>

#include "base/ascii.h"
#include "monitor/commands/commands.h"

/* ODT's registers are opened as if they were words past the end of core, in this order. */
enum { LINK = CORE_WORDS, AC, DATA_FIELD, INDIRECT_FIELD, MASK, LOW_LIMIT, HIGH_LIMIT, PAST_REGISTERS };
enum { NO_BREAKPOINT = -1, MOST_DIGITS = 5 };

typedef struct {
    MonitorShell *shell;
    uint16_t registers[PAST_REGISTERS - LINK];
    unsigned number; /* being typed */
    unsigned digits; /* in that so far */
    unsigned location;
    bool is_open;
    int breakpoint;
    bool can_continue;
    bool finished;
} Odt;

static uint16_t *reg(Odt *odt, unsigned which)
{
    return &odt->registers[which - LINK];
}

static unsigned load(Odt *odt, unsigned location)
{
    return location >= LINK ? *reg(odt, location) : peek(odt->shell->core, location);
}

static void new_line(Odt *odt)
{
    console_write(odt->shell->console, "\n");
    odt->is_open = false;
}

static void refuse(Odt *odt)
{
    console_write(odt->shell->console, "?");
    new_line(odt);
}

static void open_word(Odt *odt, unsigned location)
{
    odt->location = location;
    odt->is_open = true;
    console_print(odt->shell->console, "%04o ", load(odt, location));
}

static void open_on_new_line(Odt *odt, unsigned location)
{
    console_print(odt->shell->console, "\n%05o /", location % CORE_WORDS);
    open_word(odt, location);
}

static void close_word(Odt *odt)
{
    if (!odt->is_open || odt->digits == 0)
        return;
    if (odt->location >= LINK)
        *reg(odt, odt->location) = odt->number & WORD_MASK;
    else
        poke(odt->shell->core, odt->location, odt->number);
}

/* Steps wrap round within a field, and the registers are a field of their own. */
static unsigned moved(const Odt *odt, int offset)
{
    const unsigned field_start = odt->location - odt->location % FIELD_WORDS;
    const unsigned location = field_start + ((odt->location + offset) & WORD_MASK);
    return location < PAST_REGISTERS ? location : LINK;
}

static unsigned in_indirect_field(Odt *odt, unsigned address)
{
    return address_in_field(isa_new_field(*reg(odt, INDIRECT_FIELD)), address);
}

static unsigned operand_address(Odt *odt)
{
    const unsigned word = load(odt, odt->location);
    const unsigned address = isa_operand_address(odt->location % CORE_WORDS, word);
    if (word & INDIRECT_BIT)
        return in_indirect_field(odt, load(odt, address));
    return address;
}

/* W shows each word between the limits that, under the mask, equals the number. */
static void search(Odt *odt)
{
    new_line(odt);
    for (unsigned address = *reg(odt, LOW_LIMIT); address <= *reg(odt, HIGH_LIMIT); address++) {
        unsigned location = in_indirect_field(odt, address);
        const unsigned word = load(odt, location);
        if ((word & *reg(odt, MASK)) == (odt->number & WORD_MASK))
            console_print(odt->shell->console, "%05o /%04o \n", location, word);
    }
    new_line(odt);
}

static void set_breakpoint(Odt *odt, int address)
{
    if (odt->breakpoint != NO_BREAKPOINT)
        pdp8_watch(odt->shell->core->machine, odt->breakpoint, 0);
    odt->breakpoint = address;
    if (address != NO_BREAKPOINT)
        pdp8_watch(odt->shell->core->machine, address, PDP8_BREAK);
}

static void report_break(Odt *odt)
{
    const Pdp8 *machine = odt->shell->core->machine;
    const Pdp8Cpu *cpu = &machine->state.cpu;
    *reg(odt, LINK) = cpu->link;
    *reg(odt, AC) = cpu->ac;
    *reg(odt, DATA_FIELD) = isa_with_field(0, cpu->dfield); /* D and F hold a field where a CDF has it */
    *reg(odt, INDIRECT_FIELD) = *reg(odt, DATA_FIELD);
    odt->can_continue = true;
    console_print(odt->shell->console, "%05o (%o;%04o ", pdp8_pc(machine), cpu->link, cpu->ac);
    new_line(odt);
}

/* Runs until the breakpoint has been met so many times. */
static void run(Odt *odt, unsigned breaks)
{
    MonitorShell *shell = odt->shell;
    shell->guest->is_ready = false;
    shell->console->ending = ENDING_BREAKPOINT;
    for (unsigned i = 0; i < breaks && shell->console->ending == ENDING_BREAKPOINT; i++)
        guest_run(shell->guest);
    if (shell->console->ending == ENDING_BREAKPOINT)
        report_break(odt);
    else
        odt->finished = true;
}

static void go(Odt *odt)
{
    new_line(odt);
    guest_start(odt->shell->guest, odt->number);
    const bool starts_at_breakpoint = (int)odt->number == odt->breakpoint;
    run(odt, starts_at_breakpoint ? 0 : 1);
}

static void proceed(Odt *odt)
{
    Pdp8Cpu *cpu = &odt->shell->core->machine->state.cpu;
    cpu->link = *reg(odt, LINK) & 1;
    cpu->ac = *reg(odt, AC);
    cpu->dfield = isa_new_field(*reg(odt, DATA_FIELD));
    new_line(odt);
    run(odt, MAX(odt->number, 1));
}

static void open_register(Odt *odt, unsigned which)
{
    console_write(odt->shell->console, "/");
    open_word(odt, which);
}

/* The keys that open another word. False for any other key. */
static bool move(Odt *odt, char key)
{
    const int distance = MAX(odt->number, 1);
    switch (key) {
    case ';':
        close_word(odt);
        odt->location = moved(odt, 1);
        return true;
    case '\n':
        close_word(odt);
        open_on_new_line(odt, moved(odt, 1));
        return true;
    case '+':
        open_on_new_line(odt, moved(odt, distance));
        return true;
    case '-':
        open_on_new_line(odt, moved(odt, -distance));
        return true;
    case '^':
        close_word(odt);
        open_on_new_line(odt, operand_address(odt));
        return true;
    case '_':
        close_word(odt);
        open_on_new_line(odt, in_indirect_field(odt, load(odt, odt->location)));
        return true;
    default:
        return false;
    }
}

static void obey(Odt *odt, char key)
{
    static const char registers[] = "LADFM";
    const char *name = key ? strchr(registers, key) : NULL;
    if (name) {
        open_register(odt, LINK + (name - registers));
    } else if (key == '/') {
        open_word(odt, odt->digits ? odt->number : odt->location);
    } else if (key == '\r') {
        close_word(odt);
        new_line(odt);
    } else if (key == 'B') {
        set_breakpoint(odt, odt->digits ? (int)odt->number : NO_BREAKPOINT);
        new_line(odt);
    } else if (key == 'G' && odt->digits) {
        go(odt);
    } else if (key == 'C' && odt->can_continue) {
        proceed(odt);
    } else if (key == 'W') {
        search(odt);
    } else if (key == ASCII_RUBOUT) {
        console_write(odt->shell->console, "? ");
    } else if (!move(odt, key)) {
        refuse(odt);
    }
}

static void take_key(Odt *odt, char key)
{
    if (g_ascii_isprint(key))
        console_print(odt->shell->console, "%c", key);
    if (key >= '0' && key <= '7' && odt->digits < MOST_DIGITS) {
        odt->number = odt->number * 8 + (key - '0');
        odt->digits++;
    } else if (key != ' ') {
        obey(odt, key);
        odt->number = 0;
        odt->digits = 0;
    }
}

void command_odt(MonitorShell *shell, const CommandCall *call G_GNUC_UNUSED)
{
    Odt odt = {.shell = shell, .breakpoint = NO_BREAKPOINT};
    *reg(&odt, MASK) = WORD_MASK;
    *reg(&odt, HIGH_LIMIT) = OS8_EXIT_SAVING - 1;
    new_line(&odt);
    while (!odt.finished) {
        const int key = console_read_key(shell->console);
        if (key < 0 || key == CONTROL('C')) {
            shell->console->ending = key < 0 ? ENDING_NO_INPUT : ENDING_CONTROL_C;
            break;
        }
        take_key(&odt, g_ascii_toupper((char)key));
    }
    set_breakpoint(&odt, NO_BREAKPOINT);
}
