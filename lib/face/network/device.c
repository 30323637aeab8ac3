/* The network on a device: a launch for each step of many tiles, and one wait for more. Sizes are
 * arguments, so four programs serve every picture and every network. */
#include <stdio.h>

#include "core/error.h"
#include "face/network/backend.h"
#include "tensor/ranged/plan.h"

extern const unsigned char network_unit_cl[];
extern const unsigned char network_cells_cl[];

enum {
    USUAL_TILE_PIXELS = 8 << 20,
    MOST_TILE_PIXELS = 32 << 20,   /* Larger tiles repeat fewer halos. */
    LARGE_TILE_PARTS = 16,         /* They take at most one of so many parts of the room. */
    SERIAL_BATCH_PIXELS = 1 << 18, /* A CPU gains more from its caches than from few launches. */
    FIRST_CELLS = 1024,            /* Come back with their count, before it is known. */
    GUARD_BYTES = 2 * NETWORK_GUARD * NETWORK_PLANE * sizeof(float),
    SCRATCH_BYTES = 16 << 20,
    PIXELS_PER_CELL = 1024, /* The list has room for so dense a crowd from the start. */
    PLACES_PER_GROUP = 256,
    STRIDES = 5, /* From 2 to NETWORK_COARSEST. */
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
    const patch_shape *shapes; /* They have the same columns and rows. */
    sched_tiled units[VARIANTS];
    sched_kernel level, place, sum, select;
    rt_buffer *weights;

    /* Values that are not needed at the same time share a slot. */
    size_t slot_of[NETWORK_MAX_VALUES];
    double slot_pixel_bytes[NETWORK_MAX_VALUES]; /* For each pixel of a tile. */
    rt_buffer *slots[NETWORK_MAX_VALUES];

    clml_image image;
    size_t planned_pixels; /* A smaller picture keeps the plan too, unless memory is short. */
    size_t tile_pixels;
    array grid_list; /* network_grid: by batch, then by stride, then by tile. */
    rt_buffer *tiles, *grids, *places;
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
        {4, 16, 16, 16, 8, 1}, {4, 16, 16, 16, 8, 1}, {4, 32, 16, 16, 8, 2}};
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
    g_autofree char *defines = g_strdup_printf("-DINNER_COLUMNS=%u -DINNER_ROWS=%u",
                                               d->shapes->columns - 2, d->shapes->rows - 2);
    const rt_program program = {"face network", (const char *)network_cells_cl, defines};
    const sched_shape shape = sched_item_shape(scheduler);
    TRY(sched_build(scheduler, &program, "network_level", shape, NULL, &d->level, error));
    TRY(sched_build(scheduler, &program, "network_places", shape, NULL, &d->place, error));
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
    g_clear_pointer(&d->grids, rt_buffer_release);
    g_clear_pointer(&d->places, rt_buffer_release);
    g_clear_pointer(&d->list, rt_buffer_release);
    d->planned_pixels = 0;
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
    rt_kernel_destroy(d->place.kernel);
    rt_kernel_destroy(d->sum.kernel);
    rt_kernel_destroy(d->select.kernel);
    rt_buffer_release(d->weights);
    rt_host_release(&d->cells);
    array_free(&d->grid_list);
    g_free(d);
}

/* ---- A picture ---- */

/* The slots take up to half of the memory that the picture leaves. */
static size_t plan_tile_pixels(const device_network *d)
{
    const double pyramid = (double)network_level_pixels(&d->image, 0) * sizeof(uint32_t) * 1.5;
    const double room = ((double)rt_device_free_bytes(d->scheduler.device) - pyramid) / 2;
    double pixels = d->scheduler.is_serial ? USUAL_TILE_PIXELS : MOST_TILE_PIXELS;
    double total = 0;
    for (size_t i = 0; d->slot_pixel_bytes[i] > 0; i++) {
        total += d->slot_pixel_bytes[i];
        pixels =
            MIN(pixels, ((double)d->scheduler.buffer_bytes - GUARD_BYTES) / d->slot_pixel_bytes[i]);
    }
    pixels = MIN(pixels, MAX(USUAL_TILE_PIXELS, room / LARGE_TILE_PARTS / total));
    return (size_t)MAX(MIN(pixels, room / total), 0);
}

static clml_status load(void *state, const clml_image *image, size_t *tile_pixels,
                        clml_error *error)
{
    device_network *d = state;
    const size_t bytes =
        (image->height - 1) * image->stride_bytes + image->width * clml_pixel_bytes(image->format);
    const size_t pixels = network_level_pixels(image, 0);
    const bool is_planned = pixels == d->planned_pixels ||
                            (pixels < d->planned_pixels && d->tile_pixels >= USUAL_TILE_PIXELS);
    if (!is_planned) {
        release_buffers(d);
    }
    TRY(rt_buffer_reserve(d->scheduler.device, &d->picture, bytes, "the picture", error));
    d->image = *image;
    d->levels_made = 0;
    if (!is_planned) {
        d->planned_pixels = pixels;
        d->tile_pixels = plan_tile_pixels(d);
    }
    *tile_pixels = d->tile_pixels;
    return rt_upload(d->stream, d->picture, 0, image->data, bytes, error);
}

static clml_status enqueue_groups(device_network *d, const sched_kernel *kernel, const char *stage,
                                  size_t groups, const rt_arg *args, size_t count,
                                  clml_error *error)
{
    return sched_enqueue(d->stream, kernel, stage, groups, groups, args, count, error);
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
        TRY(enqueue_groups(d, &d->level, "face.network_pyramid",
                           network_level_side(d->image.height, level), args, COUNT_OF(args),
                           error));
    }
    return CLML_OK;
}

/* ---- Tiles ---- */

/* Tiles that share their launches. */
typedef struct tile_batch {
    size_t first;
    size_t count;
    size_t pixels;
} tile_batch;

typedef struct patch_range {
    uint32_t first;
    uint32_t count;
} patch_range;

static tile_batch batch_from(const device_network *d, const network_tile *tiles, size_t first,
                             size_t end)
{
    const size_t room =
        size_min(d->tile_pixels, d->scheduler.is_serial ? SERIAL_BATCH_PIXELS : SIZE_MAX);
    tile_batch batch = {.first = first};
    for (const network_tile *tile = tiles + first; tile < tiles + end; tile++) {
        const size_t pixels = batch.pixels + (size_t)tile->width * tile->height;
        if (batch.count > 0 && pixels > room) {
            break;
        }
        batch = (tile_batch){first, batch.count + 1, pixels};
    }
    return batch;
}

/* `grids` has room for STRIDES of each tile, and for one more that marks their end. */
static void list_grids(const device_network *d, const network_tile *tiles, tile_batch batch,
                       network_grid *grids)
{
    network_grid *grid = grids + STRIDES * batch.first;
    for (uint32_t stride = 2; stride <= NETWORK_COARSEST; stride *= 2) {
        uint32_t cells = 0;
        for (size_t i = batch.first; i < batch.first + batch.count; i++, grid++) {
            const uint32_t width = tiles[i].width / stride;
            const uint32_t height = tiles[i].height / stride;
            *grid = (network_grid){grid->first_patch, i, stride, cells};
            grid[1].first_patch = grid->first_patch + size_div_up(width, d->shapes->columns - 2) *
                                                          size_div_up(height, d->shapes->rows - 2);
            cells += width * height;
        }
    }
}

/* Of the batch's tiles from `first` up to `end`. */
static patch_range patches_of(const device_network *d, tile_batch batch, uint32_t stride,
                              size_t first, size_t end)
{
    const network_grid *grids = (const network_grid *)d->grid_list.items + STRIDES * batch.first +
                                g_bit_nth_lsf(stride / 2, -1) * batch.count;
    return (patch_range){grids[first].first_patch,
                         grids[end].first_patch - grids[first].first_patch};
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

static clml_status enqueue_unit(device_network *d, patch_range patches, size_t index,
                                rt_buffer *input, clml_error *error)
{
    const clml_face_network *network = d->network;
    const network_step *step = &network->steps[index];
    const unit_variant variant = step->kind == STEP_FIRST                        ? FIRST
                                 : step->outputs % d->shapes[WIDE].channels == 0 ? WIDE
                                                                                 : NARROW;
    sched_tiled *tiled = &d->units[variant];
    const network_unit unit = {(int32_t)step->inputs,       (int32_t)step->outputs,
                               (int32_t)step->weights,      step->kind != STEP_HEAD,
                               is_kept(network, 2 * index), is_kept(network, 2 * index + 1)};
    const uint32_t tasks = patches.count * (step->outputs / d->shapes[variant].channels);
    const size_t groups = tiled->tile.is_cached ? tasks : most_groups(d, tiled);
    rt_arg memory;
    TRY(sched_tiled_arg(&d->scheduler, tiled, groups, &memory, error));
    const rt_arg args[] = {
        RT_REPLICATED(d->places),
        RT_VALUE(patches.first),
        RT_VALUE(tasks),
        RT_REPLICATED(d->tiles),
        RT_VALUE(unit),
        RT_REPLICATED(d->weights),
        RT_REPLICATED(input),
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
    const patch_range patches = patches_of(d, batch, step->stride, 0, batch.count);
    if (step->kind == STEP_SUM) {
        const uint32_t planes = step->outputs / NETWORK_PLANE;
        const rt_arg args[] = {RT_REPLICATED(d->places),
                               RT_VALUE(patches.first),
                               RT_VALUE(planes),
                               RT_REPLICATED(buffer_of(d, step->source)),
                               RT_REPLICATED(buffer_of(d, step->coarser)),
                               RT_PRIVATE(buffer_of(d, 2 * index))};
        return enqueue_groups(d, &d->sum, "face.network_sum", patches.count, args, COUNT_OF(args),
                              error);
    }
    TRY(enqueue_unit(d, patches, index, buffer_of(d, step->source), error));
    if (step->kind != STEP_HEAD) {
        return CLML_OK;
    }
    const rt_arg args[] = {RT_REPLICATED(d->places),   RT_VALUE(patches.first),
                           RT_REPLICATED(d->tiles),    RT_VALUE(least),
                           RT_VALUE(d->list_capacity), RT_REPLICATED(buffer_of(d, 2 * index)),
                           RT_PRIVATE(d->list)};
    return enqueue_groups(d, &d->select, "face.network_select", patches.count, args, COUNT_OF(args),
                          error);
}

/* The first step has a launch for each level that it reads. */
static clml_status enqueue_batch(device_network *d, const network_tile *tiles, tile_batch batch,
                                 float least, clml_error *error)
{
    tiles += batch.first;
    for (size_t first = 0, end = 1; end <= batch.count; end++) {
        const int32_t level = tiles[first].level;
        if (end == batch.count || tiles[end].level != level) {
            TRY(make_levels(d, level, error));
            TRY(enqueue_unit(d, patches_of(d, batch, 2, first, end), 0, d->levels[level], error));
            first = end;
        }
    }
    for (size_t step = 1; step < d->network->step_count; step++) {
        TRY(enqueue_step(d, batch, step, least, error));
    }
    return CLML_OK;
}

static clml_status enqueue_download(device_network *d, size_t count, clml_error *error)
{
    const size_t bytes = count * sizeof(network_cell);
    TRY(rt_host_reserve(d->scheduler.device, &d->cells, bytes, error));
    return rt_download(d->stream, d->list, 0, d->cells.data, bytes, error);
}

/* Lists the grids, and reserves what the tiles need. */
static clml_status plan_tiles(device_network *d, const network_tile *tiles, size_t count,
                              clml_error *error)
{
    rt_device *device = d->scheduler.device;
    d->grid_list.count = 0;
    network_grid *grids = array_append(&d->grid_list, STRIDES * count + 1, sizeof *grids);
    if (!grids) {
        return FAIL_MEMORY(error, "the tiles");
    }
    size_t largest = 0;
    size_t pixels = 0;
    for (size_t i = 0; i < count;) {
        const tile_batch batch = batch_from(d, tiles, i, count);
        list_grids(d, tiles, batch, grids);
        largest = size_max(largest, batch.pixels);
        pixels += batch.pixels;
        i += batch.count;
    }
    for (size_t i = 0; d->slot_pixel_bytes[i] > 0; i++) {
        TRY(rt_buffer_reserve(device, &d->slots[i],
                              (size_t)(d->slot_pixel_bytes[i] * (double)largest) + GUARD_BYTES,
                              "the network's layers", error));
    }
    d->list_capacity = MAX(d->list_capacity, (int32_t)(pixels / PIXELS_PER_CELL));
    TRY(rt_buffer_reserve(device, &d->tiles, count * sizeof *tiles, "the tiles", error));
    TRY(rt_buffer_reserve(device, &d->grids, STRIDES * count * sizeof *grids, "the tiles", error));
    return rt_buffer_reserve(device, &d->places,
                             grids[STRIDES * count].first_patch * sizeof(network_place),
                             "the tiles", error);
}

static clml_status enqueue_places(device_network *d, const network_tile *tiles, size_t count,
                                  clml_error *error)
{
    const network_grid *grids = d->grid_list.items;
    const uint32_t grid_count = STRIDES * count;
    const uint32_t patches = grids[grid_count].first_patch;
    TRY(rt_upload(d->stream, d->tiles, 0, tiles, count * sizeof *tiles, error));
    TRY(rt_upload(d->stream, d->grids, 0, grids, grid_count * sizeof *grids, error));
    const rt_arg args[] = {RT_REPLICATED(d->tiles),    RT_REPLICATED(d->grids),
                           RT_VALUE(grid_count),       RT_VALUE(patches),
                           RT_VALUE(d->network->halo), RT_PRIVATE(d->places)};
    return enqueue_groups(d, &d->place, "face.network_places",
                          size_div_up(patches, PLACES_PER_GROUP), args, COUNT_OF(args), error);
}

static clml_status enqueue_tiles(device_network *d, const network_tile *tiles, size_t count,
                                 float least, clml_error *error)
{
    const int32_t zero = 0;
    TRY(rt_buffer_reserve(d->scheduler.device, &d->list, d->list_capacity * sizeof(network_cell),
                          "the faces", error));
    TRY(rt_fill(d->stream, d->list, 0, &zero, sizeof zero, sizeof zero, error));
    TRY(enqueue_places(d, tiles, count, error));
    for (size_t i = 0; i < count;) {
        const tile_batch batch = batch_from(d, tiles, i, count);
        TRY(enqueue_batch(d, tiles, batch, least, error));
        i += batch.count;
    }
    return enqueue_download(d, FIRST_CELLS, error);
}

static clml_status run(void *state, const network_tile *tiles, size_t count, float least,
                       array *cells, clml_error *error)
{
    device_network *d = state;
    TRY(plan_tiles(d, tiles, count, error));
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
