#include "face/train/positives.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "face/reference/reference.h"

enum {
    MAX_BYTES = 64 << 20,
    MAX_OBJECTS = 30000,
    MAX_COPIES = 256,
    STAGE_WINDOWS = 7500,
    STAGE_BYTES = 24 << 20,
    STAGE_COPIES = 32,
    FOLDS = 5,
};

/* In pixels of the window, as a part of its size, and as the tangent of half the angle. */
static const double MAX_SHIFT = 0.75;
static const double MAX_ZOOM = 0.06;
static const double MAX_TILT = 0.05;

static const char PURPOSE[] = "the positive samples";

view positive_view(const train_picture *picture, const clml_annotated_box *box,
                   const clml_cascade_info *window)
{
    const region r = picture->is_crop ? region_of(box) : region_grown(picture->about, box, window);
    return (view){r.x,
                  r.y,
                  {r.width / window->window_width, 0},
                  {0, r.height / window->window_height},
                  window->window_width,
                  window->window_height};
}

/* A box needs four hits. The detector's windows lie twice as far apart on an object of under twice
 * their size, so its copies vary twice as much. A crop has no surroundings to move into. */
static view varied(view seen, bool is_crop, draws from)
{
    const double spread = is_crop ? 0.5 : seen.across[0] < 2 ? 2 : 1;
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
        all->folds[object] = (job->data->with_objects.count >= 4 * FOLDS ? task : object) % FOLDS;
        object++;
    }
    clml_picture_free(decoded);
    return CLML_OK;
}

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
    return parallel_try(firsts.count, train_decoding_threads(data, &data->with_objects),
                        copy_objects, &(copy_job){all, data, firsts.items}, error);
}

void positives_free(positives *all)
{
    free(all->pixels);
    free(all->folds);
}

clml_status positives_take(const positives *all, const train_data *data,
                           const clml_cascade *cascade, uint32_t stage, array *fitted,
                           array *unseen, clml_error *error)
{
    const size_t area = (size_t)data->window.window_width * data->window.window_height;
    const size_t total = all->object_count * all->copies;
    const size_t count = size_min(size_min(STAGE_WINDOWS, all->object_count * STAGE_COPIES),
                                  size_min(total, STAGE_BYTES / area));
    const size_t first = stage * count % (total - count + 1);
    const uint8_t *pixels = all->pixels + first * area;
    g_autofree face_verdict *verdicts = NULL;
    TRY(face_judge_windows(cascade, pixels, count, data->thread_limit, &verdicts, error));
    for (size_t i = 0; i < count; i++) {
        const bool is_unseen = all->object_count >= 4 * FOLDS &&
                               all->folds[(first + i) % all->object_count] == stage % FOLDS;
        if (verdicts[i].is_hit &&
            !array_add(is_unseen ? unseen : fitted, pixels + i * area, 1, area)) {
            return FAIL_MEMORY(error, PURPOSE);
        }
    }
    return CLML_OK;
}
