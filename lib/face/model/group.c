#include "face/model/group.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"
#include "face/model/clusters.h"
#include "face/model/edges.h"
#include "face/model/hit_grid.h"

enum {
    /* A nested cluster with fewer hits than this is always suppressed. Any other is suppressed only
     * by a cluster with more hits than both it and this. */
    STRONG_NEIGHBORS = 3,
};

static const double NESTING_MARGIN = 0.2;

static int64_t margin_of(int64_t side)
{
    return llrint((double)side * NESTING_MARGIN);
}

/* Rule 3 for one pair. */
static bool suppresses(const cluster_list *clusters, size_t outer, size_t inner)
{
    const rect a = edges_of(&clusters->means[inner]);
    const rect b = edges_of(&clusters->means[outer]);
    const int64_t dx = margin_of(b.right - b.left);
    const int64_t dy = margin_of(b.bottom - b.top);
    const uint32_t own = clusters->neighbors[inner];
    return outer != inner && a.left >= b.left - dx && a.top >= b.top - dy &&
           a.right <= b.right + dx && a.bottom <= b.bottom + dy &&
           (own < STRONG_NEIGHBORS || clusters->neighbors[outer] > MAX(own, STRONG_NEIGHBORS));
}

/* `largest` has the greatest width and height among each octave's clusters. */
static bool is_suppressed(const cluster_list *clusters, size_t inner, const hit_grid *grid,
                          const face_hit *largest)
{
    const rect box = edges_of(&clusters->means[inner]);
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
                if (suppresses(clusters, grid->entries[bucket->first + i].index, inner)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* A result and its faces, in one allocation. */
typedef struct face_result {
    clml_faces result;
    clml_face faces[];
} face_result;

static face_result *result_create(size_t capacity)
{
    face_result *block = malloc(size_add(sizeof *block, size_mul(capacity, sizeof(clml_face))));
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
static void add_clipped(face_result *block, const face_hit *hit, uint32_t neighbors, rect image)
{
    const rect box = rect_intersect(edges_of(hit), image);
    if (rect_area(box) > 0) {
        /* Adding 0 turns -0 into 0; which of the two is a cluster's largest depends on order. */
        block->faces[block->result.count++] =
            (clml_face){box.left,  box.top,          box.right - box.left, box.bottom - box.top,
                        neighbors, hit->score + 0.0f};
    }
}

static clml_status add_outermost(face_result *block, const cluster_list *clusters, rect image,
                                 clml_error *error)
{
    face_hit largest[HIT_GRID_OCTAVES] = {{0}};
    for (size_t i = 0; i < clusters->count; i++) {
        const face_hit *mean = &clusters->means[i];
        face_hit *sides = &largest[hit_grid_octave(hit_span(mean))];
        sides->width = MAX(sides->width, mean->width);
        sides->height = MAX(sides->height, mean->height);
    }
    g_auto(arena) memory = {0};
    hit_grid grid;
    TRY(hit_grid_init(&grid, clusters->means, clusters->count, &memory, error));
    for (size_t i = 0; i < clusters->count; i++) {
        if (!is_suppressed(clusters, i, &grid, largest)) {
            add_clipped(block, &clusters->means[i], clusters->neighbors[i], image);
        }
    }
    return CLML_OK;
}

static int compare_boxes(const clml_face *a, const clml_face *b)
{
    const uint32_t keys[][2] = {
        {a->x, b->x}, {a->y, b->y}, {a->width, b->width}, {a->height, b->height}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

int face_compare(const void *first, const void *second)
{
    const clml_face *a = first;
    const clml_face *b = second;
    int order = compare_boxes(a, b);
    order = order ? order : (a->neighbors > b->neighbors) - (a->neighbors < b->neighbors);
    return order ? order : (a->score > b->score) - (a->score < b->score);
}

clml_status face_group(const face_hit *hits, size_t count, face_labels labels,
                       uint32_t min_neighbors, uint32_t image_width, uint32_t image_height,
                       clml_faces **out, clml_error *error)
{
    *out = NULL;
    if (count > UINT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT, "%zu windows passed the cascade; the limit is %u",
                    count, UINT32_MAX);
    }
    const rect image = {0, 0, image_width, image_height};
    const size_t ungrouped_count = min_neighbors == 0 ? count : 0;
    const size_t capacity = min_neighbors == 0 ? 0 : count / min_neighbors;
    g_auto(arena) memory = {0};
    cluster_list clusters = {.min_neighbors = min_neighbors};
    clusters.means = arena_alloc(&memory, capacity, sizeof *clusters.means);
    clusters.neighbors = arena_alloc(&memory, capacity, sizeof *clusters.neighbors);
    TRY(arena_check(&memory, "the faces", error));
    if (min_neighbors > 0 && count > min_neighbors) {
        TRY(face_find_clusters(hits, count, labels, &clusters, error));
    }
    face_result *block = result_create(clusters.count + ungrouped_count);
    if (!block) {
        return FAIL_MEMORY(error, "the faces");
    }
    const clml_status status =
        clusters.count > 0 ? add_outermost(block, &clusters, image, error) : CLML_OK;
    if (status != CLML_OK) {
        free(block);
        return status;
    }
    for (size_t i = 0; i < ungrouped_count; i++) {
        add_clipped(block, &hits[i], 1, image);
    }
    qsort(block->faces, block->result.count, sizeof(clml_face), face_compare);
    *out = &block->result;
    return CLML_OK;
}

clml_status face_check_boxes(const clml_faces *faces, uint32_t width, uint32_t height,
                             clml_error *error)
{
    if (!faces || (faces->count > 0 && !faces->faces)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the faces are NULL");
    }
    for (size_t i = 0; i < faces->count; i++) {
        const clml_face *face = &faces->faces[i];
        if (face->width == 0 || face->height == 0 || (uint64_t)face->x + face->width > width ||
            (uint64_t)face->y + face->height > height) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the box %u %u %u %u is empty, or reaches outside the %ux%u frame", face->x,
                        face->y, face->width, face->height, width, height);
        }
    }
    return CLML_OK;
}

clml_status face_merge(clml_faces *first, clml_faces *second, clml_faces **out, clml_error *error)
{
    face_result *block = result_create(first->count + second->count);
    for (size_t i = 0, j = 0; block && (i < first->count || j < second->count);) {
        const int order = i == first->count    ? 1
                          : j == second->count ? -1
                                               : compare_boxes(&first->faces[i], &second->faces[j]);
        block->faces[block->result.count++] = order <= 0 ? first->faces[i] : second->faces[j];
        i += order <= 0;
        j += order >= 0;
    }
    clml_faces_free(first);
    clml_faces_free(second);
    *out = block ? &block->result : NULL;
    return block ? CLML_OK : FAIL_MEMORY(error, "the faces");
}
