#include "lda/device/fold_in_plan.h"

#include <stdlib.h>

static const char PURPOSE[] = "inference";

/* Whether the launch still fits with one more task, and then has so many documents and tokens. */
static bool fits(const lda_fold_plan *plan, size_t documents, size_t tokens)
{
    const lda_fold_limits *limits = &plan->limits;
    const size_t most = limits->buffer_bytes;
    const size_t parts[] = {
        lda_fold_footprint(plan->tasks.count + 2, sizeof(lda_fold_in_task),
                           most), /* And the header. */
        lda_fold_footprint(tokens, sizeof(uint32_t), most),
        lda_fold_footprint(tokens, sizeof(uint16_t), most),
        lda_fold_footprint(documents, plan->model->info.topic_count * sizeof(uint64_t), most),
        limits->has_model ? 0 : lda_fold_rows_bytes(plan->used_words.count, plan->run_count, most),
    };
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes = size_add(bytes, parts[i]);
    }
    return bytes <= limits->bytes;
}

static clml_status use_words(lda_fold_plan *plan, const lda_fold_document *document,
                             clml_error *error)
{
    for (size_t i = 0; i < document->length; i++) {
        const uint32_t word = document->words[i];
        if (plan->numbers[word] == 0) {
            if (!array_add(&plan->used_words, &word, 1, sizeof word)) {
                return FAIL_MEMORY(error, PURPOSE);
            }
            plan->numbers[word] = (uint32_t)plan->used_words.count;
            plan->run_count += lda_fold_row_runs(plan->model, word);
        }
    }
    return CLML_OK;
}

/* Keeps only the first `count` of the used words. */
static void drop_words(lda_fold_plan *plan, size_t count)
{
    while (plan->used_words.count > count) {
        const uint32_t word = ((const uint32_t *)plan->used_words.items)[--plan->used_words.count];
        plan->numbers[word] = 0;
        plan->run_count -= lda_fold_row_runs(plan->model, word);
    }
}

/* Gives a task to the document at the launch's end, unless it does not fit. */
static clml_status try_document(lda_fold_plan *plan, const lda_fold_document *document,
                                bool *is_added, clml_error *error)
{
    if (plan->tasks.count == 0) {
        plan->first = plan->end;
        plan->words = document->words;
    }
    const lda_fold_in_task task = {.key = document->key,
                                   .first = (uint32_t)(document->words - plan->words),
                                   .length = document->length,
                                   .row = (uint32_t)(plan->end - plan->first)};
    const size_t earlier_words = plan->used_words.count;
    TRY(plan->limits.has_model ? CLML_OK : use_words(plan, document, error));
    *is_added = fits(plan, (size_t)task.row + 1, (size_t)task.first + task.length);
    if (!*is_added) {
        drop_words(plan, earlier_words);
        return CLML_OK;
    }
    plan->token_count = (size_t)task.first + task.length;
    return array_add(&plan->tasks, &task, 1, sizeof task) ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

static clml_status choose_tasks(lda_fold_plan *plan, const lda_fold_batch *batch, clml_error *error)
{
    const lda_fold_limits *limits = &plan->limits;
    for (bool is_full = false; plan->end < batch->count && !is_full; plan->end++) {
        const lda_fold_document *document = &batch->documents[plan->end];
        if (document->length == 0 || document->length > limits->longest) {
            continue;
        }
        bool is_added;
        TRY(try_document(plan, document, &is_added, error));
        if (!is_added && plan->tasks.count > 0) {
            break;
        }
        is_full = plan->token_count >= limits->tokens && plan->tasks.count >= limits->tasks;
    }
    return CLML_OK;
}

/* Numbers the tokens by the used words. */
static clml_status renumber_words(lda_fold_plan *plan, clml_error *error)
{
    plan->own_words.count = 0;
    uint32_t *words = array_append(&plan->own_words, plan->token_count, sizeof *words);
    TRY(words ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    const lda_fold_in_task *tasks = plan->tasks.items;
    for (const lda_fold_in_task *task = tasks; task < tasks + plan->tasks.count; task++) {
        for (size_t i = task->first; i < (size_t)task->first + task->length; i++) {
            words[i] = plan->numbers[plan->words[i]] - 1;
        }
    }
    plan->words = words;
    return CLML_OK;
}

static int compare_longest_first(const void *first, const void *second)
{
    const lda_fold_in_task *a = first;
    const lda_fold_in_task *b = second;
    return (a->length < b->length) - (a->length > b->length);
}

clml_status lda_fold_plan_next(lda_fold_plan *plan, const lda_fold_batch *batch, clml_error *error)
{
    if (!plan->limits.has_model && !plan->numbers) {
        plan->numbers = calloc(plan->model->info.word_count, sizeof *plan->numbers);
        TRY(plan->numbers ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    }
    drop_words(plan, 0);
    plan->tasks.count = plan->token_count = 0;
    TRY(choose_tasks(plan, batch, error));
    if (plan->tasks.count == 0) {
        return CLML_OK;
    }
    const lda_fold_in_task *tasks = plan->tasks.items;
    plan->end = plan->first + tasks[plan->tasks.count - 1].row + 1;
    qsort(plan->tasks.items, plan->tasks.count, sizeof *tasks, compare_longest_first);
    return plan->limits.has_model ? CLML_OK : renumber_words(plan, error);
}

void lda_fold_plan_free(lda_fold_plan *plan)
{
    array_free(&plan->tasks);
    array_free(&plan->used_words);
    free(plan->numbers);
    array_free(&plan->own_words);
}
