#include "lda/settings.h"

#include "common/ranks.h"
#include "common/stream.h"

/* Each in the order of its enum. */
static const char *const EXPORT_FORMATS[] = {
    "topic-keys", "doc-topics", "word-topic-counts", "pyldavis", "documents", "topic-words", NULL};
static const char *const ANSWERS[] = {"auto", "yes", "no", NULL};
static const char *const MATRIX_DOCUMENTS[] = {"auto", "rows", "columns", NULL};

static const double DEFAULT_HELD_OUT_SHARE = 0.1;

enum {
    DEFAULT_SWEEPS = 1000,
    DEFAULT_SEEDS = 3,
    DEFAULT_TOP_WORDS = 10,
    MALLET_TOP_WORDS = 20,
    DEFAULT_TOP_DOCUMENTS = 3,
    SWEEPS_PER_BURN_IN_SWEEP = 5,
    MAX_SEEDS = 100,
    MAX_THREADS = 256,
    MAX_TOP_DOCUMENTS = 100,
};

static clml_corpus_format read_format(const char *text)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *name = NULL;
    do {
        name = clml_corpus_format_name((clml_corpus_format)names->len);
        g_ptr_array_add(names, (char *)name);
    } while (name);
    return (clml_corpus_format)cli_choice("--format", text, (const char *const *)names->pdata);
}

static clml_corpus_options read_corpus_options(typed_options *typed)
{
    clml_corpus_options out = CLML_CORPUS_OPTIONS_INIT;
    out.format = read_format(typed->format);
    out.encoding = typed->encoding;
    out.max_bytes = stream_max_bytes(typed->max_bytes);
    out.vocabulary_path = typed->vocab ? stream_path(typed->vocab) : NULL;
    out.text_columns = cli_names(typed->text_columns);
    out.id_column = typed->id_column;
    out.keep_columns = typed->by ? (clml_names){(const char *const *)&typed->by, 1}
                                 : cli_split_at_commas(&typed->keep);
    out.keep_texts = typed->command == COMMAND_REPORT;
    out.delimiter = cli_delimiter(typed->delimiter);
    out.header = cli_choice("--header", typed->header, ANSWERS);
    out.documents_rows =
        cli_choice("--matrix-documents", typed->matrix_documents, MATRIX_DOCUMENTS);
    out.split_on_whitespace = typed->split_on_whitespace;
    out.keep_case = typed->keep_case;
    out.drop_numbers = cli_choice("--drop-numbers", typed->drop_numbers, ANSWERS);
    out.english_stop_words = cli_choice("--english-stop-words", typed->english_stop_words, ANSWERS);
    out.stop_paths = cli_names(typed->stop_lists);
    out.stop_words = cli_split_at_commas(&typed->stop_words);
    out.min_length = cli_integer("--min-length", typed->min_length, 1, UINT32_MAX, 0);
    out.min_documents = cli_integer("--min-documents", typed->min_documents, 1, UINT32_MAX, 0);
    out.max_document_share = cli_real_within("--max-document-share", typed->max_share, 1e-9, 1, 0);
    out.max_words = cli_integer("--max-words", typed->max_words, 1, CLML_CORPUS_MAX_WORDS, 0);
    return out;
}

static void read_training(const typed_options *typed, settings *out)
{
    clml_lda_options *to = &out->training;
    to->seed = out->inference.seed;
    to->alpha = cli_real_within("--alpha", typed->alpha, 1e-8, 1e4, to->alpha);
    to->beta = cli_real_within("--beta", typed->beta, 1e-6, 1e4, to->beta);
    to->optimize_interval = cli_integer("--optimize-interval", typed->optimize_interval, 0,
                                        UINT32_MAX, to->optimize_interval);
    to->burn_in = cli_integer("--burn-in", typed->burn_in, 0, UINT32_MAX, to->burn_in);
    out->sweeps = cli_integer("--iterations", typed->iterations, 0, UINT32_MAX, DEFAULT_SWEEPS);
    out->checkpoint_every =
        cli_integer("--checkpoint-every", typed->checkpoint_every, 0, UINT32_MAX, 0);
    out->seed_count = cli_integer("--seeds", typed->seeds, 1, MAX_SEEDS, DEFAULT_SEEDS);
    out->held_out_share =
        cli_real_within("--held-out", typed->held_out, 1e-6, 0.9, DEFAULT_HELD_OUT_SHARE);

    g_auto(GStrv) counts = g_strsplit(typed->topics ? typed->topics : "", ",", -1);
    for (char **text = counts; *text; text++) {
        const uint32_t count = cli_integer("-k", g_strstrip(*text), 1, CLML_LDA_MAX_TOPICS, 0);
        g_array_append_val(out->topic_counts, count);
    }
}

static void read_inference(const typed_options *typed, clml_lda_infer_options *to)
{
    to->sweeps = cli_integer("--iterations", typed->iterations, 1, UINT32_MAX, to->sweeps);
    to->burn_in = cli_integer("--burn-in", typed->burn_in, 0, to->sweeps - 1,
                              to->sweeps / SWEEPS_PER_BURN_IN_SWEEP);
}

static int count_piped_inputs(const settings *given)
{
    const char *const paths[] = {given->model_path, given->corpus_path, given->typed.vocab};
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        count += paths[i] && stream_is_standard(paths[i]);
    }
    for (char **path = given->typed.stop_lists; path && *path; path++) {
        count += stream_is_standard(*path);
    }
    return count;
}

static bool has_reading_option(const typed_options *typed)
{
    return typed->format || typed->encoding || typed->vocab || typed->text_columns ||
           typed->id_column || typed->delimiter || typed->header || typed->matrix_documents ||
           typed->max_bytes;
}

static void check_combinations(const settings *given)
{
    const typed_options *typed = &given->typed;
    const bool is_train = typed->command == COMMAND_TRAIN;
    const guint counts = given->topic_counts->len;
    const cli_rule rules[] = {
        {is_train && counts == 0 && !typed->resume, "give the number of topics, such as -k 20"},
        {is_train && counts > 1, "train takes one -k; 'lda sweep' compares several"},
        {is_train && !typed->output, "say where to save the model, such as -o news.lda"},
        {(typed->resume || given->checkpoint_every) && clml_output_is_stream(given->output),
         "--resume and --checkpoint-every need -o to be a file"},
        {is_train && ranks_current()->count > 1 && count_piped_inputs(given) > 0,
         "every rank reads the inputs, so none can be standard input"},
        {is_train && typed->keep && !typed->documents, "--keep needs --documents"},
        {typed->command == COMMAND_SWEEP && counts == 0,
         "give the numbers of topics, such as -k 5,10,20"},
        {typed->command == COMMAND_EXPORT && !typed->export_format, "export needs --format"},
        {typed->command == COMMAND_EXPORT && typed->common.json &&
             given->export_format != EXPORT_PYLDAVIS && given->export_format != EXPORT_DOCUMENTS,
         "this format has no JSON form; see 'lda topics --json'"},
        {typed->command == COMMAND_REPORT && typed->common.json,
         "a report has no JSON form; see 'lda eval --json'"},
        {typed->by && !typed->corpus, "--by needs --corpus"},
        {!given->corpus_path && has_reading_option(typed),
         "the options for reading a corpus need --corpus"},
        {typed->command == COMMAND_INFER && typed->doc_topics && !typed->output &&
             (typed->keep || typed->common.json),
         "beside --doc-topics, --keep and --json need -o"},
        {typed->command == COMMAND_EXPORT && typed->top_words &&
             given->export_format != EXPORT_TOPIC_KEYS &&
             given->export_format != EXPORT_TOPIC_WORDS,
         "--top-words goes with the formats topic-keys and topic-words"},
        {count_piped_inputs(given) > 1, "only one input can be standard input"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

/* As the library can open them. */
static void spell_out_stop_lists(char **paths)
{
    for (char **path = paths; path && *path; path++) {
        char *typed = *path;
        *path = g_strdup(stream_path(typed));
        g_free(typed);
    }
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){
        .training = CLML_LDA_OPTIONS_INIT,
        .inference = CLML_LDA_INFER_OPTIONS_INIT,
        .coherence = CLML_LDA_COHERENCE_OPTIONS_INIT,
        .topic_counts = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    typed_options *typed = &out->typed;
    options_parse(argc, argv, typed);
    if (typed->command == COMMAND_TRAIN) {
        ranks_start(typed->mpi);
    }
    char **operands = typed->common.operands + 1;
    cli_output("-o", &typed->output);
    cli_output("--documents", &typed->documents);
    cli_output("--doc-topics", &typed->doc_topics);
    cli_output("--state", &typed->state);
    out->output = typed->output ? typed->output : "-";
    out->reading = read_corpus_options(typed);
    out->inference.seed = cli_integer("--seed", typed->seed, 0, UINT64_MAX, out->training.seed);
    out->inference.threads = cli_integer("--threads", typed->threads, 1, MAX_THREADS, 0);
    if (typed->command == COMMAND_TRAIN || typed->command == COMMAND_SWEEP) {
        out->corpus_path = operands[0];
        out->model_path = typed->resume ? out->output : NULL;
        read_training(typed, out);
    } else {
        out->model_path = operands[0];
        out->corpus_path = operands[1] ? operands[1] : typed->corpus;
        read_inference(typed, &out->inference);
    }
    out->coherence.top_words = cli_integer("--coherence-words", typed->coherence_words, 2,
                                           CLML_LDA_MAX_COHERENCE_WORDS, out->coherence.top_words);
    out->top_words =
        cli_integer("--top-words", typed->top_words, 1, CLML_CORPUS_MAX_WORDS,
                    typed->command == COMMAND_EXPORT ? MALLET_TOP_WORDS : DEFAULT_TOP_WORDS);
    out->top_documents = cli_integer("--top-documents", typed->top_documents, 0, MAX_TOP_DOCUMENTS,
                                     DEFAULT_TOP_DOCUMENTS);
    out->export_format = cli_choice("--format", typed->export_format, EXPORT_FORMATS);
    check_combinations(out);
    spell_out_stop_lists(typed->stop_lists);
}

void settings_clear(settings *given)
{
    g_array_unref(given->topic_counts);
    options_clear(&given->typed);
}
