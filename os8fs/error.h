/* Errors of everything that deals with OS/8's files. A message names the file, the place and the cause. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define OS8_ERROR os8_error_quark()
GQuark os8_error_quark(void);

typedef enum {
    OS8_ERROR_NOT_FOUND,
    OS8_ERROR_EXISTS,
    OS8_ERROR_NAME,           /* not a name that OS/8 can hold */
    OS8_ERROR_FULL,           /* no hole is large enough, or the host's disk is full */
    OS8_ERROR_DIRECTORY_FULL, /* a seventh segment would be needed */
    OS8_ERROR_WRITE_LOCKED,
    OS8_ERROR_BUSY,    /* another writer has the image */
    OS8_ERROR_DAMAGED, /* a directory, tape or core image makes no sense */
    OS8_ERROR_CHECKSUM,
    OS8_ERROR_IO,
} Os8Error;

/* Both set the error, with control characters made harmless, and return false. */
bool os8_fail(GError **error, Os8Error code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool os8_fail_errno(GError **error, const char *path);

/* Puts "PLACE: " before the message, and returns false. */
bool os8_fail_in(GError **error, const char *place);

/* A copy that is safe to show: control characters and broken UTF-8 become \xNN. */
char *os8_printable(const char *text);
