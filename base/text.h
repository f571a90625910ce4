/* Host text, out of text as any editor or old machine saved it. */
#pragma once

#include <stdint.h>

#include "base/error.h"

#define BYTE_ORDER_MARK "\ufeff"
#define NO_BREAK_SPACE "\u00a0" /* what text pasted from a web page has for a blank */

/* Gives the text LF line ends, and takes out any byte order mark, parity bits, NULs, rubouts, ^Z and what
 * follows that. UTF-8 stays. Text that is clean already is not copied. */
GBytes *text_clean(GBytes *text);
/* The same for text that is known to have seven bits and a parity bit. A lone CR stays as it is. */
GBytes *text_clean_seven_bit(GBytes *text);

bool text_check_encoding(GBytes *text, const char *place, GError **error); /* refuses UTF-16 */
GBytes *text_read(const char *path, GError **error);                       /* checked and cleaned */

bool text_is_plain(const uint8_t *text, size_t size); /* ASCII with nothing to clean */
bool text_has_byte_order_mark(GBytes *text);

typedef struct {
    size_t characters; /* all but NULs */
    size_t marked;     /* those with bit 0200 */
    size_t odd;        /* those with an odd number of bits */
} ParityCount;

ParityCount text_count_parity(const uint8_t *text, size_t size);
/* Whether it is not UTF-8, and a quarter or more of it has bit 0200. */
bool text_is_much_marked(const uint8_t *text, size_t size);
/* Whether those bits are parity, and not the letters of a code page. */
bool text_has_parity(const uint8_t *text, size_t size);

/* Ends the first line of `*rest` and returns it. `*rest` becomes what follows, or NULL after the last line.
 */
char *text_cut_line(char **rest);
size_t text_count_newlines(GBytes *text);
/* The first line, from 1, that has a character outside ASCII once the text is clean; 0 if there is none. */
size_t text_first_non_ascii_line(GBytes *text);

/* With `parity`, a ^Z that has bit 0200 ends the text too. */
size_t text_length(const uint8_t *text, size_t size, bool parity); /* up to the first ^Z */
size_t text_count_after_end(GBytes *text, bool parity);            /* the printing characters after it */

/* Whether it is valid UTF-8, with no NUL. */
bool text_is_utf8(const uint8_t *text, size_t size);

/* A `*` stands for any run of characters, and a `?` for one. Neither string need be UTF-8. */
bool text_matches_wildcards(const char *text, const char *pattern);

static inline bool utf8_is_continuation(unsigned byte)
{
    return (byte & 0300) == 0200;
}
