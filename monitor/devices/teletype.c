#include "monitor/devices/teletype.h"

#include "base/hostfile.h"

bool teletype_load_tape(Pdp8 *machine, const char *path, GError **error)
{
    g_autoptr(GBytes) tape = path ? hostfile_read(path, error) : g_bytes_new(NULL, 0);
    if (!tape)
        return false;
    if (!pdp8_load_reader(machine, g_bytes_get_data(tape, NULL), g_bytes_get_size(tape)))
        g_error("out of memory");
    return true;
}
