/* The reference's time for training. */
#include <clml/estimate.h>

#include "core/error.h"
#include "runtime/startup.h"

/* For one draw. */
static const double TOKEN_SECONDS = 170e-9;
static const double TOPIC_SECONDS = 1e-9;

clml_status clml_lda_estimate(clml_job *job, const clml_corpus *corpus, uint32_t topics,
                              uint64_t sweeps, clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(corpus, error);
    const double draws = (double)clml_corpus_get_info(corpus)->token_count * (double)sweeps;
    startup_add_work(job, "lda", topics, draws * (TOKEN_SECONDS + topics * TOPIC_SECONDS));
    return CLML_OK;
}
