/* Checks a model that was read from a file, and that a corpus fits a model. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/container.h"
#include "core/parallel.h"
#include "lda/model/model.h"
#include "lda/row_range.h"

static clml_status check_numbers(const clml_lda_info *info, clml_error *error)
{
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        if (!(info->alpha[topic] >= LDA_MIN_ALPHA && info->alpha[topic] <= LDA_MAX_PRIOR)) {
            return FAIL_DAMAGED(error, "topic %" PRIu32 " has alpha %g", topic, info->alpha[topic]);
        }
    }
    if (!(info->beta >= LDA_MIN_BETA && info->beta <= LDA_MAX_PRIOR)) {
        return FAIL_DAMAGED(error, "beta is %g", info->beta);
    }
    if (!isfinite(info->log_likelihood)) {
        return FAIL_DAMAGED(error, "the likelihood is %g", info->log_likelihood);
    }
    for (size_t i = 0; i < info->record_count; i++) {
        const clml_lda_record *record = &info->records[i];
        if (!isfinite(record->log_likelihood) || record->sweep > info->sweeps ||
            (i > 0 && record->sweep <= record[-1].sweep)) {
            return FAIL_DAMAGED(error, "record %zu of the likelihood is impossible", i);
        }
    }
    return CLML_OK;
}

/* Adds the rows' counts to `totals`, and gives the token at which each row ends unless `ends` is
 * NULL. `what` is "word" or "document". */
static clml_status check_rows(const clml_lda_info *info, const lda_rows *rows, size_t row_count,
                              const char *what, uint64_t *totals, uint64_t *ends, clml_error *error)
{
    const uint64_t *offsets = rows->offsets;
    if (offsets[0] != 0) {
        return FAIL_DAMAGED(error, "the offsets of %ss do not start at 0", what);
    }
    uint64_t tokens = 0;
    for (size_t row = 0; row < row_count; row++) {
        if (offsets[row + 1] < offsets[row] || offsets[row + 1] > offsets[row_count]) {
            return FAIL_DAMAGED(error, "the offset after %s %zu is out of order", what, row);
        }
        uint32_t lowest = 0;
        for (size_t i = offsets[row]; i < offsets[row + 1]; i++) {
            const clml_lda_count entry = rows->entries[i];
            if (entry.topic < lowest || entry.topic >= info->topic_count || entry.count == 0 ||
                entry.count > info->token_count - tokens) {
                return FAIL_DAMAGED(error, "%s %zu has impossible topics or counts", what, row);
            }
            lowest = entry.topic + 1;
            totals[entry.topic] += entry.count;
            tokens += entry.count;
        }
        if (ends) {
            ends[row] = tokens;
        }
    }
    if (tokens != info->token_count) {
        return FAIL_DAMAGED(error, "its %ss have %" PRIu64 " tokens, not %" PRIu64, what, tokens,
                            info->token_count);
    }
    return CLML_OK;
}

typedef struct token_check {
    const clml_lda_model *model;
    const uint64_t *offsets; /* Of the documents' tokens, as their counts add up. */
} token_check;

static clml_status check_assignments(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const token_check *check = user;
    const clml_lda_info info = check->model->info;
    const lda_rows *rows = &check->model->documents;
    g_autofree uint32_t *left = calloc(info.topic_count, sizeof *left);
    TRY(left ? CLML_OK : FAIL_MEMORY(error, "the model"));
    const row_range documents = rows_of_task(check->offsets, info.document_count, task);
    for (size_t d = documents.first; d < documents.end; d++) {
        for (size_t i = rows->offsets[d]; i < rows->offsets[d + 1]; i++) {
            left[rows->entries[i].topic] = rows->entries[i].count;
        }
        for (size_t i = check->offsets[d]; i < check->offsets[d + 1]; i++) {
            if (info.assignments[i] >= info.topic_count || left[info.assignments[i]]-- == 0) {
                return FAIL_DAMAGED(error, "the tokens of document %zu do not have its topics", d);
            }
        }
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
    return CLML_OK;
}

clml_status lda_validate_model(clml_lda_model *model, clml_error *error)
{
    const clml_lda_info *info = &model->info;
    TRY(check_numbers(info, error));
    if (!strings_are_utf8(&model->vocabulary) || !strings_are_utf8(&model->ids)) {
        return FAIL_DAMAGED(error, "a name is not UTF-8");
    }
    g_auto(arena) scratch = {0};
    uint64_t *totals = arena_alloc(&scratch, info->topic_count, sizeof *totals);
    uint64_t *offsets = arena_alloc(&scratch, info->document_count + 1, sizeof *offsets);
    TRY(arena_check(&scratch, "the model", error));
    TRY(check_rows(info, &model->words, info->word_count, "word", (uint64_t *)info->topic_tokens,
                   NULL, error));
    TRY(check_rows(info, &model->documents, info->document_count, "document", totals, offsets + 1,
                   error));
    if (memcmp(totals, info->topic_tokens, info->topic_count * sizeof *totals) != 0) {
        return FAIL_DAMAGED(error, "its words and its documents disagree on the topics' sizes");
    }
    const size_t tasks = info->assignments ? rows_task_count(offsets, info->document_count) : 0;
    return parallel_try(tasks, model->thread_limit, check_assignments,
                        &(token_check){model, offsets}, error);
}

clml_status lda_check_range(const clml_corpus *corpus, size_t first, size_t count,
                            clml_error *error)
{
    if (size_add(first, count) > corpus->info.document_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%zu documents from number %zu on were asked for, but the corpus has %zu",
                    count, first, corpus->info.document_count);
    }
    return CLML_OK;
}

clml_status lda_validate_vocabulary(const clml_lda_model *model, const clml_corpus *corpus,
                                    clml_error *error)
{
    const array *ours = &model->vocabulary.text;
    const array *theirs = &corpus->vocabulary.text;
    if (ours->count != theirs->count ||
        (ours->count > 0 && memcmp(ours->items, theirs->items, ours->count) != 0)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the corpus's vocabulary (%zu words) is not the model's (%zu words): read the "
                    "corpus with the model's vocabulary",
                    corpus->info.word_count, model->info.word_count);
    }
    return CLML_OK;
}
