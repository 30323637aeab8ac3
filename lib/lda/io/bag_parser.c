#include "lda/io/bag_parser.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "text/number.h"

enum {
    MAX_COUNT = 10000000, /* Of one word in one document. */
    SAFE_DIGITS = 18,
};

typedef struct cursor {
    const char *at;
    size_t line;
} cursor;

typedef struct parser {
    bag_format format;
    const char *end;
    bag_pair *next_pair;
    bag_run *next_run;
    bag_run run;     /* The current one, which is not yet stored. */
    uint64_t tokens; /* With those before the block. */
    uint64_t word_end;
    bag_cell cell;
    clml_error *error;
} parser;

#define FAIL_AT(p, place, status, format, ...) \
    FAIL((p)->error, status, "line %zu: " format, (place).line, __VA_ARGS__)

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

/* Skips blank lines and comments. False at the end of the block. */
static inline bool find_entry(cursor *c)
{
    while (*c->at && (end_line(c) || *c->at == '%')) {
        c->at += *c->at == '%' ? strcspn(c->at, "\r\n") : 0;
    }
    return *c->at;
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
static clml_status take_real_count(const parser *p, cursor *c, uint64_t *count)
{
    skip_blanks(c);
    double value;
    const char *end = number_read(c->at, p->end, '.', &value);
    if (end == c->at) {
        return FAIL_AT(p, *c, CLML_ERROR_MALFORMED, "%s", "expected a count");
    }
    if (!(value >= 0) || value != floor(value)) {
        return FAIL_AT(p, *c, CLML_ERROR_MALFORMED,
                       "%g is not a count; LDA needs whole counts, not weights such as tf-idf",
                       value);
    }
    if (value > MAX_COUNT) {
        return FAIL_AT(p, *c, CLML_ERROR_LIMIT, "the count %.0f is past the limit of %d", value,
                       MAX_COUNT);
    }
    c->at = end;
    *count = (uint64_t)value;
    return CLML_OK;
}

static inline clml_status take_count(const parser *p, cursor *c, uint64_t *count)
{
    cursor again = *c;
    if (take_integer(c, count) && (unsigned char)*c->at <= ' ' && *count <= MAX_COUNT) {
        return CLML_OK;
    }
    const clml_status status = take_real_count(p, &again, count);
    *c = again;
    return status;
}

static inline void end_run(parser *p)
{
    if (p->run.pair_count > 0) {
        *p->next_run++ = p->run;
    }
}

static inline clml_status add_pair(parser *p, cursor c, uint64_t document, uint64_t word,
                                   uint64_t count)
{
    if (count == 0) {
        return CLML_OK;
    }
    if (document != p->run.document) {
        end_run(p);
        p->run = (bag_run){.document = document};
    }
    *p->next_pair++ = (bag_pair){(uint32_t)word, (uint32_t)count};
    p->run.pair_count++;
    p->run.tokens += count;
    p->tokens += count;
    if (p->tokens > p->format.token_limit) {
        return FAIL_AT(p, c, CLML_ERROR_LIMIT,
                       "past the limit of %" PRIu64 " tokens for a file of this size",
                       p->format.token_limit);
    }
    return CLML_OK;
}

static inline clml_status add_cell(parser *p, cursor c, bag_cell cell, uint64_t count)
{
    const bag_format *format = &p->format;
    const bool is_transposed = format->is_transposed;
    const uint64_t document = is_transposed ? cell.column : cell.row;
    const uint64_t word = is_transposed ? cell.row : cell.column;
    if (cell.row - 1 >= format->rows || cell.column - 1 >= format->columns) {
        return FAIL_AT(p, c, CLML_ERROR_MALFORMED,
                       "document %" PRIu64 ", word %" PRIu64 ": the header allows 1 to %" PRIu64
                       " and 1 to %" PRIu64,
                       document, word, is_transposed ? format->columns : format->rows,
                       is_transposed ? format->rows : format->columns);
    }
    TRY(add_pair(p, c, document - 1, word - 1, count));
    return format->is_symmetric && document != word ? add_pair(p, c, word - 1, document - 1, count)
                                                    : CLML_OK;
}

static inline clml_status take_matrix_entry(parser *p, cursor *c)
{
    const cursor start = *c;
    const bool is_dense = p->format.layout == BAG_DENSE;
    bag_cell cell = p->cell;
    if (is_dense) {
        p->cell = bag_next_cell(&p->format, cell);
    }
    const bool has_cell =
        is_dense || (take_integer(c, &cell.row) && take_integer(c, &cell.column) &&
                     (unsigned char)*c->at <= ' ');
    uint64_t count = 1;
    if (has_cell && (is_dense || p->format.has_counts)) {
        TRY(take_count(p, c, &count));
    }
    if (!has_cell || !end_line(c)) {
        return FAIL_AT(p, start, CLML_ERROR_MALFORMED, "expected %s",
                       is_dense ? "one count a line" : "a document, a word and a count");
    }
    return add_cell(p, start, cell, count);
}

static inline clml_status take_document(parser *p, cursor *c, uint64_t document)
{
    const cursor start = *c;
    uint64_t promised;
    uint64_t pairs = 0;
    bool is_valid = take_integer(c, &promised);
    for (; is_valid && !end_line(c); pairs++) {
        uint64_t word;
        uint64_t count;
        is_valid = take_integer(c, &word) && *c->at == ':';
        if (is_valid && word >= p->format.columns) {
            return FAIL_AT(p, start, CLML_ERROR_MALFORMED,
                           "word %" PRIu64
                           ": the vocabulary allows numbers from 0 and below %" PRIu64,
                           word, p->format.columns);
        }
        if (is_valid) {
            c->at++;
            TRY(take_count(p, c, &count));
            TRY(add_pair(p, start, document, word, count));
            p->word_end = MAX(p->word_end, word + 1);
        }
    }
    if (!is_valid) {
        return FAIL_AT(p, start, CLML_ERROR_MALFORMED, "%s",
                       "expected a number, then word:count pairs");
    }
    if (pairs != promised) {
        return FAIL_AT(p, start, CLML_ERROR_MALFORMED,
                       "%" PRIu64 " pairs, but the line promises %" PRIu64, pairs, promised);
    }
    return CLML_OK;
}

/* Memory that stays untouched costs nothing. */
static clml_status make_room(bag_block *out, size_t pairs, size_t runs, clml_error *error)
{
    out->pairs.count = out->runs.count = 0;
    return array_extend(&out->pairs, pairs, sizeof(bag_pair)) &&
                   array_extend(&out->runs, runs, sizeof(bag_run))
               ? CLML_OK
               : FAIL_MEMORY(error, "the tokens");
}

clml_status bag_parse_block(const bag_format *format, const text_block *block, bag_start start,
                            bag_block *out, clml_error *error)
{
    const size_t most_runs = block->line_count * (1 + format->is_symmetric);
    const size_t bytes = (size_t)(block->end - block->start);
    TRY(make_room(out, format->layout == BAG_LDAC ? bytes / strlen("0:1") : most_runs, most_runs,
                  error));
    parser p = {.format = *format,
                .end = block->end,
                .next_pair = out->pairs.items,
                .next_run = out->runs.items,
                .tokens = start.tokens,
                .cell = start.cell,
                .error = error};
    cursor c = {block->start, start.lines + 1};
    uint64_t entries = 0;
    for (; find_entry(&c); entries++) {
        TRY(format->layout == BAG_LDAC ? take_document(&p, &c, entries)
                                       : take_matrix_entry(&p, &c));
    }
    end_run(&p);
    out->pairs.count = (size_t)(p.next_pair - (bag_pair *)out->pairs.items);
    out->runs.count = (size_t)(p.next_run - (bag_run *)out->runs.items);
    out->entries = entries;
    out->tokens = p.tokens - start.tokens;
    out->word_end = p.word_end;
    out->line_ends = c.line - start.lines - 1;
    return CLML_OK;
}

uint64_t bag_count_entries(const text_block *block)
{
    uint64_t count = 0;
    for (cursor c = {.at = block->start}; find_entry(&c); c.at += strcspn(c.at, "\r\n")) {
        count++;
    }
    return count;
}

/* Any type of number will do, since each count is checked. */
static clml_status parse_banner(text_span rest, bag_format *format, clml_error *error)
{
    const bool is_matrix = span_is_listed(span_next_field(&rest), "%%MatrixMarket") &&
                           span_is_listed(span_next_field(&rest), "matrix");
    const text_span layout = span_next_field(&rest);
    const text_span type = span_next_field(&rest);
    const text_span symmetry = span_next_field(&rest);
    format->layout = span_is_listed(layout, "array") ? BAG_DENSE : BAG_TRIPLES;
    format->has_counts = !span_is_listed(type, "pattern");
    format->is_symmetric = span_is_listed(symmetry, "symmetric");
    if (!is_matrix || !span_is_listed(layout, "array|coordinate") ||
        span_is_listed(type, "complex") || !span_is_listed(symmetry, "general|symmetric")) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "line 1: expected '%%%%MatrixMarket matrix', then coordinate or array, a type "
                    "that is not complex, and general or symmetric");
    }
    return CLML_OK;
}

/* Moves to the next thing in the header, on this line or a later one. */
static bool find_in_header(text_lines *lines, text_span *rest)
{
    for (*rest = span_trim(*rest); span_length(*rest) == 0 || *rest->start == '%';
         *rest = span_trim(*rest)) {
        if (!text_next_line(lines, rest)) {
            return false;
        }
    }
    return true;
}

static bool take_sizes(text_lines *lines, uint64_t *sizes, size_t count)
{
    text_span rest = span_of("");
    for (size_t i = 0; i < count; i++) {
        if (!find_in_header(lines, &rest)) {
            lines->number++;
            return false;
        }
        cursor c = {.at = rest.start};
        if (!take_integer(&c, &sizes[i])) {
            return false;
        }
        rest.start = c.at;
    }
    rest = span_trim(rest);
    return span_length(rest) == 0 || *rest.start == '%';
}

clml_status bag_parse_header(text_lines *lines, bool has_banner, bag_format *format,
                             clml_error *error)
{
    *format = (bag_format){.layout = BAG_TRIPLES, .has_counts = true};
    if (has_banner) {
        text_span banner = span_of("");
        text_next_line(lines, &banner);
        TRY(parse_banner(banner, format, error));
    }
    const bool is_dense = format->layout == BAG_DENSE;
    uint64_t sizes[3] = {0};
    if (!take_sizes(lines, sizes, COUNT_OF(sizes) - is_dense)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: expected the numbers of documents, words and entries",
                    lines->number);
    }
    format->rows = sizes[0];
    format->columns = sizes[1];
    format->entries = sizes[2];
    if (format->is_symmetric && format->rows != format->columns) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: a symmetric matrix must be square",
                    lines->number);
    }
    if (is_dense) {
        const size_t cells = size_mul(format->rows, format->columns);
        format->entries = format->is_symmetric ? size_add(cells, format->rows) / 2 : cells;
    }
    return CLML_OK;
}
