#include "debug/registers.h"

#include <glib.h>

static const struct {
    const char *name;
    uint16_t mask;
} registers[REGISTERS] = {{"PC", 07777}, {"AC", 07777}, {"L", 1},      {"MQ", 07777},
                          {"IF", 7},     {"DF", 7},     {"SR", 07777}, {"ION", 1}};

const char *register_name(Register r)
{
    return registers[r].name;
}

unsigned register_mask(Register r)
{
    return registers[r].mask;
}

Register register_named(const char *name)
{
    Register r = 0;
    while (r < REGISTERS && g_ascii_strcasecmp(name, registers[r].name) != 0)
        r++;
    return g_ascii_strcasecmp(name, "LINK") == 0 ? REGISTER_L : r;
}

unsigned register_read(const Pdp8 *m, Register r)
{
    const Pdp8Cpu *cpu = &m->state.cpu;
    const unsigned values[REGISTERS] = {cpu->pc,     cpu->ac,     cpu->link,     cpu->mq,
                                        cpu->ifield, cpu->dfield, cpu->switches, cpu->ion};
    return values[r];
}

void register_write(Pdp8 *m, Register r, unsigned value)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    value &= registers[r].mask;
    if (r == REGISTER_PC || r == REGISTER_IF)
        pdp8_jump(m, r == REGISTER_PC ? cpu->ifield << 12 | value : value << 12 | cpu->pc);
    cpu->ac = r == REGISTER_AC ? value : cpu->ac;
    cpu->link = r == REGISTER_L ? value : cpu->link;
    cpu->mq = r == REGISTER_MQ ? value : cpu->mq;
    cpu->dfield = r == REGISTER_DF ? value : cpu->dfield;
    cpu->switches = r == REGISTER_SR ? value : cpu->switches;
    cpu->ion = r == REGISTER_ION ? value : cpu->ion;
}

char *register_text(const Pdp8 *m, Register r)
{
    return g_strdup_printf("%0*o", registers[r].mask > 7 ? 4 : 1, register_read(m, r));
}
