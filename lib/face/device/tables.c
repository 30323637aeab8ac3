/* Packs a cascade into the tables of face/layout.h. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "face/device/tree_parallel.h"

static const char PURPOSE[] = "the cascade";

static face_branches pack_branches(const cascade_node *node)
{
    return (face_branches){{node->value[0], node->value[1]}, {node->next[0], node->next[1]}};
}

static void pack_corners(cascade_rect r, bool tilted, face_planes planes, uint16_t *corners)
{
    if (tilted) {
        const uint32_t plane = planes.plane_cells;
        corners[0] = plane + face_cell(planes, r.x, r.y);
        corners[1] = plane + face_cell(planes, r.x - r.height, r.y + r.height);
        corners[2] = plane + face_cell(planes, r.x + r.width, r.y + r.width);
        corners[3] = plane + face_cell(planes, r.x + r.width - r.height, r.y + r.width + r.height);
    } else {
        corners[0] = face_cell(planes, r.x, r.y);
        corners[1] = face_cell(planes, r.x + r.width, r.y);
        corners[2] = face_cell(planes, r.x, r.y + r.height);
        corners[3] = face_cell(planes, r.x + r.width, r.y + r.height);
    }
}

face_haar_node face_pack_haar(const cascade_node *node, face_planes planes)
{
    face_haar_node packed = {.branches = pack_branches(node), .threshold = node->threshold};
    for (size_t i = 0; i < node->rect_count; i++) {
        packed.weights[i] = node->rects[i].weight;
        pack_corners(node->rects[i], node->tilted, planes, packed.corners + 4 * i);
    }
    return packed;
}

static face_lbp_node pack_lbp(const cascade_node *node, face_planes planes)
{
    face_lbp_node packed = {.branches = pack_branches(node)};
    const cascade_rect cell = node->rects[0];
    for (uint32_t i = 0; i < COUNT_OF(packed.corners); i++) {
        packed.corners[i] =
            face_cell(planes, cell.x + i % 4 * cell.width, cell.y + i / 4 * cell.height);
    }
    memcpy(packed.set, node->lbp_set, sizeof packed.set);
    return packed;
}

static clml_status upload_nodes(face_program *program, rt_stream *stream, clml_error *error)
{
    const clml_cascade *cascade = program->cascade;
    const bool is_lbp = cascade->info.kind == CLML_CASCADE_LBP;
    const size_t bytes = (size_t)FACE_LAYOUT_COUNT * cascade->info.node_count *
                         (is_lbp ? sizeof(face_lbp_node) : sizeof(face_haar_node));
    g_autofree void *nodes = aligned_alloc(_Alignof(face_branches), bytes);
    if (!nodes) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t layout = 0; layout < FACE_LAYOUT_COUNT; layout++) {
        const face_planes planes = program->planes[layout];
        for (size_t i = 0; i < cascade->info.node_count; i++) {
            if (is_lbp) {
                ((face_lbp_node *)nodes)[planes.first_node + i] =
                    pack_lbp(&cascade->nodes[i], planes);
            } else {
                ((face_haar_node *)nodes)[planes.first_node + i] =
                    face_pack_haar(&cascade->nodes[i], planes);
            }
        }
    }
    return rt_upload_table(stream, &program->nodes, nodes, bytes, PURPOSE, error);
}

/* Writes the stage's leaves in fixed point, and gives the largest magnitude that a sum can have. */
static double pack_leaves(const clml_cascade *cascade, const cascade_stage *stage, int64_t *leaves)
{
    const uint32_t *roots = cascade->tree_roots + stage->first_tree;
    double bound = 0;
    for (size_t tree = 0; tree < stage->tree_count; tree++) {
        double largest = 0;
        for (size_t i = 2 * (size_t)roots[tree]; i < 2 * (size_t)roots[tree + 1]; i++) {
            const double leaf = cascade->nodes[i / 2].value[i % 2];
            leaves[i] = (int64_t)ldexp(leaf, -stage->unit_exponent);
            largest = fmax(largest, fabs(leaf));
        }
        bound += largest;
    }
    return bound;
}

static face_stage pack_stage(const cascade_stage *stage, double sum_bound, uint32_t first_block)
{
    /* In any order, each float addition errs by at most 2^-24 of a partial sum, or by a denormal
     * that the device flushes. The errors themselves add under 2% to a partial sum. An
     * unrolled stage also rounds its first value, and differences of leaves that add up to twice
     * the bound. */
    const double margin = (stage->tree_count + 3) * (1.02 * 0x1p-24 * sum_bound + 0x1p-125);
    const double units = ceil(ldexp(stage->threshold, -stage->unit_exponent));
    const double rounded =
        rint(ldexp(stage->threshold, -face_tree_parallel_unit_exponent(sum_bound)));
    return (face_stage){
        .first_tree = stage->first_tree,
        .tree_count = stage->tree_count,
        .fails_below = nextafterf((float)(stage->threshold - margin), -INFINITY),
        .passes_above = nextafterf((float)(stage->threshold + margin), INFINITY),
        .threshold = (int64_t)fmin(fmax(units, -0x1p60), 0x1p60),
        .first_block = first_block,
        .rounded_threshold = (int32_t)fmin(fmax(rounded, -FACE_BLOCK_ROOT), FACE_BLOCK_ROOT),
    };
}

/* 0 unless the stage is tree-parallel. */
static size_t blocks_of(const face_program *program, size_t stage)
{
    const size_t trees = program->cascade->stages[stage].tree_count;
    return stage < program->unrolled_stages
               ? 0
               : size_div_up(trees, SCHED_BANKS) * program->tree_parallel_nodes;
}

/* `blocks` has setup.block_count for windows one pixel apart, then as many for two. */
static void pack_stages(const face_program *program, face_stage *stages, int64_t *leaves,
                        face_tree_block *blocks)
{
    const clml_cascade *cascade = program->cascade;
    size_t first_block = 0;
    for (size_t i = 0; i < cascade->info.stage_count; i++) {
        const cascade_stage *stage = &cascade->stages[i];
        const double sum_bound = pack_leaves(cascade, stage, leaves);
        stages[i] = pack_stage(stage, sum_bound, first_block);
        const size_t count = blocks_of(program, i);
        for (size_t layout = 0; count > 0 && layout <= FACE_LAYOUT_STEP_2; layout++) {
            face_tree_parallel_pack(program, stage, sum_bound, program->planes[layout],
                                    blocks + layout * program->setup.block_count + first_block);
        }
        first_block += count;
    }
}

static clml_status upload_stages(face_program *program, rt_stream *stream, clml_error *error)
{
    const clml_cascade *cascade = program->cascade;
    const size_t stage_bytes = cascade->info.stage_count * sizeof(face_stage);
    const size_t leaf_bytes = 2 * sizeof(int64_t) * cascade->info.node_count;
    const size_t block_bytes =
        size_mul(size_max(2 * (size_t)program->setup.block_count, 1), sizeof(face_tree_block));
    g_auto(arena) memory = {0};
    face_stage *stages = arena_alloc(&memory, stage_bytes, 1);
    int64_t *leaves = arena_alloc(&memory, leaf_bytes, 1);
    g_autofree face_tree_block *blocks = aligned_alloc(_Alignof(face_tree_block), block_bytes);
    if (!stages || !leaves || !blocks) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    pack_stages(program, stages, leaves, memset(blocks, 0, block_bytes));
    TRY(rt_upload_table(stream, &program->stages, stages, stage_bytes, PURPOSE, error));
    TRY(rt_upload_table(stream, &program->leaves, leaves, leaf_bytes, PURPOSE, error));
    return rt_upload_table(stream, &program->blocks, blocks, block_bytes, PURPOSE, error);
}

clml_status face_tables_upload(face_program *program, rt_stream *stream, clml_error *error)
{
    const clml_cascade *cascade = program->cascade;
    for (size_t i = 0; i < cascade->info.stage_count; i++) {
        program->setup.block_count += blocks_of(program, i);
    }
    TRY(upload_nodes(program, stream, error));
    TRY(upload_stages(program, stream, error));
    return rt_upload_table(stream, &program->roots, cascade->tree_roots,
                           (cascade->info.tree_count + 1) * sizeof(uint32_t), PURPOSE, error);
}
