#include "selftest/workload.h"

static clml_status generate(workload_input *input, G_GNUC_UNUSED clml_error *error)
{
    input->descriptors = generate_descriptors(input->size);
    return CLML_OK;
}

static clml_status open_matcher(workload_handles *handles, clml_context *context, clml_error *error)
{
    const workload_input *input = handles->input;
    for (size_t i = 0; i < G_N_ELEMENTS(handles->sets); i++) {
        const uint8_t *set = input->descriptors + i * input->size * CLML_SIFT_DESCRIPTOR_BYTES;
        TRY(clml_descriptors_create(context, set, input->size, &handles->sets[i], error));
    }
    return clml_matcher_create(context, &handles->matcher, error);
}

static clml_status match(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    clml_match_options options = CLML_MATCH_OPTIONS_INIT;
    options.cross_check = handles->input->work->cross_check;
    /* The self-test compares every nearest neighbour, and not only the obvious ones. */
    options.ratio = options.cross_check ? 1 : options.ratio;
    clml_matches *found;
    TRY(clml_match_descriptors(handles->matcher, handles->sets[0], handles->sets[1], &options,
                               &found, error));
    if (answer) {
        g_byte_array_append(answer, (const guint8 *)found->matches,
                            found->count * sizeof(clml_match));
    }
    clml_matches_free(found);
    return CLML_OK;
}

static char *describe_match(const void *item)
{
    const clml_match *pair = item;
    return g_strdup_printf("%u with %u at distances %.9g and %.9g", pair->a, pair->b,
                           pair->distance, pair->second_distance);
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(clml_match), "match", describe_match,
                                    error);
}

const workload_ops MATCH_OPS = {"match", generate, open_matcher, match, compare};
