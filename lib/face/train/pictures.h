/* What a trainer's pictures are used for, and the window that suits their boxes. */
#ifndef FACE_TRAIN_PICTURES_H
#define FACE_TRAIN_PICTURES_H

#include "core/error.h"
#include "core/sizes.h"
#include "face/train/view.h"

enum {
    TRAIN_MIN_SIDE = 6
};

typedef struct train_picture {
    const clml_annotations *owner;
    size_t index;
    const clml_annotated_picture *about;
    bool is_crop;
    bool is_background;
} train_picture;

/* What leaves the objects looking the same. Each includes those before it. */
typedef enum train_symmetry {
    SYMMETRY_MIRROR,
    SYMMETRY_UPSIDE_DOWN,
    SYMMETRY_SIDEWAYS, /* Only with a square window. */
    SYMMETRY_ANY_TURN,
} train_symmetry;

/* An edge of the picture leaves between these parts of a cut object that the cascade learns. */
#define TRAIN_LEAST_KEPT 0.4
#define TRAIN_MOST_KEPT 0.85

/* Start it with the first three fields. The arrays hold train_pictures, in a random order. */
typedef struct train_data {
    clml_cascade_info window; /* Only its kind and size are set. */
    uint64_t seed;
    size_t thread_limit;
    bool has_crops;
    bool has_large_objects;  /* Most are in pictures, and of twice the window's size. */
    bool learns_cuts;        /* Objects are also learnt as an edge of the picture cuts them. */
    train_symmetry symmetry; /* Set by positives_make. */
    array with_objects;
    array with_negatives; /* The window fits each. */
    array held_out;
} train_data;

/* Sets the size of `window`. There must be an object. */
clml_status train_choose_window(const clml_annotations *objects, clml_cascade_info *window,
                                clml_error *error);

/* Holds some of the pictures out, and adds the others to the lists that they can serve. */
clml_status train_data_add(train_data *data, const clml_annotations *annotations,
                           bool are_backgrounds, clml_error *error);
void train_data_free(train_data *data);

static inline size_t train_picture_pixels(const train_picture *picture)
{
    return (size_t)picture->about->width * picture->about->height;
}

size_t train_picture_objects(const train_picture *picture);
/* About how many windows the detector tries in the picture. */
double train_picture_windows(const train_picture *picture, const clml_cascade_info *window);
/* How many threads may decode these pictures at once. */
size_t train_decoding_threads(const train_data *data, const array *pictures);

#endif
