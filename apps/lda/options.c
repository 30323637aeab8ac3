#include "lda/options.h"

#include "common/commands.h"
#include "common/ranks.h"

static const char SUMMARY[] =
    "Finds the topics of a set of documents by latent Dirichlet allocation.\n"
    "'-' is standard input or output.\n"
    "\n"
    "Commands:\n"
    "  train CORPUS -k K -o MODEL   Find K topics\n"
    "  topics MODEL                 List the topics' words\n"
    "  infer MODEL CORPUS           Write the topic shares of new documents\n"
    "  eval MODEL CORPUS            Measure held-out perplexity and coherence\n"
    "  export MODEL --format NAME   Write MALLET's files, CSV or pyLDAvis's arrays\n"
    "  report MODEL -o FILE.html    Write a page about the topics\n"
    "  sweep CORPUS -k 5,10,20      Compare numbers of topics";

static const char EXAMPLES[] =
    "Examples:\n"
    "  lda train news.csv -k 20 -o news.lda\n"
    "  lda report news.lda --corpus news.csv --by category -o news.html\n"
    "  lda infer news.lda today.csv --keep title -o shares.csv\n"
    "  lda train docword.txt.gz --vocab vocab.txt -k 100 -o big.lda --checkpoint-every 50\n"
    "  lda train docword.txt.gz --vocab vocab.txt -o big.lda --resume\n"
    "  mpirun -n 4 lda train docword.txt -k 100 -o big.lda --mpi\n"
    "\n"
    "'lda COMMAND --help' lists a command's options. See 'man lda' for more.";

/* In the order of the enum. */
static const command_form FORMS[COMMAND_COUNT] = {
    {"train", "CORPUS -k K -o MODEL", 1}, {"topics", "MODEL", 1},
    {"infer", "MODEL CORPUS", 2},         {"eval", "MODEL CORPUS", 2},
    {"export", "MODEL --format NAME", 1}, {"report", "MODEL -o FILE.html", 1},
    {"sweep", "CORPUS -k K,K,...", 1},
};

enum {
    TRAIN = 1 << COMMAND_TRAIN,
    TOPICS = 1 << COMMAND_TOPICS,
    INFER = 1 << COMMAND_INFER,
    EVAL = 1 << COMMAND_EVAL,
    EXPORT = 1 << COMMAND_EXPORT,
    REPORT = 1 << COMMAND_REPORT,
    SWEEP = 1 << COMMAND_SWEEP,
    LEARN = TRAIN | SWEEP,
    APPLY = INFER | EVAL | REPORT,
    READ = LEARN | APPLY,
};

static const command_option OPTIONS[] = {
    TEXT(TRAIN, "topics", 'k', topics, "K", "The number of topics"),
    TEXT(SWEEP, "topics", 'k', topics, "K,K,...", "The numbers of topics to compare"),
    TEXT(TRAIN, "output", 'o', output, "MODEL", "Where to save the model"),
    TEXT(~TRAIN, "output", 'o', output, "FILE", "Write to FILE instead of standard output"),
    TEXT(EXPORT, "format", 0, export_format, "NAME",
         "topic-keys, doc-topics, word-topic-counts, pyldavis, documents or topic-words"),
    TEXT(REPORT, "corpus", 0, corpus, "CORPUS", "Add coherence and excerpts from CORPUS"),
    TEXT(REPORT, "by", 0, by, "COLUMN", "Compare the groups that COLUMN names"),
    TEXT(REPORT, "title", 0, title, "TEXT", "The page's heading"),
    TEXT(REPORT, "top-documents", 0, top_documents, "N", "Documents shown for each topic (3)"),
    TEXT(TRAIN | TOPICS | EXPORT | REPORT, "top-words", 'n', top_words, "N",
         "Words shown for each topic (10; 20 in export)"),
    TEXT(SWEEP, "seeds", 0, seeds, "N", "Runs for each K (3)"),
    TEXT(SWEEP, "held-out", 0, held_out, "SHARE", "The part kept from training (0.1)"),
    TEXT(LEARN, "iterations", 0, iterations, "N", "Sweeps in all (1000)"),
    TEXT(LEARN, "alpha", 0, alpha, "PER_TOPIC", "The first prior on a topic's share (5/K)"),
    TEXT(LEARN, "beta", 0, beta, "B", "The first prior on a topic's words (0.01)"),
    TEXT(LEARN, "optimize-interval", 0, optimize_interval, "N",
         "Fit the priors every N sweeps; 0 keeps them (10)"),
    TEXT(LEARN, "burn-in", 0, burn_in, "N", "Sweeps before the priors are fitted (100)"),
    TEXT(APPLY, "iterations", 0, iterations, "N", "Sweeps over each new document (100)"),
    TEXT(APPLY, "burn-in", 0, burn_in, "N", "Of those, the first N do not count (a fifth)"),
    TEXT(APPLY | SWEEP, "threads", 0, threads, "N", "For inference (one for each processor)"),
    TEXT(READ, "seed", 0, seed, "N", "The seed of the random numbers (1)"),
    TEXT(EVAL | REPORT | SWEEP, "coherence-words", 0, coherence_words, "N",
         "The top words that are scored (10)"),
    TEXT(TRAIN, "checkpoint-every", 0, checkpoint_every, "N", "Save the model every N sweeps"),
    SWITCH(TRAIN, "resume", resume, "Go on from the model that -o names"),
    SWITCH(TRAIN, "compact", compact, "Save a smaller model, which cannot be resumed"),
    SWITCH(TRAIN, "mpi", mpi, RANKS_HELP),
    TEXT(TRAIN, "documents", 0, documents, "FILE.csv", "Write each document's topic shares"),
    LIST(TRAIN | INFER, "keep", 0, keep, "COLUMNS", "Copy these columns beside the shares"),
    SWITCH(TRAIN | INFER | EXPORT, "no-formula-guard", no_formula_guard,
           "In CSV, put no apostrophe before text such as =A1"),
    TEXT(TRAIN | INFER, "doc-topics", 0, doc_topics, "FILE", "Write the shares as MALLET does"),
    TEXT(TRAIN, "state", 0, state, "FILE", "Write each token's topic as MALLET does"),

    TEXT(READ, "format", 0, format, "NAME",
         "lines, folder, csv, jsonl, mallet, uci, ldac, gibbslda or mm (inferred)"),
    TEXT(READ, "encoding", 0, encoding, "NAME", "Such as windows-1252 (UTF-8)"),
    TEXT(READ, "vocab", 0, vocab, "FILE", "The words of uci, ldac or mm"),
    LIST(READ, "text-column", 0, text_columns, "NAME", "Take text from NAME; may be repeated"),
    TEXT(READ, "id-column", 0, id_column, "NAME", "Take the documents' names from NAME"),
    TEXT(READ, "delimiter", 0, delimiter, "CHAR", "Of a CSV file; 'tab' is a tab (inferred)"),
    TEXT(READ, "header", 0, header, "yes|no", "Whether a CSV file has one (inferred)"),
    TEXT(READ, "matrix-documents", 0, matrix_documents, "rows|columns",
         "What a document is in mm (inferred)"),
    TEXT(READ, "max-bytes", 0, max_bytes, "SIZE", "The most that a file may unpack to, such as 2G"),

    SWITCH(LEARN, "split-on-whitespace", split_on_whitespace, "And nowhere else"),
    SWITCH(LEARN, "keep-case", keep_case, "Do not fold case"),
    TEXT(LEARN, "drop-numbers", 0, drop_numbers, "yes|no", "Drop numbers (yes for text)"),
    TEXT(LEARN, "english-stop-words", 0, english_stop_words, "yes|no",
         "Drop 'the', 'of' and so on (yes for text)"),
    LIST(LEARN, "stop-list", 0, stop_lists, "FILE", "Drop the words in FILE; may be repeated"),
    LIST(LEARN, "stop-words", 0, stop_words, "WORD,...", "Drop these words"),
    TEXT(LEARN, "min-length", 0, min_length, "N", "Drop shorter words (2 for text)"),
    TEXT(LEARN, "min-documents", 0, min_documents, "N",
         "Drop words in fewer documents (2 for text of 100 or more)"),
    TEXT(LEARN, "max-document-share", 0, max_share, "SHARE", "Drop words in more documents (1)"),
    TEXT(LEARN, "max-words", 0, max_words, "N", "Keep only the N most frequent words"),
};

static const command_set TOOL = {
    "lda", SUMMARY, EXAMPLES, FORMS, COMMAND_COUNT, OPTIONS, G_N_ELEMENTS(OPTIONS)};

void options_parse(int argc, char **argv, typed_options *out)
{
    *out = (typed_options){0};
    out->command = (command)commands_parse(&TOOL, argc, argv, out, &out->common);
}

void options_clear(typed_options *typed)
{
    commands_clear(&TOOL, typed);
    cli_options_clear(&typed->common);
}
