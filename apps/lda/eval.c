/* lda eval: a model's perplexity and coherence on a corpus. */
#include <inttypes.h>

#include "common/json_line.h"
#include "lda/job.h"

static void put_scores(const job *work, const clml_lda_perplexity *fit,
                       const clml_lda_coherence *scores, clml_output *output)
{
    const size_t count = clml_lda_model_get_info(work->model)->topic_count;
    const clml_corpus_info *corpus = clml_corpus_get_info(work->corpus);
    const uint64_t unseen = corpus->removed->unseen + fit->tokens_dropped;
    const clml_lda_coherence mean = clml_lda_mean_coherence(scores, count);
    if (!work->given->typed.common.json) {
        clml_output_printf(output,
                           "documents\t%zu\ntokens_scored\t%" PRIu64 "\ntokens_unseen\t%" PRIu64
                           "\nperplexity\t%.2f\nnpmi\t%.4f\numass\t%.2f\n",
                           corpus->document_count, fit->tokens_scored, unseen, fit->perplexity,
                           mean.npmi, mean.umass);
        return;
    }
    json_t *topics = json_array();
    for (size_t k = 0; k < count; k++) {
        json_array_append_new(topics, json_pack("{sI so so}", "id", (json_int_t)k, "npmi",
                                                json_line_real(scores[k].npmi), "umass",
                                                json_line_real(scores[k].umass)));
    }
    json_line_write(output,
                    json_pack("{sI sI sI so ss so so so}", "documents",
                              (json_int_t)corpus->document_count, "tokens_scored",
                              (json_int_t)fit->tokens_scored, "tokens_unseen", (json_int_t)unseen,
                              "perplexity", json_line_real(fit->perplexity), "perplexity_method",
                              "document completion", "npmi", json_line_real(mean.npmi), "umass",
                              json_line_real(mean.umass), "topics", topics));
}

/* Compares word frequencies, so that it also recognizes the documents in another order. */
static bool warn_of_training_corpus(const job *work, clml_error *error)
{
    const clml_corpus_info *info = clml_corpus_get_info(work->corpus);
    uint64_t *frequencies = g_try_new0(uint64_t, info->word_count);
    if (!frequencies) {
        return CLI_FAIL(error, "out of memory for the words' frequencies");
    }
    for (uint64_t i = 0; i < info->token_count; i++) {
        frequencies[info->words[i]]++;
    }
    bool is_same = true;
    for (size_t w = 0; is_same && w < info->word_count; w++) {
        is_same = frequencies[w] == clml_lda_model_word_frequency(work->model, w);
    }
    if (is_same) {
        message_warning("the model was trained on these documents, which flatters its perplexity");
    }
    g_free(frequencies);
    return true;
}

bool run_eval(job *work, clml_error *error)
{
    if (!warn_of_training_corpus(work, error)) {
        return false;
    }
    message_note("perplexity is by document completion; coherence counts whole documents");
    clml_lda_infer_options inference = work->given->inference;
    inference.context = work->context;
    inference.progress = job_show_progress;
    inference.progress_user = "documents, for perplexity";
    const clml_lda_coherence_options options = {
        sizeof options, work->given->exporting.coherence_words, job_show_progress,
        "documents, for coherence", inference.threads};
    clml_lda_coherence *scores =
        g_new(clml_lda_coherence, clml_lda_model_get_info(work->model)->topic_count);
    clml_lda_perplexity *fit = NULL;
    clml_output *output;
    const bool is_ready =
        clml_lda_measure_perplexity(work->model, work->corpus, &inference, &fit, error) ==
            CLML_OK &&
        clml_lda_measure_coherence(work->model, work->corpus, &options, scores, error) == CLML_OK &&
        job_open_output(work, work->given->output, &output, error);
    if (is_ready) {
        put_scores(work, fit, scores, output);
    }
    clml_lda_perplexity_free(fit);
    g_free(scores);
    return is_ready && job_finish_output(output, CLML_OK, error);
}
