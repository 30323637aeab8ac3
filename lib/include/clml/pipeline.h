/* Streaming images through a detector or an extractor: submit images or paths, and take the results
 * in the same order. Host threads decode files while the devices work, and faster devices take
 * more of the images. Each thread holds one picture, and files are read ahead by up to 2^24 pixels
 * for each thread but the first.
 *
 *     clml_pipeline_create(NULL, &pipeline, &error);
 *     clml_face_start_pipeline(detector, NULL, pipeline, &error);
 *     for (size_t i = 0; i < count; i++) {
 *         clml_pipeline_submit_path(pipeline, paths[i], NULL, &error);
 *     }
 *     for (size_t i = 0; i < count; i++) {
 *         clml_pipeline_item *item;
 *         if (clml_pipeline_take(pipeline, &item, &error) == CLML_OK) {
 *             const clml_faces *faces = item->output;
 *         }
 *     }
 *     clml_pipeline_destroy(pipeline);
 */
#ifndef CLML_PIPELINE_H
#define CLML_PIPELINE_H

#include <clml/context.h>
#include <clml/image.h>

CLML_BEGIN_DECLS

/* One submitted image. The pipeline frees `picture` and `output` with the item; to keep either, set
 * its field to NULL. A callback keeps its own results in `user`, not in `output`. */
typedef struct clml_pipeline_item {
    uint64_t index;        /* How many were submitted before it. */
    const char *path;      /* NULL if an image was submitted. */
    void *user;            /* As submitted. A callback may replace it. */
    clml_picture *picture; /* The decoded file, or NULL. */
    clml_image image;      /* What the device works on: the image submitted, or the picture's. */
    void *output;          /* The module's result, such as a clml_faces, or NULL. */
} clml_pipeline_item;

/* Runs on the pipeline's threads, for several items at once. A failure is the item's result. */
typedef clml_status (*clml_pipeline_fn)(clml_pipeline_item *item, void *user, clml_error *error);

typedef struct clml_pipeline_options {
    size_t size;
    const clml_picture_options *picture; /* How paths are decoded; it is copied. May be NULL. */
    /* Replaces the decoding, for inputs that only the program can read. It sets the item's
     * `picture` or `image`. An item that has neither skips the device. May be NULL. */
    clml_pipeline_fn load;
    /* Work that follows the device, such as drawing and saving. It is left out for an item that has
     * failed. May be NULL. */
    clml_pipeline_fn process;
    void *user;                         /* For those two. */
    void (*free_item_user)(void *user); /* Frees an item's `user` with the item. May be NULL. */
    /* The most threads that load images before the start; from then on the context's limit applies.
     * 0 is one for each core, up to 16. */
    size_t preload_threads;
} clml_pipeline_options;

#define CLML_PIPELINE_OPTIONS_INIT                                     \
    {                                                                  \
        sizeof(clml_pipeline_options), NULL, NULL, NULL, NULL, NULL, 0 \
    }
CLML_API void clml_pipeline_options_init(clml_pipeline_options *options, size_t size);

/* One thread may submit while another takes. Otherwise, one thread at a time. */
typedef struct clml_pipeline clml_pipeline;

/* A new pipeline has no device yet. Start it, once, with clml_face_start_pipeline,
 * clml_sift_start_pipeline or clml_pipeline_start. Until then it loads the first images
 * that are submitted, so a program can open its device meanwhile. */
CLML_API clml_status clml_pipeline_create(const clml_pipeline_options *options, clml_pipeline **out,
                                          clml_error *error);
/* Waits for the steps that are running, and drops all items. Destroy it before its module. */
CLML_API void clml_pipeline_destroy(clml_pipeline *pipeline);

/* Starts a pipeline that only loads and processes. `context` gives its thread limit, or is NULL. */
CLML_API clml_status clml_pipeline_start(clml_pipeline *pipeline, const clml_context *context,
                                         clml_error *error);

/* Neither waits, and any number may be submitted. The path is copied. An image's pixels must stay
 * until its item is taken. After a failure `user` is still the caller's. */
CLML_API clml_status clml_pipeline_submit_path(clml_pipeline *pipeline, const char *path,
                                               void *user, clml_error *error);
CLML_API clml_status clml_pipeline_submit_image(clml_pipeline *pipeline, const clml_image *image,
                                                void *user, clml_error *error);

/* Before the start: waits until an item is loaded and shows it, so that its size can go into the
 * estimate for the device "auto" (clml/estimate.h). An item that failed to load has an empty image.
 * Gives NULL after 64 items, and after 2^23 pixels. */
CLML_API const clml_pipeline_item *clml_pipeline_preview(clml_pipeline *pipeline, uint64_t index);

/* Waits for the oldest item, and gives its status. `*out` is set even if the item failed, and is
 * valid until the next is taken. A failed item does not affect the others. If every submitted item
 * has been taken, this gives CLML_OK and NULL. */
CLML_API clml_status clml_pipeline_take(clml_pipeline *pipeline, clml_pipeline_item **out,
                                        clml_error *error);

CLML_END_DECLS

#endif
