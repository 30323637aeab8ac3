/* Training a cascade from annotated pictures, a stage at a time. The trainer chooses the counts,
 * holds a few pictures out to report on, and needs under 1 GB however many pictures there are. One
 * seed gives the same cascade on every device. */
#ifndef CLML_CASCADE_TRAIN_H
#define CLML_CASCADE_TRAIN_H

#include <clml/annotations.h>
#include <clml/face.h>

CLML_BEGIN_DECLS

typedef struct clml_cascade_train_options {
    size_t size;
    clml_cascade_kind kind; /* CLML_CASCADE_AUTO tries a few trees of each kind. */
    /* The window: from 6 to 256 pixels a side, and at most 25600 in all. If both are 0, it is
     * chosen from the boxes. */
    uint32_t width;
    uint32_t height;
    uint64_t seed;
} clml_cascade_train_options;

#define CLML_CASCADE_TRAIN_OPTIONS_INIT                                \
    {                                                                  \
        sizeof(clml_cascade_train_options), CLML_CASCADE_AUTO, 0, 0, 1 \
    }
CLML_API void clml_cascade_train_options_init(clml_cascade_train_options *options, size_t size);

/* One thread at a time. Must not outlive its context or its annotations. */
typedef struct clml_cascade_trainer clml_cascade_trainer;

/* Negatives come from `backgrounds` and from outside the boxes of `objects`. So `backgrounds` may
 * be NULL, unless the objects are crops. */
CLML_API clml_status clml_cascade_trainer_create(clml_context *context,
                                                 const clml_annotations *objects,
                                                 const clml_annotations *backgrounds,
                                                 const clml_cascade_train_options *options,
                                                 clml_cascade_trainer **out, clml_error *error);
/* Goes on from a copy of `cascade`, whose window and kind it takes. With
 * the same pictures and seed, the result is that of an unbroken run: the next stage first repeats
 * the mining of the earlier ones. */
CLML_API clml_status clml_cascade_trainer_resume(clml_context *context,
                                                 const clml_annotations *objects,
                                                 const clml_annotations *backgrounds,
                                                 const clml_cascade *cascade,
                                                 const clml_cascade_train_options *options,
                                                 clml_cascade_trainer **out, clml_error *error);
CLML_API void clml_cascade_trainer_destroy(clml_cascade_trainer *trainer);

/* Adds one stage, or else sets end_reason. Too few negatives for the first stage are an error.
 * `progress` counts the windows that are mined, and then the stage's trees, with no total. A
 * cancelled call may be repeated, and changes no result. */
CLML_API clml_status clml_cascade_trainer_run_stage(clml_cascade_trainer *trainer,
                                                    clml_progress_fn progress, void *progress_user,
                                                    clml_error *error);

typedef struct clml_cascade_trainer_info {
    uint32_t window_width;
    uint32_t window_height;
    uint32_t stage_count;
    uint32_t tree_count;
    uint32_t expected_stages; /* An estimate of the total, for the time left. */
    /* NULL until training has ended; then one line, such as that the backgrounds are used up. */
    const char *end_reason;
    size_t positive_count; /* Of the last stage that this trainer added. */
    size_t negative_count;
    /* The cascade's score on pictures that it is not trained on. There are none among fewer than
     * ten, and some are left out while the cascade still accepts a great many windows. */
    size_t held_out_pictures;
    size_t held_out_objects;
    size_t held_out_found;
    size_t held_out_false_boxes;
} clml_cascade_trainer_info;

/* Valid as long as the trainer is. Each stage updates it. */
CLML_API const clml_cascade_trainer_info *
clml_cascade_trainer_get_info(const clml_cascade_trainer *trainer);

/* A copy of the stages so far, of which there must be one. */
CLML_API clml_status clml_cascade_trainer_get_cascade(const clml_cascade_trainer *trainer,
                                                      clml_cascade **out, clml_error *error);

CLML_END_DECLS

#endif
