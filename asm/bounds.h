/* The assembler's limits. Each is far above real use, and stops a runaway within a second and 256 MB. */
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
    MAX_EXPANDED_TEXT = (32 << 20) / IMPATIENCE, /* characters in a pass */
    MAX_REQUIRE_DEPTH = 100,
    MAX_FILES = 4000,
    MAX_BLOCK_DEPTH = 64,
    MAX_LIST = 010000, /* words of one DC or call */
    MAX_NAMES = 250000,
    MAX_PRIVATE_NAMES = 100000,
    MAX_REFERENCES = 2000000,
    MAX_SOURCE_LINES = 1000000,       /* in all files */
    MAX_SOURCE_TEXT = 32 << 20,       /* the same; a tab counts as eight characters */
    MAX_LISTING = 60 << 20,           /* characters; a GString of more than 64 MB takes 128 */
    MAX_WORDS = 2000000 / IMPATIENCE, /* sixty times a PDP-8's memory */
    MAX_ERRORS = 100000 / IMPATIENCE, /* in a pass */
    MAX_DIAGNOSTICS = 100,            /* errors put in words, and as many warnings */
};
