/* Checks a model that was read from a file, and that a corpus fits a model. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/container.h"
#include "core/error.h"
#include "lda/model/model.h"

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

/* Adds the rows' counts to `totals`. `what` is "word" or "document". */
static clml_status check_rows(const clml_lda_info *info, const lda_rows *rows, size_t row_count,
                              const char *what, uint64_t *totals, clml_error *error)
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
    }
    if (tokens != info->token_count) {
        return FAIL_DAMAGED(error, "its %ss have %" PRIu64 " tokens, not %" PRIu64, what, tokens,
                            info->token_count);
    }
    return CLML_OK;
}

/* `left` has a zero for each topic. The rows are known to add up to the number of tokens. */
static clml_status check_assignments(const clml_lda_model *model, uint64_t *left, clml_error *error)
{
    const lda_rows *rows = &model->documents;
    const uint16_t *topic = model->info.assignments;
    for (size_t document = 0; document < model->info.document_count; document++) {
        const uint16_t *end = topic;
        for (size_t i = rows->offsets[document]; i < rows->offsets[document + 1]; i++) {
            left[rows->entries[i].topic] = rows->entries[i].count;
            end += rows->entries[i].count;
        }
        for (; topic < end; topic++) {
            if (*topic >= model->info.topic_count || left[*topic]-- == 0) {
                return FAIL_DAMAGED(error, "the tokens of document %zu do not have its topics",
                                    document);
            }
        }
    }
    return CLML_OK;
}

clml_status lda_validate_model(clml_lda_model *model, clml_error *error)
{
    const clml_lda_info *info = &model->info;
    TRY(check_numbers(info, error));
    if (!strings_are_utf8(&model->vocabulary) || !strings_are_utf8(&model->ids)) {
        return FAIL_DAMAGED(error, "a name is not UTF-8");
    }
    g_autofree uint64_t *totals = calloc(info->topic_count, sizeof *totals);
    TRY(totals ? CLML_OK : FAIL_MEMORY(error, "the model"));
    TRY(check_rows(info, &model->words, info->word_count, "word", (uint64_t *)info->topic_tokens,
                   error));
    TRY(check_rows(info, &model->documents, info->document_count, "document", totals, error));
    const size_t bytes = info->topic_count * sizeof *totals;
    if (memcmp(totals, info->topic_tokens, bytes) != 0) {
        return FAIL_DAMAGED(error, "its words and its documents disagree on the topics' sizes");
    }
    memset(totals, 0, bytes);
    return info->assignments ? check_assignments(model, totals, error) : CLML_OK;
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
