/* The scale space. Each plane is a Gaussian blur of the one before, with both passes fused.
 *
 * A group goes along a strip, SIFT_BLUR_BLOCK rows at a time. It blurs the columns of the strip and
 * its halo from global memory into its tile, and the tile's rows from there into the target. */
#include "common/fast_math.cl"
#include "sched/grid_barrier.cl"
#include "sched/prefetch.cl"
#include "sched/tile.cl"
#include "sift/pyramid.cl"

/* The host lists the radii in use with their sources, so that each pair gets code of its own. */
#ifndef FOR_EACH_BLUR
#define FOR_EACH_BLUR(action) action(5, SIFT_FROM_IMAGE) action(8, SIFT_FROM_PLANE)
#define LARGEST_RADIUS 8
#define SPAN 64 /* A strip's columns with their halo: a power of two. */
#endif

/* A line holds what a block of one column reads, at its end. */
#define LINE SIFT_BLUR_LINE(LARGEST_RADIUS)
/* A work-item that has only one column keeps its line in registers, and so reads each row once. */
#define KEEPS_LINE (SPAN == SCHED_GROUP_ITEMS && SCHED_VECTOR == 1 && LARGEST_RADIUS <= 24)
/* Neighbours in a row that a work-item blurs together. */
#define RUN (SCHED_VECTOR == 1 ? 4 : SCHED_VECTOR)

/* An unrolled loop from `first` up to `end`, which are known only once its function is inlined.
 * PoCL 3.1 unrolls before that. */
#define FOR_UNROLLED(i, first, end) \
    _Pragma("unroll") for (int(i) = 0; (i) < LINE; (i)++) if ((i) >= (first) && (i) < (end))

/* NVIDIA's compiler ignores the host's limit on registers if a kernel states its group's size. */
#if SCHED_PTX
#define BLUR_KERNEL kernel
#else
#define BLUR_KERNEL SCHED_KERNEL
#endif

/* Its size is sift_blur_words(). */
typedef struct __attribute__((aligned(16))) blur_memory {
    float staged[2 * SIFT_BLUR_BLOCK][SPAN + SIFT_BLUR_PADDING];
    uint near_rows[SIFT_BLUR_MAX_ROWS + LINE]; /* Of the source, for each place in the lines. */
    uint other_rows[SIFT_BLUR_MAX_ROWS + LINE];
} blur_memory;

/* A group's task: a rectangle of the target plane. */
typedef struct blur_tile {
    sift_blur_job job;
    int left;
    int first_row;
    int row_step; /* -1 for an upward blur. */
    int pitch;    /* Of the target, in that direction. */
    int rows;
    int columns;
    /* Constants, once the tile's code is inlined. */
    int radius;
    int halo;
    sift_source kind; /* SIFT_FROM_IMAGE also stands for a doubled one. */
    global const uchar *image;
    global const uchar *source; /* A plane. */
    global float *base;         /* At the start of the first row, like the target. */
    global float *target;
    SCHED_CACHED blur_memory *memory;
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

/* The rows or columns of the source that make one of the target's: the nearest, and the other that
 * doubling mixes in. */
SCHED_INLINE int2 source_taps(uint kind, int index, int target_count, int source_count)
{
    index = mirror(index, target_count);
    if (kind != SIFT_FROM_DOUBLED_IMAGE && kind != SIFT_FROM_PRECISELY_DOUBLED_IMAGE) {
        return (int2)(kind == SIFT_FROM_HALVED_PLANE ? 2 * index : index);
    }
    const int step = index % 2 ? 1 : -(kind == SIFT_FROM_DOUBLED_IMAGE);
    return (int2)(index / 2, clamp(index / 2 + step, 0, source_count - 1));
}

/* Where the lanes of a vector lie in the source's first row. */
typedef struct source_column {
    global const uchar *near[SCHED_VECTOR];
    global const uchar *other[SCHED_VECTOR];
    bool is_contiguous; /* Then near[0] alone says where a vector's worth of the source starts. */
} source_column;

SCHED_INLINE source_column find_column(const blur_tile *p, int column)
{
    const int x = p->left - p->halo + column;
    source_column found;
    const bool is_doubled = p->job.source_kind > SIFT_FROM_IMAGE;
    found.is_contiguous =
        SCHED_VECTOR > 1 && x > 0 &&
        (p->kind == SIFT_FROM_IMAGE
             ? is_doubled && x / 2 + SCHED_VECTOR <= p->job.source.width
             : p->kind == SIFT_FROM_PLANE && x + SCHED_VECTOR <= p->job.target.width);
    if (found.is_contiguous) {
        found.near[0] =
            p->kind == SIFT_FROM_IMAGE ? p->image + (x / 2 - 1) : p->source + x * sizeof(float);
        return found;
    }
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        const int2 taps =
            source_taps(p->job.source_kind, x + lane, p->job.target.width, p->job.source.width);
        found.near[lane] =
            p->kind == SIFT_FROM_IMAGE ? p->image + taps.s0 : p->source + taps.s0 * sizeof(float);
        found.other[lane] = p->image + taps.s1;
    }
    return found;
}

SCHED_INLINE vfloat read_plane(const blur_tile *p, const source_column *column, int row,
                               bool is_contiguous)
{
    const size_t at = (size_t)p->memory->near_rows[row] * (uint)(p->job.source.pitch * 4);
    if (is_contiguous) {
        sched_prefetch(column->near[0] + at + SIFT_PREFETCH_BYTES, 1);
        return read_pixels((global const float *)(column->near[0] + at));
    }
    float lanes[SCHED_VECTOR];
#pragma unroll
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        lanes[lane] = *(global const float *)(column->near[lane] + at);
    }
    return V_LOAD(lanes);
}

SCHED_INLINE vfloat read_image(const blur_tile *p, const source_column *column, int row,
                               bool is_contiguous)
{
    const size_t near = (size_t)p->memory->near_rows[row] * (uint)p->job.source.pitch;
    const size_t other = (size_t)p->memory->other_rows[row] * (uint)p->job.source.pitch;
    const int b = p->job.source_kind == SIFT_FROM_DOUBLED_IMAGE ? 1 : 2; /* In quarters. */
    const int a = 4 - b;
#if SCHED_VECTOR == 8
    if (is_contiguous) {
        const int8 mixed = a * convert_int8(vload8(0, column->near[0] + near)) +
                           b * convert_int8(vload8(0, column->near[0] + other));
        const int8 others = b == 1 ? mixed.s02132435 : mixed.s12233445;
        return convert_float8(a * mixed.s11223344 + b * others) * 0.0625F;
    }
#else
    (void)is_contiguous;
#endif
    int sixteenths[SCHED_VECTOR];
#pragma unroll
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        sixteenths[lane] = a * a * column->near[lane][near] + b * b * column->other[lane][other] +
                           a * b * (column->near[lane][other] + column->other[lane][near]);
    }
    return V_TO_FLOAT(V_LOAD(sixteenths)) * 0.0625F;
}

/* Reads a line from `first` on, for the block that starts at `row`. */
SCHED_INLINE void read_line(const blur_tile *p, const source_column *column, int row, int first,
                            vfloat line[LINE])
{
    if (KEEPS_LINE || column->is_contiguous) {
        FOR_UNROLLED (i, first, LINE) {
            line[i] = p->kind == SIFT_FROM_IMAGE ? read_image(p, column, row + i, true)
                                                 : read_plane(p, column, row + i, true);
        }
        return;
    }
    vfloat gathered[LINE];
#pragma unroll 1
    for (int i = first; i < LINE; i++) {
        gathered[i] = p->kind == SIFT_FROM_IMAGE ? read_image(p, column, row + i, false)
                                                 : read_plane(p, column, row + i, false);
    }
    FOR_UNROLLED (i, first, LINE) {
        line[i] = gathered[i];
    }
}

SCHED_INLINE vfloat blur_at(const blur_tile *p, const float *weights, const vfloat *centre)
{
    vfloat sum = weights[0] * centre[0];
    FOR_UNROLLED (k, 1, p->radius + 1) {
        sum = sched_mad(weights[k], centre[-k] + centre[k], sum);
    }
    return sum;
}

/* Blocks take turns in two halves of the tile, so that each needs only one barrier. */
SCHED_INLINE SCHED_CACHED float *staged_row(const blur_tile *p, uint block_row, uint row)
{
    const uint half_of_tile = SCHED_GROUP_ITEMS > 1 ? block_row & SIFT_BLUR_BLOCK : 0;
    return p->memory->staged[half_of_tile + row];
}

SCHED_INLINE void blur_column(const blur_tile *p, const float *weights, int row, int column,
                              const vfloat line[LINE])
{
    const vfloat *centre = line + LINE - SIFT_BLUR_BLOCK - p->radius;
#pragma unroll
    for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
        *(SCHED_CACHED unaligned_vfloat *)(staged_row(p, row, i) + column) =
            blur_at(p, weights, centre + i);
    }
    const int x = column - p->halo;
    if (p->kind == SIFT_FROM_HALVED_PLANE && x >= 0 && x < p->columns) {
#pragma unroll
        for (int i = 0; i < SIFT_BLUR_BLOCK; i++) {
            if (row + i < p->rows) {
                *(global vfloat *)(p->base + ((row + i) * p->pitch + x)) = centre[i];
            }
        }
    }
}

SCHED_INLINE void blur_run(const blur_tile *p, const float *weights,
                           SCHED_CACHED const float *staged, global float *out)
{
    vfloat line[LINE];
#if SCHED_VECTOR == 1
    FOR_UNROLLED (i, 0, (RUN + 2 * p->radius + 3) / 4) {
        vstore4(((SCHED_CACHED const float4 *)staged)[i], i, line);
    }
    const float *centre = line + p->radius;
    *(global float4 *)out =
        (float4)(blur_at(p, weights, centre), blur_at(p, weights, centre + 1),
                 blur_at(p, weights, centre + 2), blur_at(p, weights, centre + 3));
#else
    FOR_UNROLLED (i, 0, 2 * p->radius + 1) {
        line[i] = *(SCHED_CACHED const unaligned_vfloat *)(staged + p->halo - p->radius + i);
    }
    *(global vfloat *)out = blur_at(p, weights, line + p->radius);
#endif
}

SCHED_INLINE void blur_rows(const blur_tile *p, const float *weights, int block_row)
{
    const uint row_items = min(SCHED_GROUP_ITEMS, SPAN / RUN);
    const int rows = min(p->rows - block_row, SIFT_BLUR_BLOCK);
#pragma unroll 1
    for (int row = sched_item() / row_items; row < rows; row += SCHED_GROUP_ITEMS / row_items) {
        global float *out = p->target + (block_row + row) * p->pitch;
#pragma unroll 1
        for (int x = sched_item() % row_items * RUN; x < p->columns; x += row_items * RUN) {
            blur_run(p, weights, staged_row(p, block_row, row) + x, out + x);
            if (row_items == SPAN / RUN) {
                break; /* Compilers do not see that there is no second run. */
            }
        }
    }
}

/* Collective. */
SCHED_INLINE void find_rows(const blur_tile *p)
{
    sched_barrier();
    const int first = SIFT_BLUR_BLOCK + p->job.radius - LINE;
    SCHED_FOR_EACH (i, (uint)(p->rows + LINE)) {
        const int2 taps =
            source_taps(p->job.source_kind, p->first_row + (first + (int)i) * p->row_step,
                        p->job.target.height, p->job.source.height);
        p->memory->near_rows[i] = taps.s0;
        p->memory->other_rows[i] = taps.s1;
    }
    sched_barrier();
}

/* Collective. */
SCHED_INLINE void run_blur_tile(blur_tile *p, int radius, sift_source kind,
                                global const float *restrict table)
{
    p->radius = radius;
    p->halo = sift_blur_halo(radius, SCHED_VECTOR);
    p->kind = kind;
    float weights[LINE];
    FOR_UNROLLED (i, 0, radius + 1) {
        weights[i] = table[i];
    }
    const int first = LINE - SIFT_BLUR_BLOCK - 2 * radius;
    vfloat line[LINE];
#if KEEPS_LINE
    const source_column source = find_column(p, sched_item());
    read_line(p, &source, 0, first, line);
#endif
#pragma unroll 1
    for (int row = 0; row < p->rows; row += SIFT_BLUR_BLOCK) {
#if KEEPS_LINE
        blur_column(p, weights, row, sched_item(), line);
        FOR_UNROLLED (i, first, LINE - SIFT_BLUR_BLOCK) {
            line[i] = line[i + SIFT_BLUR_BLOCK];
        }
        /* These arrive while the rows are blurred. */
        if (row + SIFT_BLUR_BLOCK < p->rows) {
            read_line(p, &source, row + SIFT_BLUR_BLOCK, LINE - SIFT_BLUR_BLOCK, line);
        }
#else
        SCHED_FOR_EACH (vector, (uint)(p->columns + 2 * p->halo) / SCHED_VECTOR) {
            const source_column source = find_column(p, vector * SCHED_VECTOR);
            read_line(p, &source, row, first, line);
            blur_column(p, weights, row, vector * SCHED_VECTOR, line);
        }
#endif
        sched_barrier();
        blur_rows(p, weights, row);
    }
}

SCHED_INLINE blur_tile find_tile(sift_blur_job job, uint task, pyramid planes,
                                 global const uchar *image)
{
    blur_tile p = {.job = job};
    const int strip = sift_blur_strip(SPAN, job.radius, SCHED_VECTOR);
    p.left = task % job.strips * strip;
    const int top = task / job.strips * job.tile_rows;
    p.rows = min((int)job.tile_rows, job.target.height - top);
    p.first_row = job.is_upward ? top + p.rows - 1 : top;
    p.row_step = job.is_upward ? -1 : 1;
    p.pitch = p.row_step * job.target.pitch;
    p.columns = min(strip, job.target.pitch - p.left);
    p.image = image + job.source.offset;
    p.source = (global const uchar *)plane_pixels(planes, job.source);
    const size_t corner = (size_t)p.first_row * job.target.pitch + p.left;
    p.base = plane_pixels(planes, job.base) + corner;
    p.target = plane_pixels(planes, job.target) + corner;
    return p;
}

BLUR_KERNEL void sift_blur(PYRAMID_PARAMETERS, global const uchar *restrict image,
                           global const sift_blur_phase *restrict phases,
                           global const sift_blur_job *restrict jobs,
                           global const float *restrict weights, uint memory_bytes,
                           SCHED_CACHED uint4 *memory, uint2 range, global sched_grid_state *state)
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
            blur_tile p = find_tile(jobs[index], task - jobs[index].first_task, PYRAMID, image);
            p.memory = (SCHED_CACHED blur_memory *)sched_tile_memory(memory, memory_bytes);
            find_rows(&p);
#define RUN_BLUR(r, kind)                                                                 \
    if (p.job.radius == (r) && min(p.job.source_kind, (uint)SIFT_FROM_IMAGE) == (kind)) { \
        run_blur_tile(&p, r, kind, weights + p.job.weights);                              \
    } else
            FOR_EACH_BLUR(RUN_BLUR)
            {
            }
        }
    }
}
