/* Estimates how long the reference backend would take to train or to infer. */
#include <clml/estimate.h>

#include "core/error.h"
#include "lda/backend.h"
#include "lda/inference.h"
#include "runtime/runtime.h"

/* The seconds for one draw: a fixed cost, and a cost for each topic. */
static const double DENSE_SECONDS[] = {50e-9, 0.5e-9};
static const double SPARSE_SECONDS[] = {170e-9, 0.7e-9};
static const double INFERENCE_SECONDS[] = {50e-9, 0.2e-9};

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

clml_status clml_lda_infer_estimate(clml_job *job, const clml_lda_model *model,
                                    const clml_corpus *corpus,
                                    const clml_lda_infer_options *options, clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    clml_lda_infer_options chosen;
    TRY(lda_read_infer_options(options, &chosen, error));
    const double draws = (double)corpus->info.token_count * chosen.sweeps;
    const double seconds = INFERENCE_SECONDS[0] + model->info.topic_count * INFERENCE_SECONDS[1];
    rt_job_add(job, draws * seconds);
    return CLML_OK;
}
