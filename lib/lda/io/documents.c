/* A thread splits its batch into memory of its own. Collecting the batch only gives it a place in
 * the corpus's tokens and texts. The thread copies it there before it starts on its next batch, so
 * that no step which runs alone touches a token. */
#include "lda/io/documents.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/io/lexicon.h"
#include "lda/io/markup.h"

static const char PURPOSE[] = "the documents";

enum {
    TEXT_BYTES_PER_TOKEN = 4, /* Few texts have fewer. Room that stays untouched costs nothing. */
    MAX_FIRST_ROOM_BYTES = 1 << 30,
    CACHE_LINE_BYTES = 64,
};

typedef struct documents {
    array tokens; /* uint32_t */
    array ends;   /* uint64_t: of each document's tokens. */
    string_list ids;
    string_list cells;
    string_list labels;
    string_list texts;
} documents;

typedef struct batch {
    tokenizer split;
    array plain_text; /* char: a cell without its markup. */
    documents own;
    bool is_placed; /* Its tokens and texts wait to be copied to these places. */
    size_t first_token;
    size_t first_text_byte;
    char padding[CACHE_LINE_BYTES];
} batch;

struct document_builder {
    reader *in;
    const column_choice *columns;
    lexicon *words;
    documents all;  /* Its ends follow a 0. */
    GRWLock moving; /* Written to move the tokens and texts of `all`, and read to copy into them. */
    size_t threads;
    batch batches[];
};

static void documents_free(documents *list)
{
    array_free(&list->tokens);
    array_free(&list->ends);
    strings_free(&list->ids);
    strings_free(&list->cells);
    strings_free(&list->labels);
    strings_free(&list->texts);
}

/* Room for what the input probably holds, so that the arrays seldom move. */
static bool reserve_room(document_builder *b)
{
    const reader *in = b->in;
    const uint64_t input_bytes = in->text ? text_reader_size_hint(in->text) : in->input_size;
    const size_t bytes = MIN(input_bytes / in->ranks.count, MAX_FIRST_ROOM_BYTES);
    return array_reserve_large(&b->all.tokens, bytes / TEXT_BYTES_PER_TOKEN + 1,
                               sizeof(uint32_t)) &&
           (!in->options.keep_texts || array_reserve_large(&b->all.texts.text, bytes + 1, 1)) &&
           array_append(&b->all.ends, 1, sizeof(uint64_t));
}

clml_status documents_create(reader *in, const column_choice *columns, size_t threads,
                             document_builder **out, clml_error *error)
{
    document_builder *b = *out = calloc(1, sizeof *b + threads * sizeof *b->batches);
    if (!b) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    b->in = in;
    b->columns = columns;
    b->threads = threads;
    g_rw_lock_init(&b->moving);
    b->words = lexicon_create();
    if (!b->words || !reserve_room(b)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t thread = 0; thread < threads; thread++) {
        TRY(tokenizer_open(&b->batches[thread].split, in->settings.on_whitespace,
                           in->settings.keep_case, error));
        if (in->settings.has_forms) {
            TRY(tokenizer_give_forms(&b->batches[thread].split, in->settings.find_phrases, error));
        }
    }
    return CLML_OK;
}

void documents_destroy(document_builder *builder)
{
    if (!builder) {
        return;
    }
    for (size_t thread = 0; thread < builder->threads; thread++) {
        tokenizer_close(&builder->batches[thread].split);
        array_free(&builder->batches[thread].plain_text);
        documents_free(&builder->batches[thread].own);
    }
    documents_free(&builder->all);
    lexicon_destroy(builder->words);
    g_rw_lock_clear(&builder->moving);
    free(builder);
}

static void move_items(array *from, array *to, size_t first, size_t item_bytes)
{
    if (from->count > 0) {
        memcpy((char *)to->items + first * item_bytes, from->items, from->count * item_bytes);
    }
    from->count = 0;
}

static void copy_to_place(size_t index, size_t thread, void *user)
{
    (void)thread;
    document_builder *b = user;
    batch *placed = &b->batches[index];
    if (placed->is_placed) {
        g_rw_lock_reader_lock(&b->moving);
        move_items(&placed->own.tokens, &b->all.tokens, placed->first_token, sizeof(uint32_t));
        move_items(&placed->own.texts.text, &b->all.texts.text, placed->first_text_byte, 1);
        g_rw_lock_reader_unlock(&b->moving);
        placed->is_placed = false;
    }
}

/* Joins the cells that are not empty by line ends. */
static bool keep_text(const array *columns, const text_span *cells, string_list *texts)
{
    const size_t start = texts->text.count;
    bool has_memory = array_add(&texts->starts, &start, 1, sizeof start);
    for (size_t i = 0; has_memory && i < columns->count; i++) {
        const text_span cell = cells[columns_get(columns, i)];
        const bool is_joined = texts->text.count > start && span_length(cell) > 0;
        has_memory = array_add(&texts->text, "\n", is_joined, 1) &&
                     array_add(&texts->text, cell.start, span_length(cell), 1);
    }
    return has_memory && array_append(&texts->text, 1, 1);
}

static clml_status split_cell(document_builder *b, batch *mine, text_span cell, bool is_first,
                              clml_error *error)
{
    const preprocessing *how = &b->in->settings;
    if (how->has_forms && !how->on_whitespace && !markup_remove(&cell, &mine->plain_text)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    if (how->has_forms && how->find_phrases && !is_first) {
        TRY(lexicon_add(b->words, span_of(TOKENIZER_PAUSE), &mine->own.tokens, error));
    }
    return lexicon_split(b->words, &mine->split, cell, &mine->own.tokens, error);
}

clml_status documents_add(document_builder *builder, size_t thread, const text_span *cells,
                          clml_error *error)
{
    copy_to_place(thread, thread, builder);
    const column_choice *columns = builder->columns;
    batch *mine = &builder->batches[thread];
    documents *own = &mine->own;
    TRY(columns->id != NO_COLUMN ? strings_add_span(&own->ids, cells[columns->id], error)
                                 : CLML_OK);
    TRY(columns->label != NO_COLUMN ? strings_add_span(&own->labels, cells[columns->label], error)
                                    : CLML_OK);
    for (size_t i = 0; i < columns->kept.count; i++) {
        TRY(strings_add_span(&own->cells, cells[columns_get(&columns->kept, i)], error));
    }
    for (size_t i = 0; i < columns->text.count; i++) {
        TRY(split_cell(builder, mine, cells[columns_get(&columns->text, i)], i == 0, error));
    }
    const uint64_t end = own->tokens.count;
    return array_add(&own->ends, &end, 1, sizeof end) &&
                   (!builder->in->options.keep_texts ||
                    keep_text(&columns->text, cells, &own->texts))
               ? CLML_OK
               : FAIL_MEMORY(error, PURPOSE);
}

/* Adds `count` items that are still to be written. */
static bool make_place(document_builder *b, array *list, size_t count, size_t item_bytes)
{
    const size_t needed = size_add(list->count, count);
    bool has_memory = true;
    if (needed > list->capacity) {
        g_rw_lock_writer_lock(&b->moving);
        has_memory = array_reserve_large(list, size_add(needed, needed / 2), item_bytes);
        g_rw_lock_writer_unlock(&b->moving);
    }
    list->count = has_memory ? needed : list->count;
    return has_memory;
}

/* Moves where the strings start from one list to the other, whose text will have them at `first`.
 */
static bool move_starts(string_list *from, string_list *to, size_t first)
{
    const size_t count = strings_count(from);
    size_t *starts = array_extend(&to->starts, count, sizeof *starts);
    for (size_t i = 0; starts && i < count; i++) {
        starts[i] = first + ((const size_t *)from->starts.items)[i];
    }
    from->starts.count = 0;
    return starts != NULL;
}

static bool move_strings(string_list *from, string_list *to)
{
    const bool has_memory = move_starts(from, to, to->text.count) &&
                            array_add(&to->text, from->text.items, from->text.count, 1);
    from->text.count = 0;
    return has_memory;
}

static bool move_ends(array *from, array *to, size_t first)
{
    uint64_t *ends = array_extend(to, from->count, sizeof *ends);
    for (size_t i = 0; ends && i < from->count; i++) {
        ends[i] = first + ((const uint64_t *)from->items)[i];
    }
    from->count = 0;
    return ends != NULL;
}

clml_status documents_collect(document_builder *builder, size_t thread, clml_error *error)
{
    batch *mine = &builder->batches[thread];
    documents *own = &mine->own;
    documents *all = &builder->all;
    if (own->ends.count == 0) {
        return CLML_OK;
    }
    TRY(corpus_check_size(all->ends.count - 1 + own->ends.count, lexicon_word_count(builder->words),
                          (uint64_t)all->tokens.count + own->tokens.count, error));
    mine->first_token = all->tokens.count;
    mine->first_text_byte = all->texts.text.count;
    mine->is_placed = make_place(builder, &all->tokens, own->tokens.count, sizeof(uint32_t)) &&
                      make_place(builder, &all->texts.text, own->texts.text.count, 1) &&
                      move_starts(&own->texts, &all->texts, mine->first_text_byte) &&
                      move_ends(&own->ends, &all->ends, mine->first_token) &&
                      move_strings(&own->ids, &all->ids) &&
                      move_strings(&own->cells, &all->cells) &&
                      move_strings(&own->labels, &all->labels);
    return mine->is_placed ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

/* A document without an id is named by its number. */
static clml_status name_documents(string_list *given, size_t count, uint64_t first_document,
                                  string_list *ids, clml_error *error)
{
    size_t named = 0;
    while (named < strings_count(given) && *strings_get(given, named)) {
        named++;
    }
    if (named >= count) {
        strings_truncate(given, count);
        *ids = *given;
        *given = (string_list){0};
        return CLML_OK;
    }
    for (size_t d = 0; d < size_min(strings_count(given), count); d++) {
        const char *id = strings_get(given, d);
        TRY(*id ? strings_add_text(ids, id, error)
                : corpus_number_names(ids, d + 1, first_document, error));
    }
    return corpus_number_names(ids, count, first_document, error);
}

static void hand_over(document_builder *b, size_t count, clml_corpus *corpus)
{
    documents *all = &b->all;
    all->tokens.count = ((const uint64_t *)all->ends.items)[count];
    array_fit(&all->tokens, sizeof(uint32_t));
    strings_truncate(&all->labels, count);
    strings_truncate(&all->cells, count * b->columns->kept.count);
    strings_truncate(&all->texts, count);
    array_fit(&all->texts.text, 1);
    corpus->info.document_count = count;
    corpus->info.offsets = all->ends.items;
    corpus->info.words = all->tokens.items;
    corpus->cells = all->cells;
    corpus->labels = all->labels;
    corpus->texts = all->texts;
    *all = (documents){.ids = all->ids};
}

clml_status documents_finish(document_builder *builder, size_t extra_rows)
{
    reader *in = builder->in;
    parallel_for(builder->threads, in->options.threads, copy_to_place, builder);
    const size_t count = builder->all.ends.count - 1 - extra_rows;
    hand_over(builder, count, in->corpus);
    uint64_t first_document;
    TRY(ranks_scan(&in->ranks, count, &first_document, &in->all_documents, in->error));
    TRY(corpus_check_size(in->all_documents, 0, 0, in->error));
    TRY(name_documents(&builder->all.ids, count, first_document, &in->corpus->ids, in->error));
    return lexicon_list_words(builder->words, &in->corpus->vocabulary, in->error);
}
