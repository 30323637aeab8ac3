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
    STAGE_WINDOWS = 7500,
    STAGE_COPIES = 20,
    TRIES = 6, /* The copies that a stage may try for each that it wants. */
    FOLDS = 5,
    MIN_FOLDED = 4 * FOLDS,
};

/* In pixels of the window, as a part of its size, and as the tangent of half the angle. */
static const double MAX_SHIFT = 0.75;
static const double MAX_ZOOM = 0.06;
static const double MAX_TILT = 0.05;

static const double MAX_CHANGE_BY_CHANCE = 5;
static const double MAX_CHANGE_BY_CONTRAST = 0.2;

static const char PURPOSE[] = "the positive samples";

view positive_view(const train_picture *picture, const clml_annotated_box *box,
                   const clml_cascade_info *window)
{
    const region r = picture->is_crop ? region_of(box) : region_shaped(picture->about, box, window);
    return (view){r.x,
                  r.y,
                  {r.width / window->window_width, 0},
                  {0, r.height / window->window_height},
                  window->window_width,
                  window->window_height};
}

/* A box needs four hits. The detector's windows lie twice as far apart on an object of under twice
 * their size, so its copies vary much more. A crop has no surroundings to move into. */
static view varied(view seen, bool is_crop, draws from)
{
    const double spread = is_crop ? 0.5 : seen.across[0] < 2 ? 2.5 : 1;
    seen.x += seen.across[0] * spread * draw_between(&from, -MAX_SHIFT, MAX_SHIFT);
    seen.y += seen.down[1] * spread * draw_between(&from, -MAX_SHIFT, MAX_SHIFT);
    const double zoom = 1 + spread * draw_between(&from, -MAX_ZOOM, MAX_ZOOM);
    seen.across[0] *= zoom;
    seen.down[1] *= zoom;
    view_vary(&seen, MAX_TILT, &from);
    return seen;
}

typedef struct copy_job {
    positives *all;
    const train_data *data;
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
    for (size_t i = 0; i < picture->about->box_count && object < all->object_count; i++) {
        const clml_annotated_box *box = &picture->about->boxes[i];
        if (box->is_ignored) {
            continue;
        }
        for (size_t copy = 0; copy < all->copies; copy++) {
            const size_t index = copy * all->object_count + object;
            const view seen = varied(positive_view(picture, box, window), picture->is_crop,
                                     (draws){job->data->seed, DRAW_POSITIVE, index, 0});
            view_render(&seen, &decoded->image, all->pixels + index * area, seen.width);
        }
        /* Objects in one picture are alike, so they share a fold if there are pictures enough. */
        all->folds[object] = (job->data->with_objects.count >= MIN_FOLDED ? task : object) % FOLDS;
        object++;
    }
    clml_picture_free(decoded);
    return CLML_OK;
}

/* ---- Objects with no upright ---- */

typedef enum flip {
    FLIP_ROWS,
    FLIP_DIAGONAL, /* Of a square. */
} flip;

static size_t flipped(const clml_cascade_info *window, flip how, size_t pixel)
{
    const size_t width = window->window_width;
    const size_t x = pixel % width;
    const size_t y = pixel / width;
    return how == FLIP_ROWS ? (window->window_height - 1 - y) * width + x : x * width + y;
}

/* Whether the flip changes the mean object only a little, and by no more than chance would. */
static bool is_symmetric(const positives *all, const clml_cascade_info *window, flip how)
{
    const size_t area = (size_t)window->window_width * window->window_height;
    double change = 0;
    double chance = 0;
    double total = 0;
    double squares = 0;
    for (size_t pixel = 0; pixel < area; pixel++) {
        const size_t other = flipped(window, how, pixel);
        double sum = 0;
        double differences = 0;
        for (size_t i = 0; i < all->object_count; i++) {
            const uint8_t *object = all->pixels + i * area;
            const double difference = object[pixel] - object[other];
            sum += object[pixel];
            differences += difference;
            chance += difference * difference;
        }
        change += differences * differences;
        total += sum;
        squares += sum * sum;
    }
    const double contrast = squares - total * total / (double)area;
    return change <= MAX_CHANGE_BY_CHANCE * chance && change <= MAX_CHANGE_BY_CONTRAST * contrast;
}

static void flip_half(const positives *all, const train_data *data, flip how)
{
    const size_t area = (size_t)data->window.window_width * data->window.window_height;
    uint16_t others[CASCADE_MAX_AREA];
    for (size_t pixel = 0; pixel < area; pixel++) {
        others[pixel] = flipped(&data->window, how, pixel);
    }
    for (size_t i = 0; i < all->object_count * all->copies; i++) {
        if (draw_below(&(draws){data->seed, DRAW_FLIP, i, how}, 2)) {
            uint8_t *copy = all->pixels + i * area;
            uint8_t before[CASCADE_MAX_AREA];
            memcpy(before, copy, area);
            for (size_t pixel = 0; pixel < area; pixel++) {
                copy[pixel] = before[others[pixel]];
            }
        }
    }
}

/* ---- The copies ---- */

clml_status positives_make(positives *all, const train_data *data, clml_error *error)
{
    const size_t area = (size_t)data->window.window_width * data->window.window_height;
    const size_t room = MAX_BYTES / area;
    const size_t most = size_min(room, MAX_OBJECTS);
    const train_picture *pictures = data->with_objects.items;
    g_auto(array) firsts = {0};
    size_t count = 0;
    while (firsts.count < data->with_objects.count && count < most) {
        if (!array_add(&firsts, &count, 1, sizeof count)) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        count += train_picture_objects(&pictures[firsts.count - 1]);
    }
    all->object_count = size_min(count, most);
    all->copies = size_min(room / size_max(all->object_count, 1), MAX_COPIES);
    all->pixels = memory_large(all->object_count * all->copies, area);
    all->folds = memory_large(all->object_count, 1);
    if (!all->pixels || !all->folds) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    TRY(parallel_try(firsts.count, train_decoding_threads(data, &data->with_objects), copy_objects,
                     &(copy_job){all, data, firsts.items}, error));
    const clml_cascade_info *window = &data->window;
    if (is_symmetric(all, window, FLIP_ROWS)) {
        flip_half(all, data, FLIP_ROWS);
        if (window->window_width == window->window_height &&
            is_symmetric(all, window, FLIP_DIAGONAL)) {
            flip_half(all, data, FLIP_DIAGONAL);
        }
    }
    return CLML_OK;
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
