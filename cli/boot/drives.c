#include "cli/boot/drives.h"

#include <errno.h>
#include <string.h>

#include "base/hostfile.h"
#include "cli/commands.h"
#include "monitor/devices/teletype.h"
#include "os8fs/image/systems.h"
#include "os8fs/volume.h"

char *drives_list_names(const char *conjunction)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < pdp8_device_count; i++) {
        const Pdp8DriveSet *set = &pdp8_devices[i]->drives;
        if (set->count == 1)
            g_string_append_printf(list, "%s0, ", set->prefix);
        else if (set->count > 1)
            g_string_append_printf(list, "%s0-%u, ", set->prefix, set->count - 1);
    }
    g_string_append_printf(list, "SD0-3, TTR, PTR, PTP %s LPT", conjunction);
    return g_string_free(list, FALSE);
}

static char *drive_name(Pdp8Drive drive)
{
    char name[PDP8_DRIVE_NAME_SIZE];
    pdp8_drive_name(drive, name);
    return g_strdup(name);
}

/* Only the first is told. A person can mount something else, but a script must type no more: its next line
 * may delete what has just failed to be copied. */
static void report_loss(Drives *drives, const GError *error)
{
    if (!drives->lost_data)
        complain_of(error);
    drives->lost_data = true;
    if (drives->terminal && !terminal_is_interactive(drives->terminal))
        terminal_cut_off(drives->terminal);
}

static void report_serial_loss(void *context, const GError *error)
{
    report_loss(context, error);
}

static void flush_paper(Drives *drives, Paper *paper)
{
    if (!paper->file)
        return;
    if (fflush(paper->file) != 0 || ferror(paper->file)) {
        g_autoptr(GError) error = NULL;
        error_set_errno(&error, paper->path);
        report_loss(drives, error);
    }
}

/* The program may not learn of the loss, so it must not go on to list what was lost in a directory. */
static void report_lost_write(Drives *drives, const Image *image, const GError *error)
{
    report_loss(drives, error);
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count(); drive++)
        if (drives->images[drive] == image)
            drives->is_spoilt[drive] = true;
}

void drives_settle(Drives *drives)
{
    const Image *image = drives->backlog.image;
    g_autoptr(GError) error = NULL;
    if (!backlog_settle(&drives->backlog, &error))
        report_lost_write(drives, image, error);
}

void drives_flush(Drives *drives)
{
    drives_settle(drives);
    flush_paper(drives, &drives->papers[PAPER_PUNCH]);
    flush_paper(drives, &drives->papers[PAPER_PRINTER]);
}

void drives_check_images(Drives *drives)
{
    serial_drives_pause(drives->serial);
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count() && !drives->lost_data; drive++) {
        g_autoptr(GError) error = NULL;
        if (drives->images[drive] && !image_check_unchanged(drives->images[drive], &error))
            report_loss(drives, error);
    }
}

void drives_report_locks(Drives *drives)
{
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count(); drive++) {
        if (!drives->m->activity[drive].has_refused || drives->told_of_lock[drive])
            continue;
        const Image *image = drives->images[drive];
        if (!image || !image_is_write_locked(image))
            continue;
        drives->told_of_lock[drive] = true;
        g_autofree char *name = drive_name(drive);
        terminal_remark(drives->terminal,
                        "%s is read-only, so %s has refused a write; make it writable, or give --scratch",
                        image_path(image), name);
    }
}

/* This and the other change_ functions empty the device if `path` is NULL, and leave it alone if they fail.
 */
static bool change_paper(Drives *drives, PaperKind kind, const char *path, GError **error)
{
    FILE *file = NULL;
    if (path) {
        file = paper_open(drives->store, kind, path, error);
        if (!file)
            return false;
    }
    Paper *paper = &drives->papers[kind];
    flush_paper(drives, paper);
    g_clear_pointer(&paper->file, fclose);
    g_free(paper->path);
    *paper = (Paper){.path = g_strdup(path), .file = file};
    return true;
}

static bool change_tape(Drives *drives, const char *path, GError **error)
{
    GBytes *tape = NULL;
    if (path) {
        tape = hostfile_read(path, error);
        if (!tape)
            return false;
    }
    g_clear_pointer(&drives->tape, g_bytes_unref);
    drives->tape = tape;
    drives->tape_position = 0;
    return true;
}

void drives_init(Drives *drives, Terminal *terminal, bool scratch)
{
    *drives = (Drives){.terminal = terminal,
                       .m = terminal->m,
                       .store = store_new(note_on_stderr, NULL),
                       .scratch = scratch,
                       .system = PDP8_NO_DRIVE};
    drives->serial = serial_drives_new(terminal, drives->store, scratch, report_serial_loss, drives);
}

void drives_clear(Drives *drives)
{
    drives->terminal = NULL; /* which has gone first */
    drives_settle(drives);
    backlog_clear(&drives->backlog);
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count(); drive++)
        g_clear_pointer(&drives->images[drive], image_unref);
    g_clear_pointer(&drives->serial, serial_drives_free);
    change_paper(drives, PAPER_PUNCH, NULL, NULL);
    change_paper(drives, PAPER_PRINTER, NULL, NULL);
    change_tape(drives, NULL, NULL);
    g_clear_pointer(&drives->store, store_free);
}

static bool has_all_its_files(Image *image, GError **error)
{
    g_autoptr(Volume) last = volume_on_image(image, image_medium(image)->sides - 1);
    return volume_has_no_cut_off_file(last, error);
}

/* Takes over `image`, which may be NULL. */
static void put_in(Drives *drives, Pdp8Drive drive, Image *image)
{
    pdp8_mount(drives->m, drive, image ? image_medium(image)->kind : MEDIUM_NONE,
               image && image_is_write_locked(image));
    if (image && image_medium(image)->platter_blocks > 0)
        pdp8_set_platters(drives->m, drive, image_platters(image));
    drives_settle(drives);
    g_clear_pointer(&drives->images[drive], image_unref);
    drives->images[drive] = image;
    drives->is_spoilt[drive] = false;
    drives->told_of_lock[drive] = false;
    drives->cut_off[drive] = image && !has_all_its_files(image, NULL);
}

/* Two controllers that have a device code in common cannot be fitted together. */
static bool may_use_both(Pdp8Drive drive, Pdp8Drive other, GError **error)
{
    const Pdp8Device *first = pdp8_drive_controller(MIN(drive, other));
    const Pdp8Device *second = pdp8_drive_controller(MAX(drive, other));
    if (first == second || !(first->codes & second->codes))
        return true;
    g_autofree char *name = drive_name(drive);
    g_autofree char *other_name = drive_name(other);
    return error_set(error, ERROR_BUSY, "%s and %s: a machine has the %s (%s) or the %s (%s), not both", name,
                     other_name, first->name, first->drives.prefix, second->name, second->drives.prefix);
}

static bool leaves_terminals_alone(const Drives *drives, Pdp8Drive drive, GError **error)
{
    const Pdp8Device *controller = pdp8_drive_controller(drive);
    for (unsigned n = 0; n < PDP8_TERMINALS; n++) {
        const unsigned code = drives->m->state.devices.terminals[n].code;
        if (code != 0 && controller->codes & (PDP8_CODE(code) | PDP8_CODE(code + 1)))
            return error_set(error, ERROR_BUSY, "the terminal at %02o has a device code of the %s", code,
                             controller->name);
    }
    return true;
}

static bool is_unused(const Drives *drives, const char *path, GError **error)
{
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count(); drive++) {
        g_autofree char *name = drive_name(drive);
        if (drives->images[drive] && hostfile_same(path, image_path(drives->images[drive])))
            return error_set(error, ERROR_BUSY, "%s: it is already in %s", path, name);
    }
    return serial_drives_check_unused(drives->serial, path, error);
}

static bool may_take(const Drives *drives, Pdp8Drive drive, const Image *image, GError **error)
{
    g_autofree char *name = drive_name(drive);
    const Medium *medium = image_medium(image);
    if (!pdp8_device_takes(pdp8_drive_controller(drive), medium->kind))
        return error_set(error, ERROR_NAME, "%s: %s does not take %s images", image_path(image), name,
                         medium->physical->name);
    for (Pdp8Drive other = 0; other < pdp8_drive_count(); other++)
        if (drives->images[other] && !may_use_both(drive, other, error))
            return false;
    return leaves_terminals_alone(drives, drive, error);
}

static Image *open_image(const Drives *drives, const char *path, GError **error)
{
    return image_open(drives->store, path, drives->scratch ? IMAGE_SCRATCH : IMAGE_THROUGH, error);
}

/* An RX02 makes the controller an RX28, on which OS/8's handler for the RX8E hangs. */
static bool would_stop_system(const Drives *drives, Pdp8Drive drive, const Image *image)
{
    if (drives->system == PDP8_NO_DRIVE || drive == drives->system ||
        image_medium(image)->kind != MEDIUM_RX02)
        return false;
    const Image *system = drives->images[drives->system];
    if (!system || image_medium(system)->kind != MEDIUM_RX01)
        return false;
    return image_system_has_directory(image_system(system)) && image_has_own_handler(system);
}

static bool change_image(Drives *drives, Pdp8Drive drive, const char *path, GError **error)
{
    if (!path) {
        if (drives->images[drive]) /* or its controller would be fitted */
            put_in(drives, drive, NULL);
        return true;
    }
    if (!is_unused(drives, path, error))
        return false;
    g_autoptr(Image) image = open_image(drives, path, error);
    if (!image || !may_take(drives, drive, image, error))
        return false;
    if (would_stop_system(drives, drive, image)) {
        complain(0, "%s is left out: the system is built for an RX8E, which cannot read an RX02 floppy",
                 path);
        g_clear_pointer(&image, image_unref);
    }
    put_in(drives, drive, g_steal_pointer(&image));
    return true;
}

static bool change_serial_disk(Drives *drives, unsigned unit, const char *path, GError **error)
{
    if (path && !is_unused(drives, path, error))
        return false;
    return serial_drives_mount(drives->serial, unit, path, error);
}

bool drives_mount(Drives *drives, const char *name, const char *path, GError **error)
{
    g_autofree char *capitals = g_ascii_strup(name, (gssize)strcspn(name, ":"));
    if (g_str_equal(capitals, "TTR"))
        return teletype_load_tape(drives->m, path, error);
    if (g_str_equal(capitals, "PTR"))
        return change_tape(drives, path, error);
    if (g_str_equal(capitals, "PTP"))
        return change_paper(drives, PAPER_PUNCH, path, error);
    if (g_str_equal(capitals, "LPT"))
        return change_paper(drives, PAPER_PRINTER, path, error);
    unsigned unit;
    if (serial_drive_named(capitals, &unit))
        return change_serial_disk(drives, unit, path, error);
    const Pdp8Drive drive = pdp8_drive_named(capitals);
    if (drive != PDP8_NO_DRIVE)
        return change_image(drives, drive, path, error);
    g_autofree char *names = drives_list_names("and");
    return error_set(error, ERROR_NAME, "'%s': the devices are %s", name, names);
}

static const Pdp8Device *boot_controller_for(const Image *image)
{
    uint16_t words[BLOCK_WORDS];
    image_read_block(image, 0, words);
    return pdp8_boot_controller(image_medium(image)->kind, words, G_N_ELEMENTS(words));
}

static bool record_is_empty(const Image *image, unsigned record)
{
    uint8_t bytes[LONGEST_RECORD_BYTES];
    const size_t size = image_medium(image)->physical->record_bytes;
    image_read(image, record * size, bytes, size);
    return bytes_are_zero(bytes, size);
}

const Pdp8Device *drives_boot_controller(const Image *image, GError **error)
{
    const char *path = image_path(image);
    const Pdp8Device *controller = boot_controller_for(image);
    if (!controller) {
        error_set(error, ERROR_NAME, "%s: the machine has no controller for %s images", path,
                  image_medium(image)->physical->name);
        return NULL;
    }
    if (record_is_empty(image, controller->drives.boot_record)) {
        error_set(error, ERROR_DAMAGED, "%s: it holds no system: the boot block is empty", path);
        return NULL;
    }
    return controller;
}

bool drives_mount_system(Drives *drives, const char *path, GError **error)
{
    g_autoptr(Image) image = open_image(drives, path, error);
    if (!image)
        return false;
    if (serial_is_system_pack(image)) {
        g_clear_pointer(&image, image_unref); /* it can have only one writer */
        return change_serial_disk(drives, 0, path, error);
    }
    const Pdp8Device *controller = drives_boot_controller(image, error);
    if (!controller)
        return false;
    drives->system = pdp8_first_drive(controller);
    put_in(drives, drives->system, g_steal_pointer(&image));
    return true;
}

const Image *drives_system_image(const Drives *drives)
{
    if (drives->system == PDP8_NO_DRIVE)
        return serial_drives_image(drives->serial, 0);
    return drives->images[drives->system];
}

void drives_list(const Drives *drives, FILE *out)
{
    for (Pdp8Drive drive = 0; drive < pdp8_drive_count(); drive++) {
        const Image *image = drives->images[drive];
        if (!image)
            continue;
        g_autofree char *name = drive_name(drive);
        g_autofree char *path = printable_text(image_path(image));
        fprintf(out, "%s  %s%s\n", name, path, image_is_write_locked(image) ? "  (write-locked)" : "");
    }
    serial_drives_list(drives->serial, out);
}

/* Past the end of a short image lie zeros, which must not pass for a file's lost blocks. */
static bool may_reach(Drives *drives, Pdp8Drive drive, size_t end)
{
    g_autoptr(GError) error = NULL;
    if (!drives->cut_off[drive] || end <= image_file_size(drives->images[drive]))
        return true;
    drives->cut_off[drive] = !has_all_its_files(drives->images[drive], &error);
    if (error)
        report_loss(drives, error);
    return !error;
}

void drives_read(Drives *drives, Pdp8Drive drive, size_t offset, void *bytes, size_t size)
{
    may_reach(drives, drive, offset + size);
    const Image *image = drives->images[drive];
    if (image && !backlog_read(&drives->backlog, image, offset, bytes, size))
        image_read(image, offset, bytes, size);
}

/* The first record of a run is written at once, so that the program learns of an image that refuses it. */
static bool begin_run(Drives *drives, Pdp8Drive drive, size_t offset, const void *bytes, size_t size)
{
    drives_settle(drives);
    if (drives->is_spoilt[drive])
        return false;
    g_autoptr(GError) error = NULL;
    if (!image_write(drives->images[drive], offset, bytes, size, &error)) {
        report_lost_write(drives, drives->images[drive], error);
        return false;
    }
    backlog_begin(&drives->backlog, drives->images[drive], offset + size);
    return true;
}

bool drives_write(Drives *drives, Pdp8Drive drive, size_t offset, const void *bytes, size_t size)
{
    if (!drives->images[drive] || !may_reach(drives, drive, offset + size))
        return false;
    if (backlog_add(&drives->backlog, drives->images[drive], offset, bytes, size))
        return true;
    return begin_run(drives, drive, offset, bytes, size);
}

int drives_read_tape(Drives *drives)
{
    if (!drives->tape || drives->tape_position == g_bytes_get_size(drives->tape))
        return -1;
    const uint8_t *frames = g_bytes_get_data(drives->tape, NULL);
    return frames[drives->tape_position++];
}

static void load_usual_paper(Drives *drives, PaperKind kind)
{
    g_autoptr(GError) error = NULL;
    if (change_paper(drives, kind, paper_usual_path(kind), &error))
        complain(0, "output to %s: is added to %s", kind == PAPER_PUNCH ? "PTP" : "LPT",
                 paper_usual_path(kind));
    else
        report_loss(drives, error);
    drives->papers[kind].was_sought = true;
}

void drives_put(Drives *drives, Pdp8Port port, uint8_t byte)
{
    const PaperKind kind = port == PDP8_PUNCH ? PAPER_PUNCH : PAPER_PRINTER;
    const Paper *paper = &drives->papers[kind];
    if (!paper->file && !paper->was_sought && !paper_is_blank(kind, byte))
        load_usual_paper(drives, kind);
    if (paper->file)
        paper_put(kind, paper->file, byte);
}
