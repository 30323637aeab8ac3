/* The search of an image with one cascade. The C reference and the OpenCL device each implement it,
 * behind one table of functions. */
#ifndef FACE_BACKEND_H
#define FACE_BACKEND_H

#include "face/model/group.h"
#include "face/model/levels.h"
#include "pipeline/pipeline.h"

/* Part `index` of `count` of every level's rows of windows, from the top. The reference has one
 * shard. */
typedef struct face_shard {
    uint32_t index;
    uint32_t count;
} face_shard;

typedef struct face_search {
    clml_image gray;     /* With packed rows. */
    const array *levels; /* Not empty. */
    face_shard shard;
    bool wants_clusters;
    const pipeline_call *call; /* For pipeline_check_cancelled. */
} face_search;

/* It is empty before the search. */
typedef struct face_found {
    array hits;         /* face_hit */
    face_labels labels; /* If the backend has clustered the hits. Valid until its next search. */
} face_found;

typedef struct face_backend {
    /* The detector's `cascade_count` cascades share the device's memory. If `*state` is set,
     * destroy follows even after a failure. */
    clml_status (*create)(clml_context *context, const clml_cascade *cascade, size_t cascade_count,
                          void **state, clml_error *error);
    void (*destroy)(void *state);
    clml_status (*search)(void *state, const face_search *search, face_found *found,
                          clml_error *error);
    /* Frees the buffers kept between searches, and plans for what is then free. May be NULL. */
    void (*release_buffers)(void *state);
    /* The most pixels that the device holds at once. NULL if there is no limit. */
    size_t (*image_room)(const void *state);
} face_backend;

extern const face_backend FACE_REFERENCE;
extern const face_backend FACE_DEVICE;

#endif
