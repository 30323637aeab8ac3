/* sift-1080p: the features of a landscape of 1920x1080 pixels. match-19k: matching as many. */
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

enum {
    BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
    OPENCV_COUNT = 18804,
    SAMPLE_STEP = 61, /* The reference matches one row in so many. */
};

static const char PICTURE[] = "sift/lake_1920x1080.jpg";
static const double COUNT_TOLERANCE = 0.005;
static const double AGREEING_SHARE = 0.99;
static const float POSITION_TOLERANCE = 0.01F;
static const float ANGLE_TOLERANCE = 0.1F;

/* The C reference takes seconds, so its answer is kept. */
static clml_features *reference_features;

typedef struct sift_state {
    clml_context *context;
    clml_context *reference;
    clml_picture *picture;
    /* Extraction. */
    void *pinned;
    clml_image image;
    clml_sift *sift;
    clml_features *features;
    clml_features *first_features;
    /* Matching. */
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
    clml_picture_free(state->picture);
    clml_context_destroy(state->reference);
}

/* ---- Extraction ---- */

static bool prepare_extraction(void *opaque, const void *is_pinned, const workload_inputs *inputs,
                               clml_context *context, clml_error *error)
{
    sift_state *state = opaque;
    state->context = context;
    if (!prepare_reference(state, inputs, error)) {
        return false;
    }
    state->image = state->picture->image;
    if (*(const bool *)is_pinned) {
        const size_t bytes = state->image.stride_bytes * state->image.height;
        if (clml_pinned_alloc(context, bytes, &state->pinned, error) != CLML_OK) {
            return false;
        }
        state->image.data = memcpy(state->pinned, state->image.data, bytes);
    }
    return clml_sift_create(context, NULL, &state->sift, error) == CLML_OK;
}

static bool run_extraction(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    return clml_sift_extract(state->sift, &state->image, NULL, &state->features, error) == CLML_OK;
}

static bool features_agree(const clml_features *p, size_t i, const clml_features *q, size_t j)
{
    const clml_keypoint u = p->keypoints[i];
    const clml_keypoint v = q->keypoints[j];
    bool agrees = hypotf(u.x - v.x, u.y - v.y) <= POSITION_TOLERANCE &&
                  fabsf(remainderf(u.angle - v.angle, 360)) <= ANGLE_TOLERANCE;
    for (size_t k = 0; agrees && k < BYTES; k++) {
        agrees = abs(p->descriptors[i * BYTES + k] - q->descriptors[j * BYTES + k]) <= 1;
    }
    return agrees;
}

/* Both lists are sorted by x. */
static bool agrees_with_reference(const clml_features *got)
{
    size_t agreeing = 0;
    size_t first = 0;
    for (size_t i = 0; i < reference_features->count; i++) {
        const float x = reference_features->keypoints[i].x;
        while (first < got->count && got->keypoints[first].x < x - POSITION_TOLERANCE) {
            first++;
        }
        for (size_t j = first; j < got->count && got->keypoints[j].x <= x + POSITION_TOLERANCE;
             j++) {
            if (features_agree(reference_features, i, got, j)) {
                agreeing++;
                break;
            }
        }
    }
    return (double)agreeing >= AGREEING_SHARE * (double)reference_features->count;
}

static bool check_extraction(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    clml_features *got = state->features;
    const clml_features *first = state->first_features;
    if (!first) {
        state->first_features = got;
        return check_count(got, error) &&
               require(agrees_with_reference(got), "the features are not those of the C reference",
                       error);
    }
    const bool is_same =
        got->count == first->count &&
        memcmp(got->keypoints, first->keypoints, got->count * sizeof(clml_keypoint)) == 0 &&
        memcmp(got->descriptors, first->descriptors, got->count * BYTES) == 0;
    clml_features_free(got);
    return require(is_same, "two runs give different features", error);
}

/* ---- Matching ---- */

/* A set of `count` of the reference's descriptors: number `first`, and on from there by `step`. */
static bool make_set(clml_context *context, size_t first, ptrdiff_t step, size_t count,
                     clml_descriptors **out, clml_error *error)
{
    uint8_t *data = g_malloc_n(count, BYTES);
    for (size_t i = 0; i < count; i++) {
        memcpy(data + i * BYTES, reference_features->descriptors + (first + i * step) * BYTES,
               BYTES);
    }
    const clml_status status = clml_descriptors_create(context, data, count, out, error);
    g_free(data);
    return status == CLML_OK;
}

/* Every `step`th descriptor, against all of them in reverse order. */
static bool prepare_sets(sift_state *state, clml_context *context, ptrdiff_t step,
                         clml_error *error)
{
    const size_t last = reference_features->count - 1;
    return clml_matcher_create(context, &state->matcher, error) == CLML_OK &&
           make_set(context, 0, step, last / step + 1, &state->a, error) &&
           make_set(context, last, -1, last + 1, &state->b, error);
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
    (void)settings;
    sift_state *state = opaque;
    sift_state sampling = {0};
    const bool has_sample = prepare_reference(state, inputs, error) &&
                            prepare_sets(&sampling, state->reference, SAMPLE_STEP, error) &&
                            run_matching(&sampling, error);
    state->sample = sampling.matches;
    finish(&sampling);
    return has_sample && prepare_sets(state, context, 1, error);
}

static bool check_matching(void *opaque, clml_error *error)
{
    sift_state *state = opaque;
    size_t seen = 0;
    bool is_same = true;
    for (size_t i = 0; is_same && i < state->matches->count; i++) {
        const clml_match got = state->matches->matches[i];
        if (got.a % SAMPLE_STEP == 0) {
            const clml_match *expected = state->sample->matches + seen;
            is_same = seen++ < state->sample->count && got.a == expected->a * SAMPLE_STEP &&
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
    {"sift-1080p/lake", 1, &extraction, &(const bool){false}},
    {"sift-1080p-pinned/lake", 1, &extraction, &(const bool){true}},
    {"match-19k/lake", 1, &matching, NULL},
    {0},
};
