/* The detector's public entry points. */
#include <stdlib.h>

#include "core/options.h"
#include "face/batch.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_face_options, progress_user);

struct clml_face_detector {
    clml_context *context;
    const clml_cascade *cascade;
    clml_cascade *default_cascade;
    sched_hands hands;
    face_worker *workers; /* One for each hand. */
};

static clml_status open_worker(void *user, size_t hand, clml_error *error)
{
    clml_face_detector *detector = user;
    return face_worker_open(&detector->workers[hand], detector->hands.of[hand].context,
                            detector->cascade, error);
}

static void close_workers(clml_face_detector *detector)
{
    for (size_t i = 0; detector->workers && i < detector->hands.count; i++) {
        face_worker_destroy(&detector->workers[i]);
        detector->workers[i] = (face_worker){0};
    }
}

static clml_status open_workers(void *user, clml_error *error)
{
    clml_face_detector *detector = user;
    close_workers(detector);
    return sched_hands_each(&detector->hands, open_worker, detector, error);
}

static clml_status open_detector(clml_face_detector *detector, clml_context *context,
                                 const clml_cascade *cascade, clml_error *error)
{
    if (!cascade) {
        TRY(clml_cascade_load_default(&detector->default_cascade, error));
    }
    detector->cascade = cascade ? cascade : detector->default_cascade;
    TRY(rt_context_for(context, "face", &detector->context, error));
    TRY(sched_hands_choose(&detector->hands, detector->context, "face", error));
    detector->workers = calloc(detector->hands.count, sizeof *detector->workers);
    if (!detector->workers) {
        return FAIL_MEMORY(error, "a detector");
    }
    return rt_run_replanning(detector->context, &(rt_replanned_call){open_workers, NULL, detector},
                             error);
}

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
    const clml_status status = open_detector(detector, context, cascade, error);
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
    close_workers(detector);
    free(detector->workers);
    clml_cascade_destroy(detector->default_cascade);
    free(detector);
}

static clml_status run_batch(void *user, clml_error *error)
{
    const face_batch *batch = user;
    const clml_status status = face_batch_run(batch, error);
    for (size_t i = 0; status != CLML_OK && i < batch->count; i++) {
        clml_faces_free(batch->out[i]);
        batch->out[i] = NULL;
    }
    return status;
}

static void reset_workers(void *user)
{
    const face_batch *batch = user;
    for (size_t i = 0; i < batch->hands->count; i++) {
        face_worker_reset(&batch->workers[i]);
    }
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

    face_batch batch = {&detector->hands, detector->workers, images, count, &settings, out};
    return rt_run_replanning(detector->context,
                             &(rt_replanned_call){run_batch, reset_workers, &batch}, error);
}

clml_status clml_face_detect(clml_face_detector *detector, const clml_image *image,
                             const clml_face_options *options, clml_faces **out, clml_error *error)
{
    return clml_face_detect_batch(detector, image, 1, options, out, error);
}
