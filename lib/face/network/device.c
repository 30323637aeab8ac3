/* The network on a device: a launch for each step of equal tiles, and one wait for many. Sizes are
 * arguments, so four programs serve every picture and every network. */
#include <stdio.h>

#include "core/error.h"
#include "face/network/backend.h"
#include "tensor/ranged/plan.h"

extern const unsigned char network_unit_cl[];
extern const unsigned char network_cells_cl[];

enum {
    MOST_TILE_PIXELS = 8 << 20,
    SERIAL_BATCH_PIXELS = 1 << 18, /* A CPU gains more from its caches than from few launches. */
    FIRST_CELLS = 1024,            /* Come back with their count, before it is known. */
    GUARD_BYTES = 2 * NETWORK_GUARD * NETWORK_PLANE * sizeof(float),
    SCRATCH_BYTES = 16 << 20,
};

typedef enum unit_variant {
    FIRST,
    NARROW,
    WIDE,
    VARIANTS,
} unit_variant;

/* The sizes in kernels/face/network_unit.cl. */
typedef struct patch_shape {
    uint32_t lanes, channels, columns, rows, block_cells, block_vectors;
} patch_shape;

typedef struct device_network {
    const clml_face_network *network;
    sched scheduler;
    rt_stream *stream;
    const patch_shape *shapes;
    sched_tiled units[VARIANTS];
    sched_kernel level, sum, select;
    rt_buffer *weights;

    /* Values that are not needed at the same time share a slot. */
    size_t slot_of[NETWORK_MAX_VALUES];
    double slot_pixel_bytes[NETWORK_MAX_VALUES]; /* For each pixel of a tile. */
    rt_buffer *slots[NETWORK_MAX_VALUES];

    clml_image image;
    size_t tile_pixels;
    rt_buffer *tiles;
    rt_buffer *picture;
    rt_buffer *levels[NETWORK_LEVELS];
    uint32_t levels_made;
    rt_buffer *list; /* See network_select. */
    int32_t list_capacity;
    rt_host_block cells;
} device_network;

/* ---- Setting up ---- */

static bool is_kept(const clml_face_network *network, size_t value)
{
    return network->last_use[value] ||
           (value % 2 == 0 && network->steps[value / 2].kind >= STEP_HEAD);
}

static void assign_slots(device_network *d)
{
    const clml_face_network *network = d->network;
    size_t free_from[NETWORK_MAX_VALUES] = {0};
    for (size_t value = 0; value < 2 * (size_t)network->step_count; value++) {
        const network_step *step = &network->steps[value / 2];
        const double stride = step->stride << value % 2;
        size_t slot = 0;
        while (free_from[slot] > value / 2) {
            slot++;
        }
        if (is_kept(network, value)) {
            d->slot_of[value] = slot;
            free_from[slot] = size_max(network->last_use[value], value / 2) + 1;
            d->slot_pixel_bytes[slot] =
                MAX(d->slot_pixel_bytes[slot], step->outputs * sizeof(float) / (stride * stride));
        }
    }
}

static const patch_shape *choose_shapes(const sched *scheduler)
{
    static const patch_shape GPU[] = {
        {4, 16, 16, 16, 4, 1}, {4, 16, 16, 16, 4, 1}, {4, 32, 16, 16, 8, 1}};
    static const patch_shape CPU[] = {
        {8, 16, 36, 18, 6, 2}, {8, 16, 36, 18, 6, 2}, {8, 64, 36, 18, 6, 2}};
    static const patch_shape AVX512[] = {
        {16, 16, 36, 18, 12, 1}, {16, 16, 36, 18, 12, 1}, {16, 64, 36, 18, 6, 4}};
    return scheduler->vector == 1 ? GPU : ranged_register_bytes(scheduler) >= 64 ? AVX512 : CPU;
}

static clml_status build_unit(device_network *d, unit_variant variant, clml_error *error)
{
    const patch_shape *s = &d->shapes[variant];
    const size_t floats = (size_t)s->columns * s->rows * s->channels;
    char defines[200];
    snprintf(defines, sizeof defines,
             "-DUNIT_FIRST=%d -DTENSOR_LANES=%u -DUNIT_CHANNELS=%u -DPATCH_COLUMNS=%u "
             "-DPATCH_ROWS=%u -DBLOCK_CELLS=%u -DBLOCK_VECTORS=%u",
             variant == FIRST, s->lanes, s->channels, s->columns, s->rows, s->block_cells,
             s->block_vectors);
    const rt_program program = {"face network", (const char *)network_unit_cl, defines};
    const size_t blocks = floats / s->lanes / s->block_cells / s->block_vectors;
    const sched_work work = {.parts = 2 * blocks, .needs_group = true};
    d->units[variant].tile =
        sched_plan_memory(&d->scheduler, (variant == FIRST ? 2 : 1) * floats * sizeof(float), 0);
    return sched_tiled_build(&d->scheduler, &program, "network_convolve",
                             sched_choose(&d->scheduler, work), &d->units[variant], error);
}

static clml_status create(clml_context *context, const clml_face_network *network, void **state,
                          clml_error *error)
{
    device_network *d = *state = g_new0(device_network, 1);
    const sched *scheduler = &d->scheduler;
    d->network = network;
    d->list_capacity = FIRST_CELLS;
    assign_slots(d);
    TRY(sched_init(&d->scheduler, rt_context_device(context), "face", error));
    TRY(rt_stream_create(scheduler->device, &d->stream, error));
    d->shapes = choose_shapes(scheduler);
    for (unit_variant variant = FIRST; variant < VARIANTS; variant++) {
        TRY(build_unit(d, variant, error));
    }
    const rt_program program = {"face network", (const char *)network_cells_cl, ""};
    const sched_shape shape = sched_item_shape(scheduler);
    TRY(sched_build(scheduler, &program, "network_level", shape, NULL, &d->level, error));
    TRY(sched_build(scheduler, &program, "network_sum", shape, NULL, &d->sum, error));
    TRY(sched_build(scheduler, &program, "network_select", shape, NULL, &d->select, error));
    return rt_upload_table(d->stream, &d->weights, network->weights.items,
                           network->weights.count * sizeof(float), "the network's weights", error);
}

static void release_buffers(void *state)
{
    device_network *d = state;
    for (size_t i = 0; i < NETWORK_MAX_VALUES; i++) {
        g_clear_pointer(&d->slots[i], rt_buffer_release);
    }
    for (size_t i = 0; i < NETWORK_LEVELS; i++) {
        g_clear_pointer(&d->levels[i], rt_buffer_release);
    }
    g_clear_pointer(&d->picture, rt_buffer_release);
    g_clear_pointer(&d->tiles, rt_buffer_release);
    g_clear_pointer(&d->list, rt_buffer_release);
    d->image = (clml_image){0};
}

static void destroy(void *state)
{
    device_network *d = state;
    rt_stream_destroy(d->stream);
    release_buffers(d);
    for (size_t i = 0; i < VARIANTS; i++) {
        sched_tiled_destroy(&d->units[i]);
    }
    rt_kernel_destroy(d->level.kernel);
    rt_kernel_destroy(d->sum.kernel);
    rt_kernel_destroy(d->select.kernel);
    rt_buffer_release(d->weights);
    rt_host_release(&d->cells);
    g_free(d);
}

/* ---- A picture ---- */

/* The slots take up to half of the memory that the picture leaves. */
static size_t plan_tile_pixels(const device_network *d)
{
    const double pyramid = (double)network_level_pixels(&d->image, 0) * sizeof(uint32_t) * 1.5;
    const double room = ((double)rt_device_free_bytes(d->scheduler.device) - pyramid) / 2;
    double pixels = MOST_TILE_PIXELS;
    double total = 0;
    for (size_t i = 0; d->slot_pixel_bytes[i] > 0; i++) {
        total += d->slot_pixel_bytes[i];
        pixels =
            MIN(pixels, ((double)d->scheduler.buffer_bytes - GUARD_BYTES) / d->slot_pixel_bytes[i]);
    }
    return (size_t)MAX(MIN(pixels, room / total), 0);
}

static clml_status load(void *state, const clml_image *image, size_t *tile_pixels,
                        clml_error *error)
{
    device_network *d = state;
    const size_t bytes =
        (image->height - 1) * image->stride_bytes + image->width * clml_pixel_bytes(image->format);
    const bool is_planned = image->width == d->image.width && image->height == d->image.height;
    if (!is_planned) {
        release_buffers(d);
    }
    TRY(rt_buffer_reserve(d->scheduler.device, &d->picture, bytes, "the picture", error));
    d->image = *image;
    d->levels_made = 0;
    *tile_pixels = d->tile_pixels = is_planned ? d->tile_pixels : plan_tile_pixels(d);
    return rt_upload(d->stream, d->picture, 0, image->data, bytes, error);
}

static clml_status enqueue_rows(device_network *d, const sched_kernel *kernel, const char *stage,
                                size_t rows, const rt_arg *args, size_t count, clml_error *error)
{
    return sched_enqueue(d->stream, kernel, stage, rows, rows, args, count, error);
}

static clml_status make_levels(device_network *d, uint32_t last, clml_error *error)
{
    for (; d->levels_made <= last; d->levels_made++) {
        const uint32_t level = d->levels_made;
        const uint32_t halves = level > 0;
        const network_source from = network_source_of(&d->image, level);
        TRY(rt_buffer_reserve(d->scheduler.device, &d->levels[level],
                              network_level_pixels(&d->image, level) * sizeof(uint32_t),
                              "the picture's pyramid", error));
        const rt_arg args[] = {RT_VALUE(from), RT_VALUE(halves),
                               RT_REPLICATED(halves ? d->levels[level - 1] : d->picture),
                               RT_PRIVATE(d->levels[level])};
        TRY(enqueue_rows(d, &d->level, "face.network_pyramid",
                         network_level_side(d->image.height, level), args, COUNT_OF(args), error));
    }
    return CLML_OK;
}

/* ---- Tiles ---- */

/* Tiles that share their launches. */
typedef struct tile_batch {
    const network_tile *tile; /* The first. */
    uint32_t first;
    uint32_t count;
} tile_batch;

static tile_batch batch_from(const device_network *d, const network_tile *tiles, size_t first,
                             size_t end)
{
    const network_tile *tile = &tiles[first];
    const size_t room =
        size_min(d->tile_pixels, d->scheduler.is_serial ? SERIAL_BATCH_PIXELS : SIZE_MAX);
    const size_t most = size_min(end - first, room / tile->width / tile->height);
    uint32_t count = 1;
    while (count < most && network_compare_tiles(tile, tile + count) == 0) {
        count++;
    }
    return (tile_batch){tile, first, count};
}

static rt_buffer *buffer_of(const device_network *d, size_t value)
{
    return d->slots[d->slot_of[value]];
}

static size_t most_groups(const device_network *d, const sched_tiled *tiled)
{
    return sched_groups_within(&tiled->tile, SCRATCH_BYTES,
                               sched_kernel_groups(&d->scheduler, &tiled->kernel, SIZE_MAX));
}

static clml_status enqueue_unit(device_network *d, tile_batch batch, size_t index,
                                clml_error *error)
{
    const network_tile *tile = batch.tile;
    const clml_face_network *network = d->network;
    const network_step *step = &network->steps[index];
    const unit_variant variant = step->kind == STEP_FIRST                        ? FIRST
                                 : step->outputs % d->shapes[WIDE].channels == 0 ? WIDE
                                                                                 : NARROW;
    const patch_shape *shape = &d->shapes[variant];
    sched_tiled *tiled = &d->units[variant];
    const int32_t stride = (int32_t)step->stride;
    const network_unit unit = {(int32_t)batch.first,           tile->width / stride,
                               tile->height / stride,          stride,
                               (int32_t)step->inputs,          (int32_t)step->outputs,
                               (int32_t)step->weights,         (int32_t)network->halo,
                               step->kind != STEP_HEAD,        is_kept(network, 2 * index),
                               is_kept(network, 2 * index + 1)};
    const uint32_t tasks = batch.count * size_div_up(unit.width, shape->columns - 2) *
                           size_div_up(unit.height, shape->rows - 2) *
                           (step->outputs / shape->channels);
    const size_t groups = tiled->tile.is_cached ? tasks : most_groups(d, tiled);
    rt_arg memory;
    TRY(sched_tiled_arg(&d->scheduler, tiled, groups, &memory, error));
    const rt_arg args[] = {
        RT_REPLICATED(d->tiles),
        RT_VALUE(unit),
        RT_VALUE(tasks),
        RT_REPLICATED(d->weights),
        RT_REPLICATED(variant == FIRST ? d->levels[tile->level] : buffer_of(d, step->source)),
        RT_PRIVATE(buffer_of(d, 2 * index)),
        RT_PRIVATE(buffer_of(d, 2 * index + 1)),
        RT_VALUE(tiled->tile.bytes),
        memory,
    };
    static const char *const STAGES[] = {"face.network_stem", "face.network_narrow",
                                         "face.network_wide"};
    return sched_enqueue(d->stream, &tiled->kernel, STAGES[variant], tasks, size_min(groups, tasks),
                         args, COUNT_OF(args), error);
}

static clml_status enqueue_step(device_network *d, tile_batch batch, size_t index, float least,
                                clml_error *error)
{
    const network_step *step = &d->network->steps[index];
    const uint32_t width = batch.tile->width / step->stride;
    const uint32_t height = batch.tile->height / step->stride * batch.count;
    if (step->kind == STEP_SUM) {
        const uint32_t rows = height * step->outputs / NETWORK_PLANE;
        const rt_arg args[] = {
            RT_VALUE(width), RT_VALUE(rows), RT_REPLICATED(buffer_of(d, step->source)),
            RT_REPLICATED(buffer_of(d, step->coarser)), RT_PRIVATE(buffer_of(d, 2 * index))};
        return enqueue_rows(d, &d->sum, "face.network_sum", rows, args, COUNT_OF(args), error);
    }
    TRY(enqueue_unit(d, batch, index, error));
    if (step->kind != STEP_HEAD) {
        return CLML_OK;
    }
    const rt_arg args[] = {RT_REPLICATED(d->tiles),
                           RT_VALUE(batch.first),
                           RT_VALUE(height),
                           RT_VALUE(step->stride),
                           RT_VALUE(least),
                           RT_VALUE(d->list_capacity),
                           RT_REPLICATED(buffer_of(d, 2 * index)),
                           RT_PRIVATE(d->list)};
    return enqueue_rows(d, &d->select, "face.network_select", height, args, COUNT_OF(args), error);
}

static clml_status enqueue_download(device_network *d, size_t count, clml_error *error)
{
    const size_t bytes = count * sizeof(network_cell);
    TRY(rt_host_reserve(d->scheduler.device, &d->cells, bytes, error));
    return rt_download(d->stream, d->list, 0, d->cells.data, bytes, error);
}

static clml_status enqueue_tiles(device_network *d, const network_tile *tiles, size_t count,
                                 float least, clml_error *error)
{
    rt_device *device = d->scheduler.device;
    const int32_t zero = 0;
    size_t pixels = 0;
    for (size_t i = 0, taken; i < count; i += taken) {
        taken = batch_from(d, tiles, i, count).count;
        pixels = size_max(pixels, taken * tiles[i].width * tiles[i].height);
        TRY(make_levels(d, tiles[i].level, error));
    }
    for (size_t i = 0; d->slot_pixel_bytes[i] > 0; i++) {
        TRY(rt_buffer_reserve(device, &d->slots[i],
                              (size_t)(d->slot_pixel_bytes[i] * (double)pixels) + GUARD_BYTES,
                              "the network's layers", error));
    }
    TRY(rt_buffer_reserve(device, &d->list, d->list_capacity * sizeof(network_cell), "the faces",
                          error));
    TRY(rt_buffer_reserve(device, &d->tiles, count * sizeof *tiles, "the tiles", error));
    TRY(rt_upload(d->stream, d->tiles, 0, tiles, count * sizeof *tiles, error));
    TRY(rt_fill(d->stream, d->list, 0, &zero, sizeof zero, sizeof zero, error));
    for (size_t i = 0; i < count;) {
        const tile_batch batch = batch_from(d, tiles, i, count);
        i += batch.count;
        for (size_t step = 0; step < d->network->step_count; step++) {
            TRY(enqueue_step(d, batch, step, least, error));
        }
    }
    return enqueue_download(d, FIRST_CELLS, error);
}

static clml_status run(void *state, const network_tile *tiles, size_t count, float least,
                       array *cells, clml_error *error)
{
    device_network *d = state;
    TRY(rt_finish_or_abandon(d->stream, enqueue_tiles(d, tiles, count, least, error), error));
    const int32_t found = ((const network_cell *)d->cells.data)->view;
    if (found >= d->list_capacity) {
        d->list_capacity = 2 * found;
        TRY(rt_finish_or_abandon(d->stream, enqueue_tiles(d, tiles, count, least, error), error));
    }
    if (found >= FIRST_CELLS) {
        TRY(rt_finish_or_abandon(d->stream, enqueue_download(d, found + 1, error), error));
    }
    return array_add(cells, (const network_cell *)d->cells.data + 1, found, sizeof(network_cell))
               ? CLML_OK
               : FAIL_MEMORY(error, "the faces");
}

static clml_status finish(void *state, clml_status status, clml_error *error)
{
    const device_network *d = state;
    return rt_finish_or_abandon(d->stream, status, error);
}

const network_backend NETWORK_DEVICE = {create, destroy, release_buffers, load, run, finish};
