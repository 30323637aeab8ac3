#include <math.h>

#include "selftest/workload_kinds.h"

enum {
    RUN_SWEEPS = 10, /* So that each run takes the likelihood once. */
    LONGEST_DOCUMENT = 500,
    DOCUMENT_THEMES = 4,
    THEMES = 100,
    /* A vocabulary grows as this times the root of the tokens: Heaps's law. */
    VOCABULARY_FACTOR = 15,
};

typedef struct study {
    const lda_settings *settings;
    clml_corpus *corpus;
} study;

/* A rank below `count`, whose probability falls as Zipf's law says. */
static size_t draw_rank(GRand *random, size_t count)
{
    return (size_t)pow((double)count, g_rand_double(random)) - 1;
}

/* Each theme ranks the vocabulary from a different word on. Theme 0 is in every document. */
static void write_document(GRand *random, size_t word_count, uint32_t *words, size_t length)
{
    size_t themes[DOCUMENT_THEMES] = {0};
    for (size_t i = 1; i < DOCUMENT_THEMES; i++) {
        themes[i] = g_rand_int(random) % THEMES;
    }
    for (size_t i = 0; i < length; i++) {
        const size_t first = themes[g_rand_int(random) % DOCUMENT_THEMES] * word_count / THEMES;
        words[i] = (first + draw_rank(random, word_count)) % word_count;
    }
}

static void *make_study(const void *settings, size_t tokens, clml_error *error)
{
    g_autoptr(GRand) random = workload_random();
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autofree uint32_t *words = g_new(uint32_t, tokens);
    clml_corpus_arrays arrays = CLML_CORPUS_ARRAYS_INIT;
    arrays.word_count = (size_t)(VOCABULARY_FACTOR * sqrt((double)tokens));
    uint64_t written = 0;
    g_array_append_val(offsets, written);
    while (written < tokens) {
        const size_t wanted = g_rand_int(random) % LONGEST_DOCUMENT;
        const size_t length = MIN(wanted, tokens - written);
        write_document(random, arrays.word_count, words + written, length);
        written += length;
        g_array_append_val(offsets, written);
    }
    arrays.document_count = offsets->len - 1;
    arrays.offsets = (const uint64_t *)offsets->data;
    arrays.words = words;
    g_autofree study *s = g_new(study, 1);
    s->settings = settings;
    return clml_corpus_create(&arrays, &s->corpus, error) == CLML_OK ? g_steal_pointer(&s) : NULL;
}

static void discard_study(void *input)
{
    clml_corpus_destroy(((study *)input)->corpus);
    g_free(input);
}

static void *open_chain(const void *input, clml_context *context, clml_error *error)
{
    const study *s = input;
    clml_lda_options options = CLML_LDA_OPTIONS_INIT;
    options.optimize_interval = s->settings->optimize_interval;
    options.burn_in = 0;
    clml_lda_trainer *trainer;
    if (clml_lda_trainer_create(context, s->corpus, s->settings->topics, &options, &trainer,
                                error) != CLML_OK ||
        clml_lda_trainer_run(trainer, s->settings->first_sweeps, NULL, NULL, error) != CLML_OK) {
        g_clear_pointer(&trainer, clml_lda_trainer_destroy);
    }
    return trainer;
}

static bool sweep(void *handle, GByteArray *answer, clml_error *error)
{
    clml_lda_model *model = NULL;
    if (clml_lda_trainer_run(handle, RUN_SWEEPS, NULL, NULL, error) != CLML_OK ||
        (answer && clml_lda_trainer_get_model(handle, &model, error) != CLML_OK)) {
        return false;
    }
    if (answer) {
        const clml_lda_info *info = clml_lda_model_get_info(model);
        g_byte_array_append(answer, (const guint8 *)info->assignments,
                            info->token_count * sizeof *info->assignments);
    }
    clml_lda_model_destroy(model);
    return true;
}

static void close_chain(void *handle)
{
    clml_lda_trainer_destroy(handle);
}

static char *describe_topic(const void *item)
{
    return g_strdup_printf("in topic %u", *(const uint16_t *)item);
}

static bool compare_topics(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(uint16_t), "token", describe_topic,
                                    error);
}

const workload_steps LDA_STEPS = {make_study, discard_study, open_chain,
                                  sweep,      close_chain,   compare_topics};
