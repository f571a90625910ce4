/* The Omnibus: which device answers an IOT, CLEAR or an event. */
#include "emu/cpu.h"
#include "emu/devices.h"
#include "emu/idle.h"

static void trap(Pdp8 *m)
{
    unsigned address = cpu_after(pdp8_pc(m), WORD);
    idle_note_activity(m);
    if (!m->host.trap(m->host.context, address))
        m->stop = PDP8_TRAPPED;
}

static void storage_iot(Pdp8 *m, unsigned device, unsigned function)
{
    const Pdp8Storage *storage = &m->state.storage;
    if (device == 077 && storage->has_td8e)
        td8e_iot(m, function);
    else if (device >= 076 && storage->has_tc08)
        tc08_iot(m, device, function);
    else if (device == 075 && storage->has_rx8e)
        rx8e_iot(m, function);
    else if (device == 074 && storage->has_rk8e)
        rk8e_iot(m, function);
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
    case 074:
    case 075:
    case 076:
    case 077:
        storage_iot(m, device, function);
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
    rk8e_clear(m);
    tc08_clear(m);
    td8e_clear(m);
    rx8e_clear(m);
}

void bus_event(Pdp8 *m, Pdp8Source source)
{
    if (source == PDP8_SOURCE_PROBE) {
        idle_event(m);
        return;
    }
    idle_disturb(m);
    switch ((int)source) {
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
    case PDP8_SOURCE_RK8E:
        rk8e_event(m);
        break;
    case PDP8_SOURCE_RK05 ... PDP8_SOURCE_RK05 + PDP8_RK_DRIVES - 1:
        rk05_event(m, source - PDP8_SOURCE_RK05);
        break;
    case PDP8_SOURCE_TC08:
        tc08_event(m);
        break;
    case PDP8_SOURCE_TD8E:
        td8e_event(m);
        break;
    case PDP8_SOURCE_RX8E:
        rx8e_event(m);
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
        idle_note_poll(m, true);
}

void bus_output(Pdp8 *m, Pdp8Port port, unsigned byte)
{
    idle_note_activity(m);
    if (m->host.output)
        m->host.output(m->host.context, port, byte & 0377);
}
