#include "os8fs/image/image.h"

#include <errno.h>
#include <string.h>

#include "base/hostfile.h"
#include "base/store/held.h"
#include "os8fs/image/recognise.h"

struct Image {
    Store *store;
    HeldFile file;
    const Medium *medium;
    const ImageLayout *layout;
    ImageSystem system;
    unsigned side_blocks;
    ImageMode mode;
    uint8_t *bytes;
    size_t size;
    bool is_doubtful; /* as in ImageFormat */
    bool changed;
    bool held;       /* see image_hold */
    bool is_new;     /* created, and not yet committed */
    OutputKind kind; /* while it is new */
};

static void take_bytes(Image *image, GBytes *bytes)
{
    g_free(image->bytes);
    image->bytes = g_bytes_unref_to_data(bytes, &image->size);
    image->changed = false;
}

static bool load(Image *image, GError **error)
{
    struct stat status;
    if (stat(image->file.path, &status) != 0)
        return error_set_errno(error, image->file.path);
    if (!S_ISREG(status.st_mode))
        return error_set(error, ERROR_IO, "%s: an image must be an ordinary file", image->file.path);
    if (status.st_size > HOSTFILE_LIMIT)
        return error_set(error, ERROR_DAMAGED, "%s: too long for an image", image->file.path);
    g_autoptr(GBytes) file = held_read(&image->file, error);
    if (!file)
        return false;
    ImageFormat format = {0};
    if (!image_choose_format(file, image->file.path, &format, error))
        return false;
    if (image->medium && image->medium != format.medium)
        return error_set(error, ERROR_BUSY, "%s: it is no longer an image of the %s", image->file.path,
                         image->medium->physical->name);
    image->medium = format.medium;
    image->layout = format.layout;
    image->system = format.system;
    image->is_doubtful = format.is_doubtful;
    image->side_blocks = format.blocks;
    if (image->layout)
        take_bytes(image, layout_to_simh(image->layout, image->medium, file));
    else
        take_bytes(image, g_steal_pointer(&file));
    return true;
}

static bool lock(Image *image, GError **error)
{
    if (image->is_doubtful)
        return error_set(
            error, ERROR_WRITE_LOCKED,
            "%s: only its name says that it is an image, so it is not written to; 'os8 info' says what it is",
            image->file.path);
    if (image->mode == IMAGE_READ)
        return error_set(error, ERROR_WRITE_LOCKED, "%s: the image is read-only", image->file.path);
    return held_lock(&image->file, error);
}

static bool needs_lock(const Image *image)
{
    return !held_is_locked(&image->file) && image->mode != IMAGE_SCRATCH && !image->is_new;
}

bool image_claim(Image *image, GError **error)
{
    if (!needs_lock(image))
        return true;
    if (!lock(image, error))
        return false;
    return image_refresh(image, error);
}

/* `medium` is NULL if it is yet to be read from the file. */
static Image *image_new(Store *store, const char *path, const Medium *medium, ImageMode mode)
{
    Image *image = g_rc_box_new(Image);
    *image =
        (Image){.store = store, .medium = medium, .side_blocks = medium ? medium->blocks : 0, .mode = mode};
    held_init(&image->file, path);
    return image;
}

Image *image_open(Store *store, const char *path, ImageMode mode, GError **error)
{
    g_autoptr(Image) image = image_new(store, path, NULL, mode);
    if (!load(image, error))
        return NULL;
    if (mode != IMAGE_SCRATCH && store_is_read_only(path))
        image->mode = IMAGE_READ;
    if (image->mode == IMAGE_THROUGH && !image_claim(image, error))
        return NULL;
    return g_steal_pointer(&image);
}

const Medium *image_medium_at(const char *path, GError **error)
{
    g_autoptr(Image) image = image_open(NULL, path, IMAGE_READ, error);
    return image ? image->medium : NULL;
}

static bool claim_to_replace(Image *image, bool replace, GError **error)
{
    HeldFile *file = &image->file;
    if (stat(file->path, &file->seen) != 0) {
        if (errno == ENOENT)
            return true;
        return error_set_errno(error, file->path);
    }
    if (!replace || !S_ISREG(file->seen.st_mode))
        return error_set(error, ERROR_EXISTS, "%s: the file exists already", file->path);
    if (store_is_read_only(file->path))
        image->mode = IMAGE_READ;
    return lock(image, error);
}

Image *image_create(Store *store, const char *path, OutputKind kind, bool replace, GError **error)
{
    const Medium *medium = medium_of_path(path, error);
    if (!medium)
        return NULL;
    g_autoptr(Image) image = image_new(store, path, medium, IMAGE_ATOMIC);
    if (!claim_to_replace(image, replace, error))
        return NULL;
    image->kind = kind;
    image->size = medium_size(image->medium);
    image->bytes = hostfile_buffer(image->size);
    memset(image->bytes, 0, image->size);
    image->is_new = true;
    image->changed = true;
    return g_steal_pointer(&image);
}

Image *image_in_memory(const Medium *medium, GBytes *bytes)
{
    Image *image = image_new(NULL, "", medium, IMAGE_SCRATCH);
    take_bytes(image, g_bytes_ref(bytes));
    image->changed = true; /* so that no file is ever read */
    return image;
}

Image *image_scratch_copy(const Image *image)
{
    Image *copy = image_new(image->store, image->file.path, image->medium, IMAGE_SCRATCH);
    take_bytes(copy, g_bytes_new(image->bytes, image->size));
    copy->side_blocks = image->side_blocks;
    copy->changed = true; /* so that it is never read again from the file */
    return copy;
}

void image_fill_from(Image *created, const Image *source)
{
    g_assert(created->is_new && created->medium == source->medium);
    created->side_blocks = source->side_blocks;
    const bool keeps_size = source->medium->varies_in_size;
    created->size = keeps_size ? source->size : MAX(created->size, source->size);
    created->bytes = g_realloc(created->bytes, created->size);
    image_read(source, 0, created->bytes, created->size);
}

Image *image_ref(Image *image)
{
    return g_rc_box_acquire(image);
}

static void image_clear(void *data)
{
    Image *image = data;
    held_clear(&image->file);
    g_free(image->bytes);
}

void image_unref(Image *image)
{
    g_rc_box_release_full(image, image_clear);
}

const Medium *image_medium(const Image *image)
{
    return image->medium;
}

ImageSystem image_system(const Image *image)
{
    return image->system;
}

unsigned image_side_blocks(const Image *image)
{
    return image->side_blocks;
}

unsigned image_platters(const Image *image)
{
    const unsigned in_file = medium_whole_platters(image->medium, image->size);
    if (in_file == 0)
        return MOST_PLATTERS;
    if (!image_system_has_directory(image->system))
        return in_file;
    const unsigned in_directory = (image->side_blocks - 1) / image->medium->platter_blocks + 1;
    return MAX(in_file, in_directory);
}

Store *image_store(const Image *image)
{
    return image->store;
}

const char *image_path(const Image *image)
{
    return image->file.path;
}

bool image_is_write_locked(const Image *image)
{
    return image->mode == IMAGE_READ;
}

size_t image_file_size(const Image *image)
{
    return image->size;
}

const ImageLayout *image_layout(const Image *image)
{
    return image->layout;
}

void image_set_layout(Image *image, const ImageLayout *layout)
{
    image->layout = layout;
}

void image_read(const Image *image, size_t offset, void *bytes, size_t size)
{
    size_t present = offset < image->size ? MIN(size, image->size - offset) : 0;
    if (present)
        memcpy(bytes, image->bytes + offset, present);
    memset((uint8_t *)bytes + present, 0, size - present);
}

/* What is about to be written was worked out from what was read, so that must still be true. */
static bool claim_unchanged(Image *image, GError **error)
{
    if (!needs_lock(image))
        return true;
    if (!lock(image, error))
        return false;
    if (!held_has_changed(&image->file))
        return true;
    held_unlock(&image->file);
    return error_set(error, ERROR_BUSY, "%s: another writer has changed the image", image->file.path);
}

static GBytes *file_content(const Image *image)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(image->bytes, image->size);
    if (image->layout)
        return layout_from_simh(image->layout, image->medium, bytes);
    return g_steal_pointer(&bytes);
}

bool image_check_unchanged(Image *image, GError **error)
{
    if (image->mode != IMAGE_THROUGH || !held_has_changed(&image->file))
        return true;
    g_autoptr(GBytes) content = file_content(image);
    return held_check_unchanged(&image->file, content, error);
}

/* In another layout, only whole records can be written, as a controller does. */
static bool patch_file(Image *image, size_t offset, const void *bytes, size_t size, GError **error)
{
    if (!image->layout)
        return held_patch(&image->file, offset, bytes, size, error);
    const size_t record = image->medium->physical->record_bytes;
    g_assert(size % record == 0 && offset % record == 0);
    g_autoptr(GBytes) records = g_bytes_new_static(bytes, size);
    g_autoptr(GBytes) stored = layout_from_simh(image->layout, image->medium, records);
    const size_t stored_offset = offset / record * layout_record_size(image->layout);
    return held_patch(&image->file, stored_offset, g_bytes_get_data(stored, NULL), g_bytes_get_size(stored),
                      error);
}

/* Makes a short image reach to `end`, in whole records. It gets all its memory at the first time. */
static void extend(Image *image, size_t end)
{
    const size_t record = image->medium->physical->record_bytes;
    const size_t size = (end + record - 1) / record * record;
    g_assert(image->size < size && size <= medium_size(image->medium));
    image->bytes = g_realloc(image->bytes, medium_size(image->medium));
    memset(image->bytes + image->size, 0, size - image->size);
    image->size = size;
}

bool image_write(Image *image, size_t offset, const void *bytes, size_t size, GError **error)
{
    if (offset + size > MAX(image->size, medium_size(image->medium)))
        return error_set(error, ERROR_IO, "%s: a write past the end of the medium", image->file.path);
    if (!claim_unchanged(image, error) || !image_check_unchanged(image, error))
        return false;
    if (image->mode == IMAGE_THROUGH && !patch_file(image, offset, bytes, size, error))
        return false;
    if (offset + size > image->size)
        extend(image, offset + size);
    else if (memcmp(image->bytes + offset, bytes, size) == 0)
        return true;
    memcpy(image->bytes + offset, bytes, size);
    image->changed = true;
    return true;
}

static bool replace_file(Image *image, GError **error)
{
    g_autoptr(GBytes) content = file_content(image);
    if (image->is_new)
        return held_create(&image->file, image->store, content, image->kind, error);
    return held_commit(&image->file, content, error);
}

bool image_commit(Image *image, GError **error)
{
    if (image->mode != IMAGE_ATOMIC || !image->changed || image->held)
        return true;
    if (!replace_file(image, error)) {
        image_rollback(image);
        return false;
    }
    image->changed = false;
    image->is_new = false;
    return true;
}

void image_hold(Image *image, bool held)
{
    image->held = held;
}

void image_rollback(Image *image)
{
    if (image->mode != IMAGE_ATOMIC || !image->changed || image->is_new)
        return;
    if (!load(image, NULL))
        take_bytes(image, g_bytes_new(NULL, 0));
}

bool image_refresh(Image *image, GError **error)
{
    if (image->changed || !held_has_changed(&image->file))
        return true;
    return load(image, error);
}
