/* Giving device names to images, folders and host files. */
#include <string.h>

#include "base/hostfile.h"
#include "monitor/devices/devices.h"
#include "monitor/devices/teletype.h"

/* OS/8 has names for eight drives of each kind, even where the controller has fewer. */
static bool is_unit_number(const char *text)
{
    return text[0] >= '0' && text[0] <= '7' && text[1] == '\0';
}

/* SerialDisk has no board of its own, but its drives are named like a controller's. */
static const Pdp8Device serial_disk = {
    .drives = {.prefix = "SD", .volumes = {"SDA", "SDB"}, .media = {MEDIUM_RK05}},
    .drives.name_is_ordinary = true,
};

static bool is_drive_of(const Pdp8Device *controller, const char *name)
{
    const char *prefix = controller->drives.prefix;
    return prefix && g_str_has_prefix(name, prefix) && is_unit_number(name + strlen(prefix));
}

/* The controller of a drive such as RK0, or NULL. */
static const Pdp8Device *controller_of(const char *name)
{
    for (size_t i = 0; i < pdp8_device_count; i++)
        if (is_drive_of(pdp8_devices[i], name))
            return pdp8_devices[i];
    return is_drive_of(&serial_disk, name) ? &serial_disk : NULL;
}

/* RKB0, for side 1 of the drive RK0. */
static char *side_name(const Pdp8Device *controller, const char *drive, unsigned side)
{
    g_auto(GStrv) parts = g_strsplit(controller->drives.volumes[side], "#", 2);
    return g_strconcat(parts[0], drive + strlen(controller->drives.prefix), parts[1], NULL);
}

static bool is_side_of(const Pdp8Device *controller, const char *drive, const char *name)
{
    for (unsigned side = 0; side < PDP8_MAX_VOLUMES && controller->drives.volumes[side]; side++) {
        g_autofree char *its_name = side_name(controller, drive, side);
        if (g_str_equal(its_name, name))
            return true;
    }
    return false;
}

void device_explain_absence(Devices *devices, const char *name)
{
    const char *digit = strpbrk(name, "01234567");
    for (size_t i = 0; i < pdp8_device_count && digit; i++) {
        if (pdp8_devices[i]->drives.count == 0)
            continue;
        g_autofree char *drive = g_strdup_printf("%s%c", pdp8_devices[i]->drives.prefix, *digit);
        if (is_side_of(pdp8_devices[i], drive, name)) {
            console_note(devices->console, "%s: is empty: MOUNT %s IMAGE fills it, as does os8 -m %s=IMAGE",
                         name, drive, drive);
            return;
        }
    }
}

/* In capitals and without its colon. */
static char *device_name(const char *typed, GError **error)
{
    size_t length = 0;
    while (g_ascii_isalnum(typed[length]))
        length++;
    const bool is_alone = typed[length] == 0 || g_str_equal(typed + length, ":");
    if (is_alone && length >= 1 && length <= DEVICE_NAME_LENGTH)
        return g_ascii_strup(typed, length);
    error_set(error, ERROR_NAME, "'%s': a device name is one to four letters and digits", typed);
    return NULL;
}

static Device *device_called(Devices *devices, const char *name)
{
    for (unsigned n = 1; n <= DEVICE_LAST; n++)
        if (strcmp(devices->table[n].name, name) == 0)
            return &devices->table[n];
    return NULL;
}

static void device_clear(Device *device)
{
    stream_rewind(device);
    g_clear_pointer(&device->output, fclose);
    g_clear_pointer(&device->volume, volume_unref);
    g_clear_pointer(&device->path, g_free);
}

/* When the table is full, the paper tape devices give way unless they are mounted. */
static Device *free_slot(Devices *devices)
{
    static const DeviceKind dispensable[] = {DEVICE_KIND_PTP, DEVICE_KIND_PTR};
    Device *unused = device_called(devices, "");
    if (unused)
        return unused;
    for (size_t i = 0; i < G_N_ELEMENTS(dispensable); i++) {
        const unsigned n = device_of_kind(devices, dispensable[i]);
        if (n && !devices->table[n].path)
            return &devices->table[n];
    }
    return NULL;
}

/* A name may take the place of a volume of that name, but may not have the code of any other device. */
static Device *slot_for(Devices *devices, const char *name, GError **error)
{
    Device *device = device_called(devices, name);
    if (device && (device->kind == DEVICE_KIND_NONE || device->kind == DEVICE_KIND_VOLUME))
        return device;
    for (unsigned n = 1; n <= DEVICE_LAST; n++)
        if (device_code(devices->table[n].name) == device_code(name)) {
            error_set(error, ERROR_NAME, "%s: to OS/8 this is the device %s:", name, devices->table[n].name);
            return NULL;
        }
    device = free_slot(devices);
    if (!device)
        error_set(error, ERROR_FULL, "%s: OS/8 has room for only %d devices", name, DEVICE_LAST);
    return device;
}

static void empty_slot(Devices *devices, Device *device)
{
    device_clear(device);
    *device = (Device){0};
    poke(devices->core, OS8_USER_NAMES + (device - devices->table), 0);
}

bool devices_mount_volume(Devices *devices, const char *name, Volume *volume, GError **error)
{
    g_autofree char *capitals = device_name(name, error);
    if (!capitals)
        return false;
    Device *device = slot_for(devices, capitals, error);
    if (!device)
        return false;
    volume_ref(volume);
    empty_slot(devices, device);
    *device = (Device){.kind = DEVICE_KIND_VOLUME, .volume = volume};
    g_strlcpy(device->name, capitals, sizeof device->name);
    blocks_prepare(devices);
    devices_install(devices);
    return true;
}

/* An overlay outlives its names, since what was written to it is nowhere else. */
static Volume *open_overlay(Devices *devices, const char *path, GError **error)
{
    for (unsigned i = 0; i < devices->overlays->len; i++)
        if (hostfile_same(path, volume_place(devices->overlays->pdata[i])))
            return volume_ref(devices->overlays->pdata[i]);
    Volume *volume = volume_on_folder(devices->store, path, error);
    if (volume) {
        volume_make_overlay(volume, devices->overlay_date);
        g_ptr_array_add(devices->overlays, volume_ref(volume));
    }
    return volume;
}

/* One folder or image is opened once, whatever names it has, or its users would overwrite each other. */
static Volume *open_folder(Devices *devices, const char *path, GError **error)
{
    if (devices->overlays)
        return open_overlay(devices, path, error);
    for (unsigned n = 1; n <= DEVICE_LAST; n++) {
        Volume *other = device_volume(devices, n);
        if (other && hostfile_same(path, volume_place(other)))
            return volume_ref(other);
    }
    return volume_on_folder(devices->store, path, error);
}

/* A commit gives the new image to one name, so a second hard link would be left with the old. */
static bool check_one_name(const Devices *devices, const char *path, const Image *mounted, GError **error)
{
    g_autofree char *place = hostfile_place(path);
    g_autofree char *mounted_place = hostfile_place(image_path(mounted));
    if (devices->scratch_images || image_is_write_locked(mounted) || g_str_equal(place, mounted_place))
        return true;
    return error_set(error, ERROR_BUSY, "%s: this image is mounted already, as %s", path,
                     image_path(mounted));
}

static Volume *open_side(Devices *devices, const char *place, GError **error)
{
    unsigned side;
    g_autofree char *path = volume_split_place(place, &side);
    if (devices->overlays)
        store_add_input(devices->store, path);
    Image *image = NULL;
    for (unsigned n = 1; n <= DEVICE_LAST; n++) {
        Volume *other = device_volume(devices, n);
        if (!other || !volume_image(other) || !hostfile_same(path, image_path(volume_image(other))))
            continue;
        image = volume_image(other);
        if (!check_one_name(devices, path, image, error))
            return NULL;
        if (volume_side(other) == side)
            return volume_ref(other);
    }
    if (image && side < image_medium(image)->sides)
        return volume_on_image(image, side);
    return volume_open(devices->store, place, devices->scratch_images ? IMAGE_SCRATCH : IMAGE_ATOMIC, error);
}

static bool mount_place(Devices *devices, const char *name, const char *place, GError **error)
{
    const bool is_folder = g_file_test(place, G_FILE_TEST_IS_DIR);
    g_autoptr(Volume) volume =
        is_folder ? open_folder(devices, place, error) : open_side(devices, place, error);
    if (!volume)
        return false;
    return devices_mount_volume(devices, name, volume, error);
}

static bool has_sides_for(const Pdp8Device *controller, const char *place)
{
    const Medium *medium = image_medium_at(place, NULL);
    return medium && medium->sides > 1 && pdp8_device_takes(controller, medium->kind);
}

static bool mount_drive(Devices *devices, const char *name, const char *path, GError **error)
{
    const Pdp8Device *controller = controller_of(name);
    const Medium *medium = image_medium_at(path, error);
    if (!medium)
        return false;
    if (!pdp8_device_takes(controller, medium->kind))
        return error_set(error, ERROR_NAME, "%s: drive %s does not take a %s", path, name,
                         medium->physical->name);
    for (unsigned side = 0; side < medium->sides; side++) {
        g_autofree char *device = side_name(controller, name, side);
        g_autofree char *place = volume_join_place(path, side);
        if (!mount_place(devices, device, place, error))
            return false;
    }
    return true;
}

static bool takes_host_file(const Device *device)
{
    if (!device)
        return false;
    return device->kind == DEVICE_KIND_LPT || device->kind == DEVICE_KIND_PTR ||
           device->kind == DEVICE_KIND_PTP;
}

static bool check_host_file(Devices *devices, const Device *device, const char *path, GError **error)
{
    if (device->kind == DEVICE_KIND_PTR) {
        if (devices->overlays)
            store_add_input(devices->store, path);
        g_autoptr(GBytes) tape = hostfile_read(path, error);
        return tape != NULL;
    }
    if (devices->overlays && devices->console->job)
        return error_set(error, ERROR_WRITE_LOCKED,
                         "a build writes only to the files on its command line: give it -m %s=%s",
                         device->name, path);
    return paper_check(devices->store, device_paper(device), path, error);
}

static bool mount_host_file(Devices *devices, Device *device, const char *path, GError **error)
{
    if (!check_host_file(devices, device, path, error))
        return false;
    device_clear(device);
    device->path = g_strdup(path);
    return true;
}

static bool load_teletype_reader(Devices *devices, const char *path, GError **error)
{
    if (devices->overlays)
        store_add_input(devices->store, path);
    return teletype_load_tape(devices->core->machine, path, error);
}

bool devices_mount(Devices *devices, const char *name, const char *place, GError **error)
{
    g_autofree char *capitals = device_name(name, error);
    if (!capitals)
        return false;
    if (g_str_equal(capitals, "TTR"))
        return load_teletype_reader(devices, place, error);
    Device *device = device_called(devices, capitals);
    if (takes_host_file(device))
        return mount_host_file(devices, device, place, error);
    const Pdp8Device *controller = controller_of(capitals);
    if (controller && !controller->drives.name_is_ordinary)
        return mount_drive(devices, capitals, place, error);
    if (!mount_place(devices, capitals, place, error))
        return false;
    return !controller || !has_sides_for(controller, place) || mount_drive(devices, capitals, place, error);
}

void devices_confine(Devices *devices)
{
    devices->scratch_images = true;
    devices->overlays = g_ptr_array_new_with_free_func((GDestroyNotify)volume_unref);
    devices->overlay_date = peek(devices->core, OS8_SYSTEM_DATE);
}

bool devices_mount_defaults(Devices *devices, const char *folder, GError **error)
{
    for (unsigned n = DEVICE_SYS; n <= DEVICE_DSK; n++)
        if (!devices->table[n].kind && !mount_place(devices, devices->table[n].name, folder, error))
            return false;
    return true;
}

static bool dismount(Devices *devices, const char *name, GError **error)
{
    Device *device = device_called(devices, name);
    if (takes_host_file(device)) {
        device_clear(device);
        return true;
    }
    if (!device || device->kind != DEVICE_KIND_VOLUME)
        return error_set(error, ERROR_NOT_FOUND, "nothing is mounted as %s:", name);
    if (device == &devices->table[DEVICE_SYS] || device == &devices->table[DEVICE_DSK])
        return mount_place(devices, name, ".", error);
    empty_slot(devices, device);
    devices_install(devices);
    return true;
}

static bool dismount_drive(Devices *devices, const Pdp8Device *controller, const char *name, GError **error)
{
    bool any = controller->drives.name_is_ordinary && dismount(devices, name, NULL);
    for (unsigned side = 0; side < PDP8_MAX_VOLUMES && controller->drives.volumes[side]; side++) {
        g_autofree char *device = side_name(controller, name, side);
        if (dismount(devices, device, NULL))
            any = true;
    }
    if (!any)
        return error_set(error, ERROR_NOT_FOUND, "nothing is mounted on %s", name);
    return true;
}

bool devices_dismount(Devices *devices, const char *name, GError **error)
{
    g_autofree char *capitals = device_name(name, error);
    if (!capitals)
        return false;
    if (g_str_equal(capitals, "TTR"))
        return teletype_load_tape(devices->core->machine, NULL, error);
    const Pdp8Device *controller = controller_of(capitals);
    if (controller)
        return dismount_drive(devices, controller, capitals, error);
    return dismount(devices, capitals, error);
}

/* Flushes each device without files, and does `action` to each volume. */
static void synchronize(Devices *devices, bool (*action)(Volume *, GError **))
{
    for (unsigned n = 1; n <= DEVICE_LAST; n++) {
        g_autoptr(GError) error = NULL;
        Device *device = &devices->table[n];
        const bool done = device->volume ? action(device->volume, &error) : stream_flush(device, &error);
        if (!done)
            console_fail_with(devices->console, error);
    }
}

void devices_commit(Devices *devices)
{
    if (!devices->holds_writes)
        synchronize(devices, volume_commit);
}

void devices_refresh(Devices *devices)
{
    synchronize(devices, volume_refresh);
    for (unsigned n = 1; n <= DEVICE_LAST; n++)
        stream_rewind(&devices->table[n]);
    g_array_set_size(devices->sources, 0);
    blocks_prepare(devices);
}

void devices_clear(Devices *devices)
{
    for (unsigned n = 1; n <= DEVICE_LAST; n++)
        device_clear(&devices->table[n]);
    g_array_unref(devices->sources);
    g_clear_pointer(&devices->overlays, g_ptr_array_unref);
    store_free(devices->store);
}
