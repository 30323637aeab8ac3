/* The matcher's program for NVIDIA's tensor cores. A warp keeps 64 rows in registers, and the group
 * streams the columns through two tiles in local memory, one of which is being copied.
 *
 * common/ptx.cl gives the layout of the operands. Without that instruction a work-item computes the
 * same four dot products alone, so that any device can test the rest. */
#define MATCH_HAS_CELLS 1

#include "common/ptx.cl"
#include "match/match_keys.cl"
#include "match/match_merge.cl"
#include "match/match_nearest.cl"
#include "match/match_select.cl"
#include "sched/copy.cl"

#define QUADS (MATCH_TENSOR_ITEMS / MMA_GROUP_LANES) /* The MMA groups of all four warps. */
#define QUAD_ROWS (MATCH_BLOCK / QUADS)
#define LANE_WORDS (MATCH_WORDS / MMA_GROUP_LANES) /* Of each descriptor. */
#define STEP_COLUMNS MMA_GROUPS
#define TILE_COLUMNS 64
/* With these pitches, a warp's lanes fall on different banks. */
#define TILE_PITCH (MATCH_WORDS + MMA_GROUP_LANES)
#define MINIMA_PITCH (TILE_COLUMNS + STEP_COLUMNS)

typedef struct __attribute__((aligned(16))) column_tile {
    uint words[TILE_COLUMNS][TILE_PITCH];
    uint keys[TILE_COLUMNS];
    uint minima[QUADS][MINIMA_PITCH]; /* Each column's least key in each quad's rows. */
} column_tile;

typedef union group_memory {
    column_tile tiles[2];
    match_nearest lanes[MATCH_BLOCK][MMA_GROUP_LANES]; /* As a task ends. */
} group_memory;

/* OpenCL C 1.2 has no static assertion. */
typedef char host_reserves_it[sizeof(group_memory) == MATCH_TENSOR_LOCAL_BYTES ? 1 : -1];

/* What a work-item keeps in registers for its quad's rows. */
typedef struct quad_rows {
    uint words[QUAD_ROWS][LANE_WORDS];
    uint keys[QUAD_ROWS];
    int in_cell[QUAD_ROWS]; /* The least key so far in this lane's cell. */
    int best[QUAD_ROWS];    /* The two least of those, within a block. */
    int second[QUAD_ROWS];
    match_nearest nearest[QUAD_ROWS]; /* The same for the blocks before it. */
} quad_rows;

SCHED_INLINE uint own_quad(void)
{
    return sched_item() / MMA_GROUP_LANES;
}

SCHED_INLINE uint own_lane(void)
{
    return sched_item() % MMA_GROUP_LANES;
}

SCHED_INLINE uint own_row(const match_task *task, uint r)
{
    return match_real_row(task, own_quad() * QUAD_ROWS + r);
}

/* A lane has every fourth word. One instruction's operands come from two rows and must lie in
 * adjacent registers, so reading vectors instead would cost four moves for each instruction. */
SCHED_INLINE uint lane_word(uint lane, uint k)
{
    return k * MMA_GROUP_LANES + lane;
}

/* The dot products of rows r and r + 1 with this lane's two of the step's columns. */
#if SCHED_PTX >= MATCH_TENSOR_PTX

SCHED_INLINE uint4 multiply(const match_task *task, const quad_rows *rows, uint r,
                            local const column_tile *tile, uint first)
{
    local const uint *column = tile->words[first + own_quad() % MMA_GROUPS];
    uint4 dots = 0;
#pragma unroll
    for (uint k = 0; k < LANE_WORDS; k += 2) {
        uint x, y, z, w;
        PTX_MMA_U8(x, y, z, w, rows->words[r][k], rows->words[r + 1][k], rows->words[r][k + 1],
                   rows->words[r + 1][k + 1], column[lane_word(own_lane(), k)],
                   column[lane_word(own_lane(), k + 1)], dots);
        dots = (uint4)(x, y, z, w);
    }
    return dots;
}

#else

/* The words that the quad's other lanes would supply are read again. */
static __attribute__((noinline)) uint dot_product(const uint *own_words, uint own,
                                                  global const uint *row, local const uint *column)
{
    uint4 sums = 0;
    for (uint lane = 0; lane < MMA_GROUP_LANES; lane++) {
        for (uint k = 0; k < LANE_WORDS; k++) {
            const uint word = lane == own ? own_words[k] : row[lane_word(lane, k)];
            sums += convert_uint4(as_uchar4(word)) *
                    convert_uint4(as_uchar4(column[lane_word(lane, k)]));
        }
    }
    return sums.x + sums.y + sums.z + sums.w;
}

SCHED_INLINE uint2 multiply_row(const match_task *task, const quad_rows *rows, uint r,
                                local const column_tile *tile, uint first)
{
    global const uint *row = task->a + own_row(task, r) * MATCH_WORDS;
    const uint lane = own_lane();
    return (uint2)(dot_product(rows->words[r], lane, row, tile->words[first + 2 * lane]),
                   dot_product(rows->words[r], lane, row, tile->words[first + 2 * lane + 1]));
}

SCHED_INLINE uint4 multiply(const match_task *task, const quad_rows *rows, uint r,
                            local const column_tile *tile, uint first)
{
    return (uint4)(multiply_row(task, rows, r, tile, first),
                   multiply_row(task, rows, r + 1, tile, first));
}

#endif

SCHED_INLINE void read_rows(const match_task *task, quad_rows *rows)
{
#pragma unroll
    for (uint r = 0; r < QUAD_ROWS; r++) {
        const uint row = own_row(task, r);
#pragma unroll
        for (uint k = 0; k < LANE_WORDS; k++) {
            rows->words[r][k] = task->a[row * MATCH_WORDS + lane_word(own_lane(), k)];
        }
        rows->keys[r] = task->a_keys[row];
        rows->in_cell[r] = rows->best[r] = rows->second[r] = MATCH_NO_KEY;
        rows->nearest[r] = MATCH_NOTHING;
    }
}

SCHED_INLINE void start_copy(const match_task *task, uint first, local column_tile *tile)
{
    sched_copy_rectangle((local float *)tile->words, TILE_PITCH,
                         (global const float *)task->b + (size_t)first * MATCH_WORDS, MATCH_WORDS,
                         (uint2)(MATCH_WORDS, TILE_COLUMNS), (int2)INT_MAX);
    sched_copy_rectangle((local float *)tile->keys, 0, (global const float *)task->b_keys + first,
                         0, (uint2)(TILE_COLUMNS, 1), (int2)INT_MAX);
    sched_copy_commit();
}

/* Compares rows r and r + 1 with a step's columns. It lowers their least keys in the cell, and the
 * `least` keys of this lane's two columns. */
SCHED_INLINE void compare(const match_task *task, quad_rows *rows, uint r,
                          local const column_tile *tile, uint first, uint2 *least)
{
    const uint2 column_keys = *(local const uint2 *)&tile->keys[first + 2 * own_lane()];
    const uint4 keys = multiply(task, rows, r, tile, first) * MATCH_DOT_WEIGHT + column_keys.xyxy;
    rows->in_cell[r] = min(min(rows->in_cell[r], (int)keys.x), (int)keys.y);
    rows->in_cell[r + 1] = min(min(rows->in_cell[r + 1], (int)keys.z), (int)keys.w);
    least->x = min(min(least->x, keys.x + rows->keys[r]), keys.z + rows->keys[r + 1]);
    least->y = min(min(least->y, keys.y + rows->keys[r]), keys.w + rows->keys[r + 1]);
}

SCHED_INLINE void compare_step(const match_task *task, quad_rows *rows, local column_tile *tile,
                               uint first, bool cross_check)
{
    uint2 least = UINT_MAX;
    /* NVIDIA's compiler does not unroll a loop over these, and then keeps the rows in memory. */
    compare(task, rows, 0, tile, first, &least);
    compare(task, rows, 2, tile, first, &least);
    compare(task, rows, 4, tile, first, &least);
    compare(task, rows, 6, tile, first, &least);
    if (cross_check) {
        *(local uint2 *)&tile->minima[own_quad()][first + 2 * own_lane()] = least;
    }
}

SCHED_INLINE void compare_tile(const match_task *task, quad_rows *rows, local column_tile *tile,
                               bool cross_check)
{
#pragma unroll 1
    for (uint span = 0; span < TILE_COLUMNS; span += MATCH_CELL_SPAN) {
#pragma unroll 2
        for (uint step = 0; step < MATCH_CELL_SPAN; step += STEP_COLUMNS) {
            compare_step(task, rows, tile, span + step, cross_check);
        }
#pragma unroll
        for (uint r = 0; r < QUAD_ROWS; r++) {
            MATCH_KEEP(rows->best[r], rows->second[r], rows->in_cell[r]);
            rows->in_cell[r] = MATCH_NO_KEY;
        }
    }
}

SCHED_INLINE void put_minima(const match_task *task, uint first, local const column_tile *tile)
{
    if (sched_item() < TILE_COLUMNS) {
        uint least = UINT_MAX;
#pragma unroll
        for (uint quad = 0; quad < QUADS; quad++) {
            least = min(least, tile->minima[quad][sched_item()]);
        }
        task->minima[first + sched_item()] = least;
    }
}

SCHED_INLINE void end_block(quad_rows *rows, uint block)
{
#pragma unroll
    for (uint r = 0; r < QUAD_ROWS; r++) {
        rows->nearest[r] = match_merge_two(rows->nearest[r],
                                           match_from_keys(block, rows->best[r], rows->second[r]));
        rows->best[r] = rows->second[r] = MATCH_NO_KEY;
    }
}

SCHED_INLINE local column_tile *tile_for(local group_memory *memory, uint column)
{
    return &memory->tiles[column / TILE_COLUMNS % 2];
}

/* Collective. There is one barrier for a tile, so its minima are put while the next is compared. */
SCHED_INLINE void search(const match_task *task, quad_rows *rows, local group_memory *memory,
                         bool cross_check)
{
    uint first = task->first_column;
    do {
        const uint next = first + TILE_COLUMNS;
        SCHED_COPY_WAIT(0);
        if (next < task->end_column) {
            start_copy(task, next, tile_for(memory, next));
        }
        if (cross_check && first > task->first_column) {
            put_minima(task, first - TILE_COLUMNS, tile_for(memory, next));
        }
        if (cross_check) { /* Each call is compiled for its constant. */
            compare_tile(task, rows, tile_for(memory, first), true);
        } else {
            compare_tile(task, rows, tile_for(memory, first), false);
        }
        if (next % MATCH_BLOCK == 0 || next >= task->end_column) {
            end_block(rows, first - first % MATCH_BLOCK);
        }
        first = next;
    } while (first < task->end_column);
    sched_barrier();
    if (cross_check) {
        put_minima(task, first - TILE_COLUMNS, tile_for(memory, first - TILE_COLUMNS));
    }
}

/* Collective. */
SCHED_INLINE void put_rows(const match_task *task, const quad_rows *rows,
                           local group_memory *memory)
{
    sched_barrier();
#pragma unroll
    for (uint r = 0; r < QUAD_ROWS; r++) {
        memory->lanes[own_quad() * QUAD_ROWS + r][own_lane()] = rows->nearest[r];
    }
    sched_barrier();
#pragma unroll 1
    SCHED_FOR_EACH (row, MATCH_BLOCK) {
        match_nearest nearest = MATCH_NOTHING;
#pragma unroll
        for (uint lane = 0; lane < MMA_GROUP_LANES; lane++) {
            nearest = match_merge_two(nearest, memory->lanes[row][lane]);
        }
        task->partial[row] = nearest;
    }
}

/* A group of MATCH_TENSOR_ITEMS takes one task. */
SCHED_KERNEL void match_tensor(MATCH_SEARCH_PARAMETERS, local uint4 *tile_argument)
{
    local group_memory *memory = (local group_memory *)tile_argument;
    const match_task task = MATCH_TASK_AT(get_group_id(0));
    start_copy(&task, task.first_column, tile_for(memory, task.first_column));
    quad_rows rows;
    read_rows(&task, &rows);
    search(&task, &rows, memory, launch.rules.cross_check);
    put_rows(&task, &rows, memory);
}
