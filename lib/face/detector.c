/* The detector's public entry points: checks, grey input, and the order of work in a batch. */
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "face/device.h"
#include "face/reference.h"
#include "io/pixels.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_face_options, progress_user);

/* An image between its start and its end. */
typedef struct slot {
    clml_image gray; /* With packed rows: the caller's pixels, or `copy`. */
    rt_host_block copy;
    array levels;
    face_job job;
} slot;

struct clml_face_detector {
    clml_context *context;
    const clml_cascade *cascade;
    clml_cascade *default_cascade;
    bool has_device;
    face_program program;
    slot slots[2];
    array hits;
};

clml_status clml_face_detector_create(clml_context *context, const clml_cascade *cascade,
                                      clml_face_detector **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    clml_face_detector *detector = calloc(1, sizeof *detector);
    if (!detector) {
        return FAIL_MEMORY(error, "a detector");
    }
    clml_status status =
        cascade ? CLML_OK : clml_cascade_load_default(&detector->default_cascade, error);
    detector->context = context;
    detector->cascade = cascade ? cascade : detector->default_cascade;
    detector->has_device = rt_context_device(context) != NULL;
    if (status == CLML_OK && detector->has_device) {
        status = face_program_create(&detector->program, context, detector->cascade, error);
    }
    if (status != CLML_OK) {
        clml_face_detector_destroy(detector);
        return status;
    }
    *out = detector;
    return CLML_OK;
}

void clml_face_detector_destroy(clml_face_detector *detector)
{
    if (!detector) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(detector->slots); i++) {
        face_job_destroy(&detector->slots[i].job);
        rt_host_release(&detector->slots[i].copy);
        free(detector->slots[i].levels.items);
    }
    face_program_destroy(&detector->program);
    clml_cascade_destroy(detector->default_cascade);
    free(detector->hits.items);
    free(detector);
}

/* Replaces the slot's view of the caller's image by a packed grey copy. */
static clml_status copy_as_gray(clml_context *context, slot *s, bool equalize, clml_error *error)
{
    const size_t bytes = (size_t)s->gray.width * s->gray.height;
    TRY(rt_host_reserve(rt_context_device(context), &s->copy, bytes, error));
    const double start = rt_clock();
    pixels_convert(&s->gray, CLML_PIXEL_GRAY8, s->copy.data, s->gray.width);
    if (equalize) {
        pixels_equalize(s->copy.data, bytes);
    }
    rt_stage_done(context, "face.gray", start);
    s->gray =
        (clml_image){s->copy.data, s->gray.width, s->gray.height, s->gray.width, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

static clml_status start_image(clml_face_detector *detector, slot *s, const clml_image *image,
                               const clml_face_options *options, clml_error *error)
{
    TRY(pixels_check(image, &s->gray, error));
    TRY(face_levels_list(&detector->cascade->info, image->width, image->height, options, &s->levels,
                         error));
    if (s->levels.count == 0) {
        return CLML_OK;
    }
    if (s->gray.format != CLML_PIXEL_GRAY8 || s->gray.stride_bytes != s->gray.width ||
        options->equalize) {
        TRY(copy_as_gray(detector->context, s, options->equalize, error));
    }
    return detector->has_device ? face_job_start(&s->job, &detector->program, &s->gray, &s->levels,
                                                 options->min_neighbors > 0, error)
                                : CLML_OK;
}

/* Finds the hits of one more part of the image: a pass on a device, a level in the reference. */
static clml_status scan_part(clml_face_detector *detector, slot *s, size_t part, bool *is_done,
                             clml_error *error)
{
    if (detector->has_device) {
        return face_job_advance(&s->job, &detector->hits, is_done, error);
    }
    const double start = rt_clock();
    const face_level *level = (const face_level *)s->levels.items + part;
    TRY(face_reference_scan(detector->cascade, &s->gray, level, &detector->hits, error));
    rt_stage_done(detector->context, "face.reference", start);
    *is_done = part + 1 == s->levels.count;
    return CLML_OK;
}

static clml_status end_image(clml_face_detector *detector, slot *s,
                             const clml_face_options *options, clml_progress progress,
                             clml_faces **out, clml_error *error)
{
    detector->hits.count = 0;
    bool is_done = s->levels.count == 0;
    for (size_t part = 0; !is_done; part++) {
        TRY(scan_part(detector, s, part, &is_done, error));
        if (!is_done) {
            TRY(progress_report(options->progress, options->progress_user, progress, error));
        }
    }
    const double start = rt_clock();
    const face_labels labels = s->levels.count > 0 ? s->job.labels : (face_labels){0};
    TRY(face_group(detector->hits.items, detector->hits.count, labels, options->min_neighbors,
                   s->gray.width, s->gray.height, out, error));
    rt_stage_done(detector->context, "face.group", start);
    progress.done++;
    return progress_report(options->progress, options->progress_user, progress, error);
}

/* Starts each image before it ends the one before, so that the device always has work. */
static clml_status run_batch(clml_face_detector *detector, const clml_image *images, size_t count,
                             const clml_face_options *options, clml_faces **out, clml_error *error)
{
    for (size_t i = 0; i <= count; i++) {
        const clml_status status =
            i < count ? start_image(detector, &detector->slots[i % 2], &images[i], options, error)
                      : CLML_OK;
        if (status != CLML_OK) {
            if (count > 1) {
                error_prefix(error, "image %zu", i);
            }
            return status;
        }
        if (i > 0) {
            TRY(end_image(detector, &detector->slots[(i - 1) % 2], options,
                          (clml_progress){i - 1, count}, &out[i - 1], error));
        }
    }
    return CLML_OK;
}

clml_status clml_face_detect_batch(clml_face_detector *detector, const clml_image *images,
                                   size_t count, const clml_face_options *options, clml_faces **out,
                                   clml_error *error)
{
    if (count == 0) {
        return CLML_OK;
    }
    REQUIRE(out, error);
    for (size_t i = 0; i < count; i++) {
        out[i] = NULL;
    }
    REQUIRE(detector, error);
    REQUIRE(images, error);
    clml_face_options settings = CLML_FACE_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_face_options", error));

    const clml_status status = run_batch(detector, images, count, &settings, out, error);
    if (status != CLML_OK) {
        for (size_t i = 0; i < COUNT_OF(detector->slots); i++) {
            face_job_abandon(&detector->slots[i].job);
        }
        for (size_t i = 0; i < count; i++) {
            clml_faces_free(out[i]);
            out[i] = NULL;
        }
    }
    return status;
}

clml_status clml_face_detect(clml_face_detector *detector, const clml_image *image,
                             const clml_face_options *options, clml_faces **out, clml_error *error)
{
    return clml_face_detect_batch(detector, image, 1, options, out, error);
}
