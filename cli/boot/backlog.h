/* A run of records that the machine has written, on its way to an image. The host takes about as long to
 * write a run as to write one record, and a controller gives them one by one. */
#pragma once

#include "os8fs/image/image.h"

/* Zeros are a backlog with no run. */
typedef struct {
    Image *image;
    size_t start;
    size_t size;
    uint8_t *bytes;
} Backlog;

void backlog_clear(Backlog *backlog);

/* Begins an empty run, after a record that has gone straight to the image. The last run must be settled. */
void backlog_begin(Backlog *backlog, Image *image, size_t start);
/* False if the record is no part of the run. */
bool backlog_add(Backlog *backlog, const Image *image, size_t offset, const void *bytes, size_t size);
/* False if the run does not have the record. */
bool backlog_read(const Backlog *backlog, const Image *image, size_t offset, void *bytes, size_t size);
/* Writes the run to its image and ends it, even if that fails. */
bool backlog_settle(Backlog *backlog, GError **error);
