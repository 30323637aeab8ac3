#include <string.h>

#include "selftest/workload_kinds.h"

enum {
    BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
    MOST_CHANGES = 32,
};

/* Two sets, one after the other. */
typedef struct sets {
    size_t count; /* In each. */
    clml_match_options options;
    uint8_t data[];
} sets;

typedef struct matching {
    const sets *input;
    clml_matcher *matcher;
    clml_descriptors *a;
    clml_descriptors *b;
} matching;

/* Each of the second set is one of the first with up to a few bytes changed. Some of the first are
 * taken twice, which gives near ties, and some never, which gives matches to refuse. */
static void *make_sets(const void *settings, size_t count, clml_error *error)
{
    (void)error;
    g_autoptr(GRand) random = workload_random();
    sets *s = g_malloc(sizeof *s + 2 * count * BYTES);
    s->count = count;
    s->options = (clml_match_options)CLML_MATCH_OPTIONS_INIT;
    s->options.cross_check = *(const bool *)settings;
    /* A check compares every nearest neighbour, and not only the obvious ones. */
    s->options.ratio = s->options.cross_check ? 1 : s->options.ratio;
    for (size_t i = 0; i < count * BYTES; i++) {
        s->data[i] = (uint8_t)g_rand_int(random);
    }
    for (size_t i = count; i < 2 * count; i++) {
        uint8_t *copy = s->data + i * BYTES;
        memcpy(copy, s->data + g_rand_int(random) % count * BYTES, BYTES);
        for (uint32_t left = g_rand_int(random) % MOST_CHANGES; left > 0; left--) {
            const size_t place = g_rand_int(random) % BYTES;
            copy[place] = (uint8_t)g_rand_int(random);
        }
    }
    return s;
}

static void close_matching(void *handle)
{
    matching *m = handle;
    clml_descriptors_destroy(m->a);
    clml_descriptors_destroy(m->b);
    clml_matcher_destroy(m->matcher);
    g_free(m);
}

static void *open_matching(const void *input, clml_context *context, clml_error *error)
{
    const sets *s = input;
    matching *m = g_new0(matching, 1);
    m->input = s;
    if (clml_matcher_create(context, &m->matcher, error) != CLML_OK ||
        clml_descriptors_create(context, s->data, s->count, &m->a, error) != CLML_OK ||
        clml_descriptors_create(context, s->data + s->count * BYTES, s->count, &m->b, error) !=
            CLML_OK) {
        g_clear_pointer(&m, close_matching);
    }
    return m;
}

static bool match_sets(void *handle, GByteArray *answer, clml_error *error)
{
    const matching *m = handle;
    clml_matches *found;
    if (clml_match_descriptors(m->matcher, m->a, m->b, &m->input->options, &found, error) !=
        CLML_OK) {
        return false;
    }
    if (answer) {
        g_byte_array_append(answer, (const guint8 *)found->matches,
                            found->count * sizeof(clml_match));
    }
    clml_matches_free(found);
    return true;
}

static char *describe_match(const void *item)
{
    const clml_match *match = item;
    return g_strdup_printf("%u with %u at distances %.9g and %.9g", match->a, match->b,
                           match->distance, match->second_distance);
}

static bool compare_matches(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(clml_match), "match", describe_match,
                                    error);
}

const workload_steps MATCH_STEPS = {make_sets,  g_free,         open_matching,
                                    match_sets, close_matching, compare_matches};
