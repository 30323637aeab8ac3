/* Neighbouring 8-bit pixels packed into 32-bit words, so that one instruction takes them all. */
#ifndef TENSOR_BLOCK_MATCH_WORDS_H
#define TENSOR_BLOCK_MATCH_WORDS_H

#include "tensor/ranged/ranged.h"

/* For a strategy. Each defines `vuint add_words(vuint sum, vuint a, vuint b)`, which adds the
 * products or the absolute differences of two words' pixels. A word has two or four. */
extern const char WORDS_PAIR_PRODUCTS[];
extern const char WORDS_QUAD_PRODUCTS[];
extern const char WORDS_QUAD_DIFFERENCES[];

/* Makes words of `count` pixels: 1, 2 or 4. `first` reads each word's lowest pixel, with the sides
 * of `shape` as loop axes, and the others follow it along its tensor's axis `axis`. A word of one
 * pixel may be a float. */
clml_status words_pack(const clml_operand *first, size_t axis, size_t count,
                       const clml_shape *shape, clml_tensor **out, clml_error *error);

#endif
