/* The drives, and the way from them to the host's images. */
#include <string.h>

#include "emu/devices.h"
#include "emu/idle.h"
#include "emu/tu56.h"

enum { LONGEST_RECORD = 256 };

void medium_read(Pdp8 *m, Pdp8Drive drive, unsigned record, void *bytes, size_t size)
{
    idle_note_activity(m);
    m->activity[drive].block = record;
    m->activity[drive].reads++;
    memset(bytes, 0, size);
    if (m->host.read_medium && drive_is_loaded(m, drive))
        m->host.read_medium(m->host.context, drive, record * size, bytes, size);
}

bool medium_write(Pdp8 *m, Pdp8Drive drive, unsigned record, const void *bytes, size_t size)
{
    idle_note_activity(m);
    m->activity[drive].block = record;
    m->activity[drive].writes++;
    return m->host.write_medium && drive_is_loaded(m, drive) && !drive_is_locked(m, drive) &&
           m->host.write_medium(m->host.context, drive, record * size, bytes, size);
}

void medium_read_words(Pdp8 *m, Pdp8Drive drive, unsigned record, uint16_t *words, size_t count)
{
    uint8_t bytes[2 * LONGEST_RECORD];
    medium_read(m, drive, record, bytes, 2 * count);
    for (size_t i = 0; i < count; i++)
        words[i] = (bytes[2 * i] | bytes[2 * i + 1] << 8) & WORD;
}

bool medium_write_words(Pdp8 *m, Pdp8Drive drive, unsigned record, const uint16_t *words, size_t count)
{
    uint8_t bytes[2 * LONGEST_RECORD];
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = words[i] & 0377;
        bytes[2 * i + 1] = words[i] >> 8;
    }
    return medium_write(m, drive, record, bytes, 2 * count);
}

static void change_tape(Pdp8 *m, Pdp8Drive drive)
{
    Pdp8Storage *storage = &m->state.storage;
    storage->has_td8e = drive >= PDP8_TD0;
    storage->has_tc08 = !storage->has_td8e;
    tu56_thread(m, drive);
}

static void change_floppy(Pdp8 *m, unsigned unit, Pdp8Medium medium)
{
    Pdp8Storage *storage = &m->state.storage;
    storage->has_rx8e = true;
    storage->has_rx28 |= medium == PDP8_RX02;
    memset(storage->deleted[unit], 0, sizeof storage->deleted[unit]);
}

void pdp8_mount(Pdp8 *m, Pdp8Drive drive, Pdp8Medium medium, bool write_locked)
{
    if (drive < PDP8_DT0) {
        m->state.storage.has_rk8e = true;
        m->state.devices.rk8e.protected &= ~(1U << drive);
    } else if (drive < PDP8_RX0) {
        change_tape(m, drive);
    } else {
        change_floppy(m, drive - PDP8_RX0, medium);
    }
    m->state.storage.drives[drive].medium = medium;
    m->state.storage.drives[drive].locked = write_locked;
    idle_note_activity(m);
}
