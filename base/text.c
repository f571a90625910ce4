#include "base/text.h"

#include <string.h>

#include "base/ascii.h"
#include "base/chunk.h"
#include "base/hostfile.h"
#include "base/system.h"

enum { STRIDE = 64 }; /* the length of an inner loop; if it is fixed, the compiler can vectorise the loop */
enum { ALL_EIGHT_BITS = 0377 };

static Matches needs_attention(Chunk c)
{
    return outside(c, 1, ASCII_RUBOUT - 1) | (c == '\r') | (c == ASCII_CONTROL_Z);
}

static size_t plain_length(const uint8_t *text, size_t size)
{
    size_t length = 0;
    while (size - length >= CHUNK_SIZE && first_match(needs_attention(chunk_at(text + length))) == CHUNK_SIZE)
        length += CHUNK_SIZE;

    /* The text has no bytes to spare, so its end is copied. The zeros after that stop the search. */
    Chunk last = {0};
    if (size > length)
        memcpy(&last, text + length, MIN(size - length, CHUNK_SIZE));
    return length + first_match(needs_attention(last));
}

bool text_is_plain(const uint8_t *text, size_t size)
{
    return plain_length(text, size) == size;
}

static bool is_ascii(const uint8_t text[STRIDE])
{
    uint8_t bits = 0;
    for (size_t i = 0; i < STRIDE; i++)
        bits |= text[i];
    return bits < ASCII_PARITY_BIT;
}

bool text_is_utf8(const uint8_t *text, size_t size)
{
    const size_t plain = plain_length(text, size);
    return g_utf8_validate_len((const char *)text + plain, size - plain, NULL);
}

bool text_is_much_marked(const uint8_t *text, size_t size)
{
    size_t ascii = 0;
    while (ascii + STRIDE <= size && is_ascii(text + ascii))
        ascii += STRIDE;
    const char *valid_end;
    if (g_utf8_validate_len((const char *)text + ascii, size - ascii, &valid_end))
        return false;
    if (memchr(text, ASCII_CONTROL_Z, valid_end - (const char *)text))
        return false; /* it is UTF-8 as far as it goes */
    const ParityCount count = text_count_parity(text, text_length(text, size, true));
    return count.marked * 4 >= count.characters;
}

ParityCount text_count_parity(const uint8_t *text, size_t size)
{
    ParityCount count = {0};
    for (size_t i = 0; i < size; i++) {
        count.characters += text[i] != 0;
        count.marked += text[i] >= ASCII_PARITY_BIT;
        count.odd += __builtin_parity(text[i]);
    }
    return count;
}

static bool contains(const uint8_t *text, size_t size, const char *part)
{
    return system_find_bytes(text, size, part, strlen(part)) != NULL;
}

#define MARKED_CR "\215"
#define MARKED_LF "\212"

/* Cyrillic in a code page has bit 0200 on most characters too. But it has no NULs, its line ends lack the
 * bit, and the bit follows no rule. */
bool text_has_parity(const uint8_t *text, size_t size)
{
    enum { TOO_FEW_TO_JUDGE = 8 };
    if (!text_is_much_marked(text, size))
        return false;
    if (memchr(text, 0, size) || contains(text, size, MARKED_CR MARKED_LF))
        return true;

    const size_t length = text_length(text, size, true);
    const ParityCount count = text_count_parity(text, length);
    if (count.marked == count.characters) {
        const bool is_ended = length < size;
        return is_ended || contains(text, size, MARKED_CR) || contains(text, size, MARKED_LF);
    }
    const bool is_even_or_odd = count.odd == 0 || count.odd == count.characters;
    if (!is_even_or_odd)
        return false;
    return count.characters > TOO_FEW_TO_JUDGE || contains(text, size, MARKED_CR "\n");
}

/* Masks each byte, drops padding and the CR of each CR LF, and stops at ^Z. A lone CR becomes `lone_cr`. */
static GBytes *tidy(const uint8_t *text, size_t size, uint8_t mask, uint8_t lone_cr)
{
    uint8_t *clean = g_malloc(size + 1);
    uint8_t *end = clean;
    bool after_cr = false;
    for (size_t i = 0; i < size; i++) {
        if (!after_cr) {
            const size_t run = copy_until(end, text + i, size - i - 1, mask, needs_attention);
            end += run;
            i += run;
        }
        const uint8_t c = text[i] & mask;
        if (c == ASCII_CONTROL_Z)
            break;
        if (c == 0 || c == ASCII_RUBOUT)
            continue;
        if (c == '\n' && after_cr)
            end--;
        after_cr = c == '\r';
        *end++ = after_cr ? lone_cr : c;
    }
    *end = 0;
    return g_bytes_new_take(clean, end - clean);
}

static bool begins_with(GBytes *text, const char *prefix)
{
    size_t size;
    const char *bytes = g_bytes_get_data(text, &size);
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

bool text_has_byte_order_mark(GBytes *text)
{
    return begins_with(text, BYTE_ORDER_MARK);
}

bool text_check_encoding(GBytes *text, const char *place, GError **error)
{
    if (begins_with(text, "\xff\xfe") || begins_with(text, "\xfe\xff"))
        return error_set(error, ERROR_DAMAGED, "%s: the text is in UTF-16; save it as UTF-8 or ASCII", place);
    return true;
}

GBytes *text_read(const char *path, GError **error)
{
    g_autoptr(GBytes) content = hostfile_read(path, error);
    if (!content || !text_check_encoding(content, path, error))
        return NULL;
    return text_clean(content);
}

static size_t length_before(const uint8_t *text, size_t size, uint8_t stop)
{
    const uint8_t *found = size > 0 ? memchr(text, stop, size) : NULL;
    return found ? (size_t)(found - text) : size;
}

size_t text_length(const uint8_t *text, size_t size, bool parity)
{
    const size_t length = length_before(text, size, ASCII_CONTROL_Z);
    return parity ? length_before(text, length, ASCII_CONTROL_Z | ASCII_PARITY_BIT) : length;
}

size_t text_count_after_end(GBytes *text, bool parity)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(text, &size);
    size_t count = 0;
    for (size_t i = text_length(bytes, size, parity); i < size; i++)
        if (g_ascii_isgraph(bytes[i] & ASCII_MASK))
            count++;
    return count;
}

GBytes *text_clean_seven_bit(GBytes *text)
{
    return tidy(g_bytes_get_data(text, NULL), g_bytes_get_size(text), ASCII_MASK, '\r');
}

GBytes *text_clean(GBytes *text)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(text, &size);
    const size_t plain = plain_length(data, size);
    if (plain == size)
        return g_bytes_ref(text);

    /* A CR is a line end only in a text that has no line feeds. Some editors end a file with one. */
    bool has_line_feed = contains(data, size, "\n");
    if (has_line_feed && plain == size - 1 && data[plain] == '\r')
        return g_bytes_ref(text);

    size_t start = 0;
    uint8_t mask = ALL_EIGHT_BITS;
    if (text_has_byte_order_mark(text)) {
        start = strlen(BYTE_ORDER_MARK);
    } else if (text_has_parity(data, size)) {
        mask = ASCII_MASK;
        has_line_feed |= contains(data, size, MARKED_LF);
    }
    return tidy(data + start, size - start, mask, has_line_feed ? '\r' : '\n');
}

size_t text_count_newlines(GBytes *text)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(text, &size);
    size_t lines = 0;
    size_t at = 0;
    for (; at + STRIDE <= size; at += STRIDE) {
        uint8_t in_stride = 0;
        for (size_t i = 0; i < STRIDE; i++)
            in_stride += bytes[at + i] == '\n';
        lines += in_stride;
    }
    for (; at < size; at++)
        if (bytes[at] == '\n')
            lines++;
    return lines;
}

size_t text_first_non_ascii_line(GBytes *text)
{
    g_autoptr(GBytes) clean = text_clean(text);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(clean, &size);
    if (text_is_plain(bytes, size))
        return 0;
    size_t line = 1;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] > ASCII_MASK)
            return line;
        if (bytes[i] == '\n')
            line++;
    }
    return 0;
}

char *text_cut_line(char **rest)
{
    char *line = *rest;
    char *newline = strchr(line, '\n');
    if (newline)
        *newline = '\0';
    *rest = newline ? newline + 1 : NULL;
    return line;
}

bool text_matches_wildcards(const char *text, const char *pattern)
{
    g_autofree char *valid_text = g_utf8_make_valid(text, -1);
    g_autofree char *valid_pattern = g_utf8_make_valid(pattern, -1);
    return g_pattern_match_simple(valid_pattern, valid_text);
}
