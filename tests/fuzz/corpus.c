/* Corpora: text, tables and bags of words. */
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    FORMAT_BITS = 15,
    KEEPING = 16,
    AS_WRITTEN = 32,
    LATIN = 64,
    TRAINING = 128,
    /* A few bytes of a bag of words can stand for millions of tokens or of empty documents. */
    MAX_CHECKED = 1 << 10,
};

clml_lda_model *fuzz_train_topics(const clml_corpus *corpus, uint32_t topics)
{
    clml_lda_trainer *trainer = NULL;
    clml_lda_model *model = NULL;
    MUST_WORK(
        clml_lda_trainer_create(fuzz_reference(), corpus, topics, NULL, &trainer, &fuzz_error));
    MUST_WORK(clml_lda_trainer_run(trainer, 1, NULL, NULL, &fuzz_error));
    MUST_WORK(clml_lda_trainer_get_model(trainer, &model, &fuzz_error));
    clml_lda_trainer_destroy(trainer);
    return model;
}

static void check_arrays(const clml_corpus *corpus)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    MUST(info->offsets[0] == 0 && info->offsets[info->document_count] == info->token_count);
    for (size_t d = 0; d < info->document_count; d++) {
        MUST(info->offsets[d] <= info->offsets[d + 1]);
        fuzz_check_text(clml_corpus_id(corpus, d));
        for (size_t column = 0; column < info->column_count; column++) {
            fuzz_check_text(clml_corpus_cell(corpus, d, column));
        }
    }
    for (size_t i = 0; i < info->token_count; i++) {
        MUST(info->words[i] < info->word_count);
    }
    for (size_t word = 0; word < info->word_count; word++) {
        fuzz_check_text(clml_corpus_word(corpus, word));
    }
}

/* A saved model must read its own training file as the same tokens. */
static void check_round_trip(const clml_corpus *corpus, fuzz_input input,
                             clml_corpus_options options)
{
    clml_lda_model *trained = fuzz_train_topics(corpus, 2);
    clml_lda_model *model = NULL;
    clml_bytes *file = NULL;
    clml_corpus *again = NULL;
    MUST_WORK(clml_lda_model_encode(trained, 0, &file, &fuzz_error));
    MUST_WORK(clml_lda_model_decode(file->data, file->size, &model, &fuzz_error));
    options.model = model;
    MUST_WORK(clml_corpus_decode(input.data, input.size, &options, &again, &fuzz_error));
    const clml_corpus_info *a = clml_corpus_get_info(corpus);
    const clml_corpus_info *b = clml_corpus_get_info(again);
    MUST(a->document_count == b->document_count && a->token_count == b->token_count);
    MUST(memcmp(a->words, b->words, a->token_count * sizeof *a->words) == 0);
    clml_corpus_destroy(again);
    clml_bytes_free(file);
    clml_lda_model_destroy(model);
    clml_lda_model_destroy(trained);
}

clml_corpus_options fuzz_corpus_options(fuzz_input input)
{
    static const char *const KEPT[] = {"label"};
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.format = (input.choices & FORMAT_BITS) % (CLML_CORPUS_MM + 1);
    options.keep_texts = input.choices & KEEPING;
    options.keep_columns = (clml_names){KEPT, options.keep_texts};
    options.split_on_whitespace = options.keep_case = input.choices & AS_WRITTEN;
    options.encoding = input.choices & LATIN ? "windows-1252" : NULL;
    return options;
}

static bool run(fuzz_input input)
{
    const clml_corpus_options options = fuzz_corpus_options(input);
    clml_corpus *corpus = NULL;
    if (!fuzz_accepted(
            clml_corpus_decode(input.data, input.size, &options, &corpus, &fuzz_error))) {
        return false;
    }
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    if (info->document_count + info->word_count + info->token_count <= MAX_CHECKED) {
        check_arrays(corpus);
        if (input.choices & TRAINING && info->token_count > 0) {
            check_round_trip(corpus, input, options);
        }
    }
    clml_corpus_destroy(corpus);
    return true;
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    g_autofree char *sample = sample_lines(source, "foldoc.csv.gz", 2);
    seed_add(seeds, sample, strlen(sample), CLML_CORPUS_CSV);
    SEED(seeds, "The caf\xC3\xA9's 12 cats\r\n\n\xE4\xB8\xAD\xE6\x96\x87 don't x2 \xEF\xAC\x81n\r",
         TRAINING);
    seed_repeat_packed(seeds);
    SEED(seeds,
         "\xFF\xFE"
         "c\0a\0t\0\n\0",
         0);
    SEED(seeds, "id;label;text\n1;a;\"red \"\"fox\"\"\nruns\"\n2;b;blue owl\n", KEEPING | TRAINING);
    SEED(seeds, "7\tgr\xFCn tea\n8\tblack tea\n", CLML_CORPUS_CSV | LATIN);
    SEED(seeds,
         "{\"id\":1,\"label\":null,\"text\":\"red\\u00e9 "
         "fox\"}\n{\"id\":\"b\",\"text\":\"owl\",\"x\":[1.5]}\n",
         KEEPING | TRAINING);
    SEED(seeds, "[\n{\"text\":\"a\\u0000b \\ud83d\",\"n\":[NaN,1e999]},\n\"owl\"]", TRAINING);
    SEED(seeds, "desk\tbody\nnews\tred foxes run far from home\n", TRAINING);
    SEED(seeds, "%%MatrixMarket matrix array integer symmetric\n2 2\n1\n0\n2\n", TRAINING);
    SEED(seeds, "one a Red fox\ntwo b blue owl\n", CLML_CORPUS_MALLET | KEEPING | AS_WRITTEN);
    SEED(seeds, "2\n3\n3\n1 1 2\n1 3 1\n2 2 4\n", TRAINING);
    SEED(seeds, "2 0:1 2:3\n0\n1 1:2\n", TRAINING);
    SEED(seeds, "2\nred Fox\nblue owl\n", CLML_CORPUS_GIBBSLDA | TRAINING);
    SEED(seeds, "%%MatrixMarket matrix coordinate real general\n% c\n2 3 2\n2 3 1.0\n1 1 2e0\n",
         TRAINING);
}

const fuzz_target FUZZ_CORPUS = {"corpus", run, add_seeds};
