/* A fuzzing target takes any bytes to one part of the product, and aborts if a promise is broken.
 * libFuzzer drives it under scripts/fuzz, and replay.c does in the ordinary tests. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An input, read from the front. Past its end it gives zeros. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Input;

uint8_t input_byte(Input *input);
uint16_t input_word(Input *input); /* twelve bits of two bytes, low first */
GBytes *input_rest(Input *input);

/* Aborts if one of our messages holds a control character other than a line end or a tab. */
void assert_printable(const char *message);

/* The process's own folder, which goes when it ends; and the way to empty it. */
const char *scratch_folder(void);
void scratch_clear(void);
char *scratch_write(const char *name, const void *data, size_t size); /* returns the path */
