/* Compares numbers of topics by held-out perplexity, coherence and stability over seeds. */
#include <clml/lda_compare.h>
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "lda/model/model.h"
#include "runtime/runtime.h"

OPTIONS_DEFINE(clml_lda_compare_options, CLML_LDA_COMPARE_OPTIONS_INIT, user);

typedef struct comparer {
    clml_context *context;
    const clml_corpus *corpus;
    clml_lda_compare_options options;
    clml_lda_options training;
    clml_lda_infer_options inference;
    clml_corpus *training_part;
    clml_corpus *held_out;
    clml_progress progress;
    clml_lda_top_words **top_words; /* Of each seed's model. */
    bool *is_in_topic;              /* Scratch: a false for each word. */
    clml_error *error;
} comparer;

/* The fraction of a's top words that their topic's closest match in b also has. */
static double overlap(const clml_lda_top_words *a, const clml_lda_top_words *b, bool *is_in_topic)
{
    size_t matched = 0;
    for (size_t k = 0; k < a->topic_count; k++) {
        for (size_t i = a->offsets[k]; i < a->offsets[k + 1]; i++) {
            is_in_topic[a->words[i].word] = true;
        }
        size_t most = 0;
        for (size_t other = 0; other < b->topic_count; other++) {
            size_t shared = 0;
            for (size_t i = b->offsets[other]; i < b->offsets[other + 1]; i++) {
                shared += is_in_topic[b->words[i].word];
            }
            most = size_max(most, shared);
        }
        matched += most;
        for (size_t i = a->offsets[k]; i < a->offsets[k + 1]; i++) {
            is_in_topic[a->words[i].word] = false;
        }
    }
    return (double)matched / (double)a->offsets[a->topic_count];
}

static double stability(const comparer *c)
{
    const size_t count = c->options.seeds;
    double sum = 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            sum += a == b ? 0 : overlap(c->top_words[a], c->top_words[b], c->is_in_topic);
        }
    }
    return count > 1 ? sum / (double)(count * (count - 1)) : NAN;
}

static bool count_sweep(const clml_progress *of_run, void *user)
{
    (void)of_run;
    comparer *c = user;
    c->progress.done++;
    return progress_report(c->options.progress, c->options.user, c->progress, NULL) == CLML_OK;
}

static clml_status train(comparer *c, uint32_t topics, uint32_t run, clml_lda_model **out)
{
    clml_lda_options options = c->training;
    options.seed += run;
    clml_lda_trainer *trainer;
    TRY(clml_lda_trainer_create(c->context, c->training_part, topics, &options, &trainer,
                                c->error));
    clml_status status = clml_lda_trainer_run(trainer, c->options.sweeps, count_sweep, c, c->error);
    if (status == CLML_OK) {
        status = clml_lda_trainer_get_model(trainer, out, c->error);
    }
    clml_lda_trainer_destroy(trainer);
    return status;
}

/* Adds one run's scores to the means in `sum`, and keeps its top words. */
static clml_status score(comparer *c, const clml_lda_model *model, uint32_t run,
                         clml_lda_comparison *sum, double *perplexity)
{
    clml_lda_coherence_options options = CLML_LDA_COHERENCE_OPTIONS_INIT;
    options.top_words = c->options.top_words;
    options.threads = rt_context_thread_limit(c->context);
    g_autofree clml_lda_coherence *scores = calloc(sum->topic_count, sizeof *scores);
    TRY(scores ? clml_lda_measure_coherence(model, c->corpus, &options, scores, c->error)
               : FAIL_MEMORY(c->error, "the topics' coherence"));
    const clml_lda_coherence mean = clml_lda_mean_coherence(scores, sum->topic_count);
    clml_lda_perplexity *fit;
    TRY(clml_lda_measure_perplexity(model, c->held_out, &c->inference, &fit, c->error));
    *perplexity = fit->perplexity;
    clml_lda_perplexity_free(fit);
    sum->coherence.npmi += mean.npmi / c->options.seeds;
    sum->coherence.umass += mean.umass / c->options.seeds;
    sum->perplexity += *perplexity / c->options.seeds;
    clml_lda_top_words_free(c->top_words[run]);
    return clml_lda_model_top_words(model, options.top_words, &c->top_words[run], c->error);
}

static clml_status try_topic_count(comparer *c, uint32_t topics, clml_lda_comparison *out)
{
    *out = (clml_lda_comparison){.topic_count = topics,
                                 .held_out_documents = c->held_out->info.document_count};
    double best = INFINITY;
    double worst = 0;
    for (uint32_t run = 0; run < c->options.seeds; run++) {
        g_autoptr(clml_lda_model) model = NULL;
        TRY(train(c, topics, run, &model));
        double perplexity;
        TRY(score(c, model, run, out, &perplexity));
        best = fmin(best, perplexity);
        worst = fmax(worst, perplexity);
    }
    out->perplexity_range = worst - best;
    out->stability = stability(c);
    if (c->options.on_result) {
        c->options.on_result(out, c->options.user);
    }
    return CLML_OK;
}

static clml_status start(comparer *c, const clml_lda_compare_options *given, size_t count)
{
    const clml_lda_compare_options *options = &c->options;
    TRY(options_read(&c->options, given, "clml_lda_compare_options", c->error));
    TRY(options_read(&c->training, options->training, "clml_lda_options", c->error));
    TRY(options_read(&c->inference, options->inference, "clml_lda_infer_options", c->error));
    if (options->seeds == 0 || rt_context_ranks(c->context)->count > 1) {
        return FAIL(c->error, CLML_ERROR_ARGUMENT,
                    "a comparison needs at least one seed, and a context with one rank");
    }
    if (!c->inference.context) {
        c->inference.context = c->context;
    }
    c->progress.total = (uint64_t)count * options->seeds * options->sweeps;
    c->top_words = calloc(options->seeds, sizeof(clml_lda_top_words *));
    c->is_in_topic = calloc(c->corpus->info.word_count + 1, sizeof *c->is_in_topic);
    TRY(c->top_words && c->is_in_topic ? CLML_OK : FAIL_MEMORY(c->error, "the comparison"));
    return clml_corpus_split(c->corpus, options->held_out_fraction, c->training.seed,
                             &c->training_part, &c->held_out, c->error);
}

clml_status clml_lda_compare(clml_context *context, const clml_corpus *corpus,
                             const uint32_t *topic_counts, size_t count,
                             const clml_lda_compare_options *options, clml_lda_comparison *results,
                             clml_error *error)
{
    REQUIRE(context, error);
    REQUIRE(corpus, error);
    REQUIRE(topic_counts, error);
    REQUIRE(results, error);
    comparer c = {context,
                  corpus,
                  CLML_LDA_COMPARE_OPTIONS_INIT,
                  CLML_LDA_OPTIONS_INIT,
                  CLML_LDA_INFER_OPTIONS_INIT,
                  .error = error};
    clml_status status = start(&c, options, count);
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        status = try_topic_count(&c, topic_counts[i], &results[i]);
    }
    for (uint32_t run = 0; c.top_words && run < c.options.seeds; run++) {
        clml_lda_top_words_free(c.top_words[run]);
    }
    free(c.top_words);
    free(c.is_in_topic);
    clml_corpus_destroy(c.training_part);
    clml_corpus_destroy(c.held_out);
    return status;
}
