/* Bags of words: UCI, Matrix Market and LDA-C. A file sorted by document is expanded as it is read.
 * Any other is first counted and then read again, so pairs are never stored. So is a file that
 * ranks share, since the documents' lengths decide their rank. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "lda/io/reader.h"

enum {
    MAX_COUNT = 10000000,  /* Of one word in one document. */
    FREE_NAMES = 1 << 22,  /* Documents or words allowed beyond one for each byte of the file. */
    FREE_TOKENS = 1 << 25, /* Likewise tokens, beyond TOKENS_PER_BYTE for each. */
    TOKENS_PER_BYTE = 256,
    TOKENS_PER_PAIR = 4, /* Room for the first reading; untouched memory costs nothing. */
    LDAC_PAIR_BYTES = 4, /* At the least. */
    SAFE_DIGITS = 18,
};

typedef struct cursor {
    const char *at;
    size_t line;
} cursor;

typedef struct bag {
    reader *in;
    size_t size;
    const char *page; /* What cursors point into. */
    size_t page_offset;
    size_t body_offset; /* After the header. */
    size_t body_line;
    uint64_t documents;
    uint64_t word_limit;
    uint64_t words_seen; /* The highest number plus 1. */
    uint64_t pairs;      /* As the header promises. */
    bool is_transposed;
    bool has_counts;
    bool is_dense;     /* Every cell is listed, by column, without its place. */
    bool is_symmetric; /* Only the lower triangle is listed. */

    /* offsets[d + 1] is d's length in the first reading, and its next position in the second. */
    uint64_t *offsets;
    uint64_t first_kept; /* This rank's documents. */
    uint64_t kept;
    uint32_t *words;
    uint64_t tokens;
    uint64_t token_limit;
    uint64_t capacity;
    uint64_t last_document;
    bool is_second_reading;
    bool needs_second_reading;
    size_t next_report;
} bag;

#define FAIL_AT(b, place, status, format, ...) \
    FAIL((b)->in->error, status, "line %zu: " format, (place).line, __VA_ARGS__)

static inline void skip_blanks(cursor *c)
{
    while (*c->at == ' ' || *c->at == '\t') {
        c->at++;
    }
}

/* False, at the first other character, if the line goes on. */
static inline bool end_line(cursor *c)
{
    skip_blanks(c);
    if (*c->at != '\n' && *c->at != '\r') {
        return !*c->at;
    }
    c->at += 1 + (c->at[0] == '\r' && c->at[1] == '\n');
    c->line++;
    return true;
}

static inline size_t offset_of(const bag *b, const char *at)
{
    return b->page_offset + (size_t)(at - b->page);
}

/* It may turn the page, after which only the line numbers of earlier cursors are valid. */
static cursor go_to(bag *b, size_t offset, size_t line)
{
    b->page = text_reader_at(b->in->text, offset);
    b->page_offset = offset;
    return (cursor){b->page, line};
}

/* Skips blank lines and comments. False at the end of the text. */
static inline bool find_line(bag *b, cursor *c)
{
    do {
        while (*c->at && (end_line(c) || *c->at == '%')) {
            c->at += *c->at == '%' ? strcspn(c->at, "\r\n") : 0;
        }
        if (*c->at) {
            return true;
        }
        *c = go_to(b, offset_of(b, c->at), c->line);
    } while (*c->at);
    return false;
}

/* Too many digits give UINT64_MAX, which every limit refuses. */
static inline bool take_integer(cursor *c, uint64_t *value)
{
    skip_blanks(c);
    const char *const start = c->at;
    const char *at = start;
    uint64_t sum = 0;
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') <= 9; at++) {
        sum = sum * 10 + digit;
    }
    *value = at - start > SAFE_DIGITS ? UINT64_MAX : sum;
    c->at = at;
    return at != start;
}

/* Counts may be written as 2.0 or 2e0. */
static clml_status take_real_count(const bag *b, cursor *c, uint64_t *count)
{
    skip_blanks(c);
    char *end = (char *)c->at;
    const double value = g_ascii_isspace(*c->at) ? 0 : g_ascii_strtod(c->at, &end);
    if (end == c->at) {
        return FAIL_AT(b, *c, CLML_ERROR_MALFORMED, "%s", "expected a count");
    }
    if (!(value >= 0) || value != floor(value)) {
        return FAIL_AT(b, *c, CLML_ERROR_MALFORMED,
                       "%g is not a count; LDA needs whole counts, not weights such as tf-idf",
                       value);
    }
    if (value > MAX_COUNT) {
        return FAIL_AT(b, *c, CLML_ERROR_LIMIT, "the count %.0f is past the limit of %d", value,
                       MAX_COUNT);
    }
    c->at = end;
    *count = (uint64_t)value;
    return CLML_OK;
}

static inline clml_status take_count(const bag *b, cursor *c, uint64_t *count)
{
    cursor again = *c;
    if (take_integer(c, count) && (unsigned char)*c->at <= ' ' && *count <= MAX_COUNT) {
        return CLML_OK;
    }
    const clml_status status = take_real_count(b, &again, count);
    *c = again;
    return status;
}

static clml_status report(bag *b, size_t offset)
{
    const size_t done = b->is_second_reading ? b->size : offset;
    b->next_report = offset + CORPUS_PROGRESS_BYTES;
    return reader_report(b->in, done, b->size);
}

static inline clml_status add_pair(bag *b, cursor c, uint64_t document, uint64_t word,
                                   uint64_t count)
{
    document -= b->first_kept;
    if (document >= b->kept) {
        return CLML_OK;
    }
    const uint64_t place = b->is_second_reading ? b->offsets[document + 1] : b->tokens;
    b->offsets[document + 1] += count;
    if (!b->is_second_reading) {
        b->tokens += count;
        b->needs_second_reading |= document < b->last_document || b->tokens > b->capacity;
        b->last_document = document;
        if (b->tokens > b->token_limit) {
            return FAIL_AT(b, c, CLML_ERROR_LIMIT,
                           "past the limit of %" PRIu64 " tokens for a file of this size",
                           b->token_limit);
        }
    } else if (place + count > b->tokens) {
        return FAIL(b->in->error, CLML_ERROR_IO, "the file changed while it was read");
    }
    for (uint64_t i = 0; !b->needs_second_reading && i < count; i++) {
        b->words[place + i] = (uint32_t)word;
    }
    const size_t offset = offset_of(b, c.at);
    return offset < b->next_report ? CLML_OK : report(b, offset);
}

/* A cell of a matrix, from 1. */
static inline clml_status add_cell(bag *b, cursor c, uint64_t row, uint64_t column, uint64_t count)
{
    const uint64_t document = b->is_transposed ? column : row;
    const uint64_t word = b->is_transposed ? row : column;
    if (document - 1 >= b->documents || word - 1 >= b->word_limit) {
        return FAIL_AT(b, c, CLML_ERROR_MALFORMED,
                       "document %" PRIu64 ", word %" PRIu64 ": the header allows 1 to %" PRIu64
                       " and 1 to %" PRIu64,
                       document, word, b->documents, b->word_limit);
    }
    TRY(add_pair(b, c, document - 1, word - 1, count));
    return b->is_symmetric && row != column ? add_pair(b, c, word - 1, document - 1, count)
                                            : CLML_OK;
}

static clml_status check_entries(const bag *b, cursor end, uint64_t entries)
{
    if (entries != b->pairs) {
        return FAIL_AT(b, end, CLML_ERROR_MALFORMED,
                       "the file ends after %" PRIu64 " entries, but its header promises %" PRIu64,
                       entries, b->pairs);
    }
    return CLML_OK;
}

static clml_status scan_dense(bag *b)
{
    const uint64_t rows = b->is_transposed ? b->word_limit : b->documents;
    cursor c = go_to(b, b->body_offset, b->body_line);
    uint64_t entries = 0;
    for (uint64_t row = 1, column = 1; find_line(b, &c); entries++) {
        const cursor start = c;
        uint64_t count;
        TRY(take_count(b, &c, &count));
        if (!end_line(&c)) {
            return FAIL_AT(b, start, CLML_ERROR_MALFORMED, "%s", "expected one count a line");
        }
        TRY(add_cell(b, start, row, column, count));
        if (++row > rows) {
            column++;
            row = b->is_symmetric ? column : 1;
        }
    }
    return check_entries(b, c, entries);
}

static clml_status scan_triples(bag *b)
{
    cursor c = go_to(b, b->body_offset, b->body_line);
    uint64_t pairs = 0;
    for (; find_line(b, &c); pairs++) {
        const cursor start = c;
        uint64_t row = 0;
        uint64_t column = 0;
        uint64_t count = 1;
        const bool has_numbers =
            take_integer(&c, &row) && take_integer(&c, &column) && (unsigned char)*c.at <= ' ';
        if (has_numbers && b->has_counts) {
            TRY(take_count(b, &c, &count));
        }
        if (!has_numbers || !end_line(&c)) {
            return FAIL_AT(b, start, CLML_ERROR_MALFORMED, "%s",
                           "expected a document, a word and a count");
        }
        TRY(add_cell(b, start, row, column, count));
    }
    return check_entries(b, c, pairs);
}

static clml_status scan_ldac_line(bag *b, cursor *c, uint64_t document)
{
    const cursor start = *c;
    uint64_t promised;
    uint64_t pairs = 0;
    bool is_valid = take_integer(c, &promised);
    for (; is_valid && !end_line(c); pairs++) {
        uint64_t word;
        uint64_t count;
        is_valid = take_integer(c, &word) && *c->at == ':';
        if (is_valid && word >= b->word_limit) {
            return FAIL_AT(b, start, CLML_ERROR_MALFORMED,
                           "word %" PRIu64
                           ": the vocabulary allows numbers from 0 and below %" PRIu64,
                           word, b->word_limit);
        }
        if (is_valid) {
            c->at++;
            TRY(take_count(b, c, &count));
            TRY(add_pair(b, *c, document, word, count));
            b->words_seen = MAX(b->words_seen, word + 1);
        }
    }
    if (!is_valid) {
        return FAIL_AT(b, start, CLML_ERROR_MALFORMED, "%s",
                       "expected a number, then word:count pairs");
    }
    if (pairs != promised) {
        return FAIL_AT(b, start, CLML_ERROR_MALFORMED,
                       "%" PRIu64 " pairs, but the line promises %" PRIu64, pairs, promised);
    }
    return CLML_OK;
}

static clml_status scan_ldac(bag *b)
{
    cursor c = go_to(b, b->body_offset, b->body_line);
    for (uint64_t document = 0; find_line(b, &c); document++) {
        TRY(scan_ldac_line(b, &c, document));
    }
    return CLML_OK;
}

/* Leaves the lengths of this rank's documents. Each weighs its tokens and one more. */
static void keep_shard(bag *b)
{
    const text_range wanted = shard_range(b->in, b->tokens + b->documents);
    b->kept = b->tokens = 0;
    for (uint64_t d = 0, weight = 0; d < b->documents; d++) {
        const uint64_t length = b->offsets[d + 1];
        b->first_kept += weight < wanted.first;
        if (range_has(wanted, weight)) {
            b->offsets[++b->kept] = length;
            b->tokens += length;
        }
        weight += length + 1;
    }
    uint64_t *fitted = realloc(b->offsets, (b->kept + 1) * sizeof *fitted);
    b->offsets = fitted ? fitted : b->offsets;
}

static clml_status expand(bag *b, clml_status (*scan)(bag *))
{
    b->kept = b->documents;
    b->token_limit = MIN(CLML_CORPUS_MAX_TOKENS, FREE_TOKENS + (uint64_t)b->size * TOKENS_PER_BYTE);
    b->needs_second_reading = b->in->ranks.count > 1;
    b->capacity =
        b->needs_second_reading ? 0 : size_min(size_mul(b->pairs, TOKENS_PER_PAIR), b->size / 2);
    b->offsets = calloc(b->documents + 1, sizeof *b->offsets);
    b->words = malloc(size_mul(b->capacity + 1, sizeof *b->words));
    if (!b->offsets || !b->words) {
        return FAIL_MEMORY(b->in->error, "the tokens");
    }
    TRY(report(b, 0));
    TRY(scan(b));
    keep_shard(b);
    uint32_t *fitted = realloc(b->words, size_mul(b->tokens + 1, sizeof *fitted));
    if (!fitted) {
        return FAIL_MEMORY(b->in->error, "the tokens");
    }
    b->words = fitted;
    uint64_t end = 0;
    for (size_t d = 1; d <= b->kept; d++) {
        end += b->offsets[d];
        b->offsets[d] = b->needs_second_reading ? end - b->offsets[d] : end;
    }
    if (b->needs_second_reading) {
        b->needs_second_reading = false;
        b->is_second_reading = true;
        b->next_report = 0;
        TRY(scan(b));
    }
    return report(b, b->size);
}

/* Any type of number will do, since each count is checked. */
static clml_status read_banner(bag *b, const char *start)
{
    text_span rest = {start, start + strcspn(start, "\r\n")};
    const bool is_matrix = span_is_listed(span_next_field(&rest), "%%MatrixMarket") &&
                           span_is_listed(span_next_field(&rest), "matrix");
    const text_span layout = span_next_field(&rest);
    const text_span type = span_next_field(&rest);
    const text_span symmetry = span_next_field(&rest);
    b->is_dense = span_is_listed(layout, "array");
    b->has_counts = !span_is_listed(type, "pattern");
    b->is_symmetric = span_is_listed(symmetry, "symmetric");
    if (!is_matrix || !span_is_listed(layout, "array|coordinate") ||
        span_is_listed(type, "complex") || !span_is_listed(symmetry, "general|symmetric")) {
        return FAIL(b->in->error, CLML_ERROR_UNSUPPORTED,
                    "line 1: expected '%%%%MatrixMarket matrix', then coordinate or array, a type "
                    "that is not complex, and general or symmetric");
    }
    return CLML_OK;
}

static bool is_transposed(const reader *in, uint64_t rows, uint64_t columns)
{
    if (in->options.documents_rows != CLML_CHOICE_DEFAULT) {
        return in->options.documents_rows == CLML_CHOICE_NO;
    }
    const bool goes_by_model =
        in->options.model && !in->has_word_names && !in->settings.is_renumbered;
    const size_t words =
        strings_count(goes_by_model ? &in->options.model->vocabulary : &in->corpus->vocabulary);
    return (rows == words) != (columns == words) ? rows == words
                                                 : in->settings.documents_are_columns;
}

static uint64_t name_limit(const bag *b, uint64_t limit)
{
    return MIN(limit, b->size + FREE_NAMES);
}

static clml_status read_header(bag *b)
{
    const bool is_matrix = b->in->options.format == CLML_CORPUS_MM;
    cursor c = go_to(b, 0, 1);
    TRY(is_matrix ? read_banner(b, c.at) : CLML_OK);
    uint64_t sizes[3] = {0};
    for (size_t i = 0; i < COUNT_OF(sizes) - b->is_dense; i++) {
        if (!find_line(b, &c) || !take_integer(&c, &sizes[i])) {
            return FAIL_AT(b, c, CLML_ERROR_MALFORMED, "%s",
                           "expected the numbers of documents, words and entries");
        }
    }
    if (b->is_symmetric && sizes[0] != sizes[1]) {
        return FAIL_AT(b, c, CLML_ERROR_MALFORMED, "%s", "a symmetric matrix must be square");
    }
    if (b->is_dense) {
        const size_t cells = size_mul(sizes[0], sizes[1]);
        sizes[2] = b->is_symmetric ? size_add(cells, sizes[0]) / 2 : cells;
    }
    b->body_offset = offset_of(b, c.at);
    b->body_line = c.line;
    b->is_transposed = is_matrix && is_transposed(b->in, sizes[0], sizes[1]);
    b->documents = sizes[b->is_transposed];
    b->words_seen = b->word_limit = sizes[!b->is_transposed];
    b->pairs = sizes[2];
    const size_t names = strings_count(&b->in->corpus->vocabulary);
    const bool is_guessed = is_matrix && b->in->options.documents_rows == CLML_CHOICE_DEFAULT;
    if (b->in->has_word_names && (is_guessed ? names != b->word_limit : names < b->word_limit)) {
        return FAIL_AT(b, c, CLML_ERROR_MALFORMED,
                       "the header has %" PRIu64 " documents and %" PRIu64
                       " words, but %s has %zu words",
                       b->documents, b->word_limit, b->in->options.vocabulary_path, names);
    }
    return CLML_OK;
}

static void measure_ldac(bag *b)
{
    for (cursor c = go_to(b, b->body_offset, b->body_line); find_line(b, &c);
         c.at += strcspn(c.at, "\r\n")) {
        b->documents++;
    }
    b->pairs = b->size / LDAC_PAIR_BYTES;
    b->word_limit = b->in->has_word_names ? strings_count(&b->in->corpus->vocabulary)
                                          : name_limit(b, CLML_CORPUS_MAX_WORDS);
}

clml_status bags_read(reader *in)
{
    bag *b =
        &(bag){.in = in, .size = text_reader_size(in->text), .body_line = 1, .has_counts = true};
    const bool is_ldac = in->options.format == CLML_CORPUS_LDAC;
    if (is_ldac) {
        measure_ldac(b);
    } else {
        TRY(read_header(b));
    }
    const uint64_t max_documents = name_limit(b, CLML_CORPUS_MAX_DOCUMENTS);
    const uint64_t max_words =
        in->has_word_names ? CLML_CORPUS_MAX_WORDS : name_limit(b, CLML_CORPUS_MAX_WORDS);
    if (b->documents > max_documents || b->word_limit > max_words) {
        return FAIL_AT(b, (cursor){.line = b->body_line}, CLML_ERROR_LIMIT,
                       "%" PRIu64 " documents and %" PRIu64
                       " words: the limits for a file of this size are %" PRIu64 " and %" PRIu64,
                       b->documents, b->word_limit, max_documents, max_words);
    }
    clml_status (*const scan_matrix)(bag *) = b->is_dense ? scan_dense : scan_triples;
    const clml_status status = expand(b, is_ldac ? scan_ldac : scan_matrix);
    in->corpus->info.offsets = b->offsets; /* The corpus frees these, even after a failure. */
    in->corpus->info.words = b->words;
    TRY(status);
    in->all_documents = b->documents;
    in->corpus->info.document_count = b->kept;
    in->corpus->info.documents_are_columns = b->is_transposed;
    if (!in->options.model) {
        in->settings.documents_are_columns = b->is_transposed;
        in->settings.has_numbered_words = !in->has_word_names;
    }
    TRY(corpus_number_names(&in->corpus->ids, b->kept, b->first_kept + !is_ldac, in->error));
    return corpus_number_names(&in->corpus->vocabulary, b->words_seen, !is_ldac, in->error);
}
