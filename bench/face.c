/* face-1080p: a crowd of 1920x1080 pixels at the default options, grouping included. */
#include <glib.h>
#include <string.h>

#include "workload.h"

enum {
    BATCH_IMAGES = 8
};

static const char PICTURE[] = "faces/crowd_1920x1080.png";

typedef struct stock_cascade {
    const char *path;
    size_t opencv_count;   /* How many boxes OpenCV 4.6 finds in the picture. */
    clml_faces *reference; /* The C reference takes seconds, so its answer is kept. */
} stock_cascade;

static stock_cascade haar_default = {"haarcascades/haarcascade_frontalface_default.xml", 61, NULL};
static stock_cascade haar_alt = {"haarcascades/haarcascade_frontalface_alt.xml", 59, NULL};
static stock_cascade haar_alt2 = {"haarcascades/haarcascade_frontalface_alt2.xml", 60, NULL};
static stock_cascade lbp = {"lbpcascades/lbpcascade_frontalface.xml", 61, NULL};

typedef enum face_input {
    INPUT_ORDINARY,
    INPUT_PINNED,
    INPUT_BATCH, /* From ordinary memory. */
} face_input;

typedef struct face_settings {
    stock_cascade *stock;
    face_input input;
} face_settings;

typedef struct face_state {
    face_settings settings;
    clml_context *context;
    clml_cascade *cascade;
    clml_face_detector *detector;
    clml_picture *picture;
    void *pinned;
    uint8_t *copies;
    size_t image_count;
    clml_image images[BATCH_IMAGES];
    clml_faces *results[BATCH_IMAGES];
} face_state;

static bool find_reference(const face_state *state, clml_error *error)
{
    stock_cascade *stock = state->settings.stock;
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *context = NULL;
    clml_face_detector *detector = NULL;
    const bool is_found =
        stock->reference ||
        (clml_context_create(&options, &context, error) == CLML_OK &&
         clml_face_detector_create(context, state->cascade, &detector, error) == CLML_OK &&
         clml_face_detect(detector, &state->picture->image, NULL, &stock->reference, error) ==
             CLML_OK);
    clml_face_detector_destroy(detector);
    clml_context_destroy(context);
    return is_found;
}

/* Each image of a batch has its own pixels, so that none is in the CPU's cache by a shortcut. */
static bool place_images(face_state *state, clml_error *error)
{
    const clml_image *source = &state->picture->image;
    const size_t bytes = source->stride_bytes * source->height;
    state->image_count = state->settings.input == INPUT_BATCH ? BATCH_IMAGES : 1;
    if (state->settings.input != INPUT_PINNED) {
        state->copies = g_malloc_n(state->image_count, bytes);
    } else if (clml_pinned_alloc(state->context, bytes, &state->pinned, error) != CLML_OK) {
        return false;
    }
    uint8_t *pixels = state->pinned ? state->pinned : state->copies;
    for (size_t i = 0; i < state->image_count; i++) {
        state->images[i] = *source;
        state->images[i].data = memcpy(pixels + i * bytes, source->data, bytes);
    }
    return true;
}

static bool prepare(void *opaque, const void *settings, const workload_inputs *inputs,
                    clml_context *context, clml_error *error)
{
    face_state *state = opaque;
    state->settings = *(const face_settings *)settings;
    state->context = context;
    g_autofree char *picture = g_build_filename(inputs->data_dir, PICTURE, NULL);
    g_autofree char *cascade =
        g_build_filename(inputs->cascade_dir, state->settings.stock->path, NULL);
    return clml_picture_load(picture, NULL, &state->picture, error) == CLML_OK &&
           clml_cascade_load(cascade, &state->cascade, error) == CLML_OK &&
           clml_face_detector_create(context, state->cascade, &state->detector, error) == CLML_OK &&
           find_reference(state, error) && place_images(state, error);
}

static bool run(void *opaque, clml_error *error)
{
    face_state *state = opaque;
    if (state->settings.input == INPUT_BATCH) {
        return clml_face_detect_batch(state->detector, state->images, state->image_count, NULL,
                                      state->results, error) == CLML_OK;
    }
    return clml_face_detect(state->detector, state->images, NULL, state->results, error) == CLML_OK;
}

static bool same_faces(const clml_faces *a, const clml_faces *b)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++) {
        const clml_face *p = &a->faces[i];
        const clml_face *q = &b->faces[i];
        is_same = p->x == q->x && p->y == q->y && p->width == q->width && p->height == q->height &&
                  p->neighbors == q->neighbors && p->score == q->score;
    }
    return is_same;
}

static bool check(void *opaque, clml_error *error)
{
    face_state *state = opaque;
    const stock_cascade *stock = state->settings.stock;
    bool is_right = true;
    for (size_t i = 0; i < state->image_count; i++) {
        const clml_faces *faces = state->results[i];
        if (faces->count != stock->opencv_count) {
            g_snprintf(error->message, sizeof error->message,
                       "wrong answer: %zu boxes, but OpenCV finds %zu", faces->count,
                       stock->opencv_count);
            is_right = false;
        } else if (!same_faces(faces, stock->reference)) {
            g_strlcpy(error->message, "wrong answer: the boxes are not those of the C reference",
                      sizeof error->message);
            is_right = false;
        }
        clml_faces_free(state->results[i]);
    }
    return is_right;
}

static void finish(void *opaque)
{
    face_state *state = opaque;
    clml_face_detector_destroy(state->detector);
    clml_pinned_free(state->context, state->pinned);
    g_free(state->copies);
    clml_cascade_destroy(state->cascade);
    clml_picture_free(state->picture);
}

static const workload_steps steps = {sizeof(face_state), prepare, run, check, finish, NULL, false};

#define FACE_WORKLOAD(name, stock, input)                                               \
    {                                                                                   \
        name, (input) == INPUT_BATCH ? BATCH_IMAGES : 1, &steps, &(const face_settings) \
        {                                                                               \
            &(stock), input                                                             \
        }                                                                               \
    }

const workload face_workloads[] = {
    FACE_WORKLOAD("face-1080p/default", haar_default, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p/alt", haar_alt, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p/alt2", haar_alt2, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p/lbp", lbp, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p-pinned/default", haar_default, INPUT_PINNED),
    FACE_WORKLOAD("face-1080p-pinned/alt2", haar_alt2, INPUT_PINNED),
    FACE_WORKLOAD("face-1080p-batch/default", haar_default, INPUT_BATCH),
    FACE_WORKLOAD("face-1080p-batch/alt2", haar_alt2, INPUT_BATCH),
    {0},
};
