/* The Omnibus: which device answers an IOT, CLEAR or an event. */
#include "emu/cpu.h"
#include "emu/devices.h"
#include "emu/idle.h"

static void trap(Pdp8 *m)
{
    unsigned address = (pdp8_pc(m) & FIELD) | ((m->state.cpu.pc - 1U) & WORD);
    idle_note_activity(m);
    if (!m->host.trap(m->host.context, address))
        m->stop = PDP8_TRAPPED;
}

static void device_iot(Pdp8 *m, unsigned device, unsigned function)
{
    switch (device) {
    case 000:
        cpu_interrupt_iot(m, function);
        break;
    case 001:
        reader_iot(m, function);
        break;
    case 002:
        punch_iot(m, function);
        break;
    case 013:
        clock_iot(m, function);
        break;
    case 066:
        printer_iot(m, function);
        break;
    default:
        kl8e_iot(m, device, function);
    }
}

void bus_iot(Pdp8 *m, unsigned instruction)
{
    unsigned device = instruction >> 3 & 077;
    if (m->break_devices >> device & 1)
        m->stop = PDP8_AT_IOT;
    if (m->state.cpu.user)
        cpu_user_trap(m);
    else if (device >> 3 == 2)
        cpu_memory_iot(m, instruction);
    else if (instruction == PDP8_TRAP && m->host.trap)
        trap(m);
    else
        device_iot(m, device, instruction & 7);
}

void bus_clear(Pdp8 *m)
{
    m->state.devices.requests = 0;
    kl8e_clear(m);
    paper_tape_clear(m);
    printer_clear(m);
    clock_clear(m);
}

void bus_event(Pdp8 *m, Pdp8Source source)
{
    if (source == PDP8_SOURCE_PROBE) {
        idle_event(m);
        return;
    }
    idle_disturb(m);
    switch (source) {
    case PDP8_SOURCE_READER:
        reader_event(m);
        break;
    case PDP8_SOURCE_PUNCH:
        punch_event(m);
        break;
    case PDP8_SOURCE_PRINTER:
        printer_event(m);
        break;
    case PDP8_SOURCE_CLOCK:
        clock_event(m);
        break;
    default:
        pdp8_set_printer_flag(m, source - PDP8_SOURCE_TERMINAL, true);
    }
}

void bus_poll(Pdp8 *m, bool flag)
{
    if (flag)
        bus_skip_if(m, true);
    else
        idle_note_poll(m);
}

void bus_output(Pdp8 *m, Pdp8Port port, unsigned byte)
{
    idle_note_activity(m);
    if (m->host.output)
        m->host.output(m->host.context, port, byte & 0377);
}
