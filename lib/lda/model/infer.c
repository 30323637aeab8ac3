/* Topic proportions and held-out perplexity, from the batches of an inference. */
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "lda/inference.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the last field is a pointer. */
OPTIONS_DEFINE(clml_lda_infer_options, CLML_LDA_INFER_OPTIONS_INIT, context);

clml_status clml_lda_infer(const clml_lda_model *model, const clml_corpus *corpus, size_t first,
                           size_t count, const clml_lda_infer_options *options, double *proportions,
                           clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    if (count > 0) {
        REQUIRE(proportions, error);
    }
    TRY(lda_check_range(corpus, first, count, error));
    g_autoptr(lda_inference) inference = NULL;
    const lda_inference_request request = {model, corpus, first, count, options, false};
    TRY(lda_inference_start(&request, &inference, error));
    return lda_inference_next(inference, count, proportions, error);
}

static clml_status sum_completions(lda_inference *inference, size_t count, clml_lda_perplexity *sum,
                                   clml_error *error)
{
    g_auto(arena) memory = {0};
    lda_completion *each = arena_alloc(&memory, count, sizeof *each);
    TRY(arena_check(&memory, "the perplexity", error));
    TRY(lda_inference_next(inference, count, each, error));
    for (size_t i = 0; i < count; i++) {
        sum->log_likelihood += each[i].log_likelihood;
        sum->tokens_observed += each[i].observed;
        sum->tokens_scored += each[i].scored;
    }
    return CLML_OK;
}

clml_status clml_lda_measure_perplexity(const clml_lda_model *model, const clml_corpus *corpus,
                                        const clml_lda_infer_options *options,
                                        clml_lda_perplexity **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    const size_t count = corpus->info.document_count;
    g_autoptr(lda_inference) inference = NULL;
    TRY(lda_inference_start(&(lda_inference_request){model, corpus, 0, count, options, true},
                            &inference, error));
    clml_lda_perplexity sum = {0};
    TRY(sum_completions(inference, count, &sum, error));
    if (sum.tokens_scored == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "nothing to score: no document has two tokens that the model knows");
    }
    sum.tokens_dropped = corpus->info.token_count - sum.tokens_observed - sum.tokens_scored;
    sum.log_likelihood /= (double)sum.tokens_scored;
    sum.perplexity = exp(-sum.log_likelihood);
    *out = duplicate_bytes(&sum, sizeof sum);
    return *out ? CLML_OK : FAIL_MEMORY(error, "a result");
}

void clml_lda_perplexity_free(clml_lda_perplexity *perplexity)
{
    free(perplexity);
}
