#include "face/search.h"

#include <math.h>
#include <stdlib.h>

#include "core/arena.h"

enum {
    TURNS = 8,
    EDGE_VIEWS = 8, /* Each edge, either way up. */
    EDGE_WIDTH = 128,
    ENLARGED_PIXELS = 2000000, /* A picture is enlarged to no more. */
    TINY_HEIGHT = 24,          /* In a view. */
    LEVEL_RATIO = 3,
    MAX_LEVELS = 18,   /* Enough for 2^32 pixels a side. */
    TOP_SIDE = 96,     /* The top level is no longer, so that a face may overfill it. */
    CLEAR_WIDTH = 40,  /* In a view, a face needs no more pixels than this. */
    LARGE_HEIGHT = 64, /* A higher box in a view counts only if the second look finds it too. */
    HUGE_HEIGHT = 128, /* In the picture. */
    LOOK_HEIGHT = 56,
    LOOK_SIDE = 128,
    BRIEF_LOOK_SIDE = 96, /* The many weak, tiny candidates get one look of this size. */
    LOOKS = 3,            /* At a candidate's angle, and to each side of it. */
    LOOK_STEP_DEGREES = 20,
    MAX_TILT_DEGREES = 45, /* Landmarks that lie further from their view's angle are not trusted. */
};

static const double CANDIDATE_SCORE = 0.3;
static const double TINY_CANDIDATE_SCORE = 0.1; /* Tiny faces score low, above all in grey. */
static const double MAX_ENLARGEMENT = 2;
static const double FAIR_SCORE = 0.75;
static const double SURE_SCORE = 0.85;
static const double MAX_LOOK_SCALE = 3;
/* A box repeats another if its centre is this near, in the other's widths, and its area lies within
 * these ratios. The other's cover then hides its eyes and mouth. */
static const double SAME_DISTANCE = 0.35;
static const double SAME_MIN_AREA = 0.2;
static const double SAME_MAX_AREA = 2;

typedef struct candidate {
    network_face face;
    float unconfirmed_score; /* What it scores if the second look finds nothing. */
} candidate;

/* A lower limit on size spares the finest levels. */
static double first_scale(uint32_t width, uint32_t height, const clml_face_options *options)
{
    const double least = options->min_percent > 0
                             ? options->min_percent / 100 * sqrt((double)width * height)
                             : MIN(options->min_width, options->min_height);
    const double finest = sqrt(ENLARGED_PIXELS / fmax((double)width * height, 1));
    return fmin(CLAMP(finest, 1, MAX_ENLARGEMENT),
                CLEAR_WIDTH / fmax(fmin(least, MAX(width, height)), 1));
}

double face_search_pixels(uint32_t width, uint32_t height, const clml_face_options *options)
{
    const double scale = first_scale(width, height, options);
    return TURNS * scale * scale * width * height / (1 - 1.0 / (LEVEL_RATIO * LEVEL_RATIO));
}

/* A strip along an edge, which runs from the view's top to its bottom. */
static network_view edge_view(const clml_image *image, int index, double scale)
{
    const bool is_across = index % 2;
    const bool is_far = index / 4;
    const double length = is_across ? image->width : image->height;
    return (network_view){image->width * (is_across ? 0.5 : is_far),
                          image->height * (is_across ? is_far : 0.5),
                          remainder(90.0 * index, 360),
                          scale,
                          EDGE_WIDTH,
                          (uint32_t)ceil(length * scale),
                          true};
}

static size_t list_views(const clml_image *image, const clml_face_options *options,
                         network_view *views)
{
    size_t count = 0;
    double scale = first_scale(image->width, image->height, options);
    for (bool is_top = false; !is_top; scale /= LEVEL_RATIO) {
        for (int turn = 0; turn < TURNS; turn++) {
            views[count++] =
                network_whole_view(image, remainder(360.0 * turn / TURNS, 360), scale, 0);
        }
        for (int edge = 0; edge < EDGE_VIEWS; edge++) {
            views[count++] = edge_view(image, edge, scale);
        }
        is_top = MAX(image->width, image->height) * scale <= TOP_SIDE;
    }
    return count;
}

static double degrees_between(double a, double b)
{
    return fabs(remainder(a - b, 360));
}

static network_face with_own_angle(network_face face)
{
    if (degrees_between(face.pose.tilt, face.pose.angle) <= MAX_TILT_DEGREES) {
        face.pose.angle = face.pose.tilt;
    }
    return face;
}

static bool repeats(const clml_face_pose *pose, const clml_face_pose *other)
{
    const double x = pose->center_x - other->center_x;
    const double y = pose->center_y - other->center_y;
    const double reach = SAME_DISTANCE * other->width;
    const double area = (double)pose->width * pose->height;
    const double other_area = (double)other->width * other->height;
    return x * x + y * y <= reach * reach && area >= SAME_MIN_AREA * other_area &&
           area <= SAME_MAX_AREA * other_area;
}

/* The best first. Ties are broken, so that the order does not depend on qsort. */
static int compare_faces(const void *first, const void *second)
{
    const network_face *a = first;
    const network_face *b = second;
    const double keys[] = {b->score - a->score, a->pose.center_x - b->pose.center_x,
                           a->pose.center_y - b->pose.center_y, a->pose.angle - b->pose.angle};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i] != 0) {
            return keys[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* Symmetry makes many things look like faces, so one in a mirror must be sure, and on the edge. */
static bool is_candidate(const network_face *face, const network_view *view, double min_score)
{
    const double angle = view->angle * G_PI / 180;
    const double off_centre = (face->pose.center_x - view->center_x) * cos(angle) +
                              (face->pose.center_y - view->center_y) * sin(angle);
    if (view->is_mirrored) {
        return face->score >= SURE_SCORE && fabs(off_centre) <= SAME_DISTANCE * face->pose.width;
    }
    return face->score >= min_score || face->pose.height * view->scale <= TINY_HEIGHT;
}

/* A false box of this size spoils a picture, so it scores only what the second look gives it. */
static bool is_huge_and_weak(const network_face *face)
{
    return face->pose.height > HUGE_HEIGHT && face->score < FAIR_SCORE;
}

/* Boxes in one place stay apart if their angles differ and none is sure, since the best may be the
 * wrong way up. Returns the count. */
static size_t list_candidates(array *seen, const network_view *views, double min_score,
                              candidate *out)
{
    network_face *faces = seen->items;
    qsort(faces, seen->count, sizeof *faces, compare_faces);
    size_t count = 0;
    for (size_t i = 0; i < seen->count; i++) {
        const network_face face = with_own_angle(faces[i]);
        const network_view *view = &views[face.view];
        if (!is_candidate(&face, view, min_score)) {
            continue;
        }
        candidate *same = out;
        while (same < out + count &&
               !(repeats(&face.pose, &same->face.pose) &&
                 (same->face.score >= SURE_SCORE ||
                  degrees_between(face.pose.angle, same->face.pose.angle) <= MAX_TILT_DEGREES))) {
            same++;
        }
        if (same == out + count) {
            out[count++] = (candidate){face, 0};
        }
        if (face.score >= SURE_SCORE ||
            (face.pose.height * view->scale <= LARGE_HEIGHT && !is_huge_and_weak(&face))) {
            same->unconfirmed_score = fmaxf(same->unconfirmed_score, face.score);
        }
    }
    return count;
}

/* Gives each candidate its final score, and its best pose. */
static clml_status look_again(network_worker *worker, candidate *candidates, size_t count,
                              double min_score, clml_error *error)
{
    g_auto(arena) memory = {0};
    network_view *views = arena_alloc(&memory, count * LOOKS, sizeof *views);
    candidate **owners = (candidate **)arena_alloc(&memory, count * LOOKS, sizeof(candidate *));
    TRY(arena_check(&memory, "the faces", error));
    size_t view_count = 0;
    for (size_t i = 0; i < count; i++) {
        const clml_face_pose *pose = &candidates[i].face.pose;
        const bool is_weak = candidates[i].face.score < min_score;
        const uint32_t side = is_weak ? BRIEF_LOOK_SIDE : LOOK_SIDE;
        for (int turn = is_weak ? 0 : -1; turn <= (is_weak ? 0 : 1); turn++) {
            owners[view_count] = &candidates[i];
            views[view_count++] =
                (network_view){pose->center_x,
                               pose->center_y,
                               pose->angle + (double)turn * LOOK_STEP_DEGREES,
                               fmin(LOOK_HEIGHT / (double)pose->height, MAX_LOOK_SCALE),
                               side,
                               side,
                               false};
        }
    }
    g_auto(array) seen = {0};
    TRY(network_pass(worker, views, view_count, min_score, &seen, error));
    const network_face *faces = seen.items;
    for (size_t i = 0; i < seen.count; i++) {
        candidate *looked = owners[faces[i].view];
        if (repeats(&faces[i].pose, &looked->face.pose) ||
            repeats(&looked->face.pose, &faces[i].pose)) {
            if (faces[i].score > looked->face.score) {
                looked->face = with_own_angle(faces[i]);
            }
            const network_face *judged =
                is_huge_and_weak(&looked->face) ? &faces[i] : &looked->face;
            looked->unconfirmed_score = fmaxf(looked->unconfirmed_score, judged->score);
        }
    }
    for (size_t i = 0; i < count; i++) {
        candidates[i].face.score = candidates[i].unconfirmed_score;
    }
    return CLML_OK;
}

static clml_status keep_best(candidate *candidates, size_t count, double min_score, array *found,
                             clml_error *error)
{
    qsort(candidates, count, sizeof *candidates, compare_faces);
    for (size_t i = 0; i < count && candidates[i].face.score >= min_score; i++) {
        const network_face *kept = found->items;
        bool is_new = true;
        for (size_t j = 0; is_new && j < found->count; j++) {
            is_new = !repeats(&candidates[i].face.pose, &kept[j].pose);
        }
        if (is_new && !array_add(found, &candidates[i].face, 1, sizeof *kept)) {
            return FAIL_MEMORY(error, "the faces");
        }
    }
    return CLML_OK;
}

clml_status face_search_everywhere(network_worker *worker, const clml_image *image,
                                   const clml_face_options *options, array *found,
                                   clml_error *error)
{
    network_view views[(TURNS + EDGE_VIEWS) * MAX_LEVELS];
    const double min_score = fmin(CANDIDATE_SCORE, options->min_score);
    g_auto(array) seen = {0};
    TRY(network_pass(worker, views, list_views(image, options, views),
                     fmin(min_score, TINY_CANDIDATE_SCORE), &seen, error));
    if (seen.count == 0) {
        return CLML_OK;
    }
    g_auto(arena) memory = {0};
    candidate *candidates = arena_alloc(&memory, seen.count, sizeof *candidates);
    TRY(arena_check(&memory, "the faces", error));
    const size_t count = list_candidates(&seen, views, min_score, candidates);
    size_t sure = 0;
    while (sure < count && candidates[sure].face.score >= SURE_SCORE) {
        sure++;
    }
    if (sure < count) {
        TRY(look_again(worker, candidates + sure, count - sure, min_score, error));
    }
    return keep_best(candidates, count, options->min_score, found, error);
}
