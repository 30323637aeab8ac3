#include "face/device/tree_parallel.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/sizes.h"

enum {
    MAX_TREE_NODES = 3, /* A work-item holds a whole tree in registers. */
    SUM_BITS = 29,      /* Sums and leaves stay well clear of FACE_BLOCK_ROOT. */
    RECT_CORNERS = 4,
    RECT_ORDERS = 2 * RECT_CORNERS,
    NODE_READS = RECT_CORNERS * CASCADE_MAX_RECTS,
    ARRANGING_ROUNDS = 3,
};

uint32_t face_tree_parallel_nodes(const face_program *program)
{
    const clml_cascade *cascade = program->cascade;
    size_t most = 0;
    for (uint32_t tree = 0; tree < cascade->info.tree_count; tree++) {
        most = size_max(most, cascade->tree_roots[tree + 1] - cascade->tree_roots[tree]);
    }
    const size_t cells =
        (size_t)program->setup.plane_count * program->planes[FACE_LAYOUT_STEP_2].plane_cells;
    const bool fits = most <= MAX_TREE_NODES && cells * sizeof(float) <= UINT16_MAX;
    return program->unrolled_stages > 0 && fits ? most : 0;
}

int face_tree_parallel_unit_exponent(double sum_bound)
{
    return ilogb(fmax(sum_bound, FLT_MIN)) + 1 - SUM_BITS;
}

/* How many of a block's nodes use each bank in each of their reads. */
typedef struct bank_loads {
    int counts[NODE_READS][SCHED_BANKS];
} bank_loads;

static void count_reads(bank_loads *loads, const face_haar_node *node, int change)
{
    const size_t reads = node->weights[2] == 0 ? NODE_READS - RECT_CORNERS : NODE_READS;
    for (size_t i = 0; i < reads; i++) {
        loads->counts[i][node->corners[i] % SCHED_BANKS] += change;
    }
}

/* A rectangle's sum is the same if its corners are mirrored or transposed, but for its sign. */
static size_t corner_in_order(size_t corner, size_t order)
{
    const size_t transposed = corner / 2 + corner % 2 * 2;
    return (order < RECT_CORNERS ? corner : transposed) ^ (order % RECT_CORNERS);
}

/* Makes rectangle `from` of `node` rectangle `to` of `out`, with its corners in the order that
 * causes the fewest bank conflicts. Returns their cost, which is cubic in the reads of a bank. */
static int place_rect(const bank_loads *loads, const face_haar_node *node, size_t from, size_t to,
                      face_haar_node *out)
{
    const uint16_t *corners = node->corners + RECT_CORNERS * from;
    size_t best = 0;
    int least = INT32_MAX;
    for (size_t order = 0; order < RECT_ORDERS; order++) {
        int cost = 0;
        for (size_t i = 0; i < RECT_CORNERS; i++) {
            const int others = loads->counts[RECT_CORNERS * to + i]
                                            [corners[corner_in_order(i, order)] % SCHED_BANKS];
            cost += others * others * others;
        }
        best = cost < least ? order : best;
        least = cost < least ? cost : least;
    }
    for (size_t i = 0; i < RECT_CORNERS; i++) {
        out->corners[RECT_CORNERS * to + i] = corners[corner_in_order(i, best)];
    }
    const size_t first = corner_in_order(0, best);
    out->weights[to] = first == 0 || first == 3 ? node->weights[from] : -node->weights[from];
    return least;
}

/* The first two rectangles may also change places. The third is added last, and stays. */
static face_haar_node arrange_node(const bank_loads *loads, const face_haar_node *node)
{
    face_haar_node ways[] = {*node, *node};
    int costs[2];
    for (size_t i = 0; i < 2; i++) {
        costs[i] =
            place_rect(loads, node, i, 0, &ways[i]) + place_rect(loads, node, 1 - i, 1, &ways[i]);
    }
    face_haar_node best = ways[costs[1] < costs[0]];
    place_rect(loads, node, 2, 2, &best);
    return best;
}

static void arrange_nodes(face_haar_node *nodes, size_t count)
{
    bank_loads loads = {{{0}}};
    for (size_t round = 0; round < ARRANGING_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            count_reads(&loads, &nodes[i], round == 0 ? 0 : -1);
            nodes[i] = arrange_node(&loads, &nodes[i]);
            count_reads(&loads, &nodes[i], 1);
        }
    }
}

/* Collects up to SCHED_BANKS of a stage's trees for the next blocks. */
typedef struct packer {
    const clml_cascade *cascade;
    face_planes planes;
    int unit_exponent;
    uint32_t trees[SCHED_BANKS];
    size_t count;
} packer;

/* Packs node number `depth` of each collected tree that has one. */
static void pack_block(const packer *p, uint32_t depth, face_tree_block *block)
{
    const uint32_t *roots = p->cascade->tree_roots;
    face_haar_node nodes[SCHED_BANKS] = {0};
    for (size_t i = 0; i < p->count; i++) {
        const uint32_t root = roots[p->trees[i]];
        const uint32_t end = roots[p->trees[i] + 1];
        if (root + depth >= end) {
            continue;
        }
        const cascade_node *node = &p->cascade->nodes[root + depth];
        nodes[i] = face_pack_haar(node, p->planes);
        for (size_t side = 0; side < 2; side++) {
            block->rest[i].outcomes[side] =
                node->next[side] == end
                    ? (int32_t)lrint(ldexp(node->value[side], -p->unit_exponent))
                    : FACE_BLOCK_ROOT + (int32_t)(node->next[side] - root);
        }
    }
    arrange_nodes(nodes, p->count);
    for (size_t i = 0; i < p->count; i++) {
        memcpy(block->weights[i], nodes[i].weights, sizeof nodes[i].weights);
        block->weights[i][CASCADE_MAX_RECTS] = nodes[i].threshold;
        for (size_t j = 0; j < NODE_READS; j++) {
            const size_t split = COUNT_OF(block->corners[i]);
            *(j < split ? &block->corners[i][j] : &block->rest[i].corners[j - split]) =
                nodes[i].corners[j] * sizeof(float);
        }
    }
}

static bool has_third_rect(const clml_cascade *cascade, uint32_t tree)
{
    bool has_one = false;
    for (uint32_t i = cascade->tree_roots[tree]; i < cascade->tree_roots[tree + 1]; i++) {
        has_one |= cascade->nodes[i].rect_count == CASCADE_MAX_RECTS;
    }
    return has_one;
}

void face_tree_parallel_pack(const face_program *program, const cascade_stage *stage,
                             double sum_bound, face_planes planes, face_tree_block *blocks)
{
    packer p = {program->cascade, planes, face_tree_parallel_unit_exponent(sum_bound), {0}, 0};
    size_t left = stage->tree_count;
    /* Trees with a third rectangle come last, so that most blocks skip those reads. */
    for (int has_third = 0; has_third < 2; has_third++) {
        for (uint32_t i = 0; i < stage->tree_count; i++) {
            if (has_third_rect(p.cascade, stage->first_tree + i) != has_third) {
                continue;
            }
            p.trees[p.count++] = stage->first_tree + i;
            if (--left == 0 || p.count == SCHED_BANKS) {
                for (uint32_t depth = 0; depth < program->tree_parallel_nodes; depth++) {
                    pack_block(&p, depth, blocks++);
                }
                p.count = 0;
            }
        }
    }
}
