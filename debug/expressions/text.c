#include "debug/expressions/text.h"

#include <glib.h>
#include <string.h>

#include "base/ascii.h"
#include "isa/sixbit.h"

/* A word of more than eight bits, among the first two, holds two characters. */
ExprTextEncoding expr_guess_encoding(const Pdp8Word *core, unsigned address)
{
    const unsigned first = core[address];
    const unsigned second = first ? core[address_after(address, 1)] : 0;
    return first > EXPR_BYTE_MASK || second > EXPR_BYTE_MASK ? EXPR_TEXT_SIXBIT : EXPR_TEXT_ASCII;
}

static char sixbit_character(const Pdp8Word *core, unsigned address, unsigned index)
{
    const unsigned word = core[address_after(address, (int)index / 2)];
    const unsigned code = index % 2 ? word & SIXBIT_MASK : word >> SIXBIT_BITS;
    if (code == 0)
        return '\0';
    return sixbit_to_ascii(code);
}

/* The third character is in the top four bits of both words. */
static char packed_character(const Pdp8Word *core, unsigned address, unsigned index)
{
    const unsigned pair = address_after(address, (int)(index / 3 * 2));
    const unsigned first = core[pair];
    const unsigned second = core[address_after(pair, 1)];
    const unsigned bytes[] = {first, second, (first >> 8) << 4 | second >> 8};
    const char character = bytes[index % 3] & ASCII_MASK;
    return character == ASCII_CONTROL_Z ? '\0' : character;
}

static char ascii_character(const Pdp8Word *core, unsigned address, unsigned index)
{
    return core[address_after(address, (int)index)] & ASCII_MASK;
}

static const struct {
    unsigned in_two_words; /* characters */
    char (*character_at)(const Pdp8Word *core, unsigned address, unsigned index);
} encodings[] = {
    [EXPR_TEXT_ASCII] = {2, ascii_character},
    [EXPR_TEXT_SIXBIT] = {4, sixbit_character},
    [EXPR_TEXT_PACKED] = {3, packed_character},
};

static bool has_text(const Pdp8Word *core, unsigned address, ExprTextEncoding encoding, unsigned first,
                     const char *text)
{
    for (unsigned i = 0; text[i]; i++) {
        const char wanted = encoding == EXPR_TEXT_SIXBIT ? g_ascii_toupper(text[i]) : text[i];
        if (encodings[encoding].character_at(core, address, first + i) != wanted)
            return false;
    }
    return true;
}

bool expr_text_begins_at(const Pdp8Word *core, unsigned address, ExprTextEncoding encoding, const char *text)
{
    const unsigned in_two_words = encodings[encoding].in_two_words;
    const unsigned starts = encoding == EXPR_TEXT_PACKED ? in_two_words : in_two_words / 2;
    for (unsigned first = 0; first < starts; first++) {
        const bool is_too_short = encoding == EXPR_TEXT_PACKED && strlen(text) < in_two_words;
        if (!is_too_short && has_text(core, address, encoding, first, text))
            return true;
    }
    return false;
}

char *expr_format_text(const Pdp8Word *core, unsigned address, ExprTextEncoding encoding, unsigned *words)
{
    const unsigned in_two_words = encodings[encoding].in_two_words;
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < *words * in_two_words / 2) {
        const char character = encodings[encoding].character_at(core, address, text->len);
        if (!character)
            break;
        g_string_append_c(text, character);
    }
    const unsigned with_terminator = text->len + 1;
    *words = MIN(*words, (2 * with_terminator + in_two_words - 1) / in_two_words);
    g_autofree char *escaped = g_strescape(text->str, NULL);
    return g_strdup_printf("\"%s\"", escaped);
}
