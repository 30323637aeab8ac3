/* The extractor's public entry points, and the dealing of a batch to the devices. */
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "sched/multi/dispatch.h"
#include "sift/extraction.h"
#include "sift/model/given.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_sift_options, progress_user);

struct clml_sift {
    clml_context *context; /* Without the devices that are left out, if one remains. */
    clml_sift_options options;
    sift_scales scales;
    sift_scales base_scales;
    const sift_scales *open_scales; /* One of those two, which the extractions have. */
    sched_hands hands;
    /* Either the first has all devices, or each hand has its own. They are never kept side by side,
     * since any may need all of a device's memory. */
    bool is_dealing;
    sift_extraction *extractions[CLML_MAX_DEVICES];
};

static void close_extractions(clml_sift *sift)
{
    for (size_t i = 0; i < sift->hands.count; i++) {
        sift_extraction_destroy(sift->extractions[i]);
        sift->extractions[i] = NULL;
    }
}

static clml_status open_extraction(void *user, size_t hand, clml_error *error)
{
    clml_sift *sift = user;
    clml_context *lead = sift->hands.of[hand].context;
    clml_context *team = sift->is_dealing ? lead : sift->context;
    return sift->extractions[hand]
               ? CLML_OK
               : sift_extraction_create(team, lead, &sift->options, sift->open_scales,
                                        &sift->extractions[hand], error);
}

/* With fewer images than devices, each image is divided between them instead of being dealt. */
static clml_status get_ready(clml_sift *sift, const sift_scales *scales, size_t image_count,
                             clml_error *error)
{
    const bool should_deal = sift->hands.count > 1 && image_count >= sift->hands.count;
    if (should_deal != sift->is_dealing || scales != sift->open_scales) {
        close_extractions(sift);
        sift->is_dealing = should_deal;
        sift->open_scales = scales;
    }
    return should_deal ? sched_hands_each(&sift->hands, open_extraction, sift, error)
                       : open_extraction(sift, 0, error);
}

static clml_status open_first_extraction(void *user, clml_error *error)
{
    clml_sift *sift = user;
    return get_ready(sift, &sift->scales, 1, error);
}

static clml_status open_extractor(clml_sift *sift, clml_context *context, clml_error *error)
{
    TRY(sift_scales_make(&sift->options, &sift->scales, error));
    TRY(rt_context_for(context, "sift", &context, error));
    TRY(sched_hands_choose(&sift->hands, context, "sift", error));
    sift->context = sift->hands.count == 1 ? sift->hands.of[0].context : context;
    return rt_run_replanning(sift->context, &(rt_replanned_call){open_first_extraction, NULL, sift},
                             error);
}

clml_status clml_sift_create(clml_context *context, const clml_sift_options *options,
                             clml_sift **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    clml_sift_options settings = CLML_SIFT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_sift_options", error));
    clml_sift *sift = calloc(1, sizeof *sift);
    if (!sift) {
        return FAIL_MEMORY(error, "an extractor");
    }
    sift->options = settings;
    const clml_status status = open_extractor(sift, context, error);
    if (status != CLML_OK) {
        clml_sift_destroy(sift);
        return status;
    }
    *out = sift;
    return CLML_OK;
}

void clml_sift_destroy(clml_sift *sift)
{
    if (sift) {
        close_extractions(sift);
        free(sift);
    }
}

typedef struct batch {
    clml_sift *sift;
    const clml_image *images;
    const clml_image *masks;
    size_t count;
    clml_features **out;
} batch;

static double weigh_image(void *user, size_t task)
{
    const clml_image *image = &((const batch *)user)->images[task];
    return (double)image->width * image->height;
}

static clml_status extract_image(void *user, sched_turn turn, bool *is_done, clml_error *error)
{
    const batch *b = user;
    const clml_status status =
        sift_extract(b->sift->extractions[turn.hand], &b->images[turn.task],
                     b->masks ? &b->masks[turn.task] : NULL, &b->out[turn.task], error);
    if (status != CLML_OK && b->count > 1) {
        error_prefix(error, "image %zu", turn.task);
    }
    *is_done = true;
    return status;
}

static clml_status report_images(void *user, size_t done, clml_error *error)
{
    const batch *b = user;
    return progress_report(b->sift->options.progress, b->sift->options.progress_user,
                           (clml_progress){done, b->count}, error);
}

static clml_status deal_batch(batch *b, clml_error *error)
{
    clml_sift *sift = b->sift;
    const sched_deal deal = {.tasks = b->count,
                             .user = b,
                             .weigh = weigh_image,
                             .advance = extract_image,
                             .report = report_images};
    TRY(get_ready(sift, &sift->scales, b->count, error));
    return sift->is_dealing ? sched_deal_out(&sift->hands, &deal, error)
                            : sched_deal_alone(&deal, error);
}

static clml_status run_batch(void *user, clml_error *error)
{
    batch *b = user;
    const clml_status status = deal_batch(b, error);
    for (size_t i = 0; status != CLML_OK && i < b->count; i++) {
        clml_features_free(b->out[i]);
        b->out[i] = NULL;
    }
    return status;
}

static void release_buffers(const clml_sift *sift)
{
    for (size_t i = 0; i < sift->hands.count; i++) {
        sift_extraction_release_buffers(sift->extractions[i]);
    }
}

static void release_after_batch(void *work)
{
    release_buffers(((batch *)work)->sift);
}

clml_status clml_sift_extract_batch(clml_sift *sift, const clml_image *images,
                                    const clml_image *masks, size_t count, clml_features **out,
                                    clml_error *error)
{
    if (count == 0) {
        return CLML_OK;
    }
    REQUIRE(out, error);
    memset(out, 0, count * sizeof(clml_features *));
    REQUIRE(sift, error);
    REQUIRE(images, error);
    batch work = {sift, images, masks, count, out};
    return rt_run_replanning(sift->context,
                             &(rt_replanned_call){run_batch, release_after_batch, &work}, error);
}

clml_status clml_sift_extract(clml_sift *sift, const clml_image *image, const clml_image *mask,
                              clml_features **out, clml_error *error)
{
    return clml_sift_extract_batch(sift, image, mask, 1, out, error);
}

typedef struct description {
    clml_sift *sift;
    const clml_image *image;
    const clml_keypoint *keypoints;
    size_t count;
    clml_features **out;
} description;

static clml_status describe_kind(void *user, bool are_on_bases, const clml_keypoint *keypoints,
                                 size_t count, clml_features **out, clml_error *error)
{
    const description *job = user;
    clml_sift *sift = job->sift;
    if (are_on_bases) {
        TRY(sift_scales_make_for_bases(&sift->options, &sift->base_scales, error));
    }
    TRY(get_ready(sift, are_on_bases ? &sift->base_scales : &sift->scales, 1, error));
    return sift_describe(sift->extractions[0], job->image, keypoints, count, out, error);
}

static clml_status run_description(void *user, clml_error *error)
{
    description *job = user;
    return sift_describe_given(job->keypoints, job->count, describe_kind, job, job->out, error);
}

static void release_after_description(void *job)
{
    release_buffers(((description *)job)->sift);
}

clml_status clml_sift_describe(clml_sift *sift, const clml_image *image,
                               const clml_keypoint *keypoints, size_t count, clml_features **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(sift, error);
    REQUIRE(image, error);
    if (count > 0) {
        REQUIRE(keypoints, error);
    }
    description job = {sift, image, keypoints, count, out};
    return rt_run_replanning(sift->context,
                             &(rt_replanned_call){run_description, release_after_description, &job},
                             error);
}
