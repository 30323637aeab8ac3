/* The reference as a backend. */
#include "sift/backend.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "sched/multi/dispatch.h"
#include "sift/reference/reference.h"

typedef struct reference {
    clml_context *context;
    const sift_scales *scales;
    sift_ref_pyramid pyramid;
    array found; /* clml_keypoint */
} reference;

static clml_status create(clml_context *shared, clml_context *own, const sift_scales *scales,
                          void **state, clml_error *error)
{
    (void)shared;
    *state = duplicate_bytes(&(reference){.context = own, .scales = scales}, sizeof(reference));
    return *state ? CLML_OK : FAIL_MEMORY(error, "an extractor");
}

static clml_status load(void *state, const clml_image *gray, clml_error *error)
{
    reference *self = state;
    const double start = rt_clock();
    self->pyramid.thread_limit =
        sched_reference_threads(self->context, (double)gray->width * gray->height);
    TRY(sift_ref_build(&self->pyramid, self->scales, gray, error));
    rt_stage_done(self->context, "sift.blur", start);
    return CLML_OK;
}

static clml_status detect(void *state, size_t *count, clml_error *error)
{
    reference *self = state;
    const double start = rt_clock();
    TRY(sift_ref_detect(&self->pyramid, &self->found, error));
    rt_stage_done(self->context, "sift.search", start);
    *count = self->found.count;
    return CLML_OK;
}

static clml_status fetch(void *state, clml_keypoint *keypoints, size_t count, bool should_wait,
                         clml_error *error)
{
    (void)should_wait;
    (void)error;
    memcpy(keypoints, ((const reference *)state)->found.items, count * sizeof *keypoints);
    return CLML_OK;
}

typedef struct description {
    const sift_ref_pyramid *pyramid;
    const clml_keypoint *keypoints;
    uint8_t *descriptors;
} description;

static void describe_one(size_t index, G_GNUC_UNUSED size_t thread, void *user)
{
    const description *job = user;
    sift_ref_describe(job->pyramid, &job->keypoints[index],
                      job->descriptors + index * CLML_SIFT_DESCRIPTOR_BYTES);
}

static clml_status describe(void *state, const clml_keypoint *keypoints, size_t count,
                            uint8_t *descriptors, clml_error *error)
{
    (void)error;
    const reference *self = state;
    const double start = rt_clock();
    description job = {&self->pyramid, keypoints ? keypoints : self->found.items, descriptors};
    parallel_for(count, self->pyramid.thread_limit, describe_one, &job);
    rt_stage_done(self->context, "sift.describe", start);
    return CLML_OK;
}

static void end_image(void *state, bool has_failed)
{
    (void)has_failed;
    reference *self = state;
    sift_ref_free(&self->pyramid);
    array_free(&self->found);
}

static void destroy(void *state)
{
    end_image(state, false);
    free(state);
}

const sift_backend SIFT_REFERENCE = {create, destroy, NULL,     load,     NULL,
                                     detect, fetch,   describe, end_image};
