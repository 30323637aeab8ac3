#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "face/model/group.h"
#include "support/support.h"

TestSuite(group, .timeout = 120);

enum {
    MAX_HITS = 400,
    NO_EDGE = 1 << 30, /* The side of an image that clips nothing. */
};

static int random_below(int limit)
{
    return g_rand_int_range(test_random(), 0, limit);
}

static clml_faces *group(const face_hit *hits, size_t count, uint32_t min_neighbors, uint32_t width,
                         uint32_t height)
{
    clml_faces *faces = NULL;
    ASSERT_OK(face_group(hits, count, (face_labels){0}, min_neighbors, width, height, &faces,
                         &test_error));
    return faces;
}

/* The oracle: OpenCV's rules as they are stated, on every pair. */

static bool oracle_linked(face_hit a, face_hit b)
{
    const double delta = 0.2 * (MIN(a.width, b.width) + MIN(a.height, b.height)) * 0.5;
    return abs(a.x - b.x) <= delta && abs(a.y - b.y) <= delta &&
           abs(a.x + a.width - b.x - b.width) <= delta &&
           abs(a.y + a.height - b.y - b.height) <= delta;
}

typedef struct oracle_cluster {
    face_hit box;
    int count;
} oracle_cluster;

/* Moves the cluster of hits[0] to the front. */
static oracle_cluster oracle_first_cluster(face_hit *hits, int count, bool links)
{
    oracle_cluster cluster = {.box.score = -INFINITY, .count = 1};
    face_hit *sum = &cluster.box;
    for (int i = 0; i < cluster.count; i++) {
        for (int j = cluster.count; links && j < count; j++) {
            const face_hit other = hits[j];
            if (oracle_linked(hits[i], other)) {
                hits[j] = hits[cluster.count];
                hits[cluster.count++] = other;
            }
        }
        *sum = (face_hit){sum->x + hits[i].x, sum->y + hits[i].y, sum->width + hits[i].width,
                          sum->height + hits[i].height, fmaxf(sum->score, hits[i].score)};
    }
    const float share = 1.0f / cluster.count;
    *sum = (face_hit){lrintf(sum->x * share), lrintf(sum->y * share), lrintf(sum->width * share),
                      lrintf(sum->height * share), sum->score};
    return cluster;
}

static bool oracle_ousts(oracle_cluster outer, oracle_cluster inner)
{
    const face_hit a = inner.box;
    const face_hit b = outer.box;
    const long dx = lrint(0.2 * b.width);
    const long dy = lrint(0.2 * b.height);
    return a.x >= b.x - dx && a.y >= b.y - dy && a.x + a.width <= b.x + b.width + dx &&
           a.y + a.height <= b.y + b.height + dy &&
           (outer.count > MAX(3, inner.count) || inner.count < 3);
}

static int oracle_compare(const void *a, const void *b)
{
    double keys[2][6];
    for (int i = 0; i < 2; i++) {
        const clml_face *f = i == 0 ? a : b;
        memcpy(keys[i], (double[]){f->x, f->y, f->width, f->height, f->neighbors, f->score},
               sizeof keys[i]);
    }
    int k = 0;
    while (k < 5 && keys[0][k] == keys[1][k]) {
        k++;
    }
    return (keys[0][k] > keys[1][k]) - (keys[0][k] < keys[1][k]);
}

/* Reorders the hits. */
static size_t oracle_group(face_hit *hits, int count, int min_neighbors, int width, int height,
                           clml_face *faces)
{
    oracle_cluster clusters[MAX_HITS];
    int cluster_count = 0;
    for (int done = 0; done < count;) {
        clusters[cluster_count] = oracle_first_cluster(hits + done, count - done, min_neighbors);
        done += clusters[cluster_count].count;
        cluster_count += clusters[cluster_count].count > min_neighbors;
    }
    size_t face_count = 0;
    for (int a = 0; a < cluster_count; a++) {
        bool is_kept = true;
        for (int b = 0; min_neighbors > 0 && b < cluster_count; b++) {
            is_kept &= a == b || !oracle_ousts(clusters[b], clusters[a]);
        }
        const face_hit box = clusters[a].box;
        const int x = MAX(box.x, 0);
        const int y = MAX(box.y, 0);
        const int w = MIN(box.x + box.width, width) - x;
        const int h = MIN(box.y + box.height, height) - y;
        if (is_kept && w > 0 && h > 0) {
            faces[face_count++] = (clml_face){x, y, w, h, clusters[a].count, box.score};
        }
    }
    qsort(faces, face_count, sizeof *faces, oracle_compare);
    return face_count;
}

/* Chains of hits, each about as far from the last as a link reaches. */
static void make_random_hits(face_hit *hits, int count, int side)
{
    const int chain_length = 1 + random_below(20);
    for (int i = 0; i < count; i++) {
        face_hit hit = {random_below(side) - 2, random_below(side) - 2,
                        1 + random_below(1 + (side >> random_below(6))),
                        1 + random_below(1 + (side >> random_below(6))), 0};
        if (i > 0 && random_below(chain_length) > 0) {
            hit = hits[i - 1];
            const int reach = 1 + (hit.width + hit.height) / 10;
            int moves[4];
            for (int k = 0; k < 4; k++) {
                moves[k] = random_below(2 * reach + 1) - reach;
            }
            hit = (face_hit){hit.x + moves[0], hit.y + moves[1],
                             MAX(1, hit.width + moves[2] - moves[0]),
                             MAX(1, hit.height + moves[3] - moves[1]), 0};
        }
        hit.score = (float)(random_below(100) - 50);
        hits[i] = hit;
    }
}

Test(group, equals_the_quadratic_oracle_in_any_order)
{
    size_t total = 0;
    for (int round = 0; round < 2000; round++) {
        const int count = round < 10 ? round : random_below(MAX_HITS);
        const int side = 16 << random_below(10);
        const int min_neighbors = round % 5;
        face_hit hits[MAX_HITS];
        make_random_hits(hits, count, side);
        clml_faces *results[2] = {group(hits, count, min_neighbors, side, side - 3)};
        clml_face expected[MAX_HITS];
        const size_t face_count =
            oracle_group(hits, count, min_neighbors, side, side - 3, expected);
        for (int i = count - 1; i > 0; i--) {
            const int other = random_below(i + 1);
            const face_hit moved = hits[i];
            hits[i] = hits[other];
            hits[other] = moved;
        }
        results[1] = group(hits, count, min_neighbors, side, side - 3);
        for (int i = 0; i < 2; i++) {
            cr_assert_eq(results[i]->count, face_count, "round %d", round);
            cr_assert_arr_eq(results[i]->faces, expected, face_count * sizeof *expected, "round %d",
                             round);
            clml_faces_free(results[i]);
        }
        total += min_neighbors > 0 ? face_count : 0;
    }
    cr_assert_gt(total, 5000);
}

Test(group, a_million_dense_hits_are_one_face)
{
    const int side = 500;
    const int count = side * side * 4;
    g_autofree face_hit *hits = g_new(face_hit, count);
    for (int i = 0; i < count; i++) {
        const int size = 20 + 2 * (i / side / side);
        hits[i] = (face_hit){i % side * 2, i / side % side * 2, size, size, (float)i};
    }
    clml_faces *faces = group(hits, count, 3, NO_EDGE, NO_EDGE);
    const clml_face expected = {499, 499, 23, 23, count, (float)(count - 1)};
    cr_assert_eq(faces->count, 1);
    cr_assert_arr_eq(faces->faces, &expected, sizeof expected);
    clml_faces_free(faces);
}

Test(group, a_million_hits_in_two_heaps_just_out_of_reach_are_two_faces)
{
    const int count = 1000000;
    g_autofree face_hit *hits = g_new(face_hit, count);
    for (int i = 0; i < count; i++) {
        hits[i] = (face_hit){i % 2 * 21, 0, 100, 100, 0};
    }
    clml_faces *faces = group(hits, count, 3, NO_EDGE, NO_EDGE);
    cr_assert(faces->count == 2 && faces->faces[1].x == 21 && faces->faces[1].neighbors == 500000);
    clml_faces_free(faces);
}

Test(group, a_million_hits_in_small_clusters_are_all_kept)
{
    const int side = 500;
    const int count = side * side * 4;
    g_autofree face_hit *hits = g_new(face_hit, count);
    for (int i = 0; i < count; i++) {
        hits[i] = (face_hit){i % side * 10, i / side % side * 10, 20, 20, 0};
    }
    clml_faces *faces = group(hits, count, 3, NO_EDGE, NO_EDGE);
    cr_assert_eq(faces->count, (size_t)side * side);
    clml_faces_free(faces);
}

/* OpenCV's boxes, as arrays of face_hit by "image\tcascade\tscale_factor\tmin_neighbors". */
static GHashTable *read_opencv_runs(void)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(test_data_path("faces/expected.tsv"), &text, NULL, NULL));
    GHashTable *runs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    char *rest = NULL;
    strtok_r(text, "\n", &rest);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        g_auto(GStrv) f = g_strsplit(line, "\t", -1);
        const char *key = test_format("%s\t%s\t%s\t%s", f[0], f[1], f[2], f[3]);
        if (!g_hash_table_contains(runs, key)) {
            g_hash_table_insert(runs, (char *)key, g_array_new(false, false, sizeof(face_hit)));
        }
        const face_hit hit = {atoi(f[5]), atoi(f[6]), atoi(f[7]), atoi(f[8]), 0};
        g_array_append_vals(g_hash_table_lookup(runs, key), &hit, 1);
    }
    return runs;
}

/* OpenCV's raw hits are already clipped, so one at the border cannot be grouped again. */
static bool touches_border(const GArray *hits, const char *run)
{
    enum {
        PNG_SIZE_OFFSET = 16
    };
    const char *image = test_format("faces/%.*s", (int)strcspn(run, "\t"), run);
    g_autofree char *png = NULL;
    cr_assert(g_file_get_contents(test_data_path(image), &png, NULL, NULL));
    int32_t size[2];
    memcpy(size, png + PNG_SIZE_OFFSET, sizeof size);
    bool touches = false;
    for (size_t i = 0; i < hits->len; i++) {
        const face_hit hit = g_array_index(hits, face_hit, i);
        touches |= hit.x + hit.width >= GINT32_FROM_BE(size[0]) ||
                   hit.y + hit.height >= GINT32_FROM_BE(size[1]);
    }
    return touches;
}

Test(group, opencvs_raw_hits_give_opencvs_faces)
{
    g_autoptr(GHashTable) runs = read_opencv_runs();
    g_autofree const char **keys = (const char **)g_hash_table_get_keys_as_array(runs, NULL);
    size_t checked = 0;
    for (const char **key = keys; *key; key++) {
        const GArray *raw = g_hash_table_lookup(runs, *key);
        if (!g_str_has_suffix(*key, "\t1.1\t0") || touches_border(raw, *key)) {
            continue;
        }
        const GArray *grouped =
            g_hash_table_lookup(runs, test_format("%.*s3", (int)strlen(*key) - 1, *key));
        clml_faces *faces = group(&g_array_index(raw, face_hit, 0), raw->len, 3, NO_EDGE, NO_EDGE);
        cr_assert_eq(faces->count, grouped ? grouped->len : 0, "%s", *key);
        for (size_t i = 0; grouped && i < grouped->len; i++) {
            const clml_face f = faces->faces[i];
            const face_hit box = g_array_index(grouped, face_hit, i);
            cr_assert((int)f.x == box.x && (int)f.y == box.y && (int)f.width == box.width &&
                          (int)f.height == box.height,
                      "%s: box %zu", *key, i);
        }
        clml_faces_free(faces);
        checked++;
    }
    cr_assert_geq(checked, 50, "only %zu runs", checked);
}
