/* The reference's scale space. */
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "sift/reference/reference.h"

static const char PURPOSE[] = "the scale space";

typedef struct plane_job plane_job;
typedef clml_status strip_fn(const plane_job *job, sift_ref_strip strip, clml_error *error);

/* What the threads that fill one plane share. */
struct plane_job {
    strip_fn *fill;
    size_t threads;
    const sift_scales *scales;
    const clml_image *gray;
    const sift_ref_plane *in;
    uint32_t blur; /* An index into the scales' weights. */
    sift_ref_plane *out;
};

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

static clml_status blur(const plane_job *job, sift_ref_strip strip, clml_error *error)
{
    const sift_ref_plane *in = job->in;
    const sift_ref_plane *out = job->out;
    const float *weights = job->scales->weights[job->blur];
    const int32_t radius = job->scales->radii[job->blur];
    const size_t width = in->width;
    float *line = malloc((width + 2 * (size_t)radius) * sizeof *line);
    if (!line) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    float *row = line + radius;
    for (int32_t y = strip.top; y < strip.bottom; y++) {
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

static clml_status enlarge(const plane_job *job, sift_ref_strip strip,
                           G_GNUC_UNUSED clml_error *error)
{
    const clml_image *gray = job->gray;
    const sift_source source = job->scales->first_source;
    const sift_ref_plane *out = job->out;
    for (size_t y = strip.top; y < (size_t)strip.bottom; y++) {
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
    return CLML_OK;
}

static clml_status halve(const plane_job *job, sift_ref_strip strip,
                         G_GNUC_UNUSED clml_error *error)
{
    const sift_ref_plane *in = job->in;
    const sift_ref_plane *out = job->out;
    for (size_t y = strip.top; y < (size_t)strip.bottom; y++) {
        for (size_t x = 0; x < (size_t)out->width; x++) {
            out->pixels[y * out->width + x] = in->pixels[2 * y * in->width + 2 * x];
        }
    }
    return CLML_OK;
}

/* Consecutive tasks lie far apart. In one fresh huge page, all threads would wait for it at once.
 */
static clml_status fill_strip(size_t task, G_GNUC_UNUSED size_t thread, void *user,
                              clml_error *error)
{
    const plane_job *job = user;
    const size_t count = sift_ref_strip_count(job->out);
    const size_t index =
        task % job->threads * size_div_up(count, job->threads) + task / job->threads;
    return index < count ? job->fill(job, sift_ref_strip_at(job->out, index), error) : CLML_OK;
}

/* Allocates `job.out` with the size of an octave, and runs `fill` on each of its strips. */
static clml_status make_plane(const sift_ref_pyramid *pyramid, uint32_t octave, strip_fn *fill,
                              plane_job job, clml_error *error)
{
    job.scales = pyramid->scales;
    const int32_t width = sift_octave_side(job.scales, job.gray->width, octave);
    const int32_t height = sift_octave_side(job.scales, job.gray->height, octave);
    *job.out = (sift_ref_plane){memory_large((size_t)width * height, sizeof(float)), width, height};
    if (!job.out->pixels) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    const size_t strips = sift_ref_strip_count(job.out);
    job.fill = fill;
    job.threads = parallel_threads(strips, pyramid->thread_limit);
    return parallel_try(size_round_up(strips, job.threads), job.threads, fill_strip, &job, error);
}

static clml_status make_base(sift_ref_pyramid *pyramid, const clml_image *gray, uint32_t octave,
                             clml_error *error)
{
    plane_job job = {.gray = gray, .out = pyramid->planes[octave]};
    if (octave > 0) {
        job.in = &pyramid->planes[octave - 1][pyramid->scales->setup.layers];
        return make_plane(pyramid, octave, halve, job, error);
    }
    sift_ref_plane enlarged;
    clml_status status =
        make_plane(pyramid, 0, enlarge, (plane_job){.gray = gray, .out = &enlarged}, error);
    job.in = &enlarged;
    status = status == CLML_OK ? make_plane(pyramid, 0, blur, job, error) : status;
    free(enlarged.pixels);
    return status;
}

clml_status sift_ref_build(sift_ref_pyramid *pyramid, const sift_scales *scales,
                           const clml_image *gray, clml_error *error)
{
    sift_ref_free(pyramid);
    pyramid->scales = scales;
    pyramid->octaves = sift_octave_count(scales, gray->width, gray->height);
    for (uint32_t octave = 0; octave < pyramid->octaves; octave++) {
        sift_ref_plane *planes = pyramid->planes[octave];
        TRY(make_base(pyramid, gray, octave, error));
        for (uint32_t i = 1; i < scales->planes; i++) {
            const plane_job job = {
                .gray = gray, .in = &planes[i - 1], .blur = i, .out = &planes[i]};
            TRY(make_plane(pyramid, octave, blur, job, error));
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
