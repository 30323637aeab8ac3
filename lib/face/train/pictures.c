#include "face/train/pictures.h"

#include <math.h>
#include <stdlib.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/sort.h"

enum {
    /* The side of a square with the window's area. */
    LEAST_CHOSEN_SIDE = 12,
    USUAL_SIDE = 24,
    MOST_CHOSEN_SIDE = 32,
    MAX_ASPECT = 16,
    SMALL_BOX_DIVISOR = 20, /* One box in so many may be smaller than the window. */
    CUT_DIVISOR = 10,       /* Objects are often cut if one in so many touches an edge. */
    CROWD_DIVISOR = 4,      /* They are a crowd if one in so many overlaps another. */
    HELD_OUT_DIVISOR = 10,
    MAX_HELD_OUT = 300,
    /* Every stage scans the held-out pictures, which these limits keep quick. */
    HELD_OUT_PIXELS = 3 << 20,
    HELD_OUT_BACKGROUND_PIXELS = 1 << 19,
    LEAST_HELD_OUT = 4, /* Annotated pictures, however large. */
    DECODING_PIXELS = 32 << 20,
};

static const double SQUARE_ASPECT = 1.15; /* Nearer to 1 than this, the window is a square. */

static const char PURPOSE[] = "the list of pictures";

static int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

clml_status train_choose_window(const clml_annotations *objects, clml_cascade_info *window,
                                clml_error *error)
{
    const clml_annotations_info *info = clml_annotations_get_info(objects);
    g_auto(arena) memory = {0};
    double *aspects = arena_alloc(&memory, info->object_count, sizeof *aspects);
    double *areas = arena_alloc(&memory, info->object_count, sizeof *areas);
    TRY(arena_check(&memory, "the boxes", error));
    size_t count = 0;
    for (size_t i = 0; i < info->picture_count; i++) {
        const clml_annotated_picture *picture = clml_annotations_get_picture(objects, i);
        for (size_t j = 0; j < picture->box_count; j++) {
            const clml_annotated_box *box = &picture->boxes[j];
            if (!box->is_ignored) {
                aspects[count] = (double)box->width / box->height;
                areas[count++] = (double)box->width * box->height;
            }
        }
    }
    qsort(aspects, count, sizeof *aspects, compare_doubles);
    qsort(areas, count, sizeof *areas, compare_doubles);
    const double aspect = CLAMP(aspects[count / 2], 1.0 / MAX_ASPECT, MAX_ASPECT);
    const double stretch = fmax(aspect, 1 / aspect) < SQUARE_ASPECT ? 1 : sqrt(aspect);
    const double small_side = sqrt(areas[count / SMALL_BOX_DIVISOR]);
    /* The detector's windows lie closer on objects of twice their size. */
    const double side = fmax(CLAMP(small_side, LEAST_CHOSEN_SIDE, USUAL_SIDE),
                             fmin(small_side / 2, MOST_CHOSEN_SIDE));
    window->window_width = lrint(fmax(side * stretch, TRAIN_MIN_SIDE));
    window->window_height = lrint(fmax(side / stretch, TRAIN_MIN_SIDE));
    return CLML_OK;
}

size_t train_picture_objects(const train_picture *picture)
{
    size_t count = 0;
    for (size_t i = 0; !picture->is_background && i < picture->about->box_count; i++) {
        count += !picture->about->boxes[i].is_ignored;
    }
    return count;
}

double train_picture_windows(const train_picture *picture, const clml_cascade_info *window)
{
    const double columns = picture->about->width + 1.0 - window->window_width;
    const double rows = picture->about->height + 1.0 - window->window_height;
    return 2 * fmax(columns, 0) * fmax(rows, 0);
}

static bool shuffle(array *pictures, uint64_t seed)
{
    g_auto(arena) memory = {0};
    const size_t count = pictures->count;
    sort_item *order = arena_alloc(&memory, count, sizeof *order);
    train_picture *copy = arena_alloc(&memory, count, sizeof *copy);
    if (memory.lacks_memory) {
        return false;
    }
    train_picture *items = pictures->items;
    for (size_t i = 0; i < count; i++) {
        order[i] = (sort_item){draw_bits(&(draws){seed, DRAW_ORDER, i, 0}), i};
        copy[i] = items[i];
    }
    const bool is_sorted = sort_by_key(order, count);
    for (size_t i = 0; is_sorted && i < count; i++) {
        items[i] = copy[order[i].value];
    }
    return is_sorted;
}

static bool add_for_training(train_data *data, const train_picture *picture)
{
    const bool has_negatives =
        !picture->is_crop && train_picture_windows(picture, &data->window) > 0;
    return array_add(&data->with_objects, picture, train_picture_objects(picture) > 0,
                     sizeof *picture) &&
           array_add(&data->with_negatives, picture, has_negatives, sizeof *picture);
}

static bool overlaps_another(const clml_annotated_picture *picture, size_t box)
{
    for (size_t i = 0; i < picture->box_count; i++) {
        if (i != box &&
            region_overlap(region_of(&picture->boxes[i]), region_of(&picture->boxes[box])) > 0) {
            return true;
        }
    }
    return false;
}

static void survey_boxes(train_data *data, const clml_annotations *annotations)
{
    const clml_annotations_info *info = clml_annotations_get_info(annotations);
    size_t large = 0;
    size_t cut = 0;
    size_t crowded = 0;
    for (size_t i = 0; !info->are_crops && i < info->picture_count; i++) {
        const clml_annotated_picture *picture = clml_annotations_get_picture(annotations, i);
        for (size_t j = 0; j < picture->box_count; j++) {
            const clml_annotated_box *box = &picture->boxes[j];
            if (!box->is_ignored) {
                large += region_frame(region_of(box), &data->window).width >=
                         2 * data->window.window_width;
                cut += box_touches_edge(picture, box);
                crowded += overlaps_another(picture, j);
            }
        }
    }
    data->has_crops |= info->are_crops;
    data->has_large_objects |= large > info->object_count / 2;
    /* A cascade that knows cut objects also hits beside whole ones, which would merge a crowd. */
    data->learns_cuts |=
        cut > info->object_count / CUT_DIVISOR && crowded <= info->object_count / CROWD_DIVISOR;
}

clml_status train_data_add(train_data *data, const clml_annotations *annotations,
                           bool are_backgrounds, clml_error *error)
{
    const clml_annotations_info *info = clml_annotations_get_info(annotations);
    survey_boxes(data, annotations);
    g_auto(array) all = {0};
    train_picture *pictures = array_append(&all, info->picture_count, sizeof *pictures);
    for (size_t i = 0; pictures && i < all.count; i++) {
        pictures[i] = (train_picture){annotations, i, clml_annotations_get_picture(annotations, i),
                                      info->are_crops, are_backgrounds};
    }
    bool has_memory = pictures && shuffle(&all, data->seed);
    const size_t most = size_min(all.count / HELD_OUT_DIVISOR, MAX_HELD_OUT);
    const size_t least = are_backgrounds ? 1 : LEAST_HELD_OUT;
    const size_t room = are_backgrounds ? HELD_OUT_BACKGROUND_PIXELS : HELD_OUT_PIXELS;
    size_t held = 0;
    size_t pixels = 0;
    size_t objects = 0;
    for (size_t i = 0; has_memory && i < all.count; i++) {
        const train_picture *picture = &pictures[i];
        const size_t with_pixels = pixels + (picture->is_crop ? 0 : train_picture_pixels(picture));
        const size_t with_objects = objects + train_picture_objects(picture);
        /* A few pictures may have nearly all the objects. */
        if (held < most && (held < least || with_pixels <= room) &&
            with_objects <= info->object_count / 4) {
            has_memory = array_add(&data->held_out, picture, 1, sizeof *picture);
            held++;
            pixels = with_pixels;
            objects = with_objects;
        } else {
            has_memory = add_for_training(data, picture);
        }
    }
    return has_memory && shuffle(&data->with_negatives, data->seed) ? CLML_OK
                                                                    : FAIL_MEMORY(error, PURPOSE);
}

void train_data_free(train_data *data)
{
    array_free(&data->with_objects);
    array_free(&data->with_negatives);
    array_free(&data->held_out);
}

size_t train_decoding_threads(const train_data *data, const array *pictures)
{
    size_t largest = 1;
    for (size_t i = 0; i < pictures->count; i++) {
        largest = size_max(largest, train_picture_pixels((train_picture *)pictures->items + i));
    }
    return parallel_threads(size_max(DECODING_PIXELS / largest, 1), data->thread_limit);
}
