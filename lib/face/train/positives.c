#include "face/train/positives.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "face/reference/reference.h"
#include "face/train/boost.h"

enum {
    MAX_BYTES = 64 << 20,
    MAX_OBJECTS = 30000,
    MAX_COPIES = 256,
    SYMMETRY_OBJECTS = 300, /* Their copies fit MAX_BYTES with any window. */
    STAGE_WINDOWS = 7500,
    STAGE_COPIES = 20,
    TRIES = 6, /* The copies that a stage may try for each that it wants. */
    FOLDS = 5,
    MIN_FOLDED = 4 * FOLDS,
};

/* How far copies move, in pixels of the window, and grow, as a part of its size. */
typedef struct jitter {
    double shift;
    double zoom;
} jitter;

/* A crop has no surroundings to move into. A box needs four hits, and the detector's windows lie
 * twice as far apart on an object of under twice their size. */
static const jitter CROP_JITTER = {0.375, 0.03};
static const jitter SMALL_JITTER = {1.875, 0.15};
static const jitter LARGE_JITTER = {1.1, 0.1};
static const double MAX_TILT = 0.05;

static const double MAX_CHANGE_BY_CHANCE = 5;
static const double SLIGHT_CHANGE_BY_CONTRAST = 0.03;
static const double MAX_CHANGE_BY_CONTRAST = 0.2;

static const char PURPOSE[] = "the positive samples";

static view view_of(region r, const clml_cascade_info *window)
{
    return (view){r.x,
                  r.y,
                  {r.width / window->window_width, 0},
                  {0, r.height / window->window_height},
                  window->window_width,
                  window->window_height};
}

view positive_view(const train_picture *picture, const clml_annotated_box *box,
                   const clml_cascade_info *window)
{
    const region own = region_of(box);
    return view_of(
        picture->is_crop ? own : region_inside(region_frame(own, window), picture->about), window);
}

static void flip(view *seen)
{
    seen->down[0] = -seen->down[0];
    seen->down[1] = -seen->down[1];
}

static void transpose(view *seen)
{
    const view before = *seen;
    memcpy(seen->across, before.down, sizeof before.down);
    memcpy(seen->down, before.across, sizeof before.across);
}

/* ---- A copy ---- */

typedef struct copy_request {
    const train_data *data;
    const train_picture *picture;
    const clml_annotated_box *box;
    bool is_cut;
    size_t object;
    size_t copy;
    size_t index; /* Among all copies. */
} copy_request;

/* Copy 0 is the object as it is, and the others are changed by each train_symmetry. */
static view symmetry_view(const copy_request *r)
{
    view seen = positive_view(r->picture, r->box, &r->data->window);
    if (r->copy == SYMMETRY_UPSIDE_DOWN) {
        flip(&seen);
    } else if (r->copy == SYMMETRY_SIDEWAYS) {
        transpose(&seen);
    } else if (r->copy == SYMMETRY_ANY_TURN) {
        view_turn(&seen, VIEW_EIGHTH_TURN);
    }
    return seen;
}

/* The frame lies where it does in the turned view, so an object is cut in a new place each time.
 * All of its copies keep the same part, or the stages would soon drop those that keep least. */
static view random_view(const copy_request *r)
{
    const train_data *data = r->data;
    const clml_cascade_info *window = &data->window;
    const bool is_crop = r->picture->is_crop;
    const bool is_at_edge = !is_crop && box_touches_edge(r->picture->about, r->box);
    const region own = region_of(r->box);
    draws from = {data->seed, DRAW_POSITIVE, r->index, 0};
    region frame = is_crop ? own : region_frame(own, window);
    if (r->is_cut && !is_at_edge) {
        const double kept = draw_between(&(draws){data->seed, DRAW_CUT, r->object, 0},
                                         TRAIN_LEAST_KEPT, TRAIN_MOST_KEPT);
        frame = region_cut_frame(own, window, r->copy % 2, r->copy / 2 % 2 ? 1 : -1, kept);
    }
    const double scale = frame.width / window->window_width;
    const jitter most = is_crop ? CROP_JITTER : scale < 2 ? SMALL_JITTER : LARGE_JITTER;
    const double zoom = 1 + draw_between(&from, -most.zoom, most.zoom);
    frame.width *= zoom;
    frame.height *= zoom;
    view seen = view_of(frame, window);
    if (data->symmetry >= SYMMETRY_UPSIDE_DOWN && draw_below(&from, 2)) {
        flip(&seen);
    }
    if (data->symmetry >= SYMMETRY_SIDEWAYS && draw_below(&from, 2)) {
        transpose(&seen);
    }
    const bool turns = data->symmetry == SYMMETRY_ANY_TURN && !is_at_edge;
    view_vary(&seen, turns ? VIEW_EIGHTH_TURN : MAX_TILT, &from);
    const double u =
        (frame.x - own.x) / scale / zoom + draw_between(&from, -most.shift, most.shift);
    const double v =
        (frame.y - own.y) / scale / zoom + draw_between(&from, -most.shift, most.shift);
    frame.x = own.x + u * seen.across[0] + v * seen.down[0];
    frame.y = own.y + u * seen.across[1] + v * seen.down[1];
    frame = is_crop ? frame : region_inside(frame, r->picture->about);
    seen.x = frame.x;
    seen.y = frame.y;
    return seen;
}

/* ---- The copies ---- */

typedef struct copy_job {
    view (*choose)(const copy_request *request);
    size_t forms; /* 2 if each object is also cut. */
    size_t max_objects;
    size_t max_copies;
    const train_data *data;
    positives *all;
    const size_t *first_objects; /* Of each picture. */
} copy_job;

static clml_status copy_objects(size_t task, G_GNUC_UNUSED size_t thread, void *user,
                                clml_error *error)
{
    const copy_job *job = user;
    const positives *all = job->all;
    const clml_cascade_info *window = &job->data->window;
    const size_t area = (size_t)window->window_width * window->window_height;
    const train_picture *picture = (const train_picture *)job->data->with_objects.items + task;
    clml_picture *decoded;
    TRY(clml_annotations_read_picture(picture->owner, picture->index, &decoded, error));
    size_t object = job->first_objects[task];
    for (size_t i = 0; i < picture->about->box_count * job->forms && object < all->object_count;
         i++) {
        const clml_annotated_box *box = &picture->about->boxes[i / job->forms];
        if (box->is_ignored) {
            continue;
        }
        for (size_t copy = 0; copy < all->copies; copy++) {
            const size_t index = copy * all->object_count + object;
            const view seen = job->choose(
                &(copy_request){job->data, picture, box, i % job->forms > 0, object, copy, index});
            view_render(&seen, &decoded->image, all->pixels + index * area, seen.width);
        }
        /* Objects in one picture are alike, so they share a fold if there are pictures enough. */
        all->folds[object] =
            (job->data->with_objects.count >= MIN_FOLDED ? task : object / job->forms) % FOLDS;
        object++;
    }
    clml_picture_free(decoded);
    return CLML_OK;
}

static clml_status make_copies(copy_job job, clml_error *error)
{
    const train_data *data = job.data;
    positives *all = job.all;
    const size_t area = (size_t)data->window.window_width * data->window.window_height;
    const train_picture *pictures = data->with_objects.items;
    g_auto(array) firsts = {0};
    size_t count = 0;
    while (firsts.count < data->with_objects.count && count < job.max_objects) {
        if (!array_add(&firsts, &count, 1, sizeof count)) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        count += job.forms * train_picture_objects(&pictures[firsts.count - 1]);
    }
    all->object_count = size_min(count, job.max_objects);
    all->copies = size_min(MAX_BYTES / area / size_max(all->object_count, 1), job.max_copies);
    all->pixels = memory_large(all->object_count * all->copies, area);
    all->folds = memory_large(all->object_count, 1);
    if (!all->pixels || !all->folds) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    job.first_objects = firsts.items;
    return parallel_try(firsts.count, train_decoding_threads(data, &data->with_objects),
                        copy_objects, &job, error);
}

/* Whether the copy changes the mean object only a little, and hardly more than chance would. */
static bool is_symmetric(const positives *all, size_t area, size_t copy)
{
    double change = 0;
    double chance = 0;
    double total = 0;
    double squares = 0;
    for (size_t pixel = 0; pixel < area; pixel++) {
        double sum = 0;
        double differences = 0;
        for (size_t i = 0; i < all->object_count; i++) {
            const uint8_t *own = all->pixels + i * area + pixel;
            const double difference = own[0] - own[copy * all->object_count * area];
            sum += *own;
            differences += difference;
            chance += difference * difference;
        }
        change += differences * differences;
        total += sum;
        squares += sum * sum;
    }
    const double contrast = squares - total * total / (double)area;
    return change <= MAX_CHANGE_BY_CHANCE * chance + SLIGHT_CHANGE_BY_CONTRAST * contrast &&
           change <= MAX_CHANGE_BY_CONTRAST * contrast;
}

static clml_status find_symmetry(train_data *data, clml_error *error)
{
    const clml_cascade_info *window = &data->window;
    const size_t area = (size_t)window->window_width * window->window_height;
    const train_symmetry most =
        window->window_width == window->window_height ? SYMMETRY_ANY_TURN : SYMMETRY_UPSIDE_DOWN;
    positives changed = {0};
    const clml_status status = make_copies(
        (copy_job){symmetry_view, 1, SYMMETRY_OBJECTS, most + 1, data, &changed, NULL}, error);
    data->symmetry = SYMMETRY_MIRROR;
    while (status == CLML_OK && data->symmetry < most &&
           is_symmetric(&changed, area, data->symmetry + 1)) {
        data->symmetry++;
    }
    positives_free(&changed);
    return status;
}

clml_status positives_make(positives *all, train_data *data, clml_error *error)
{
    TRY(find_symmetry(data, error));
    const size_t area = (size_t)data->window.window_width * data->window.window_height;
    const size_t most = size_min(MAX_BYTES / area, MAX_OBJECTS);
    return make_copies(
        (copy_job){random_view, 1 + data->learns_cuts, most, MAX_COPIES, data, all, NULL}, error);
}

void positives_free(positives *all)
{
    free(all->pixels);
    free(all->folds);
}

/* Every object gets an equal share while it has copies that pass. Otherwise the unusual ones would
 * weigh less with each stage, and soon be lost. */
clml_status positives_take(const positives *all, const train_data *data,
                           const clml_cascade *cascade, uint32_t stage, array *fitted,
                           array *unseen, clml_error *error)
{
    const clml_cascade_info *window = &data->window;
    const size_t area = (size_t)window->window_width * window->window_height;
    const size_t total = all->object_count * all->copies;
    const size_t room = booster_max_samples(window->window_width, window->window_height) / 2;
    const size_t wanted = size_min(size_min(STAGE_WINDOWS, room), all->object_count * STAGE_COPIES);
    const size_t share = size_div_up(wanted, all->object_count);
    g_auto(arena) memory = {0};
    uint8_t *taken = arena_alloc(&memory, all->object_count, 1);
    TRY(arena_check(&memory, PURPOSE, error));
    size_t left = size_min(total, TRIES * wanted);
    for (size_t first = stage * wanted % total;
         left > 0 && fitted->count + unseen->count < wanted;) {
        const size_t count = size_min(size_min(left, wanted), total - first);
        const uint8_t *pixels = all->pixels + first * area;
        g_autofree face_verdict *verdicts = NULL;
        TRY(face_judge_windows(cascade, pixels, count, data->thread_limit, &verdicts, error));
        for (size_t i = 0; i < count && fitted->count + unseen->count < wanted; i++) {
            const size_t object = (first + i) % all->object_count;
            if (!verdicts[i].is_hit || taken[object] == share) {
                continue;
            }
            taken[object]++;
            const bool is_unseen =
                all->object_count >= MIN_FOLDED && all->folds[object] == stage % FOLDS;
            if (!array_add(is_unseen ? unseen : fitted, pixels + i * area, 1, area)) {
                return FAIL_MEMORY(error, PURPOSE);
            }
        }
        first = (first + count) % total;
        left -= count;
    }
    return CLML_OK;
}
