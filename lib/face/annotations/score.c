#include "face/annotations/score.h"

#include <math.h>

#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "face/detect.h"
#include "face/reference/reference.h"

enum {
    BATCH_PICTURES = 64,
    BATCH_PIXELS = 1 << 26,
};

static const double MIN_OVERLAP = 0.5;

typedef struct pair {
    double overlap;
    size_t object;
    size_t face;
} pair;

static double shared_area(clml_annotated_box box, const clml_face *face)
{
    const double width = fmin(box.x + box.width, face->x + face->width) - fmax(box.x, face->x);
    const double height = fmin(box.y + box.height, face->y + face->height) - fmax(box.y, face->y);
    return fmax(width, 0) * fmax(height, 0);
}

static double over_union(clml_annotated_box box, const clml_face *face)
{
    const double shared = shared_area(box, face);
    return shared / ((double)box.width * box.height + (double)face->width * face->height - shared);
}

/* A window cannot leave the picture, so the grown box is moved into it. */
static clml_annotated_box grow(clml_annotated_box box, const clml_cascade_info *window,
                               const clml_annotated_picture *picture)
{
    const float shape = (float)window->window_width / (float)window->window_height;
    const float width = fmaxf(box.width, box.height * shape);
    const float height = width / shape;
    const float x = fminf(box.x - (width - box.width) / 2, (float)picture->width - width);
    const float y = fminf(box.y - (height - box.height) / 2, (float)picture->height - height);
    return (clml_annotated_box){fmaxf(x, 0), fmaxf(y, 0), width, height, box.is_ignored};
}

static int compare_pairs(const void *first, const void *second)
{
    const double a = ((const pair *)first)->overlap;
    const double b = ((const pair *)second)->overlap;
    return (a < b) - (a > b);
}

void score_picture(const clml_cascade_info *window, const clml_annotated_picture *picture,
                   const clml_faces *faces, clml_cascade_score *sum)
{
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(pair));
    g_autofree bool *is_found = g_new0(bool, picture->box_count + 1);
    g_autofree bool *is_used = g_new0(bool, faces->count + 1);
    g_autofree bool *is_excused = g_new0(bool, faces->count + 1);
    for (size_t i = 0; i < picture->box_count; i++) {
        const clml_annotated_box box = picture->boxes[i];
        const clml_annotated_box grown = grow(box, window, picture);
        sum->objects += !box.is_ignored;
        for (size_t j = 0; j < faces->count; j++) {
            const clml_face *face = &faces->faces[j];
            const pair both = {fmax(over_union(box, face), over_union(grown, face)), i, j};
            if (box.is_ignored) {
                is_excused[j] |= both.overlap >= MIN_OVERLAP ||
                                 shared_area(box, face) >= MIN_OVERLAP * face->width * face->height;
            } else if (both.overlap >= MIN_OVERLAP) {
                g_array_append_vals(pairs, &both, 1);
            }
        }
    }
    g_array_sort(pairs, compare_pairs);
    for (size_t i = 0; i < pairs->len; i++) {
        const pair *best = (const pair *)(const void *)pairs->data + i;
        if (!is_found[best->object] && !is_used[best->face]) {
            is_found[best->object] = is_used[best->face] = true;
            sum->found++;
        }
    }
    for (size_t j = 0; j < faces->count; j++) {
        sum->false_boxes += !is_used[j] && !is_excused[j];
    }
}

typedef struct batch {
    const clml_annotations *annotations;
    const clml_cascade_info *window;
    size_t first;
    size_t count;
    clml_picture *pictures[BATCH_PICTURES];
    arena memory[BATCH_PICTURES];
    clml_image images[BATCH_PICTURES];
    clml_faces *faces[BATCH_PICTURES];
} batch;

static void batch_clear(batch *self)
{
    for (size_t i = 0; i < self->count; i++) {
        clml_picture_free(self->pictures[i]);
        arena_free(&self->memory[i]);
        clml_faces_free(self->faces[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(batch, batch_clear)

static clml_status read_picture(size_t i, G_GNUC_UNUSED size_t thread, void *user,
                                clml_error *error)
{
    batch *self = user;
    TRY(clml_annotations_read_picture(self->annotations, self->first + i, &self->pictures[i],
                                      error));
    const clml_image *whole = &self->pictures[i]->image;
    self->images[i] = *whole;
    if (!clml_annotations_get_info(self->annotations)->are_crops) {
        return CLML_OK;
    }
    /* A crop is resized as the detector would resize it. */
    const face_strip strip = {self->window->window_width, self->window->window_height, 0,
                              self->window->window_height};
    face_integrals level;
    TRY(face_integrals_make(whole, strip, false, &self->memory[i], &level, error));
    self->images[i] = (clml_image){level.pixels, strip.width, strip.height, 0, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

static size_t count_batch(const clml_annotations *annotations, size_t first)
{
    size_t count = 0;
    const clml_annotated_picture *next = NULL;
    for (size_t pixels = 0; count < BATCH_PICTURES && pixels < BATCH_PIXELS &&
                            (next = clml_annotations_get_picture(annotations, first + count));
         count++) {
        pixels += (size_t)next->width * next->height;
    }
    return count;
}

clml_status clml_cascade_evaluate(clml_context *context, const clml_cascade *cascade,
                                  const clml_annotations *annotations,
                                  const clml_face_options *options, clml_cascade_score *score,
                                  clml_error *error)
{
    REQUIRE(score, error);
    *score = (clml_cascade_score){0};
    REQUIRE(cascade, error);
    REQUIRE(annotations, error);
    const clml_annotations_info *info = clml_annotations_get_info(annotations);
    clml_face_options given = CLML_FACE_OPTIONS_INIT;
    TRY(options_read(&given, options, "clml_face_options", error));
    clml_face_options search = given;
    if (info->are_crops) {
        search = (clml_face_options)CLML_FACE_OPTIONS_INIT;
        search.min_neighbors = 0;
        search.equalize = given.equalize;
    }
    search.progress = NULL;
    g_autoptr(clml_face_detector) detector = NULL;
    TRY(clml_face_detector_create(context, cascade, &detector, error));
    clml_cascade_score sum = {0};
    for (size_t first = 0; first < info->picture_count;) {
        g_auto(batch)
            part = {annotations, &cascade->info, first, .count = count_batch(annotations, first)};
        TRY(parallel_try(part.count, 0, read_picture, &part, error));
        TRY(clml_face_detect_batch(detector, part.images, part.count, &search, part.faces, error));
        for (size_t i = 0; i < part.count; i++, first++) {
            if (info->are_crops) {
                sum.objects++;
                sum.found += part.faces[i]->count > 0;
            } else {
                score_picture(part.window, clml_annotations_get_picture(annotations, first),
                              part.faces[i], &sum);
            }
        }
        TRY(progress_report(given.progress, given.progress_user,
                            (clml_progress){first, info->picture_count}, error));
    }
    *score = sum;
    return CLML_OK;
}
