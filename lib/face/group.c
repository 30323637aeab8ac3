/* OpenCV's rules:
 *
 * 1. Two hits are linked if each of their four edges differs by at most
 *    0.2 * (smaller width + smaller height) * 0.5. Clusters are the connected components.
 * 2. A cluster of more than min_neighbors hits becomes their mean box, computed in float.
 * 3. A cluster is dropped if it lies inside a stronger one grown by a fifth on each side.
 * 4. The rest are clipped to the image. */
#include "face/group.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"
#include "face/hit_grid.h"

enum {
    /* The double 0.2 is just above a fifth, so rule 1 in doubles is exactly this in integers. */
    SPAN_PER_REACH = 10,
    EDGE_COUNT = 4,
    /* A cluster of fewer hits yields to any other, and only one of more can oust the rest. */
    FIRM_NEIGHBORS = 3,
};

static const double NESTING_MARGIN = 0.2;

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

typedef struct box_edges {
    int64_t left, top, right, bottom;
} box_edges;

static box_edges edges_of(const face_hit *hit)
{
    return (box_edges){hit->x, hit->y, (int64_t)hit->x + hit->width, (int64_t)hit->y + hit->height};
}

static box_edges edges_min(box_edges a, box_edges b)
{
    return (box_edges){smaller(a.left, b.left), smaller(a.top, b.top), smaller(a.right, b.right),
                       smaller(a.bottom, b.bottom)};
}

static box_edges edges_max(box_edges a, box_edges b)
{
    return (box_edges){larger(a.left, b.left), larger(a.top, b.top), larger(a.right, b.right),
                       larger(a.bottom, b.bottom)};
}

/* The most by which an edge of `a` is past the same edge of `b`. */
static int64_t edges_excess(box_edges a, box_edges b)
{
    return larger(larger(a.left - b.left, a.top - b.top),
                  larger(a.right - b.right, a.bottom - b.bottom));
}

/* What is known of a set of hits: enough to tell that a hit is linked to none of them. */
typedef struct hit_bounds {
    box_edges low, high;
    int64_t max_width, max_height;
    int64_t min_span;
} hit_bounds;

static hit_bounds bounds_of(const face_hit *hit)
{
    return (hit_bounds){edges_of(hit), edges_of(hit), hit->width, hit->height, hit_span(hit)};
}

static void bounds_add(hit_bounds *bounds, const face_hit *hit)
{
    bounds->low = edges_min(bounds->low, edges_of(hit));
    bounds->high = edges_max(bounds->high, edges_of(hit));
    bounds->max_width = larger(bounds->max_width, hit->width);
    bounds->max_height = larger(bounds->max_height, hit->height);
    bounds->min_span = smaller(bounds->min_span, hit_span(hit));
}

/* For the bounds of a single hit, this is rule 1 itself. */
static inline bool may_link(const hit_bounds *bounds, const face_hit *hit)
{
    const int64_t distance =
        larger(edges_excess(bounds->low, edges_of(hit)), edges_excess(edges_of(hit), bounds->high));
    return distance * SPAN_PER_REACH <=
           smaller(bounds->max_width, hit->width) + smaller(bounds->max_height, hit->height);
}

static bool links_to_any(const hit_entry *entries, uint32_t count, const face_hit *hit)
{
    const hit_bounds own = bounds_of(hit);
    for (uint32_t i = 0; i < count; i++) {
        if (may_link(&own, &entries[i].hit)) {
            return true;
        }
    }
    return false;
}

/* A flood fill that takes hits out of the grid as it reaches them. Those taken from one bucket at
 * one time form a batch, which looks for its own neighbours together: the grid is then searched a
 * few times a cluster, not once a hit. */
typedef struct flood {
    hit_grid grid;
    hit_range *pending; /* Batches whose neighbours have not been looked for. */
    size_t pending_count;
} flood;

/* Moves the hits that are linked to the batch past the end of their bucket, as a new batch. */
static void take_linked(flood *fill, hit_range batch, const hit_bounds *bounds, hit_range *bucket)
{
    const hit_entry *members = fill->grid.entries + batch.first;
    hit_entry *entries = fill->grid.entries + bucket->first;
    uint32_t kept = bucket->count;
    for (uint32_t i = kept; i-- > 0;) {
        if (may_link(bounds, &entries[i].hit) &&
            (batch.count == 1 || links_to_any(members, batch.count, &entries[i].hit))) {
            const hit_entry taken = entries[i];
            entries[i] = entries[--kept];
            entries[kept] = taken;
        }
    }
    if (kept < bucket->count) {
        fill->pending[fill->pending_count++] =
            (hit_range){bucket->first + kept, bucket->count - kept};
        bucket->count = kept;
    }
}

static void take_neighbors(flood *fill, hit_range batch, const hit_bounds *bounds)
{
    const int64_t max_span = bounds->max_width + bounds->max_height;
    const int64_t reach = max_span / SPAN_PER_REACH;
    /* Linked spans differ by at most one reach of the smaller for each edge. */
    const int first_octave =
        hit_grid_octave(bounds->min_span * SPAN_PER_REACH / (SPAN_PER_REACH + EDGE_COUNT));
    const int last_octave = hit_grid_octave(max_span + EDGE_COUNT * reach);
    for (int octave = first_octave; octave <= last_octave; octave++) {
        hit_walk walk = hit_walk_start(octave, bounds->low.left - reach, bounds->low.top - reach,
                                       bounds->high.left + reach, bounds->high.top + reach);
        for (hit_range *bucket; (bucket = hit_walk_next(&walk, &fill->grid));) {
            take_linked(fill, batch, bounds, bucket);
        }
    }
}

static int32_t mean_of(int64_t sum, uint32_t count)
{
    return (int32_t)lrintf((float)sum * (1.0f / (float)count));
}

/* Takes the cluster of the bucket's last hit out of the grid, and returns its number of hits. */
static uint32_t take_cluster(flood *fill, hit_range *bucket, face_hit *mean)
{
    int64_t x = 0, y = 0, width = 0, height = 0;
    float score = -INFINITY;
    uint32_t count = 0;
    fill->pending[fill->pending_count++] = (hit_range){bucket->first + --bucket->count, 1};
    while (fill->pending_count > 0) {
        const hit_range batch = fill->pending[--fill->pending_count];
        const hit_entry *members = fill->grid.entries + batch.first;
        hit_bounds bounds = bounds_of(&members[0].hit);
        for (uint32_t i = 0; i < batch.count; i++) {
            const face_hit *hit = &members[i].hit;
            bounds_add(&bounds, hit);
            x += hit->x;
            y += hit->y;
            width += hit->width;
            height += hit->height;
            score = hit->score > score ? hit->score : score;
        }
        count += batch.count;
        take_neighbors(fill, batch, &bounds);
    }
    *mean = (face_hit){mean_of(x, count), mean_of(y, count), mean_of(width, count),
                       mean_of(height, count), score};
    return count;
}

typedef struct cluster_list {
    face_hit *means;
    uint32_t *neighbors;
    size_t count;
} cluster_list;

/* Rules 1 and 2. The caller frees the list's arrays whether or not this succeeds. */
static clml_status find_clusters(const face_hit *hits, size_t count, uint32_t min_neighbors,
                                 cluster_list *clusters, clml_error *error)
{
    const size_t capacity = count / min_neighbors;
    clusters->means = malloc(size_mul(capacity, sizeof *clusters->means));
    clusters->neighbors = malloc(size_mul(capacity, sizeof *clusters->neighbors));
    flood fill = {.pending = malloc(size_mul(count, sizeof *fill.pending))};
    const clml_status status = clusters->means && clusters->neighbors && fill.pending
                                   ? hit_grid_init(&fill.grid, hits, count, error)
                                   : FAIL_MEMORY(error, "grouping the hits");
    for (size_t i = 0; status == CLML_OK && i < fill.grid.bucket_count; i++) {
        while (fill.grid.buckets[i].count > 0) {
            face_hit mean;
            const uint32_t neighbors = take_cluster(&fill, &fill.grid.buckets[i], &mean);
            if (neighbors > min_neighbors) {
                clusters->means[clusters->count] = mean;
                clusters->neighbors[clusters->count++] = neighbors;
            }
        }
    }
    hit_grid_free(&fill.grid);
    free(fill.pending);
    return status;
}

static int64_t margin_of(int64_t side)
{
    return llrint((double)side * NESTING_MARGIN);
}

/* Rule 3 for one pair. */
static bool ousts(const cluster_list *clusters, size_t outer, size_t inner)
{
    const box_edges a = edges_of(&clusters->means[inner]);
    const box_edges b = edges_of(&clusters->means[outer]);
    const int64_t dx = margin_of(b.right - b.left);
    const int64_t dy = margin_of(b.bottom - b.top);
    const uint32_t own = clusters->neighbors[inner];
    return outer != inner && a.left >= b.left - dx && a.top >= b.top - dy &&
           a.right <= b.right + dx && a.bottom <= b.bottom + dy &&
           (own < FIRM_NEIGHBORS || clusters->neighbors[outer] > larger(own, FIRM_NEIGHBORS));
}

/* `largest` has the greatest width and height among each octave's clusters. */
static bool is_ousted(const cluster_list *clusters, size_t inner, const hit_grid *grid,
                      const face_hit *largest)
{
    const box_edges box = edges_of(&clusters->means[inner]);
    /* Growing a box less than doubles its span. */
    const int first_octave = hit_grid_octave(hit_span(&clusters->means[inner]) / 2);
    for (int octave = first_octave; octave < HIT_GRID_OCTAVES; octave++) {
        const int64_t width = largest[octave].width;
        const int64_t height = largest[octave].height;
        if (width == 0) {
            continue;
        }
        const int64_t dx = margin_of(width);
        const int64_t dy = margin_of(height);
        hit_walk walk = hit_walk_start(octave, box.right - width - dx, box.bottom - height - dy,
                                       box.left + dx, box.top + dy);
        for (const hit_range *bucket; (bucket = hit_walk_next(&walk, grid));) {
            for (uint32_t i = 0; i < bucket->count; i++) {
                if (ousts(clusters, grid->entries[bucket->first + i].index, inner)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* A result and its faces, in one allocation. */
typedef struct face_block {
    clml_faces result;
    clml_face faces[];
} face_block;

static face_block *block_create(size_t capacity)
{
    face_block *block = malloc(size_add(sizeof *block, size_mul(capacity, sizeof(clml_face))));
    if (block) {
        block->result = (clml_faces){.faces = block->faces};
    }
    return block;
}

void clml_faces_free(clml_faces *faces)
{
    free(faces);
}

/* Rule 4. */
static void add_clipped(face_block *block, const face_hit *hit, uint32_t neighbors, box_edges image)
{
    const box_edges low = edges_max(edges_of(hit), image);
    const box_edges high = edges_min(edges_of(hit), image);
    if (low.left < high.right && low.top < high.bottom) {
        /* Adding 0 turns -0 into 0; which of the two is a cluster's largest depends on order. */
        block->faces[block->result.count++] =
            (clml_face){low.left,  low.top,          high.right - low.left, high.bottom - low.top,
                        neighbors, hit->score + 0.0f};
    }
}

static clml_status add_outermost(face_block *block, const cluster_list *clusters, box_edges image,
                                 clml_error *error)
{
    face_hit largest[HIT_GRID_OCTAVES] = {{0}};
    for (size_t i = 0; i < clusters->count; i++) {
        const face_hit *mean = &clusters->means[i];
        face_hit *sides = &largest[hit_grid_octave(hit_span(mean))];
        sides->width = larger(sides->width, mean->width);
        sides->height = larger(sides->height, mean->height);
    }
    hit_grid grid;
    const clml_status status = hit_grid_init(&grid, clusters->means, clusters->count, error);
    for (size_t i = 0; status == CLML_OK && i < clusters->count; i++) {
        if (!is_ousted(clusters, i, &grid, largest)) {
            add_clipped(block, &clusters->means[i], clusters->neighbors[i], image);
        }
    }
    hit_grid_free(&grid);
    return status;
}

static int compare_faces(const void *first, const void *second)
{
    const clml_face *a = first;
    const clml_face *b = second;
    const uint32_t keys[][2] = {{a->x, b->x},
                                {a->y, b->y},
                                {a->width, b->width},
                                {a->height, b->height},
                                {a->neighbors, b->neighbors}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return (a->score > b->score) - (a->score < b->score);
}

clml_status face_group(const face_hit *hits, size_t count, uint32_t min_neighbors,
                       uint32_t image_width, uint32_t image_height, clml_faces **out,
                       clml_error *error)
{
    *out = NULL;
    if (count > UINT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT, "%zu windows passed the cascade; the limit is %u",
                    count, UINT32_MAX);
    }
    const box_edges image = {0, 0, image_width, image_height};
    const size_t ungrouped_count = min_neighbors == 0 ? count : 0;
    cluster_list clusters = {0};
    face_block *block = NULL;
    clml_status status = CLML_OK;
    if (min_neighbors > 0 && count > min_neighbors) {
        status = find_clusters(hits, count, min_neighbors, &clusters, error);
    }
    if (status == CLML_OK) {
        block = block_create(clusters.count + ungrouped_count);
        status = block ? CLML_OK : FAIL_MEMORY(error, "the faces");
    }
    if (status == CLML_OK && clusters.count > 0) {
        status = add_outermost(block, &clusters, image, error);
    }
    free(clusters.means);
    free(clusters.neighbors);
    if (status != CLML_OK) {
        free(block);
        return status;
    }
    for (size_t i = 0; i < ungrouped_count; i++) {
        add_clipped(block, &hits[i], 1, image);
    }
    qsort(block->faces, block->result.count, sizeof(clml_face), compare_faces);
    *out = &block->result;
    return CLML_OK;
}
