/* Group 3: the MQ, and the KE8E extended arithmetic element. Mode A is the 8/I's instruction set, with
 * operands in the next word. Mode B takes their addresses from there, and adds double precision. */
#include "emu/operate.h"

enum { SWAB = 07431, SWBA = 07447 };
enum { DOUBLE_SIGN = 040000000, SHIFT_TIME = 3 };

static uint32_t ac_mq(const Pdp8Cpu *cpu)
{
    return (uint32_t)cpu->ac << 12 | cpu->mq;
}

static void set_link_ac_mq(Pdp8Cpu *cpu, uint64_t value)
{
    cpu->link = value >> 24 & 1;
    cpu->ac = value >> 12 & WORD;
    cpu->mq = value & WORD;
}

/* Steps over the word after the instruction, and gives its address. */
static unsigned next_word(Pdp8 *m)
{
    unsigned address = pdp8_pc(m);
    bus_skip_if(m, true);
    m->state.time += SLOW_CYCLE;
    return address;
}

static unsigned operand_address(Pdp8 *m)
{
    if (!m->state.cpu.mode_b)
        return next_word(m);
    m->state.time += FAST_CYCLE;
    return m->state.cpu.dfield << 12 | cpu_follow(m, next_word(m));
}

static void multiply(Pdp8 *m, Pdp8Cpu *cpu)
{
    set_link_ac_mq(cpu, (uint32_t)cpu->mq * core_load(m, operand_address(m)) + cpu->ac);
    cpu->step_counter = MULTIPLY_STEPS;
    m->state.time += 48;
}

static void divide(Pdp8 *m, Pdp8Cpu *cpu)
{
    unsigned divisor = core_load(m, operand_address(m)), dividend = ac_mq(cpu);
    cpu->link = cpu->ac >= divisor;
    if (cpu->ac >= divisor) {
        cpu->mq = (cpu->mq << 1 | 1) & WORD;
        cpu->step_counter = 0;
        return;
    }
    cpu->mq = dividend / divisor;
    cpu->ac = dividend % divisor;
    cpu->step_counter = 015;
    m->state.time += 48;
}

static void normalize(Pdp8 *m, Pdp8Cpu *cpu)
{
    uint32_t value = (uint32_t)cpu->link << 24 | ac_mq(cpu);
    for (cpu->step_counter = 0; value & DOUBLE_WORD >> 2 && !((value ^ value << 1) & DOUBLE_SIGN);
         value <<= 1)
        cpu->step_counter++;
    set_link_ac_mq(cpu, value);
    if (cpu->mode_b && ac_mq(cpu) == DOUBLE_SIGN)
        cpu->ac = 0;
    m->state.time += SHIFT_TIME * (cpu->step_counter + UINT64_C(1));
}

static void shift(Pdp8 *m, Pdp8Cpu *cpu, unsigned code)
{
    unsigned places = (core_load(m, next_word(m)) & 037) + !cpu->mode_b;
    uint64_t value = ac_mq(cpu);
    if (code == SHL) {
        set_link_ac_mq(cpu, (value | (uint64_t)cpu->link << 24) << places);
    } else {
        if (code == ASR && cpu->ac & SIGN)
            value |= ~(uint64_t)DOUBLE_WORD;
        if (cpu->mode_b && places)
            cpu->gt = value >> (places - 1) & 1;
        set_link_ac_mq(cpu, value >> places);
    }
    cpu->step_counter = cpu->mode_b ? 037 : 0;
    m->state.time += SHIFT_TIME * (uint64_t)(places + cpu->mode_b);
}

static void double_add(Pdp8 *m, Pdp8Cpu *cpu)
{
    unsigned address = operand_address(m), low = core_load(m, address);
    set_link_ac_mq(cpu, ac_mq(cpu) + (core_load(m, cpu_after(address, 1)) << 12 | low));
    m->state.time += SLOW_CYCLE;
}

static void double_store(Pdp8 *m, const Pdp8Cpu *cpu)
{
    unsigned address = operand_address(m);
    core_store(m, address, cpu->mq);
    core_store(m, cpu_after(address, 1), cpu->ac);
    m->state.time += SLOW_CYCLE;
}

/* DPIC and DCM are written with MQA and MQL, so they find the two halves swapped. */
static void double_increment(Pdp8 *m, Pdp8Cpu *cpu, uint32_t complement)
{
    set_link_ac_mq(cpu, (((uint32_t)cpu->mq << 12 | cpu->ac) ^ complement) + 1);
    m->state.time += 4;
}

static void subtract_from_mq(Pdp8Cpu *cpu)
{
    cpu->gt = (cpu->mq ^ SIGN) >= (cpu->ac ^ SIGN);
    cpu->link = cpu->mq >= cpu->ac;
    cpu->ac = (cpu->mq - cpu->ac) & WORD;
}

static void either_mode(Pdp8 *m, Pdp8Cpu *cpu, unsigned code)
{
    if (code == SCL)
        cpu->step_counter = ~core_load(m, next_word(m)) & 037;
    else if (code == MUY)
        multiply(m, cpu);
    else if (code == DVI)
        divide(m, cpu);
    else if (code == NMI)
        normalize(m, cpu);
    else if (code == SHL || code == ASR || code == LSR)
        shift(m, cpu, code);
}

static void mode_b(Pdp8 *m, Pdp8Cpu *cpu, unsigned code)
{
    switch (code) {
    case ACS:
        cpu->step_counter = cpu->ac & 037;
        cpu->ac = 0;
        break;
    case SCA:
        cpu->ac |= cpu->step_counter;
        break;
    case DAD:
        double_add(m, cpu);
        break;
    case DST:
        double_store(m, cpu);
        break;
    case DPSZ:
        bus_skip_if(m, ac_mq(cpu) == 0);
        break;
    case DPIC:
    case DCM:
        double_increment(m, cpu, code == DCM ? DOUBLE_WORD : 0);
        break;
    case SAM:
        subtract_from_mq(cpu);
        break;
    default:
        either_mode(m, cpu, code);
    }
}

void cpu_eae(Pdp8 *m, unsigned instruction)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    bool gt = cpu->gt;
    cpu->ac = operate_mq(cpu, cpu->ac, instruction);
    if (instruction == SWAB || instruction == SWBA) {
        cpu->mode_b = instruction == SWAB;
        cpu->gt = gt && cpu->mode_b;
    } else if (cpu->mode_b) {
        mode_b(m, cpu, instruction & (SCA | EAE_CODE));
    } else {
        if (instruction & SCA)
            cpu->ac |= cpu->step_counter;
        either_mode(m, cpu, instruction & EAE_CODE);
    }
}
