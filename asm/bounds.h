/* The assembler's limits. Each is far above real use, and is there to stop a runaway quickly. */
#pragma once

enum {
    MAX_PARENTHESES = 256,
    MAX_MACRO_DEPTH = 100,
    MAX_MACRO_BRANCHES = 200000,  /* in one call */
    MAX_EXPANDED_LINE = 4096,     /* characters */
    MAX_EXPANDED_LINES = 4000000, /* in a pass */
    MAX_EXPANDED_TEXT = 64 << 20, /* characters in a pass */
    MAX_REQUIRE_DEPTH = 100,
    MAX_FILES = 4000,
    MAX_BLOCK_DEPTH = 64,
    MAX_PRIVATE_NAMES = 500000,
    MAX_SOURCE_LINES = 2000000,
    MAX_LISTING = 128 << 20, /* characters */
    MAX_WORDS = 2000000,     /* sixty times a PDP-8's memory */
    MAX_FLAGS = 1000000,     /* errors and warnings in a pass */
    MAX_DIAGNOSTICS = 100,   /* errors put in words, and as many warnings */
};
