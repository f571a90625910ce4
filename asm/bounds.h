/* The assembler's limits. Each is far above real use, and is there to stop a runaway quickly. */
#pragma once

/* A fuzzer makes runaways all the time, and learns nothing by waiting for them. */
#ifdef FUZZING
enum { IMPATIENCE = 200 };
#else
enum { IMPATIENCE = 1 };
#endif

enum {
    MAX_PARENTHESES = 256,
    MAX_MACRO_DEPTH = 100,
    MAX_MACRO_BRANCHES = 200000 / IMPATIENCE,    /* in one call */
    MAX_EXPANDED_LINE = 4096,                    /* characters */
    MAX_EXPANDED_LINES = 4000000 / IMPATIENCE,   /* in a pass */
    MAX_EXPANDED_TEXT = (64 << 20) / IMPATIENCE, /* characters in a pass */
    MAX_REQUIRE_DEPTH = 100,
    MAX_FILES = 4000,
    MAX_BLOCK_DEPTH = 64,
    MAX_LIST = 010000,                /* words of one DC or call */
    MAX_WORDS = 2000000 / IMPATIENCE, /* sixty times a PDP-8's memory */
    MAX_ERRORS = 100000 / IMPATIENCE, /* in a pass */
    MAX_DIAGNOSTICS = 100,            /* errors put in words, and as many warnings */
};

/* The limits on what takes memory. */
typedef struct {
    unsigned names, private_names, references;
    unsigned source_lines, source_megabytes; /* in all files; a tab counts as eight characters */
    unsigned listing_megabytes;
} Bounds;

/* Lower if the process may not have a gigabyte, so that it meets a limit before it runs out of memory. */
Bounds bounds_of_process(void);
