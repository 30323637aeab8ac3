#include "match/geometry/probes.h"

#include "core/sizes.h"

static int compare_in_a(const void *first, const void *second, G_GNUC_UNUSED void *user)
{
    const clml_point_pair *p = first;
    const clml_point_pair *q = second;
    return p->xa != q->xa ? (p->xa > q->xa) - (p->xa < q->xa) : (p->ya > q->ya) - (p->ya < q->ya);
}

/* Keeps one pair for each point of A, and swaps A and B. GLib's sort is stable, so it is the same
 * pair everywhere. */
static size_t drop_repeats_and_swap(clml_point_pair *pairs, size_t count)
{
    g_qsort_with_data(pairs, (int)count, sizeof *pairs, compare_in_a, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const clml_point_pair p = pairs[i];
        if (i + 1 == count || compare_in_a(&p, &pairs[i + 1], NULL) != 0) {
            pairs[kept++] = (clml_point_pair){p.xb, p.yb, p.xa, p.ya};
        }
    }
    return kept;
}

size_t probes_choose(const clml_point_pair *pairs, size_t count, GRand *random,
                     clml_point_pair *out)
{
    size_t kept = size_min(count, MAX_PROBES);
    for (size_t i = 0; i < kept; i++) {
        out[i] = pairs[(uint64_t)i * count / kept];
    }
    kept = drop_repeats_and_swap(out, drop_repeats_and_swap(out, kept));
    for (size_t i = 1; i < kept; i++) {
        const int32_t other = g_rand_int_range(random, 0, (int32_t)i + 1);
        const clml_point_pair moved = out[other];
        out[other] = out[i];
        out[i] = moved;
    }
    return kept;
}
