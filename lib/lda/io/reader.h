/* The stages of reading a corpus. Text of any format becomes rows (rows.h), whose text columns are
 * split into words; bags of words become tokens directly. Then the words are filtered, or mapped to
 * a model's. Each of several ranks reads through the whole input and keeps its shard. */
#ifndef LDA_IO_READER_H
#define LDA_IO_READER_H

#include "core/error.h"
#include "lda/io/language.h"
#include "lda/model/model.h"
#include "text/table.h"

/* The preprocessing settings. A model stores them, to read new text in the same way. */
typedef struct preprocessing {
    bool on_whitespace;
    bool keep_case;
    bool drop_numbers;
    bool english_stop_words;  /* In every document. */
    bool language_stop_words; /* Those of each document's languages. */
    /* Text goes through terms.h. Otherwise, as for bags of words and the models of release 0.1.0,
     * what the tokenizer gives are the words. */
    bool has_forms;
    bool stem;
    bool find_phrases;
    bool documents_are_columns;
    bool is_renumbered;       /* The words are not numbered as in any file. */
    bool has_numbered_words;  /* They are named by their numbers in the file. */
    bool has_numbered_header; /* A number in text_columns is a name, not a position. */
    uint32_t min_length;
    string_list stop_words; /* The user's, as given. */
    string_list text_columns;
    string_list id_column; /* Its name, if the user chose one. */
    language_list languages;
    string_list keys;    /* The terms that name words, where the names do not give the keys. */
    string_list phrases; /* Pairs of terms. */
} preprocessing;

typedef struct reader {
    clml_corpus_options options; /* With the format settled. */
    clml_ranks ranks;
    struct ArrowArrayStream *stream; /* In place of a file; or NULL. */
    text_reader *text;               /* While it is parsed. */
    uint64_t input_size; /* In bytes, or a stream's rows. For a file, it is measured only if ranks
                            divide it. */
    uint64_t reported;   /* The most bytes that the progress callback has been told of. */
    uint64_t all_documents; /* Of all ranks. */
    preprocessing settings;
    bool is_format_inferred;
    bool has_word_names; /* False for a bag of words without a vocabulary. */
    clml_corpus *corpus;
    clml_error *error;
    const char *trained_label; /* The label column of the model's classifier, or NULL. */
} reader;

static inline bool has_csv_option(const clml_corpus_options *options)
{
    return options->delimiter || options->header == CLML_CHOICE_YES;
}

/* The columns of a table without a header have such names. */
static inline bool column_name_is_number(const char *name)
{
    return !name[strspn(name, "0123456789")];
}

/* Whether a model's text column is known by its position, as in a table without a header. */
static inline bool preprocessing_expects_no_header(const preprocessing *how)
{
    return strings_count(&how->text_columns) > 0 && !how->has_numbered_header &&
           column_name_is_number(strings_get(&how->text_columns, 0));
}

/* sniff.c. Settles a format that is CLML_CORPUS_AUTO. `path` may be NULL. */
clml_status sniff_format(reader *in, const char *path);
/* CLML_ERROR_UNSUPPORTED, with its name and then the `advice`, for XML, HTML or ARFF. `path` may be
 * NULL. */
clml_status sniff_refuse_markup(text_lines lines, const char *path, const char *advice,
                                clml_error *error);
/* sniff_table.c. It fails if a table and lines are both plausible. */
clml_status sniff_table(const reader *in, bool *is_table);

/* load.c. Adds the names of the model's text columns, which a header is likely to have. */
clml_status reader_add_trained_names(const reader *in, string_list *likely);
/* Reports the bytes that are done, if `thread` is the caller's. UINT64_MAX stands for all. */
clml_status reader_advance(reader *in, size_t thread, uint64_t done, clml_error *error);
/* vocabulary.c and stop_list.c. These append the words of such a file's text. */
clml_status vocabulary_parse(string_list *words, const char *text, clml_error *error);
clml_status stop_list_parse(string_list *words, const char *text, clml_error *error);

/* preprocessing.c. The settings come from the model if there is one, or else from the options and
 * format. */
clml_status preprocessing_restore(reader *in);
clml_status preprocessing_choose(reader *in);
clml_status preprocessing_store(const preprocessing *how, string_list *out, clml_error *error);
void preprocessing_free(preprocessing *how);

/* Sets the corpus's documents and its whole vocabulary. */
clml_status bags_read(reader *in);

/* shard.c. This rank's part of `total` bytes or tokens. It gets the documents that start there. */
text_range shard_range(const reader *in, uint64_t total);
text_range shard_lines(const reader *in);
/* Gives the ranks one vocabulary in place of their own. */
clml_status shard_merge_vocabulary(reader *in);

/* filter.c. Removes words and renumbers the rest: those of a text in the order of their bytes. */
clml_status filter_apply(reader *in);
/* The filters that count. `words` has the word of each number in the tokens, or NO_WORD.
 * It leaves the tokens, and gives each word's new number in `kept`, or NO_WORD. */
clml_status filter_choose(reader *in, const uint32_t *words, uint32_t *kept);

/* language_choice.c. Collective. Finds the languages, unless the settings have them. Then it adds
 * the number of forms to each token, once for each language that is listed before its own. */
clml_status languages_choose(reader *in, const stop_lists *lists);

/* words.c. Collective. Replaces the forms by filtered words, in place of filter_apply. */
clml_status words_from_forms(reader *in);

#endif
