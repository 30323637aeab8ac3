/* sift-1080p: the features of a landscape of 1920x1080 pixels. match-19k: matching as many. */
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "picture.h"
#include "workload.h"

enum {
    BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
    OPENCV_COUNT = 18804,
    SAMPLE_ROWS = 308,  /* The reference matches about so many. */
    ALIGNED_OCTAVE = 3, /* Up to this one, all copies of the picture are sampled alike. */
    CELL_BYTES = 8,     /* One histogram of a descriptor. */
    BATCH_IMAGES = 8,
};

static const char PICTURE[] = "sift/lake_1920x1080.jpg";
static const double COUNT_TOLERANCE = 0.005;
static const double AGREEING_SHARE = 0.99;
static const float POSITION_TOLERANCE = 0.01F;
static const float ANGLE_TOLERANCE = 0.1F;
static const float REACH = 8; /* Pixels beyond this many sizes do not affect a feature. */

/* The C reference takes seconds, so its answer is kept. */
static clml_features *reference_features;

typedef struct sift_settings {
    double scale; /* Times the picture's pixels, or the pairs of descriptors. */
    bool is_pinned;
    size_t image_count;
} sift_settings;

typedef struct sift_state {
    clml_context *context;
    clml_context *reference;
    clml_picture *picture;
    /* Extraction. */
    void *copies[BATCH_IMAGES];
    void *pinned;
    size_t image_count;
    clml_image images[BATCH_IMAGES];
    clml_sift *sift;
    clml_features *features[BATCH_IMAGES];
    clml_features *first_features;
    /* Matching. */
    size_t sample_step;
    clml_matcher *matcher;
    clml_descriptors *a;
    clml_descriptors *b;
    clml_matches *matches;
    clml_matches *sample;
} sift_state;

static bool require(bool is_right, const char *problem, clml_error *error)
{
    if (!is_right) {
        g_snprintf(error->message, sizeof error->message, "wrong answer: %s", problem);
    }
    return is_right;
}

static bool check_count(const clml_features *features, clml_error *error)
{
    g_autofree char *problem =
        g_strdup_printf("%zu keypoints, but OpenCV finds %d", features->count, OPENCV_COUNT);
    return require(fabs((double)features->count / OPENCV_COUNT - 1) <= COUNT_TOLERANCE, problem,
                   error);
}

static bool prepare_reference(sift_state *state, const workload_inputs *inputs, clml_error *error)
{
    g_autofree char *path = g_build_filename(inputs->data_dir, PICTURE, NULL);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_sift *sift = NULL;
    const bool is_ready =
        clml_picture_load(path, NULL, &state->picture, error) == CLML_OK &&
        clml_context_create(&options, &state->reference, error) == CLML_OK &&
        (reference_features || (clml_sift_create(state->reference, NULL, &sift, error) == CLML_OK &&
                                clml_sift_extract(sift, &state->picture->image, NULL,
                                                  &reference_features, error) == CLML_OK));
    clml_sift_destroy(sift);
    return is_ready && check_count(reference_features, error);
}

static void finish(void *opaque)
{
    sift_state *state = opaque;
    clml_matches_free(state->sample);
    clml_descriptors_destroy(state->a);
    clml_descriptors_destroy(state->b);
    clml_matcher_destroy(state->matcher);
    clml_features_free(state->first_features);
    clml_sift_destroy(state->sift);
    clml_pinned_free(state->context, state->pinned);
    for (size_t i = 0; i < state->image_count; i++) {
        g_free(state->copies[i]);
    }
    clml_picture_free(state->picture);
    clml_context_destroy(state->reference);
}

/* ---- Extraction ---- */

static bool prepare_extraction(void *opaque, const void *given, const workload_inputs *inputs,
                               clml_context *context, clml_error *error)
{
    sift_state *state = opaque;
    const sift_settings *settings = given;
    state->context = context;
    if (!prepare_reference(state, inputs, error)) {
        return false;
    }
    state->image_count = settings->image_count;
    for (size_t i = 0; i < state->image_count; i++) {
        state->images[i] = picture_tile(&state->picture->image, settings->scale);
        state->copies[i] = (void *)state->images[i].data;
    }
    if (settings->is_pinned) {
        clml_image *image = state->images;
        const size_t bytes = image->stride_bytes * image->height;
        if (clml_pinned_alloc(context, bytes, &state->pinned, error) != CLML_OK) {
            return false;
        }
        image->data = memcpy(state->pinned, image->data, bytes);
    }
    return clml_sift_create(context, NULL, &state->sift, error) == CLML_OK;
}

static bool run_extraction(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    return clml_sift_extract_batch(state->sift, state->images, NULL, state->image_count,
                                   state->features, error) == CLML_OK;
}

/* Where a copy of the picture, or of its top left corner, lies in the image. */
typedef struct picture_copy {
    float left;
    float top;
    float width;
    float height;
    bool is_everything;
} picture_copy;

/* A keypoint, in the copy's coordinates, that no pixel outside the copy affects. */
static bool is_inside(const picture_copy *copy, clml_keypoint point)
{
    const float reach = REACH * point.size;
    return copy->is_everything ||
           (point.octave <= ALIGNED_OCTAVE && point.x >= reach && point.y >= reach &&
            point.x + reach <= copy->width && point.y + reach <= copy->height);
}

static clml_keypoint within(const picture_copy *copy, clml_keypoint point)
{
    point.x -= copy->left;
    point.y -= copy->top;
    return point;
}

static bool features_agree(const picture_copy *copy, size_t i, const clml_features *got, size_t j)
{
    const clml_features *expected = reference_features;
    const clml_keypoint u = expected->keypoints[i];
    const clml_keypoint v = within(copy, got->keypoints[j]);
    bool agrees = hypotf(u.x - v.x, u.y - v.y) <= POSITION_TOLERANCE &&
                  fabsf(remainderf(u.angle - v.angle, 360)) <= ANGLE_TOLERANCE;
    for (size_t k = 0; agrees && k < BYTES; k++) {
        agrees = abs(expected->descriptors[i * BYTES + k] - got->descriptors[j * BYTES + k]) <= 1;
    }
    return agrees;
}

typedef struct feature_counts {
    size_t expected;
    size_t found;
    size_t agreeing;
} feature_counts;

/* Both lists are sorted by x. */
static void count_copy(const picture_copy *copy, const clml_features *got, feature_counts *sum)
{
    for (size_t j = 0; j < got->count; j++) {
        sum->found += is_inside(copy, within(copy, got->keypoints[j]));
    }
    size_t first = 0;
    for (size_t i = 0; i < reference_features->count; i++) {
        if (!is_inside(copy, reference_features->keypoints[i])) {
            continue;
        }
        sum->expected++;
        const float x = copy->left + reference_features->keypoints[i].x;
        while (first < got->count && got->keypoints[first].x < x - POSITION_TOLERANCE) {
            first++;
        }
        for (size_t j = first; j < got->count && got->keypoints[j].x <= x + POSITION_TOLERANCE;
             j++) {
            if (features_agree(copy, i, got, j)) {
                sum->agreeing++;
                break;
            }
        }
    }
}

/* Features are local, so the reference's for the picture serve for an image of any size. */
static bool agrees_with_reference(const sift_state *state, const clml_features *got)
{
    const clml_image *tile = &state->picture->image;
    const clml_image *image = state->images;
    feature_counts sum = {0};
    for (uint32_t top = 0; top < image->height; top += tile->height) {
        for (uint32_t left = 0; left < image->width; left += tile->width) {
            const picture_copy copy = {
                (float)left, (float)top, (float)MIN(tile->width, image->width - left),
                (float)MIN(tile->height, image->height - top), image->width == tile->width};
            count_copy(&copy, got, &sum);
        }
    }
    return (double)sum.agreeing >= AGREEING_SHARE * (double)sum.expected &&
           fabs((double)sum.found / (double)sum.expected - 1) <= COUNT_TOLERANCE;
}

static bool check_with_reference(const sift_state *state, const clml_features *got,
                                 clml_error *error)
{
    return (state->images->width != state->picture->image.width || check_count(got, error)) &&
           require(agrees_with_reference(state, got),
                   "the features are not those of the C reference", error);
}

/* Which of several devices takes an image depends on their speeds, and its bytes on the device. */
static bool check_features(sift_state *state, clml_features *got, clml_error *error)
{
    const clml_features *first = state->first_features;
    if (!first) {
        state->first_features = got;
        return check_with_reference(state, got, error);
    }
    const bool is_same =
        got->count == first->count &&
        memcmp(got->keypoints, first->keypoints, got->count * sizeof(clml_keypoint)) == 0 &&
        memcmp(got->descriptors, first->descriptors, got->count * BYTES) == 0;
    const bool is_dispatched = state->image_count > 1 && clml_context_device(state->context, 1);
    const bool is_right = !is_same && is_dispatched
                              ? check_with_reference(state, got, error)
                              : require(is_same, "two runs give different features", error);
    clml_features_free(got);
    return is_right;
}

static bool check_extraction(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    bool is_right = true;
    for (size_t i = 0; i < state->image_count; i++) {
        is_right &= check_features(state, state->features[i], error);
    }
    return is_right;
}

/* ---- Matching ---- */

/* A set of `count` of the reference's descriptors: number `first`, and on from there by `step`.
 * Past their end they repeat, with their cells rotated so that they differ. */
static bool make_set(clml_context *context, size_t first, ptrdiff_t step, size_t count,
                     clml_descriptors **out, clml_error *error)
{
    uint8_t *data = g_malloc_n(count, BYTES);
    for (size_t i = 0; i < count; i++) {
        const size_t number = first + i * step;
        const size_t shift = number / reference_features->count * CELL_BYTES;
        const uint8_t *source =
            reference_features->descriptors + number % reference_features->count * BYTES;
        for (size_t k = 0; k < BYTES; k++) {
            data[i * BYTES + k] = source[(k + shift) % BYTES];
        }
    }
    const clml_status status = clml_descriptors_create(context, data, count, out, error);
    g_free(data);
    return status == CLML_OK;
}

/* Every `step`th of `count` descriptors, against all of them in reverse order. */
static bool prepare_sets(sift_state *state, clml_context *context, size_t count, ptrdiff_t step,
                         clml_error *error)
{
    const size_t last = count - 1;
    return clml_matcher_create(context, &state->matcher, error) == CLML_OK &&
           make_set(context, 0, step, last / step + 1, &state->a, error) &&
           make_set(context, last, -1, count, &state->b, error);
}

static bool run_matching(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    return clml_match_descriptors(state->matcher, state->a, state->b, NULL, &state->matches,
                                  error) == CLML_OK;
}

static bool prepare_matching(void *opaque, const void *settings, const workload_inputs *inputs,
                             clml_context *context, clml_error *error)
{
    sift_state *state = opaque;
    if (!prepare_reference(state, inputs, error)) {
        return false;
    }
    const double scale = ((const sift_settings *)settings)->scale;
    const size_t count = (size_t)((double)reference_features->count * sqrt(scale));
    state->sample_step = count / SAMPLE_ROWS | 1; /* Odd, to fall on every place in a tile. */
    sift_state sampling = {0};
    const bool has_sample =
        prepare_sets(&sampling, state->reference, count, (ptrdiff_t)state->sample_step, error) &&
        run_matching(&sampling, error);
    state->sample = sampling.matches;
    finish(&sampling);
    return has_sample && prepare_sets(state, context, count, 1, error);
}

static bool check_matching(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    size_t seen = 0;
    bool is_same = true;
    for (size_t i = 0; is_same && i < state->matches->count; i++) {
        const clml_match got = state->matches->matches[i];
        if (got.a % state->sample_step == 0) {
            const clml_match *expected = state->sample->matches + seen;
            is_same = seen++ < state->sample->count && got.a == expected->a * state->sample_step &&
                      got.b == expected->b && got.distance == expected->distance &&
                      got.second_distance == expected->second_distance;
        }
    }
    clml_matches_free(state->matches);
    return require(is_same && seen == state->sample->count,
                   "the matches are not those of the C reference", error);
}

static const workload_steps extraction = {
    sizeof(sift_state), prepare_extraction, run_extraction, check_extraction, finish, NULL, false};
static const workload_steps matching = {
    sizeof(sift_state), prepare_matching, run_matching, check_matching, finish, NULL, false};

const workload sift_workloads[] = {
    {"sift-1080p/lake", 1, &extraction, &(const sift_settings){1, false, 1}},
    {"sift-1080p-pinned/lake", 1, &extraction, &(const sift_settings){1, true, 1}},
    {"sift-1080p-batch/lake", BATCH_IMAGES, &extraction,
     &(const sift_settings){1, false, BATCH_IMAGES}},
    {"sift-1080p-tenth/lake", 1, &extraction, &(const sift_settings){0.1, false, 1}},
    {"sift-1080p-tenfold/lake", 1, &extraction, &(const sift_settings){10, false, 1}},
    {"match-19k/lake", 1, &matching, &(const sift_settings){1, false, 0}},
    {"match-19k-tenth/lake", 1, &matching, &(const sift_settings){0.1, false, 0}},
    {"match-19k-tenfold/lake", 1, &matching, &(const sift_settings){10, false, 0}},
    {0},
};
