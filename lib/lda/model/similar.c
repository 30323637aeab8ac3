#include <clml/lda_similar.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/sort.h"
#include "lda/inference.h"

enum {
    BLOCK_PROPORTIONS = 1 << 20
};

static bool has_words(const clml_corpus *corpus, size_t document)
{
    return corpus->info.offsets[document + 1] > corpus->info.offsets[document];
}

static clml_status find_document(const clml_corpus *corpus, const char *id, size_t *out,
                                 clml_error *error)
{
    size_t found = 0;
    for (size_t d = 0; d < corpus->info.document_count; d++) {
        if (strcmp(clml_corpus_id(corpus, d), id) == 0) {
            *out = d;
            found++;
        }
    }
    if (found == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "no document has the id '%s'; the first has '%s'. To take the ids from another "
                    "column, name it (--id-column)",
                    id, corpus->info.document_count > 0 ? clml_corpus_id(corpus, 0) : "");
    }
    if (found > 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu documents have the id '%s'", found, id);
    }
    return has_words(corpus, *out) ? CLML_OK
                                   : FAIL(error, CLML_ERROR_ARGUMENT,
                                          "the document '%s' has no word that the model knows", id);
}

/* The bits of a double that is not negative sort as it does. */
static uint64_t distance_bits(const double *query_roots, const double *proportions, size_t topics)
{
    double sum = 0;
    for (size_t k = 0; k < topics; k++) {
        const double difference = sqrt(proportions[k]) - query_roots[k];
        sum += difference * difference;
    }
    const double distance = sqrt(sum / 2);
    uint64_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits;
}

/* Fills `items` with the other documents that have words, and counts them. */
static clml_status measure_distances(const lda_inference_request *all, size_t query,
                                     sort_item *items, size_t *count, clml_error *error)
{
    const size_t topics = all->model->info.topic_count;
    const size_t block_rows = size_min(size_div_up(BLOCK_PROPORTIONS, topics), all->count);
    g_auto(arena) memory = {0};
    double *roots = arena_alloc(&memory, topics, sizeof *roots);
    double *block = arena_alloc(&memory, block_rows * topics, sizeof *block);
    TRY(arena_check(&memory, "the topic proportions", error));

    clml_lda_infer_options on_host;
    TRY(lda_read_infer_options(all->options, &on_host, error));
    on_host.context = NULL;
    on_host.progress = NULL;
    TRY(clml_lda_infer(all->model, all->corpus, query, 1, &on_host, roots, error));
    for (size_t k = 0; k < topics; k++) {
        roots[k] = sqrt(roots[k]);
    }

    g_autoptr(lda_inference) inference = NULL;
    TRY(lda_inference_start(all, &inference, error));
    for (size_t first = 0; first < all->count; first += block_rows) {
        const size_t rows = size_min(block_rows, all->count - first);
        TRY(lda_inference_next(inference, rows, block, error));
        for (size_t d = first; d < first + rows; d++) {
            if (d != query && has_words(all->corpus, d)) {
                const double *proportions = block + (d - first) * topics;
                items[(*count)++] = (sort_item){distance_bits(roots, proportions, topics), d};
            }
        }
    }
    return CLML_OK;
}

clml_status clml_lda_find_similar(const clml_lda_model *model, const clml_corpus *corpus,
                                  const char *id, size_t limit,
                                  const clml_lda_infer_options *options, clml_lda_neighbors **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    REQUIRE(id, error);
    size_t query = 0;
    TRY(find_document(corpus, id, &query, error));

    const lda_inference_request all = {
        .model = model, .corpus = corpus, .count = corpus->info.document_count, .options = options};
    g_auto(arena) memory = {0};
    sort_item *items = arena_alloc(&memory, all.count, sizeof *items);
    TRY(arena_check(&memory, "the distances", error));
    size_t count = 0;
    TRY(measure_distances(&all, query, items, &count, error));
    TRY(sort_by_key(items, count) ? CLML_OK : FAIL_MEMORY(error, "the distances"));

    count = size_min(count, limit);
    *out = malloc(sizeof **out + count * sizeof(clml_lda_neighbor));
    TRY(*out ? CLML_OK : FAIL_MEMORY(error, "a result"));
    clml_lda_neighbor *neighbors = (clml_lda_neighbor *)(*out + 1);
    for (size_t i = 0; i < count; i++) {
        neighbors[i].document = items[i].value;
        memcpy(&neighbors[i].distance, &items[i].key, sizeof neighbors[i].distance);
    }
    **out = (clml_lda_neighbors){count, neighbors};
    return CLML_OK;
}

void clml_lda_neighbors_free(clml_lda_neighbors *neighbors)
{
    free(neighbors);
}
