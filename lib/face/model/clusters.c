#include "face/model/clusters.h"

#include <math.h>

#include "face/layout.h"
#include "face/model/edges.h"
#include "face/model/hit_grid.h"

enum {
    EDGE_COUNT = 4
};

/* The most by which an edge of `a` is past the same edge of `b`. */
static int64_t edges_excess(rect a, rect b)
{
    return MAX(MAX(a.left - b.left, a.top - b.top), MAX(a.right - b.right, a.bottom - b.bottom));
}

/* Bounds on a set of hits, for a quick test that a hit is linked to none of them. */
typedef struct hit_bounds {
    rect low, high;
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
    bounds->max_width = MAX(bounds->max_width, hit->width);
    bounds->max_height = MAX(bounds->max_height, hit->height);
    bounds->min_span = MIN(bounds->min_span, hit_span(hit));
}

/* For the bounds of a single hit, this is rule 1 itself. */
static inline bool may_link(const hit_bounds *bounds, const face_hit *hit)
{
    const int64_t distance =
        MAX(edges_excess(bounds->low, edges_of(hit)), edges_excess(edges_of(hit), bounds->high));
    return distance * FACE_SPAN_PER_REACH <=
           MIN(bounds->max_width, hit->width) + MIN(bounds->max_height, hit->height);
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
    const int64_t reach = max_span / FACE_SPAN_PER_REACH;
    /* The spans of two linked hits differ by at most the reach for each of the four edges. */
    const int first_octave = hit_grid_octave(bounds->min_span * FACE_SPAN_PER_REACH /
                                             (FACE_SPAN_PER_REACH + EDGE_COUNT));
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

/* Start it as {0}. */
typedef struct cluster_sums {
    int64_t x, y, width, height;
    float score;
    uint32_t count;
} cluster_sums;

static void sums_add(cluster_sums *sums, const face_hit *hit)
{
    sums->x += hit->x;
    sums->y += hit->y;
    sums->width += hit->width;
    sums->height += hit->height;
    const float best = hit->score > sums->score ? hit->score : sums->score;
    sums->score = sums->count++ == 0 ? hit->score : best;
}

/* Takes the cluster of the bucket's last hit out of the grid. */
static cluster_sums take_cluster(flood *fill, hit_range *bucket)
{
    cluster_sums sums = {0};
    fill->pending[fill->pending_count++] = (hit_range){bucket->first + --bucket->count, 1};
    while (fill->pending_count > 0) {
        const hit_range batch = fill->pending[--fill->pending_count];
        const hit_entry *members = fill->grid.entries + batch.first;
        hit_bounds bounds = bounds_of(&members[0].hit);
        for (uint32_t i = 0; i < batch.count; i++) {
            bounds_add(&bounds, &members[i].hit);
            sums_add(&sums, &members[i].hit);
        }
        take_neighbors(fill, batch, &bounds);
    }
    return sums;
}

/* Rule 2. */
static void add_cluster(cluster_list *clusters, const cluster_sums *sums)
{
    const uint32_t count = sums->count;
    if (count > clusters->min_neighbors) {
        clusters->means[clusters->count] =
            (face_hit){mean_of(sums->x, count), mean_of(sums->y, count),
                       mean_of(sums->width, count), mean_of(sums->height, count), sums->score};
        clusters->neighbors[clusters->count++] = count;
    }
}

/* Rule 1. */
static clml_status flood_clusters(const face_hit *hits, size_t count, cluster_list *clusters,
                                  clml_error *error)
{
    g_auto(arena) memory = {0};
    flood fill = {.pending = arena_alloc(&memory, count, sizeof *fill.pending)};
    TRY(hit_grid_init(&fill.grid, hits, count, &memory, error));
    for (size_t i = 0; i < fill.grid.bucket_count; i++) {
        while (fill.grid.buckets[i].count > 0) {
            const cluster_sums sums = take_cluster(&fill, &fill.grid.buckets[i]);
            add_cluster(clusters, &sums);
        }
    }
    return CLML_OK;
}

static clml_status sum_labelled(const face_hit *hits, size_t count, face_labels labels,
                                cluster_list *clusters, clml_error *error)
{
    g_auto(arena) memory = {0};
    cluster_sums *sums = arena_alloc(&memory, labels.count, sizeof *sums);
    TRY(arena_check(&memory, "grouping the hits", error));
    for (size_t i = 0; i < count; i++) {
        sums_add(&sums[labels.of_hit[i]], &hits[i]);
    }
    for (size_t i = 0; i < labels.count; i++) {
        add_cluster(clusters, &sums[i]);
    }
    return CLML_OK;
}

clml_status face_find_clusters(const face_hit *hits, size_t count, face_labels labels,
                               cluster_list *clusters, clml_error *error)
{
    return labels.count > 0 ? sum_labelled(hits, count, labels, clusters, error)
                            : flood_clusters(hits, count, clusters, error);
}
