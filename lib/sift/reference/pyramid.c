/* The reference's scale space. */
#include <stdlib.h>

#include "core/error.h"
#include "sift/reference/reference.h"

static const char PURPOSE[] = "the scale space";

static clml_status plane_create(sift_ref_plane *plane, int32_t width, int32_t height,
                                clml_error *error)
{
    *plane = (sift_ref_plane){calloc((size_t)width * height, sizeof(float)), width, height};
    return plane->pixels ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

/* Index -1 reads 1, and index `count` reads count - 2. */
static size_t mirror(int32_t index, int32_t count)
{
    while (index < 0 || index >= count) {
        index = index < 0 ? -index : 2 * count - 2 - index;
    }
    return index;
}

/* Adds a pair of taps to a row of sums. */
static void add_taps(float *restrict sums, const float *a, const float *b, float weight,
                     size_t count)
{
    for (size_t x = 0; x < count; x++) {
        sums[x] += weight * (a[x] + b[x]);
    }
}

static clml_status blur(const sift_ref_plane *in, const float *weights, int32_t radius,
                        sift_ref_plane *out, clml_error *error)
{
    const size_t width = in->width;
    TRY(plane_create(out, in->width, in->height, error));
    float *line = malloc((width + 2 * (size_t)radius) * sizeof *line);
    if (!line) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    float *row = line + radius;
    for (int32_t y = 0; y < in->height; y++) {
        for (size_t x = 0; x < width; x++) {
            row[x] = weights[0] * in->pixels[y * width + x];
        }
        for (int32_t k = 1; k <= radius; k++) {
            add_taps(row, in->pixels + mirror(y - k, in->height) * width,
                     in->pixels + mirror(y + k, in->height) * width, weights[k], width);
        }
        float *result = out->pixels + y * width;
        for (size_t x = 0; x < width; x++) {
            result[x] = weights[0] * row[x];
        }
        for (int32_t k = 1; k <= radius; k++) {
            row[-k] = row[mirror(-k, in->width)];
            row[in->width - 1 + k] = row[mirror(in->width - 1 + k, in->width)];
            add_taps(result, row - k, row + k, weights[k], width);
        }
    }
    free(line);
    return CLML_OK;
}

/* A pixel of the base lies between two of the image, and is `fraction` of the way to the second. */
typedef struct taps {
    size_t first;
    size_t second;
    float fraction;
} taps;

static taps taps_at(sift_source source, size_t index, size_t count)
{
    if (source == SIFT_FROM_IMAGE) {
        return (taps){index, index, 0};
    }
    const size_t first = index / 2;
    const size_t second = index % 2 ? size_min(first + 1, count - 1) : size_max(first, 1) - 1;
    return (taps){first, second,
                  source == SIFT_FROM_DOUBLED_IMAGE ? 0.25F : 0.5F * (float)(index % 2)};
}

static void enlarge(const clml_image *gray, sift_source source, sift_ref_plane *out)
{
    for (size_t y = 0; y < (size_t)out->height; y++) {
        const taps down = taps_at(source, y, gray->height);
        const uint8_t *a = (const uint8_t *)gray->data + down.first * gray->width;
        const uint8_t *b = (const uint8_t *)gray->data + down.second * gray->width;
        for (size_t x = 0; x < (size_t)out->width; x++) {
            const taps t = taps_at(source, x, gray->width);
            const float first = a[t.first] + t.fraction * (float)(a[t.second] - a[t.first]);
            const float second = b[t.first] + t.fraction * (float)(b[t.second] - b[t.first]);
            out->pixels[y * out->width + x] = first + down.fraction * (second - first);
        }
    }
}

static clml_status make_first_base(const sift_scales *scales, const clml_image *gray,
                                   sift_ref_plane *base, clml_error *error)
{
    sift_ref_plane enlarged;
    TRY(plane_create(&enlarged, sift_octave_side(scales, gray->width, 0),
                     sift_octave_side(scales, gray->height, 0), error));
    enlarge(gray, scales->first_source, &enlarged);
    const clml_status status = blur(&enlarged, scales->weights[0], scales->radii[0], base, error);
    free(enlarged.pixels);
    return status;
}

static clml_status halve(const sift_ref_plane *in, sift_ref_plane *out, clml_error *error)
{
    TRY(plane_create(out, in->width / 2, in->height / 2, error));
    for (size_t y = 0; y < (size_t)out->height; y++) {
        for (size_t x = 0; x < (size_t)out->width; x++) {
            out->pixels[y * out->width + x] = in->pixels[2 * y * in->width + 2 * x];
        }
    }
    return CLML_OK;
}

clml_status sift_ref_build(sift_ref_pyramid *pyramid, const sift_scales *scales,
                           const clml_image *gray, clml_error *error)
{
    sift_ref_free(pyramid);
    pyramid->scales = scales;
    pyramid->octaves = sift_octave_count(scales, gray->width, gray->height);
    for (uint32_t octave = 0; octave < pyramid->octaves; octave++) {
        sift_ref_plane *planes = pyramid->planes[octave];
        TRY(octave == 0 ? make_first_base(scales, gray, planes, error)
                        : halve(&pyramid->planes[octave - 1][scales->setup.layers], planes, error));
        for (uint32_t i = 1; i < scales->planes; i++) {
            TRY(blur(&planes[i - 1], scales->weights[i], scales->radii[i], &planes[i], error));
        }
    }
    return CLML_OK;
}

void sift_ref_free(sift_ref_pyramid *pyramid)
{
    for (uint32_t octave = 0; octave < pyramid->octaves; octave++) {
        for (uint32_t i = 0; i < SIFT_MAX_PLANES; i++) {
            free(pyramid->planes[octave][i].pixels);
            pyramid->planes[octave][i].pixels = NULL;
        }
    }
    pyramid->octaves = 0;
}
