#include "lda/options.h"

#include "common/commands.h"
#include "common/mpi_job.h"
#include "common/outputs.h"
#include "common/path.h"

static const char SUMMARY[] =
    "Finds the topics of a set of documents by latent Dirichlet allocation.\n"
    "'-' is standard input or output.\n"
    "\n"
    "Commands:\n"
    "  train CORPUS -k K -o MODEL   Find K topics\n"
    "  topics MODEL                 List the topics' words\n"
    "  infer MODEL CORPUS           Write the topic proportions of new documents\n"
    "  classify MODEL CORPUS        Predict documents' classes, after train --label\n"
    "  eval MODEL CORPUS            Measure held-out perplexity and coherence\n"
    "  export MODEL --format NAME   Write MALLET's files, CSV or pyLDAvis's arrays\n"
    "  report MODEL -o FILE.html    Write an HTML report of the topics\n"
    "  similar MODEL CORPUS --to ID List the documents nearest to one\n"
    "  sweep CORPUS -k 5,10,20      Compare numbers of topics";

static const char EXAMPLES[] =
    "Examples:\n"
    "  lda train news.csv -k 20 -o news.lda\n"
    "  lda report news.lda --corpus news.csv --by category -o news.html\n"
    "  lda infer news.lda today.csv --keep title -o topics.csv\n"
    "  lda train news.csv -k 20 --label category -o news.lda\n"
    "  lda classify news.lda today.csv --explain -o classes.csv\n"
    "  lda similar news.lda news.csv --to 17 --keep title\n"
    "  lda train docword.txt.gz --vocab vocab.txt -k 100 -o big.lda --checkpoint-every 50\n"
    "  lda train docword.txt.gz --vocab vocab.txt -o big.lda --resume\n"
    "  mpirun -n 4 lda train docword.txt -k 100 -o big.lda --mpi\n"
    "\n"
    "'lda COMMAND --help' lists a command's options. See 'man lda' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"train", "CORPUS -k K -o MODEL", 1},   {"topics", "MODEL", 1},
    {"infer", "MODEL CORPUS", 2},           {"eval", "MODEL CORPUS", 2},
    {"export", "MODEL --format NAME", 1},   {"report", "MODEL -o FILE.html", 1},
    {"similar", "MODEL CORPUS --to ID", 2}, {"sweep", "CORPUS -k K,K,...", 1},
    {"classify", "MODEL CORPUS", 2},
};

enum {
    TRAIN = 1 << COMMAND_TRAIN,
    TOPICS = 1 << COMMAND_TOPICS,
    INFER = 1 << COMMAND_INFER,
    EVAL = 1 << COMMAND_EVAL,
    EXPORT = 1 << COMMAND_EXPORT,
    REPORT = 1 << COMMAND_REPORT,
    SIMILAR = 1 << COMMAND_SIMILAR,
    SWEEP = 1 << COMMAND_SWEEP,
    CLASSIFY = 1 << COMMAND_CLASSIFY,
    LEARN = TRAIN | SWEEP,
    APPLY = INFER | EVAL | REPORT | SIMILAR | CLASSIFY,
    READ = LEARN | APPLY,
};

static const command_option OPTIONS[] = {
    TEXT(TRAIN, "topics", 'k', topics, "K", "The number of topics"),
    TEXT(SWEEP, "topics", 'k', topics, "K,K,...", "The numbers of topics to compare"),
    TEXT(TRAIN, "output", 'o', output, "MODEL", "Where to save the model"),
    TEXT(~TRAIN, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(TRAIN, "label", 0, label, "COLUMN",
         "Also learn to classify by COLUMN; a folder's subfolders are the column 'label'"),
    TEXT(CLASSIFY, "label", 0, label, "COLUMN",
         "Score the predictions against COLUMN (that of training, if it is there)"),
    SWITCH(CLASSIFY, "explain", explain,
           "Add the topics and the words that speak most for each prediction"),
    TEXT(EXPORT, "format", 0, export_format, "NAME",
         "topic-keys, doc-topics, word-topic-counts, pyldavis, documents or topic-words"),
    TEXT(REPORT, "corpus", 0, corpus, "CORPUS", "Add coherence and excerpts from CORPUS"),
    TEXT(REPORT, "by", 0, by, "COLUMN",
         "Compare the topics of the documents grouped by a class or a date"),
    TEXT(REPORT, "date-order", 0, date_order, "dmy|mdy|ymd",
         "How to read dates such as 01/02/03 in that column (inferred)"),
    TEXT(REPORT, "title", 0, title, "TEXT", "The page's heading"),
    TEXT(REPORT, "top-documents", 0, top_documents, "N", "Documents shown for each topic (3)"),
    TEXT(TRAIN | TOPICS | EXPORT | REPORT, "top-words", 'n', top_words, "N",
         "Words shown for each topic (10; 20 in export)"),
    TEXT(SIMILAR, "to", 0, to, "ID", "The id of the document to compare with"),
    TEXT(SIMILAR, "count", 'n', count, "N", "The documents to list (10)"),
    TEXT(SWEEP, "seeds", 0, seeds, "N", "Training runs for each K, with different seeds (3)"),
    TEXT(SWEEP, "held-out", 0, held_out, "FRACTION",
         "The fraction of documents held out of training (0.1)"),
    TEXT(LEARN, "iterations", 0, iterations, "N", "Gibbs sweeps over the corpus, in total (1000)"),
    TEXT(LEARN, "alpha", 0, alpha, "PER_TOPIC",
         "Initial document-topic prior, for each topic (5/K)"),
    TEXT(LEARN, "beta", 0, beta, "B", "Initial topic-word prior (0.01)"),
    TEXT(LEARN, "optimize-interval", 0, optimize_interval, "N",
         "Fit the priors every N sweeps; 0 keeps them fixed (10)"),
    TEXT(LEARN, "burn-in", 0, burn_in, "N", "Sweeps before the priors are fitted (100)"),
    TEXT(APPLY, "iterations", 0, iterations, "N", "Gibbs sweeps over each new document (100)"),
    TEXT(APPLY, "burn-in", 0, burn_in, "N",
         "Sweeps discarded before averaging (a fifth of --iterations)"),
    TEXT(READ, "threads", 0, threads, "N",
         "The most threads for work on the CPU (one for each core)"),
    TEXT(READ, "seed", 0, seed, "N", "The seed of the random numbers (1)"),
    TEXT(EVAL | REPORT | SWEEP, "coherence-words", 0, coherence_words, "N",
         "Top words of each topic that coherence uses (10)"),
    TEXT(TRAIN, "checkpoint-every", 0, checkpoint_every, "N", "Save the model every N sweeps"),
    SWITCH(TRAIN, "resume", resume, "Continue training the model that -o names"),
    SWITCH(TRAIN, "compact", compact, "Save a smaller model, which cannot be resumed"),
    SWITCH(TRAIN, "mpi", mpi, MPI_JOB_HELP),
    TEXT(TRAIN, "documents", 0, documents, "FILE.csv", "Write each document's topic proportions"),
    LIST(TRAIN | INFER | SIMILAR | CLASSIFY, "keep", 0, keep, "COLUMNS",
         "Copy these input columns to the table of documents"),
    SWITCH(TRAIN | INFER | EXPORT | SIMILAR | CLASSIFY, "no-formula-guard", no_formula_guard,
           "In CSV, put no apostrophe before text such as =A1"),
    TEXT(TRAIN | INFER, "doc-topics", 0, doc_topics, "FILE",
         "Write the topic proportions in MALLET's format"),
    TEXT(TRAIN, "state", 0, state, "FILE", "Write each token's topic in MALLET's format"),

    TEXT(READ, "format", 0, format, "NAME",
         "lines, folder, csv, jsonl, arff, mallet, uci, ldac, gibbslda or mm (inferred)"),
    TEXT(READ, "encoding", 0, encoding, "NAME",
         "The text's encoding, such as windows-1252 (UTF-8)"),
    TEXT(READ, "vocab", 0, vocab, "FILE", "The vocabulary of a uci, ldac or mm corpus"),
    LIST(READ, "text-column", 0, text_columns, "NAME",
         "Take the text from column NAME; may be repeated"),
    TEXT(READ, "id-column", 0, id_column, "NAME", "Take the documents' ids from column NAME"),
    TEXT(READ, "delimiter", 0, delimiter, "CHAR", "The CSV delimiter, or 'tab' (inferred)"),
    TEXT(READ, "header", 0, header, "yes|no", "Whether a CSV file has a header row (inferred)"),
    TEXT(READ, "matrix-documents", 0, matrix_documents, "rows|columns",
         "Which axis of an mm matrix has the documents (inferred)"),
    TEXT(READ, "max-bytes", 0, max_bytes, "SIZE", "The most that a file may unpack to, such as 2G"),

    TEXT(LEARN, "language", 0, language, "CODE,...",
         "The text's languages, such as de or fr,en (inferred)"),
    SWITCH(LEARN, "stem", stem, "Count 'vote', 'votes' and 'voting' as one word"),
    SWITCH(LEARN, "phrases", phrases, "Join frequent pairs of words, such as prime_minister"),
    SWITCH(LEARN, "split-on-whitespace", split_on_whitespace,
           "Split words at white space only, not at punctuation"),
    SWITCH(LEARN, "keep-case", keep_case, "Treat upper and lower case as different"),
    TEXT(LEARN, "drop-numbers", 0, drop_numbers, "yes|no", "Drop numbers (yes for text)"),
    TEXT(LEARN, "english-stop-words", 0, english_stop_words, "yes|no",
         "no: use no built-in stop list; yes: English too (the text's languages)"),
    LIST(LEARN, "stop-list", 0, stop_lists, "FILE", "Drop the words in FILE; may be repeated"),
    LIST(LEARN, "stop-words", 0, stop_words, "WORD,...", "Drop these words"),
    TEXT(LEARN, "min-length", 0, min_length, "N",
         "Drop words of fewer than N characters (2 for text)"),
    TEXT(LEARN, "min-documents", 0, min_documents, "N",
         "Drop words in fewer than N documents (2 for 100 texts or more)"),
    TEXT(LEARN, "max-document-share", 0, max_share, "FRACTION",
         "Drop words in more than this fraction of the documents (1)"),
    TEXT(LEARN, "max-words", 0, max_words, "N", "Keep only the N most frequent words"),
};

static const command_set TOOL = {
    "lda", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

static const char *const EXPORT_NAMES[] = {
    "topic-keys", "doc-topics", "word-topic-counts", "pyldavis", "documents", "topic-words", NULL};
static const clml_lda_export_format EXPORT_FORMATS[] = {
    CLML_LDA_MALLET_TOPIC_KEYS, CLML_LDA_MALLET_DOC_TOPICS, CLML_LDA_MALLET_WORD_TOPIC_COUNTS,
    CLML_LDA_PYLDAVIS,          CLML_LDA_DOCUMENTS_CSV,     CLML_LDA_TOPIC_WORDS_CSV};
/* These two are in the order of clml_choice. */
static const char *const ANSWERS[] = {"auto", "yes", "no", NULL};
static const char *const MATRIX_DOCUMENTS[] = {"auto", "rows", "columns", NULL};

enum {
    SWEEPS_PER_BURN_IN_SWEEP = 5,
    DEFAULT_NEIGHBORS = 10,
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
    out.max_bytes = cli_size("--max-bytes", typed->max_bytes);
    out.vocabulary_path = path_for_library(typed->vocab);
    out.text_columns = cli_names(typed->text_columns);
    out.id_column = typed->id_column;
    out.label_column = typed->label;
    out.keep_columns = typed->by ? (clml_names){(const char *const *)&typed->by, 1}
                                 : cli_split_at_commas(&typed->keep);
    out.keep_texts = typed->command == COMMAND_REPORT;
    out.delimiter = cli_delimiter(typed->delimiter);
    out.header = cli_choice("--header", typed->header, ANSWERS);
    out.documents_rows =
        cli_choice("--matrix-documents", typed->matrix_documents, MATRIX_DOCUMENTS);
    out.split_on_whitespace = typed->split_on_whitespace;
    out.language = typed->language;
    out.stem = typed->stem;
    out.phrases = typed->phrases;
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
    out->sweeps =
        cli_integer("--iterations", typed->iterations, 0, UINT32_MAX, out->comparing.sweeps);
    clml_lda_compare_options *comparing = &out->comparing;
    comparing->seeds = cli_integer("--seeds", typed->seeds, 1, MAX_SEEDS, comparing->seeds);
    comparing->held_out_fraction =
        cli_real_within("--held-out", typed->held_out, 1e-6, 0.9, comparing->held_out_fraction);
    out->topic_counts = cli_count_list("-k", typed->topics, CLML_LDA_MAX_TOPICS);
}

static void read_inference(const typed_options *typed, clml_lda_infer_options *to)
{
    to->sweeps = cli_integer("--iterations", typed->iterations, 1, UINT32_MAX, to->sweeps);
    to->burn_in = cli_integer("--burn-in", typed->burn_in, 0, to->sweeps - 1,
                              to->sweeps / SWEEPS_PER_BURN_IN_SWEEP);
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
    const size_t counts = given->topic_counts.count;
    const char *const files[] = {given->model_path, given->corpus_path, typed->vocab};
    const size_t piped = path_count_standard((clml_names){files, G_N_ELEMENTS(files)}) +
                         path_count_standard(given->reading.stop_paths);
    const cli_rule rules[] = {
        {is_train && counts == 0 && !typed->resume, "give the number of topics, such as -k 20"},
        {is_train && counts > 1, "train takes one -k; 'lda sweep' compares several"},
        {is_train && !typed->output, "say where to save the model, such as -o news.lda"},
        {is_train && mpi_job_ranks()->count > 1 && piped > 0,
         "every rank reads the inputs, so none can be standard input"},
        {typed->label && mpi_job_ranks()->count > 1,
         "--label needs one process: train the topics with --mpi, then run again with --resume "
         "--label"},
        {is_train && typed->keep && !typed->documents, "--keep needs --documents"},
        {typed->command == COMMAND_SWEEP && counts == 0,
         "give the numbers of topics, such as -k 5,10,20"},
        {typed->command == COMMAND_EXPORT && !typed->export_format, "export needs --format"},
        {typed->command == COMMAND_EXPORT && typed->common.json &&
             given->export_format != CLML_LDA_PYLDAVIS &&
             given->export_format != CLML_LDA_DOCUMENTS_CSV,
         "this format has no JSON form; see 'lda topics --json'"},
        {typed->command == COMMAND_REPORT && typed->common.json,
         "a report has no JSON form; see 'lda eval --json'"},
        {typed->command == COMMAND_SIMILAR && !typed->to, "name a document by its id, with --to"},
        {typed->date_order && !typed->by, "--date-order needs --by"},
        {typed->by && !typed->corpus, "--by needs --corpus"},
        {!given->corpus_path && has_reading_option(typed),
         "the options for reading a corpus need --corpus"},
        {typed->command == COMMAND_INFER && typed->doc_topics && !typed->output &&
             (typed->keep || typed->common.json),
         "beside --doc-topics, --keep and --json need -o"},
        {typed->command == COMMAND_EXPORT && typed->top_words &&
             given->export_format != CLML_LDA_MALLET_TOPIC_KEYS &&
             given->export_format != CLML_LDA_TOPIC_WORDS_CSV,
         "--top-words goes with the formats topic-keys and topic-words"},
        {piped > 1, "only one input can be standard input"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static void check_output_names(const settings *given)
{
    const typed_options *typed = &given->typed;
    outputs_check_name("--documents", typed->documents, OUTPUT_CSV);
    if (typed->command == COMMAND_REPORT) {
        outputs_check_name("-o", typed->output, OUTPUT_HTML);
    } else if ((1 << typed->command & (INFER | CLASSIFY | SIMILAR)) ||
               given->export_format == CLML_LDA_DOCUMENTS_CSV) {
        outputs_check_name("-o", typed->output, typed->common.json ? OUTPUT_JSON : OUTPUT_CSV);
    }
}

void settings_parse(int argc, char **argv, settings *out)
{
    *out = (settings){
        .training = CLML_LDA_OPTIONS_INIT,
        .inference = CLML_LDA_INFER_OPTIONS_INIT,
        .exporting = CLML_LDA_EXPORT_OPTIONS_INIT,
        .comparing = CLML_LDA_COMPARE_OPTIONS_INIT,
    };
    typed_options *typed = &out->typed;
    typed->command = (command)commands_parse(&TOOL, argc, argv, typed, &typed->common);
    if (typed->command == COMMAND_TRAIN) {
        mpi_job_start(typed->mpi);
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
    out->reading.threads = typed->common.thread_limit = out->inference.threads;
    if (typed->command == COMMAND_TRAIN || typed->command == COMMAND_SWEEP) {
        out->corpus_path = operands[0];
        read_training(typed, out);
    } else {
        out->model_path = operands[0];
        out->corpus_path = operands[1] ? operands[1] : typed->corpus;
        read_inference(typed, &out->inference);
    }
    clml_lda_export_options *exporting = &out->exporting;
    exporting->top_words =
        cli_integer("--top-words", typed->top_words, 1, CLML_CORPUS_MAX_WORDS, 0);
    exporting->top_documents = cli_integer("--top-documents", typed->top_documents, 0,
                                           MAX_TOP_DOCUMENTS, exporting->top_documents);
    exporting->coherence_words =
        cli_integer("--coherence-words", typed->coherence_words, 2, CLML_LDA_MAX_COHERENCE_WORDS,
                    exporting->coherence_words);
    exporting->date_order = cli_date_order(typed->date_order);
    out->neighbor_count =
        cli_integer("--count", typed->count, 1, CLML_CORPUS_MAX_DOCUMENTS, DEFAULT_NEIGHBORS);
    out->export_format = EXPORT_FORMATS[cli_choice("--format", typed->export_format, EXPORT_NAMES)];
    check_combinations(out);
    check_output_names(out);
    if (typed->command == COMMAND_TRAIN) {
        out->checkpoint = checkpoint_find(out->output, typed->resume, typed->checkpoint_every);
        out->model_path = typed->resume ? out->checkpoint.path : NULL;
    }
    if (typed->command == COMMAND_REPORT) {
        out->export_format = CLML_LDA_REPORT_HTML;
    } else if (typed->command == COMMAND_INFER || out->export_format == CLML_LDA_DOCUMENTS_CSV) {
        out->export_format = typed->common.json ? CLML_LDA_DOCUMENTS_JSONL : CLML_LDA_DOCUMENTS_CSV;
    }
    for (char **path = typed->stop_lists; path && *path; path++) {
        *path = (char *)path_for_library(*path);
    }
}
