/* The host files in the drives of a booted machine: images, paper tapes and the printer's paper. */
#pragma once

#include "cli/boot/backlog.h"
#include "cli/serial/drives.h"
#include "emu/machine.h"
#include "os8fs/image/image.h"
#include "os8fs/paper.h"

typedef struct {
    char *path;
    FILE *file;
    bool was_sought; /* the usual file, when none was named */
} Paper;

typedef struct {
    Terminal *terminal;
    Pdp8 *m;
    Store *store;
    bool scratch;
    Pdp8Drive system; /* the one that is booted; PDP8_NO_DRIVE if that is SD0 */
    Image *images[PDP8_MAX_DRIVES];
    bool cut_off[PDP8_MAX_DRIVES]; /* the image ends in the middle of its OS/8 files */
    bool told_of_lock[PDP8_MAX_DRIVES];
    bool is_spoilt[PDP8_MAX_DRIVES]; /* it has lost a write, so it takes no more */
    Backlog backlog;
    SerialDrives *serial;
    GBytes *tape; /* in the reader */
    size_t tape_position;
    Paper papers[PAPER_KINDS];
    bool lost_data; /* a transfer has failed on the host, and that has been reported */
} Drives;

void drives_init(Drives *drives, Terminal *terminal, bool scratch);
void drives_clear(Drives *drives);

/* Every name that can be mounted, for a message. The conjunction stands before the last. */
char *drives_list_names(const char *conjunction);
/* `name` is a drive, TTR, PTR, PTP or LPT. A NULL `path` empties it. */
bool drives_mount(Drives *drives, const char *name, const char *path, GError **error);
/* The controller that an image's bootstrap is for. It fails if there is no bootstrap. */
const Pdp8Device *drives_boot_controller(const Image *image, GError **error);
/* Mounts an image in the first drive of the controller that its bootstrap is for. */
bool drives_mount_system(Drives *drives, const char *path, GError **error);
const Image *drives_system_image(const Drives *drives);
/* Reports an image that another program has replaced or rewritten: the machine still has the old one. */
void drives_check_images(Drives *drives);
/* Says, once for each, that a read-only image has refused a write. Few systems would say so themselves. */
void drives_report_locks(Drives *drives);
void drives_list(const Drives *drives, FILE *out);

/* What Pdp8Host asks for. */
void drives_read(Drives *drives, Pdp8Drive drive, size_t offset, void *bytes, size_t size);
bool drives_write(Drives *drives, Pdp8Drive drive, size_t offset, const void *bytes, size_t size);
int drives_read_tape(Drives *drives);
void drives_put(Drives *drives, Pdp8Port port, uint8_t byte);

/* Brings the images' files up to date. That must come before the machine can tell anyone of its work. */
void drives_settle(Drives *drives);
void drives_flush(Drives *drives); /* and the papers' too */
