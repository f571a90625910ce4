#include "cli/boot/backlog.h"

#include <string.h>

enum { LONGEST_RUN = 64 << 10 };

void backlog_clear(Backlog *backlog)
{
    g_assert(backlog->size == 0);
    g_clear_pointer(&backlog->bytes, g_free);
}

void backlog_begin(Backlog *backlog, Image *image, size_t start)
{
    g_assert(backlog->size == 0);
    backlog->image = image;
    backlog->start = start;
}

/* A record must follow the last, or lie within a track of it where the sectors are interleaved. Any other,
 * such as a directory's, must not reach the file before the run does. */
static bool continues_run(const Backlog *backlog, size_t offset, size_t size)
{
    const IsaMedium *medium = image_medium(backlog->image)->physical;
    const size_t reach = (size_t)medium->interleaved * medium->record_bytes;
    const size_t end = backlog->start + backlog->size;
    if (offset < backlog->start || offset + size > backlog->start + LONGEST_RUN)
        return false;
    return offset <= end + reach && end <= offset + reach;
}

bool backlog_add(Backlog *backlog, const Image *image, size_t offset, const void *bytes, size_t size)
{
    if (image != backlog->image || !continues_run(backlog, offset, size))
        return false;
    const size_t at = offset - backlog->start;
    const size_t end = backlog->size;
    if (!backlog->bytes)
        backlog->bytes = g_malloc(LONGEST_RUN);
    if (at > end)
        image_read(image, backlog->start + end, backlog->bytes + end, at - end);
    memcpy(backlog->bytes + at, bytes, size);
    backlog->size = MAX(end, at + size);
    return true;
}

bool backlog_read(const Backlog *backlog, const Image *image, size_t offset, void *bytes, size_t size)
{
    if (image != backlog->image || offset < backlog->start || offset >= backlog->start + backlog->size)
        return false;
    g_assert(offset + size <= backlog->start + backlog->size);
    memcpy(bytes, backlog->bytes + (offset - backlog->start), size);
    return true;
}

bool backlog_settle(Backlog *backlog, GError **error)
{
    const Backlog run = *backlog;
    *backlog = (Backlog){.bytes = run.bytes};
    return run.size == 0 || image_write(run.image, run.start, run.bytes, run.size, error);
}
