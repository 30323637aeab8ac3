#include "support/dataset_shares.h"

#include <string.h>

#include "support/ranks.h"

typedef struct loading {
    const char *path;
    const clml_dataset_options *options;
    clml_dataset **shares;
    clml_error *errors;
} loading;

static void load_share(const clml_ranks *ranks, void *user)
{
    const loading *job = user;
    clml_dataset_options options = *job->options;
    options.ranks = ranks;
    clml_dataset_load(job->path, &options, &job->shares[ranks->rank], &job->errors[ranks->rank]);
}

void test_load_shares(const char *path, const clml_dataset_options *options, size_t count,
                      clml_dataset **shares, clml_error *errors)
{
    test_run_ranks(count, load_share, &(loading){path, options, shares, errors});
}

static bool is_same_part(const void *own, size_t row, const void *all, size_t place, size_t bytes)
{
    return own && all ? memcmp((const char *)own + row * bytes, (const char *)all + place * bytes,
                               bytes) == 0
                      : own == all;
}

bool test_is_same_row(const clml_dataset *share, size_t row, const clml_dataset *whole,
                      size_t place)
{
    const clml_dataset_info *own = clml_dataset_get_info(share);
    const clml_dataset_info *all = clml_dataset_get_info(whole);
    bool is_same =
        is_same_part(own->inputs, row, all->inputs, place, all->input_count * sizeof(float)) &&
        is_same_part(own->labels, row, all->labels, place, sizeof(uint32_t)) &&
        is_same_part(own->targets, row, all->targets, place, all->output_count * sizeof(float));
    for (size_t k = 0; k < all->kept_count; k++) {
        is_same &=
            strcmp(clml_dataset_cell(share, row, k), clml_dataset_cell(whole, place, k)) == 0;
    }
    return is_same;
}
