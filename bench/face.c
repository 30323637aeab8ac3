/* face-1080p: a crowd of 1920x1080 pixels at the default options, grouping included. */
#include <glib.h>
#include <string.h>
#include <zlib.h>

#include "picture.h"
#include "workload.h"

enum {
    BATCH_IMAGES = 8
};

static const char PICTURE[] = "faces/crowd_1920x1080.png";

static const char DEFAULT[] = "haarcascades/haarcascade_frontalface_default.xml";
static const char ALT[] = "haarcascades/haarcascade_frontalface_alt.xml";
static const char ALT2[] = "haarcascades/haarcascade_frontalface_alt2.xml";
static const char LBP[] = "lbpcascades/lbpcascade_frontalface.xml";

/* The C reference takes up to half a minute, so its answer is on record; `--device ref` proves the
 * record. At a scale of 1 the counts are also OpenCV 4.6's. */
typedef struct face_problem {
    const char *cascade; /* NULL for the network. */
    double scale;        /* Times the picture's pixels. */
    size_t count;
    uint32_t checksum; /* For the network, the sum of the boxes' numbers. */
} face_problem;

static const face_problem haar_default = {DEFAULT, 1, 61, 0xb63c7ef6};
static const face_problem haar_alt = {ALT, 1, 59, 0x9f5adc96};
static const face_problem haar_alt2 = {ALT2, 1, 60, 0x78941de4};
static const face_problem lbp = {LBP, 1, 61, 0xf79d097a};
static const face_problem default_tenth = {DEFAULT, 0.1, 3, 0x718792f4};
static const face_problem alt2_tenth = {ALT2, 0.1, 2, 0x88e92331};
static const face_problem default_tenfold = {DEFAULT, 10, 583, 0x17601ea5};
static const face_problem alt2_tenfold = {ALT2, 10, 553, 0xe6df8ab0};
static const face_problem network = {NULL, 1, 57, 87646};

/* A device may round a few of the network's edges the other way. */
static const uint32_t NETWORK_SLACK = 3;

typedef enum face_input {
    INPUT_ORDINARY,
    INPUT_PINNED,
    INPUT_BATCH, /* From ordinary memory. */
} face_input;

typedef struct face_settings {
    const face_problem *problem;
    face_input input;
} face_settings;

typedef struct face_state {
    face_settings settings;
    clml_context *context;
    clml_cascade *cascade;
    clml_face_detector *detector;
    clml_picture *picture;
    void *pinned;
    void *copies[BATCH_IMAGES];
    size_t image_count;
    clml_image images[BATCH_IMAGES];
    clml_faces *results[BATCH_IMAGES];
} face_state;

/* Each image of a batch has its own pixels, so that an earlier image does not warm the CPU's cache.
 */
static bool place_images(face_state *state, clml_error *error)
{
    state->image_count = state->settings.input == INPUT_BATCH ? BATCH_IMAGES : 1;
    for (size_t i = 0; i < state->image_count; i++) {
        state->images[i] = picture_tile(&state->picture->image, state->settings.problem->scale);
        state->copies[i] = (void *)state->images[i].data;
    }
    if (state->settings.input == INPUT_PINNED) {
        clml_image *image = state->images;
        const size_t bytes = image->stride_bytes * image->height;
        if (clml_pinned_alloc(state->context, bytes, &state->pinned, error) != CLML_OK) {
            return false;
        }
        image->data = memcpy(state->pinned, image->data, bytes);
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
    if (clml_picture_load(picture, NULL, &state->picture, error) != CLML_OK ||
        !place_images(state, error)) {
        return false;
    }
    if (!state->settings.problem->cascade) {
        return clml_face_detector_create_network(context, NULL, &state->detector, error) == CLML_OK;
    }
    g_autofree char *cascade =
        g_build_filename(inputs->cascade_dir, state->settings.problem->cascade, NULL);
    return clml_cascade_load(cascade, &state->cascade, error) == CLML_OK &&
           clml_face_detector_create(context, state->cascade, &state->detector, error) == CLML_OK;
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

static uint32_t checksum(const clml_faces *faces)
{
    uLong sum = 0;
    for (size_t i = 0; i < faces->count; i++) {
        const clml_face *face = &faces->faces[i];
        const double values[] = {face->x,      face->y,         face->width,
                                 face->height, face->neighbors, face->score};
        sum = faces->poses ? sum + face->x + face->y + face->width + face->height
                           : crc32(sum, (const Bytef *)values, sizeof values);
    }
    return (uint32_t)sum;
}

static bool check(void *opaque, clml_error *error)
{
    face_state *state = opaque;
    const face_problem *problem = state->settings.problem;
    bool is_right = true;
    for (size_t i = 0; i < state->image_count; i++) {
        const clml_faces *faces = state->results[i];
        const uint32_t slack = problem->cascade ? 0 : NETWORK_SLACK;
        if (faces->count != problem->count ||
            checksum(faces) - problem->checksum + slack > 2 * slack) {
            g_snprintf(error->message, sizeof error->message,
                       "wrong answer: %zu boxes with the checksum 0x%08x, but the C reference "
                       "finds %zu with 0x%08x",
                       faces->count, checksum(faces), problem->count, problem->checksum);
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
    for (size_t i = 0; i < state->image_count; i++) {
        g_free(state->copies[i]);
    }
    clml_cascade_destroy(state->cascade);
    clml_picture_free(state->picture);
}

static const workload_steps steps = {sizeof(face_state), prepare, run, check, finish, NULL, false};

#define FACE_WORKLOAD(name, problem, input)                                             \
    {                                                                                   \
        name, (input) == INPUT_BATCH ? BATCH_IMAGES : 1, &steps, &(const face_settings) \
        {                                                                               \
            &(problem), input                                                           \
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
    FACE_WORKLOAD("face-1080p-tenth/default", default_tenth, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p-tenth/alt2", alt2_tenth, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p-tenfold/default", default_tenfold, INPUT_ORDINARY),
    FACE_WORKLOAD("face-1080p-tenfold/alt2", alt2_tenfold, INPUT_ORDINARY),
    FACE_WORKLOAD("face-network-1080p", network, INPUT_ORDINARY),
    {0},
};
