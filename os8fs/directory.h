/* An OS/8 directory, worked on one segment at a time in a buffer, exactly as the USR does. */
#pragma once

#include "os8fs/content.h"

enum { DIRECTORY_SEGMENTS = 6, FIRST_FILE_BLOCK = 7, FIRST_FILE_BLOCK_OF_SYSTEM = 070 };

typedef struct {
    uint16_t *buffer; /* BLOCK_WORDS of them; the USR's are at 11400 */
    /* Reads or writes the buffer as block `segment` of the device. */
    bool (*transfer)(void *context, unsigned segment, bool write);
    void *context;
    unsigned segment; /* the one in the buffer, which is not read again; 0 for none */
} Directory;

typedef enum {
    DIRECTORY_OK,
    DIRECTORY_REFUSED,  /* the USR's error return: no such file, no such hole, nothing to close */
    DIRECTORY_TOO_LONG, /* MONITOR ERROR 1 */
    DIRECTORY_BAD,      /* MONITOR ERROR 2: a transfer failed, or a segment makes no sense */
    DIRECTORY_OVERFLOW, /* MONITOR ERROR 6; nothing was changed */
} DirectoryStatus;

typedef struct {
    Os8Name name;    /* all 0 for free space */
    unsigned start;  /* first block */
    unsigned length; /* 0 for a tentative file */
    uint16_t date;
    unsigned segment;
    unsigned length_at; /* the length word's index in the segment */
} Entry;

static inline bool entry_is_free(const Entry *entry)
{
    return entry->name.words[0] == 0;
}

/* Leaves the file's segment in the buffer. */
DirectoryStatus directory_lookup(Directory *directory, const Os8Name *name, Entry *found);

/* Makes a tentative file in the smallest hole of at least `size` blocks, or for 0 in the largest. `hole` gets
 * its start, its whole length, and the segment to give directory_close. The caller refuses a second one. */
DirectoryStatus directory_enter(Directory *directory, const Os8Name *name, unsigned size, uint16_t date,
                                Entry *hole);

/* Deletes any file called `name`, and gives the tentative file in segment `tentative` (0: none) its length.
 */
DirectoryStatus directory_close(Directory *directory, const Os8Name *name, unsigned tentative,
                                unsigned length);

/* A date of -1 keeps the old one. */
DirectoryStatus directory_rename(Directory *directory, const Os8Name *from, const Os8Name *to, int date);

/* Appends every Entry, free and tentative ones too; with DIRECTORY_BAD, all that could be read. */
DirectoryStatus directory_list(Directory *directory, GArray *entries);

/* Writes a new directory of `files` (Entry), which are laid end to end from block `first`: their starts are
 * set. `extra_words` is the number of additional words in an entry, normally 1. */
DirectoryStatus directory_format(Directory *directory, GArray *files, unsigned first, unsigned blocks,
                                 unsigned extra_words);
