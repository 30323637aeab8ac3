/* Documents as sequences of words: what topic models are trained on and applied to. */
#ifndef CLML_CORPUS_H
#define CLML_CORPUS_H

#include <clml/input.h>
#include <clml/ranks.h>

CLML_BEGIN_DECLS

/* Read-only once made: any number of threads may share one. */
typedef struct clml_corpus clml_corpus;
struct clml_lda_model;
struct ArrowArrayStream;

/* Past these a corpus is CLML_ERROR_LIMIT. */
#define CLML_CORPUS_MAX_DOCUMENTS 100000000
#define CLML_CORPUS_MAX_WORDS 50000000
#define CLML_CORPUS_MAX_TOKENS UINT32_MAX

/* Document d has the words words[offsets[d]] up to words[offsets[d + 1]], and may be empty. */
typedef struct clml_corpus_arrays {
    size_t size;
    size_t document_count;
    size_t word_count;             /* In the vocabulary. */
    const uint64_t *offsets;       /* document_count + 1, from 0. */
    const uint32_t *words;         /* Each below word_count. */
    const char *const *vocabulary; /* word_count names; NULL names words by their numbers. */
    const char *const *ids;        /* document_count names; NULL numbers the documents. */
} clml_corpus_arrays;

#define CLML_CORPUS_ARRAYS_INIT                                  \
    {                                                            \
        sizeof(clml_corpus_arrays), 0, 0, NULL, NULL, NULL, NULL \
    }
CLML_API void clml_corpus_arrays_init(clml_corpus_arrays *options, size_t size);

/* Copies the arrays. */
CLML_API clml_status clml_corpus_create(const clml_corpus_arrays *arrays, clml_corpus **out,
                                        clml_error *error);
CLML_API void clml_corpus_destroy(clml_corpus *corpus);

typedef enum clml_corpus_format {
    CLML_CORPUS_AUTO = 0, /* From the name and the first lines. A corpus of arrays has this too. */
    /* Text. */
    CLML_CORPUS_LINES = 1,  /* A document a line. */
    CLML_CORPUS_FOLDER = 2, /* A document a file; its subfolder is the column "label". */
    CLML_CORPUS_CSV = 3,    /* With commas, semicolons or tabs. */
    CLML_CORPUS_JSONL = 4,  /* Objects, or one array of them; their fields are the columns. */
    CLML_CORPUS_MALLET = 5, /* "name label text" a line; has the column "label". Never inferred. */
    /* Bags of words, which are filtered only if asked. */
    CLML_CORPUS_UCI = 6,
    CLML_CORPUS_LDAC = 7,
    CLML_CORPUS_GIBBSLDA = 8,
    CLML_CORPUS_MM = 9,    /* Matrix Market. */
    CLML_CORPUS_ARFF = 10, /* Weka's tables. */
} clml_corpus_format;

/* "auto", "lines", "folder", "csv", "jsonl", "mallet", "uci", "ldac", "gibbslda", "mm" or "arff";
 * NULL past the last format. */
CLML_API const char *clml_corpus_format_name(clml_corpus_format format);

/* Every field's default is 0 or NULL. */
typedef struct clml_corpus_options {
    size_t size;
    const char *encoding;        /* An ICU name. NULL: UTF-8, or what a byte-order mark says. */
    const char *vocabulary_path; /* For uci, ldac and mm. NULL numbers the words. */

    /* Columns are named ignoring case and surrounding spaces; without a header, "1", "2"... */
    clml_names text_columns; /* They are joined. Default: "text", else the longest. */
    const char *id_column;   /* Default: the model's, else "id", else documents are numbered. */
    clml_names keep_columns; /* For clml_corpus_cell. */

    /* Reads documents for this model: its way of splitting and filtering text applies instead of
     * the options below, words that it lacks are skipped, and the corpus has its vocabulary. Its
     * own training file, in the same format and encoding, gives the same tokens again. */
    const struct clml_lda_model *model;

    clml_progress_fn progress; /* Counts bytes of text. */
    void *progress_user;

    clml_corpus_format format;
    clml_choice header;         /* Whether a CSV has one. Default: inferred. */
    clml_choice documents_rows; /* Whether mm's rows are documents. Default: what fits the
                                          vocabulary's length, else yes. */
    char delimiter;             /* Of a CSV. 0: inferred. */
    bool keep_texts;            /* For clml_corpus_text. */
    bool split_on_whitespace;   /* Splits only there, not at Unicode word breaks. */
    bool keep_case;             /* No NFKC case folding. gibbslda always keeps case. */

    /* Filters, in the order in which they apply. */
    clml_choice drop_numbers; /* Words with digits and no letter. Default: for text. */
    /* The built-in lists. Default: those of the text's languages. NO: none. YES: also English. */
    clml_choice english_stop_words;
    clml_names stop_paths;     /* Files of more stop words; # starts a comment line. */
    clml_names stop_words;     /* More stop words. */
    uint32_t min_length;       /* In characters; CJK words are exempt. 0: 2 for text, else 1. */
    uint32_t min_documents;    /* Drops rarer words. 0: 2 for text of 100 documents or more. */
    double max_document_share; /* Drops words in a larger fraction of them. 0: no limit. */
    size_t max_words;          /* Keeps the most frequent. 0: all. */

    /* Makes loading collective. Every rank names the same input, which cannot be a pipe, and gets
     * its shard of the documents: a contiguous range, of about the same size as the others and
     * perhaps empty. The vocabulary, the ids and `removed` are those of the whole, and only rank 0
     * gives `model`. All ranks fail together and alike, except for CLML_ERROR_MEMORY and
     * CLML_ERROR_RANKS. */
    const clml_ranks *ranks;

    /* A longer file, packed or unpacked, is CLML_ERROR_LIMIT. 0 means CLML_DEFAULT_MAX_BYTES, or
     * the size of the file on disk if that is more. */
    size_t max_bytes;

    /* The most threads that read the corpus, or that later copy a subset of it. 0: one for each
     * core. The corpus does not depend on it. */
    size_t threads;

    bool stem;    /* Words with one Snowball stem are one word. Needs the feature `stemmer`. */
    bool phrases; /* Frequent pairs of words become one, such as "prime_minister". */
    /* Chooses the stop list, casing, elision and stemmer: a code or an English name, or several, as
     * in "de,en", of which each document gets its own. NULL or "auto": found from the stop words of
     * a text. A bag of words gets every list that is named. */
    const char *language;

    /* A classifier also reads the words that the filters remove from a text, except for the
     * caller's own stop words. They are kept anyway with a label column, or a model that has a
     * classifier. */
    bool keep_removed_words;
    /* For clml_corpus_label. Default: the column of the model's classifier, if it is there. */
    const char *label_column;
} clml_corpus_options;

#define CLML_CORPUS_OPTIONS_INIT                                                                 \
    {                                                                                            \
        sizeof(clml_corpus_options), NULL, NULL, {NULL, 0}, NULL, {NULL, 0}, NULL, NULL, NULL,   \
            CLML_CORPUS_AUTO, CLML_CHOICE_DEFAULT, CLML_CHOICE_DEFAULT, 0, false, false, false,  \
            CLML_CHOICE_DEFAULT, CLML_CHOICE_DEFAULT, {NULL, 0}, {NULL, 0}, 0, 0, 0, 0, NULL, 0, \
            0, false, false, NULL, false, NULL                                                   \
    }
CLML_API void clml_corpus_options_init(clml_corpus_options *options, size_t size);

/* Reads a file, which may be gzipped or a pipe, or a folder. Every document is kept, in the input's
 * order, even if it is empty; so the corpus may have no tokens. A text's words are numbered in the
 * order of their bytes, and a model of it does not depend on their order within a document. */
CLML_API clml_status clml_corpus_load(const char *path, const clml_corpus_options *options,
                                      clml_corpus **out, clml_error *error);
/* The same, from a file's bytes. */
CLML_API clml_status clml_corpus_decode(const void *data, size_t size,
                                        const clml_corpus_options *options, clml_corpus **out,
                                        clml_error *error);
/* The same, from a table or a single column in Arrow's C stream interface, which counts as a CSV
 * with a header. It reads the stream to its end, and the caller releases it. A null is an empty
 * cell. A nested or binary column is CLML_ERROR_UNSUPPORTED if it is used, or if the longest column
 * has to be found. Progress counts rows, and there can be only one rank. */
CLML_API clml_status clml_corpus_read_arrow(struct ArrowArrayStream *stream,
                                            const clml_corpus_options *options, clml_corpus **out,
                                            clml_error *error);

/* The listed documents in that order, with all that they have, and the whole vocabulary. */
CLML_API clml_status clml_corpus_subset(const clml_corpus *corpus, const size_t *documents,
                                        size_t count, clml_corpus **out, clml_error *error);

/* Holds out about `fraction`, between 0 and 1, of the documents that have words. Documents with the
 * same words in any order stay on one side, so at least two must differ. Both parts are subsets. */
CLML_API clml_status clml_corpus_split(const clml_corpus *corpus, double fraction, uint64_t seed,
                                       clml_corpus **training, clml_corpus **held_out,
                                       clml_error *error);

/* The tokens that each filter removed. A token counts for the first filter that it fails. */
typedef struct clml_corpus_removed {
    uint64_t numbers;
    uint64_t stop_words;
    uint64_t too_short;
    uint64_t too_rare;   /* min_documents */
    uint64_t too_common; /* max_document_share */
    uint64_t over_cap;   /* max_words */
    uint64_t unseen;     /* Not in the model's vocabulary. */
} clml_corpus_removed;

typedef struct clml_corpus_info {
    size_t document_count;
    size_t word_count; /* In the vocabulary. */
    uint64_t token_count;
    const uint64_t *offsets; /* As in clml_corpus_arrays. */
    const uint32_t *words;
    size_t empty_document_count;
    size_t column_count; /* The kept ones. */

    /* How it was read, whether given or inferred. */
    clml_corpus_format format;
    bool documents_are_columns; /* Of a Matrix Market file. */
    bool has_header;            /* Of a CSV. */
    const char *text_columns;   /* Their names, joined by ", "; or NULL. */
    const char *id_column;      /* Or NULL. */
    const clml_corpus_removed *removed;
    size_t title_rows;     /* Left out above a CSV's table. Empty ones do not count. */
    size_t notes_line;     /* Where the notes start that were left out below it; else 0. */
    const char *languages; /* Of a text: codes such as "de,en", the main one first; or NULL. */
    size_t phrase_count;
    bool is_language_assumed; /* No stop list fitted, so the text was taken for English. */
    const char *label_column; /* Or NULL. */
} clml_corpus_info;

/* These are valid as long as the corpus is. An index out of range gives NULL. */
CLML_API const clml_corpus_info *clml_corpus_get_info(const clml_corpus *corpus);
CLML_API const char *clml_corpus_word(const clml_corpus *corpus, size_t word);
/* Documents without ids are numbered from 0; those of uci and mm from 1, as in the file. */
CLML_API const char *clml_corpus_id(const clml_corpus *corpus, size_t document);
/* Kept columns are in the order of keep_columns. */
CLML_API const char *clml_corpus_column_name(const clml_corpus *corpus, size_t column);
CLML_API const char *clml_corpus_cell(const clml_corpus *corpus, size_t document, size_t column);
/* NULL without a label column. */
CLML_API const char *clml_corpus_label(const clml_corpus *corpus, size_t document);
/* NULL unless keep_texts was set and the input was text. */
CLML_API const char *clml_corpus_text(const clml_corpus *corpus, size_t document);

CLML_END_DECLS

#endif
