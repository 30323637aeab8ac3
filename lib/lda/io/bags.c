/* Turns a bag of words into tokens, on all cores. A file sorted by document is expanded as it is
 * read. Any other is first counted and then read again, so pairs are never stored. So is a file
 * that ranks share, since the documents' lengths decide their rank. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/arena.h"
#include "core/error.h"
#include "core/memory.h"
#include "lda/io/bag_parser.h"
#include "lda/io/reader.h"

enum {
    FREE_NAMES = 1 << 22,  /* Documents or words allowed beyond one for each byte of the file. */
    FREE_TOKENS = 1 << 25, /* Likewise tokens, beyond TOKENS_PER_BYTE for each. */
    TOKENS_PER_BYTE = 256,
    TOKENS_PER_PAIR = 4, /* Room for the first reading; untouched memory costs nothing. */
};

typedef struct bag_thread {
    bag_block parsed;
    bag_start start;
    bool is_parsed;
} bag_thread;

typedef struct bag {
    reader *in;
    size_t size; /* Of the text, perhaps as an estimate. */
    bag_format format;
    text_lines body;
    uint64_t documents;
    uint64_t word_count;

    bag_thread *threads;
    bag_cell next_cell;
    uint64_t entries; /* So far in this reading. */
    uint64_t tokens;  /* Likewise. */
    size_t last_line;

    /* uint64_t. Item d + 1 has document d's length in the first reading, and the place of its next
     * token in the second. */
    array offsets;
    uint64_t first_kept; /* This rank's first document. */
    array words;         /* uint32_t. Only its capacity counts while it is filled. */
    uint64_t last_document;
    bool is_second_reading;
    bool needs_second_reading;
} bag;

static void count_run(bag *b, bag_run *run, uint64_t document)
{
    ((uint64_t *)b->offsets.items)[document + 1] += run->tokens;
    b->needs_second_reading |=
        document < b->last_document || b->tokens + run->tokens > b->words.capacity;
    b->last_document = document;
    run->words = b->needs_second_reading ? NULL : (uint32_t *)b->words.items + b->tokens;
}

static clml_status place_run(bag *b, bag_run *run, uint64_t document, clml_error *error)
{
    if (document - b->first_kept >= b->offsets.count - 1) {
        return CLML_OK;
    }
    uint64_t *next = (uint64_t *)b->offsets.items + (document - b->first_kept) + 1;
    if (*next + run->tokens > b->words.count) {
        return FAIL(error, CLML_ERROR_IO, "the file changed while it was read");
    }
    run->words = (uint32_t *)b->words.items + *next;
    *next += run->tokens;
    return CLML_OK;
}

/* An LDA-C file does not say how many documents it has. */
static clml_status add_documents(bag *b, uint64_t count, clml_error *error)
{
    b->documents += count;
    TRY(corpus_check_size(b->documents, 0, 0, error));
    return array_append(&b->offsets, count, sizeof(uint64_t)) ? CLML_OK
                                                              : FAIL_MEMORY(error, "the documents");
}

/* What is wrong with a block is worded later, when the lines and tokens before it are known. */
static clml_status parse_block(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    const bag *b = user;
    bag_thread *own = &b->threads[block->thread];
    own->is_parsed = bag_parse_block(&b->format, block, own->start, &own->parsed, NULL) == CLML_OK;
    return CLML_OK;
}

static clml_status place_block(const text_block *block, void *user, clml_error *error)
{
    bag *b = user;
    bag_thread *own = &b->threads[block->thread];
    bag_block *parsed = &own->parsed;
    if (!own->is_parsed || b->tokens + parsed->tokens > b->format.token_limit) {
        const bag_start start = {block->lines_before, b->tokens, own->start.cell};
        TRY(bag_parse_block(&b->format, block, start, parsed, error));
    }
    const bool is_ldac = b->format.layout == BAG_LDAC;
    TRY(is_ldac && !b->is_second_reading ? add_documents(b, parsed->entries, error) : CLML_OK);
    for (size_t r = 0; r < parsed->runs.count; r++) {
        bag_run *run = (bag_run *)parsed->runs.items + r;
        const uint64_t document = run->document + (is_ldac ? b->entries : 0);
        if (b->is_second_reading) {
            TRY(place_run(b, run, document, error));
        } else {
            count_run(b, run, document);
        }
        b->tokens += run->tokens;
    }
    b->entries += parsed->entries;
    b->word_count = MAX(b->word_count, parsed->word_end);
    b->last_line = block->lines_before + parsed->line_ends + 1;
    return CLML_OK;
}

static void expand_runs(const bag_block *parsed)
{
    const bag_pair *pairs = parsed->pairs.items;
    for (size_t r = 0; r < parsed->runs.count; r++) {
        const bag_run run = ((const bag_run *)parsed->runs.items)[r];
        uint32_t *next = run.words;
        for (size_t p = 0; next && p < run.pair_count; p++) {
            const bag_pair pair = pairs[p];
            for (uint32_t i = 0; i < pair.count; i++) {
                *next++ = pair.word;
            }
        }
        pairs += run.pair_count;
    }
}

static clml_status expand_block(const text_block *block, void *user, clml_error *error)
{
    const bag *b = user;
    expand_runs(&b->threads[block->thread].parsed);
    return reader_advance(b->in, block->thread, block->offset, error);
}

/* A dense matrix's entries have no row and column until those before them are counted, so a block
 * is parsed only after that. Its tokens are few for its size, so one thread at a time expands them.
 */
static clml_status count_dense(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    ((bag *)user)->threads[block->thread].parsed.entries = bag_count_entries(block);
    return CLML_OK;
}

static clml_status link_dense(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    bag *b = user;
    bag_thread *own = &b->threads[block->thread];
    bag_cell cell = own->start.cell = b->next_cell;
    for (uint64_t i = 0; i < own->parsed.entries; i++) {
        cell = bag_next_cell(&b->format, cell);
    }
    b->next_cell = cell;
    return CLML_OK;
}

static clml_status parse_dense(const text_block *block, void *user, clml_error *error)
{
    const bag *b = user;
    TRY(parse_block(block, user, error));
    return reader_advance(b->in, block->thread, block->offset, error);
}

static clml_status collect_dense(const text_block *block, void *user, clml_error *error)
{
    TRY(place_block(block, user, error));
    expand_runs(&((bag *)user)->threads[block->thread].parsed);
    return CLML_OK;
}

static clml_status read_body(bag *b)
{
    clml_error *error = b->in->error;
    text_pass pass = {.scan = parse_block, .link = place_block, .parse = expand_block};
    if (b->format.layout == BAG_DENSE) {
        pass = (text_pass){.scan = count_dense,
                           .link = link_dense,
                           .parse = parse_dense,
                           .collect = collect_dense};
    }
    pass.user = b;
    pass.thread_limit = b->in->options.threads;
    const size_t threads = text_pass_threads(b->in->text, pass.thread_limit);
    g_auto(arena) memory = {0};
    b->threads = arena_alloc(&memory, threads, sizeof *b->threads);
    TRY(arena_check(&memory, "the tokens", error));
    b->entries = b->tokens = 0;
    b->next_cell = (bag_cell){1, 1};
    b->last_line = b->body.number + 1;
    const clml_status status = text_pass_run(b->body, &pass, error);
    for (size_t t = 0; t < threads; t++) {
        array_free(&b->threads[t].parsed.pairs);
        array_free(&b->threads[t].parsed.runs);
    }
    if (status == CLML_OK && b->format.layout != BAG_LDAC && b->entries != b->format.entries) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: the file ends after %" PRIu64
                    " entries, but its header promises %" PRIu64,
                    b->last_line, b->entries, b->format.entries);
    }
    return status;
}

/* Leaves the lengths of this rank's documents, and gives their sum. Each document weighs its tokens
 * and one more. */
static uint64_t keep_shard(bag *b)
{
    const text_range wanted = shard_range(b->in, b->tokens + b->documents);
    uint64_t *lengths = (uint64_t *)b->offsets.items + 1;
    uint64_t kept = 0;
    uint64_t tokens = 0;
    for (uint64_t d = 0, weight = 0; d < b->documents; d++) {
        const uint64_t length = lengths[d];
        b->first_kept += weight < wanted.first;
        if (range_has(wanted, weight)) {
            lengths[kept++] = length;
            tokens += length;
        }
        weight += length + 1;
    }
    b->offsets.count = kept + 1;
    array_fit(&b->offsets, sizeof *lengths);
    return tokens;
}

static clml_status allocate_words(bag *b, size_t capacity)
{
    array_free(&b->words);
    return array_reserve_large(&b->words, capacity + 1, sizeof(uint32_t))
               ? CLML_OK
               : FAIL_MEMORY(b->in->error, "the tokens");
}

static clml_status read_tokens(bag *b)
{
    b->format.token_limit =
        MIN(CLML_CORPUS_MAX_TOKENS, FREE_TOKENS + (uint64_t)b->size * TOKENS_PER_BYTE);
    b->needs_second_reading = b->in->ranks.count > 1;
    const size_t likely =
        b->format.layout == BAG_LDAC ? SIZE_MAX : size_mul(b->format.entries, TOKENS_PER_PAIR);
    TRY(allocate_words(b, b->needs_second_reading ? 0 : size_min(likely, b->size / 2)));
    if (!array_append(&b->offsets, b->documents + 1, sizeof(uint64_t))) {
        return FAIL_MEMORY(b->in->error, "the documents");
    }
    TRY(reader_advance(b->in, 0, 0, b->in->error));
    TRY(read_body(b));
    const uint64_t tokens = keep_shard(b);
    uint64_t *offsets = b->offsets.items;
    for (uint64_t d = 1, end = 0; d < b->offsets.count; d++) {
        end += offsets[d];
        offsets[d] = b->needs_second_reading ? end - offsets[d] : end;
    }
    b->is_second_reading = b->needs_second_reading;
    TRY(b->is_second_reading ? allocate_words(b, tokens) : CLML_OK);
    b->words.count = tokens;
    array_fit(&b->words, sizeof(uint32_t));
    TRY(b->is_second_reading ? read_body(b) : CLML_OK);
    return reader_advance(b->in, 0, UINT64_MAX, b->in->error);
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
    const reader *in = b->in;
    bag_format *format = &b->format;
    const bool is_matrix = in->options.format == CLML_CORPUS_MM;
    TRY(bag_parse_header(&b->body, is_matrix, format, in->error));
    format->is_transposed = is_matrix && is_transposed(in, format->rows, format->columns);
    b->documents = format->is_transposed ? format->columns : format->rows;
    b->word_count = format->is_transposed ? format->rows : format->columns;
    const size_t names = strings_count(&in->corpus->vocabulary);
    const bool is_guessed = is_matrix && in->options.documents_rows == CLML_CHOICE_DEFAULT;
    if (in->has_word_names && (is_guessed ? names != b->word_count : names < b->word_count)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "line %zu: the header has %" PRIu64 " documents and %" PRIu64
                    " words, but %s has %zu words",
                    b->body.number, b->documents, b->word_count, in->options.vocabulary_path,
                    names);
    }
    const uint64_t max_documents = name_limit(b, CLML_CORPUS_MAX_DOCUMENTS);
    const uint64_t max_words =
        in->has_word_names ? CLML_CORPUS_MAX_WORDS : name_limit(b, CLML_CORPUS_MAX_WORDS);
    if (b->documents > max_documents || b->word_count > max_words) {
        return FAIL(in->error, CLML_ERROR_LIMIT,
                    "line %zu: %" PRIu64 " documents and %" PRIu64
                    " words: the limits for a file of this size are %" PRIu64 " and %" PRIu64,
                    b->body.number, b->documents, b->word_count, max_documents, max_words);
    }
    return CLML_OK;
}

static clml_status read_bag(bag *b, reader *in, size_t size)
{
    array_free(&b->offsets);
    array_free(&b->words);
    *b = (bag){.in = in, .size = size, .body.reader = in->text};
    if (in->options.format == CLML_CORPUS_LDAC) {
        b->format.layout = BAG_LDAC;
        b->format.columns = in->has_word_names ? strings_count(&in->corpus->vocabulary)
                                               : name_limit(b, CLML_CORPUS_MAX_WORDS);
    } else {
        TRY(read_header(b));
    }
    return read_tokens(b);
}

clml_status bags_read(reader *in)
{
    /* The limits follow from the size, but to measure gzip would unpack it twice. So an estimate
     * serves, unless the file is then refused. */
    bag *b = &(bag){0};
    clml_status status = read_bag(b, in, text_reader_size_hint(in->text));
    if ((status == CLML_ERROR_LIMIT || status == CLML_ERROR_MALFORMED) &&
        text_reader_size(in->text) != b->size) {
        status = read_bag(b, in, text_reader_size(in->text));
    }
    in->corpus->info.offsets = b->offsets.items; /* The corpus frees these, even after a failure. */
    in->corpus->info.words = b->words.items;
    TRY(status);
    const size_t kept = b->offsets.count - 1;
    const bool is_ldac = b->format.layout == BAG_LDAC;
    in->all_documents = b->documents;
    in->corpus->info.document_count = kept;
    in->corpus->info.documents_are_columns = b->format.is_transposed;
    if (!in->options.model) {
        in->settings.documents_are_columns = b->format.is_transposed;
        in->settings.has_numbered_words = !in->has_word_names;
    }
    TRY(corpus_number_names(&in->corpus->ids, kept, b->first_kept + !is_ldac, in->error));
    return corpus_number_names(&in->corpus->vocabulary, b->word_count, !is_ldac, in->error);
}
