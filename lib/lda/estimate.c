/* Estimates how long the reference backend would take to train. */
#include <clml/estimate.h>

#include "core/error.h"
#include "lda/backend.h"
#include "runtime/runtime.h"

/* The seconds for one draw: a fixed cost, and a cost for each topic. */
static const double DENSE_SECONDS[] = {50e-9, 0.5e-9};
static const double SPARSE_SECONDS[] = {170e-9, 0.7e-9};

clml_status clml_lda_estimate(clml_job *job, const clml_corpus *corpus, uint32_t topics,
                              uint64_t sweeps, clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(corpus, error);
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    const bool is_dense =
        lda_suits_dense(info->document_count, info->word_count, info->token_count, topics);
    const double *seconds = is_dense ? DENSE_SECONDS : SPARSE_SECONDS;
    const double draws = (double)info->token_count * (double)sweeps;
    rt_job_add(job, draws * (seconds[0] + topics * seconds[1]));
    return CLML_OK;
}
