#include "selftest/generate.h"

#include <math.h>
#include <string.h>

enum {
    SEED = 1,
    DESCRIPTOR_BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
    MAX_CHANGED_BYTES = 32,
    ROWS_PER_RANDOM_LABEL = 10,
};

clml_image generate_image(const clml_image *source, uint32_t width, uint32_t height)
{
    uint8_t *pixels = g_malloc_n(height, width);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row =
            (const uint8_t *)source->data + y % source->height * source->stride_bytes;
        for (size_t x = 0; x < width; x += source->width) {
            memcpy(pixels + y * width + x, row, MIN(source->width, width - x));
        }
    }
    return (clml_image){pixels, width, height, width, source->format};
}

uint8_t *generate_descriptors(size_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    uint8_t *data = g_malloc_n(2 * count, DESCRIPTOR_BYTES);
    for (size_t i = 0; i < count * DESCRIPTOR_BYTES; i++) {
        data[i] = (uint8_t)g_rand_int(random);
    }
    for (size_t i = count; i < 2 * count; i++) {
        uint8_t *copy = data + i * DESCRIPTOR_BYTES;
        memcpy(copy, data + g_rand_int(random) % count * DESCRIPTOR_BYTES, DESCRIPTOR_BYTES);
        for (uint32_t left = g_rand_int(random) % MAX_CHANGED_BYTES; left > 0; left--) {
            const size_t place = g_rand_int(random) % DESCRIPTOR_BYTES;
            copy[place] = (uint8_t)g_rand_int(random);
        }
    }
    return data;
}

void generate_rows(const clml_dataset_arrays *shape, float *inputs, uint32_t *labels)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const double scale = sqrt(3) / INT32_MAX;
    for (size_t r = 0; r < shape->row_count; r++) {
        float *row = inputs + r * shape->input_count;
        labels[r] = 0;
        for (uint32_t i = 0; i < shape->input_count; i++) {
            row[i] = (float)(((double)g_rand_int(random) - INT32_MAX) * scale);
            if (i < shape->output_count && row[i] > row[labels[r]]) {
                labels[r] = i;
            }
        }
        if (r % ROWS_PER_RANDOM_LABEL == 0) {
            labels[r] = (uint32_t)g_rand_int_range(random, 0, (gint32)shape->output_count);
        }
    }
}
