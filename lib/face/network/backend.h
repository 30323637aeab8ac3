/* A network on one device, or on the C reference: from a picture to the cells that may be faces. */
#ifndef FACE_NETWORK_BACKEND_H
#define FACE_NETWORK_BACKEND_H

#include "face/network/model.h"
#include "face/network/pass.h"

enum {
    NETWORK_MAX_SIDE = 1 << 22, /* Of a picture and of a view. */
    NETWORK_LEVELS = 23,
};

typedef struct network_backend {
    /* If `*state` is set, destroy follows even after a failure. */
    clml_status (*create)(clml_context *context, const clml_face_network *network, void **state,
                          clml_error *error);
    void (*destroy)(void *state);
    void (*release_buffers)(void *state);
    /* Takes a checked picture, and says how many pixels a tile may have beside it. The work may
     * still be queued, so `finish` must follow before the picture goes. */
    clml_status (*load)(void *state, const clml_image *image, size_t *tile_pixels,
                        clml_error *error);
    /* Appends at least those network_cell whose squared score is `least` or more, in any order.
     * The tiles are sorted by level. */
    clml_status (*run)(void *state, const network_tile *tiles, size_t count, float least,
                       array *cells, clml_error *error);
    clml_status (*finish)(void *state, clml_status status, clml_error *error); /* May be NULL. */
} network_backend;

extern const network_backend NETWORK_REFERENCE;
extern const network_backend NETWORK_DEVICE;

struct network_worker {
    const clml_face_network *network;
    const network_backend *backend;
    void *state;
    clml_image image;
    size_t tile_pixels;
    const pipeline_call *call; /* May be NULL. */
};

static inline uint32_t network_level_side(uint32_t side, uint32_t level)
{
    return ((side - 1) >> level) + 1;
}

/* What a level is made from: the picture for level 0, and otherwise the level before. */
static inline network_source network_source_of(const clml_image *image, uint32_t level)
{
    const uint32_t before = level > 0 ? level - 1 : 0;
    const uint32_t bytes = clml_pixel_bytes(image->format);
    const bool is_rgb = image->format == CLML_PIXEL_RGB || image->format == CLML_PIXEL_RGBA;
    return (network_source){image->stride_bytes,
                            network_level_side(image->width, before),
                            network_level_side(image->height, before),
                            bytes,
                            .blue = is_rgb ? 2 : 0,
                            .green = bytes > 1,
                            .red = bytes > 1 && !is_rgb ? 2 : 0};
}

static inline size_t network_level_pixels(const clml_image *image, uint32_t level)
{
    return (size_t)network_level_side(image->width, level) *
           network_level_side(image->height, level);
}

#endif
