/* The scale space. Each plane is a Gaussian blur of the one before, with both passes fused. */
#include "sched/grid_barrier.cl"
#include "sched/ring.cl"
#include "sift/pyramid.cl"

/* The host lists the radii in use, so that each gets loops unrolled for it. */
#ifndef FOR_EACH_RADIUS
#define FOR_EACH_RADIUS(action) action(5) action(8)
#define LARGEST_RADIUS 8
#endif

#define ROW_STEP (SCHED_GROUP_ITEMS / SCHED_ROW_ITEMS)
#define OWN_ROWS (SCHED_RING_CHUNK / ROW_STEP) /* The rows of a chunk that a work-item stages. */
#define OWN_COLUMNS ((SCHED_RING_STAGED_PITCH + SCHED_ROW_ITEMS - 1) / SCHED_ROW_ITEMS)
#define MAX_READS_IN_FLIGHT 32
#define BLOCK_COLUMNS (SIFT_BLUR_BLOCK * SCHED_VECTOR)
#define MAX_LINE (SIFT_BLUR_BLOCK + 2 * LARGEST_RADIUS)

/* A group's task: a rectangle of the target plane. */
typedef struct blur_tile {
    sift_blur_job job;
    int left;
    int top;
    int bottom;
    uint columns;
    uint staged_columns;
    sched_ring ring;
} blur_tile;

/* Mirrors an index at the borders, without repeating the edge pixel. */
SCHED_INLINE int mirror(int index, int count)
{
    if ((uint)index < (uint)count) {
        return index;
    }
    const int period = 2 * count - 2;
    const int folded = abs(index) % period;
    return folded < count ? folded : period - folded;
}

SCHED_INLINE uint own_row(uint i)
{
    return sched_item() / SCHED_ROW_ITEMS + i * ROW_STEP;
}

/* Issues all of a work-item's loads before any store, to hide their latency. */
SCHED_INLINE void stage_at_once(const blur_tile *p, global const float *const rows[OWN_ROWS],
                                int step)
{
    const uint first = sched_item() % SCHED_ROW_ITEMS;
    int source_x[OWN_COLUMNS];
#pragma unroll
    for (uint c = 0; c < OWN_COLUMNS; c++) {
        const int column = min(first + c * SCHED_ROW_ITEMS, p->staged_columns - 1);
        source_x[c] = mirror(p->left - p->job.radius + column, p->job.target.width) * step;
    }
    float cells[OWN_COLUMNS * OWN_ROWS];
#pragma unroll
    for (uint n = 0; n < OWN_COLUMNS * OWN_ROWS; n++) {
        cells[n] = rows[n / OWN_COLUMNS][source_x[n % OWN_COLUMNS]];
    }
#pragma unroll
    for (uint n = 0; n < OWN_COLUMNS * OWN_ROWS; n++) {
        const uint column = first + n % OWN_COLUMNS * SCHED_ROW_ITEMS;
        if (column < p->staged_columns) {
            sched_ring_staged(p->ring, own_row(n / OWN_COLUMNS))[column] = cells[n];
        }
    }
}

/* Stages the chunk whose first row is `top`, from a plane. */
SCHED_INLINE void stage_plane(const blur_tile *p, pyramid planes, int top, bool is_halved)
{
    const sift_plane target = p->job.target;
    const int step = is_halved ? 2 : 1;
    global const float *rows[OWN_ROWS];
#pragma unroll
    for (uint i = 0; i < OWN_ROWS; i++) {
        rows[i] = plane_pixels(planes, p->job.source) +
                  (size_t)(mirror(top + own_row(i), target.height) * step) * p->job.source.pitch;
    }
    if (OWN_COLUMNS * OWN_ROWS <= MAX_READS_IN_FLIGHT) {
        stage_at_once(p, rows, step);
        return;
    }
    SCHED_FOR_COLUMNS (vector, sched_div_up(p->staged_columns, SCHED_VECTOR)) {
        const uint column = vector * SCHED_VECTOR;
        const int x = p->left - p->job.radius + column;
        if (SCHED_VECTOR > 1 && !is_halved && x >= 0 && x + SCHED_VECTOR <= target.width) {
#pragma unroll
            for (uint i = 0; i < OWN_ROWS; i++) {
                V_STORE(V_LOAD(rows[i] + x), sched_ring_staged(p->ring, own_row(i)) + column);
            }
            continue;
        }
        for (uint lane = 0; lane < SCHED_VECTOR; lane++) {
            const int source_x = mirror(x + lane, target.width) * step;
#pragma unroll
            for (uint i = 0; i < OWN_ROWS; i++) {
                sched_ring_staged(p->ring, own_row(i))[column + lane] = rows[i][source_x];
            }
        }
    }
}

/* The two pixels of the image that make a pixel of the base, and the second's weight in quarters.
 */
SCHED_INLINE int3 doubling_taps(uint kind, int index, int image_count)
{
    if (kind == SIFT_FROM_IMAGE) {
        return (int3)(index, index, 0);
    }
    const bool is_odd = index % 2;
    const int other = clamp(index / 2 + (is_odd ? 1 : -1), 0, image_count - 1);
    return (int3)(index / 2, other, kind == SIFT_FROM_DOUBLED_IMAGE ? 1 : 2 * is_odd);
}

SCHED_INLINE void stage_image(const blur_tile *p, global const uchar *restrict image, int top)
{
    const uint kind = p->job.source_kind;
    const sift_plane size = p->job.source;
    int3 y[OWN_ROWS];
#pragma unroll
    for (uint i = 0; i < OWN_ROWS; i++) {
        y[i] = doubling_taps(kind, mirror(top + own_row(i), p->job.target.height), size.height);
    }
#pragma unroll 1
    SCHED_FOR_COLUMNS (column, p->staged_columns) {
        const int3 x = doubling_taps(
            kind, mirror(p->left - p->job.radius + column, p->job.target.width), size.width);
#pragma unroll
        for (uint i = 0; i < OWN_ROWS; i++) {
            global const uchar *near = image + size.offset + (size_t)y[i].s0 * size.pitch;
            global const uchar *other = image + size.offset + (size_t)y[i].s1 * size.pitch;
            const int sixteenths = (near[x.s0] * (4 - x.s2) + near[x.s1] * x.s2) * (4 - y[i].s2) +
                                   (other[x.s0] * (4 - x.s2) + other[x.s1] * x.s2) * y[i].s2;
            sched_ring_staged(p->ring, own_row(i))[column] = sixteenths * 0.0625F;
        }
    }
}

/* Writes the tile's part of the staged chunk to the octave's base plane. */
SCHED_INLINE void keep_base(const blur_tile *p, pyramid planes, int top)
{
    global float *base = plane_pixels(planes, p->job.base) + p->left;
    SCHED_FOR_ROWS (row, SCHED_RING_CHUNK) {
        const int y = top + row;
        SCHED_FOR_COLUMNS (x, y >= p->top && y < p->bottom ? p->columns : 0) {
            base[(size_t)y * p->job.base.pitch + x] =
                sched_ring_staged(p->ring, row)[p->job.radius + x];
        }
    }
}

/* Blurs a block of neighbours in a line that starts `radius` before them. Reading the line once,
 * and not leaving the compiler to find the repeated reads, saves it a third of its time. */
SCHED_INLINE void blur_line(const vfloat line[MAX_LINE], global const float *restrict weights,
                            int radius, vfloat sums[SIFT_BLUR_BLOCK])
{
    const vfloat *centre = line + radius;
#pragma unroll
    for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
        sums[i] = weights[0] * centre[i];
    }
#pragma unroll
    for (int k = 1; k <= radius; k++) {
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
            sums[i] = mad((vfloat)weights[k], centre[i - k] + centre[i + k], sums[i]);
        }
    }
}

/* Blurs the staged chunk along its rows, into the ring's rows from `first_row` on. */
SCHED_INLINE void blur_rows(const blur_tile *p, uint first_row,
                            global const float *restrict weights, int radius)
{
    SCHED_FOR_EACH (task, SCHED_RING_CHUNK * sched_div_up(p->columns, BLOCK_COLUMNS)) {
        const uint row = task % SCHED_RING_CHUNK;
        const uint column = task / SCHED_RING_CHUNK * BLOCK_COLUMNS;
        SCHED_CACHED const float *in = sched_ring_staged(p->ring, row) + column + radius;
        vfloat sums[SIFT_BLUR_BLOCK];
#if SCHED_VECTOR == 1
        float line[MAX_LINE];
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK + 2 * radius; i++) {
            line[i] = in[i - radius];
        }
        blur_line(line, weights, radius, sums);
#else
        /* Neighbouring vectors of a row share few reads. */
#pragma unroll 1
        for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
            SCHED_CACHED const float *centre = in + i * SCHED_VECTOR;
            sums[i] = weights[0] * V_LOAD(centre);
#pragma unroll
            for (int k = 1; k <= radius; k++) {
                sums[i] = mad((vfloat)weights[k], V_LOAD(centre - k) + V_LOAD(centre + k), sums[i]);
            }
        }
#endif
        SCHED_CACHED float *out = sched_ring_row(p->ring, first_row + row) + column;
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
            V_STORE(sums[i], out + i * SCHED_VECTOR);
        }
    }
}

SCHED_INLINE vfloat ring_vector(const blur_tile *p, uint block_row, int offset, uint column)
{
    return V_LOAD(sched_ring_near(p->ring, block_row, offset, SIFT_BLUR_BLOCK) + column);
}

/* Blurs a chunk down the ring's columns. Its first row is `top` in the target, and reads the ring's
 * rows up to `newest_row`. */
SCHED_INLINE void blur_columns(const blur_tile *p, global float *target, int top, uint newest_row,
                               global const float *restrict weights, int radius)
{
    const uint vectors = SCHED_RING_COLUMNS / SCHED_VECTOR;
    SCHED_FOR_EACH (task, vectors * (SCHED_RING_CHUNK / SIFT_BLUR_BLOCK)) {
        const uint column = task % vectors * SCHED_VECTOR;
        const int row = task / vectors * SIFT_BLUR_BLOCK;
        if (column >= p->columns || top + row < p->top || top + row >= p->bottom) {
            continue;
        }
        vfloat line[MAX_LINE];
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK + 2 * radius; i++) {
            line[i] = ring_vector(p, newest_row + row, i - 2 * radius, column);
        }
        vfloat sums[SIFT_BLUR_BLOCK];
        blur_line(line, weights, radius, sums);
        global float *out = target + (size_t)(top + row) * p->job.target.pitch + p->left + column;
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
            if (top + row + i < p->bottom) {
                V_STORE(sums[i], out + (size_t)i * p->job.target.pitch);
            }
        }
    }
}

/* Collective. */
SCHED_INLINE void run_blur_tile(const blur_tile *p, pyramid planes,
                                global const uchar *restrict image,
                                global const float *restrict weights)
{
    /* Output trails input by the blur's height, rounded up so that its blocks start at the top. */
    const int radius = p->job.radius;
    const int lag = sched_div_up(2 * radius, SIFT_BLUR_BLOCK) * SIFT_BLUR_BLOCK;
    global float *target = plane_pixels(planes, p->job.target);
    for (int row = 0; p->top - lag + row < p->bottom; row += SCHED_RING_CHUNK) {
        const int output_top = p->top - lag + row;
        const bool is_halved = p->job.source_kind == SIFT_FROM_HALVED_PLANE;
        if (is_halved || p->job.source_kind == SIFT_FROM_PLANE) {
            stage_plane(p, planes, output_top + radius, is_halved);
        } else {
            stage_image(p, image, output_top + radius);
        }
        sched_barrier();
        if (is_halved) {
            keep_base(p, planes, output_top + radius);
        }
#define BLUR_ROWS(r)                   \
    if (radius == (r)) {               \
        blur_rows(p, row, weights, r); \
    }
        FOR_EACH_RADIUS(BLUR_ROWS)
        sched_barrier();
#define BLUR_COLUMNS(r)                                       \
    if (radius == (r)) {                                      \
        blur_columns(p, target, output_top, row, weights, r); \
    }
        FOR_EACH_RADIUS(BLUR_COLUMNS)
    }
}

SCHED_KERNEL void sift_blur(PYRAMID_PARAMETERS, global const uchar *restrict image,
                            global const sift_blur_phase *restrict phases,
                            global const sift_blur_job *restrict jobs,
                            global const float *restrict weights, SCHED_CACHED uint4 *memory,
                            uint2 range, global sched_grid_state *state)
{
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    for (sched_grid run = sched_grid_start(range, state, shared); sched_grid_is_running(&run);
         sched_grid_barrier(&run)) {
        const sift_blur_phase phase = phases[run.phase];
        for (uint task = run.group; task < phase.task_count; task += run.groups) {
            uint index = phase.first_job;
            while (index + 1 < phase.first_job + phase.job_count &&
                   jobs[index + 1].first_task <= task) {
                index++;
            }
            blur_tile p = {.job = jobs[index], .ring = sched_ring_start(memory)};
            p.left = (task - p.job.first_task) % p.job.strips * SCHED_RING_COLUMNS;
            p.top = (task - p.job.first_task) / p.job.strips * p.job.tile_rows;
            p.bottom = min(p.top + (int)p.job.tile_rows, p.job.target.height);
            p.columns = min(p.job.target.pitch - p.left, SCHED_RING_COLUMNS);
            p.staged_columns =
                sched_div_up(p.columns, BLOCK_COLUMNS) * BLOCK_COLUMNS + 2 * p.job.radius;
            run_blur_tile(&p, PYRAMID, image, weights + p.job.weights);
        }
    }
}
