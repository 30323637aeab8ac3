#include "lda/device.h"

#include <stdlib.h>

#include "core/error.h"

enum {
    FIRST_LARGE_COUNTS = 1 << 12,
    TALLY_OWN_ARGS = 4,
    MAX_TALLY_ARGS = 8,
};

static clml_status set_priors(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error)
{
    lda_device *device = (lda_device *)sampler;
    const uint32_t topics = device->chain->topics;
    device->setup.scales = lda_chain_scales(device->chain, alpha, beta);
    float *floats = malloc(topics * sizeof *floats);
    if (!floats) {
        return FAIL_MEMORY(error, "the priors");
    }
    for (uint32_t k = 0; k < topics; k++) {
        floats[k] = (float)alpha[k];
    }
    const clml_status status = rt_upload_table(device->stream, &device->alpha, floats,
                                               topics * sizeof *floats, "the priors", error);
    free(floats);
    return status;
}

clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             lda_sampler sampler, clml_error *error)
{
    device->sampler = sampler;
    device->sampler.set_priors = set_priors;
    device->chain = chain;
    device->setup = (lda_setup){.seed = chain->seed,
                                .topics = chain->topics,
                                .topic_bits = chain->topic_bits,
                                .steps = chain->steps,
                                .documents = chain->corpus->document_count,
                                .words = chain->corpus->word_count};
    device->large_counts = SCHED_QUEUE_INIT("large counts", lda_large_count, FIRST_LARGE_COUNTS);
    TRY(sched_init(&device->scheduler, context, SCHED_JOB_LDA, error));
    return rt_stream_create(device->scheduler.device, &device->stream, error);
}

void lda_device_end(lda_device *device, rt_buffer **buffers, size_t count)
{
    rt_stream_destroy(device->stream);
    for (size_t i = 0; i < count; i++) {
        rt_buffer_release(buffers[i]);
    }
    rt_buffer_release(device->alpha);
    rt_buffer_release(device->tally_table);
    sched_queue_destroy(&device->large_counts);
    rt_kernel_destroy(device->tally.kernel);
}

clml_status lda_device_fill(lda_device *device, const lda_contents *contents, size_t count,
                            clml_error *error)
{
    static const char PURPOSE[] = "the corpus and its counts";
    for (const lda_contents *c = contents; c < contents + count; c++) {
        if (c->data) {
            TRY(rt_upload_table(device->stream, c->buffer, c->data, c->bytes, PURPOSE, error));
        } else {
            TRY(rt_buffer_reserve(device->scheduler.device, c->buffer, c->bytes, PURPOSE, error));
            TRY(rt_fill(device->stream, *c->buffer, &c->pattern, sizeof c->pattern, c->bytes,
                        error));
        }
    }
    return CLML_OK;
}

static clml_status queue_tally(lda_device *device, rt_buffer *const *counts, size_t count,
                               lda_tally *tally, clml_error *error)
{
    const lda_contents table = {.buffer = &device->tally_table, lda_tally_table_bytes(tally)};
    TRY(lda_device_fill(device, &table, 1, error));
    TRY(sched_queue_clear(&device->scheduler, &device->large_counts, device->stream, error));
    rt_arg args[MAX_TALLY_ARGS] = {RT_VALUE(device->setup), RT_VALUE(tally->width),
                                   RT_SUMMED(device->tally_table),
                                   RT_PRIVATE(device->large_counts.buffer)};
    for (size_t i = 0; i < count; i++) {
        args[TALLY_OWN_ARGS + i] = RT_REPLICATED(counts[i]);
    }
    const size_t rows = (size_t)device->setup.documents + device->setup.words;
    TRY(sched_enqueue(device->stream, &device->tally, "lda.tally", rows,
                      sched_kernel_groups(&device->scheduler, &device->tally, rows), args,
                      TALLY_OWN_ARGS + count, error));
    TRY(sched_queue_fetch(&device->large_counts, device->stream, true, error));
    return rt_download(device->stream, device->tally_table, 0, tally->table, table.bytes, error);
}

clml_status lda_device_tally(lda_device *device, rt_buffer *const *counts, size_t count,
                             lda_tally *tally, clml_error *error)
{
    do {
        TRY(rt_conclude(device->stream, queue_tally(device, counts, count, tally, error), error));
    } while (!sched_queue_settle(&device->large_counts));
    const void *items;
    size_t left;
    TRY(sched_queue_items(&device->large_counts, device->stream, &items, &left, error));
    for (const lda_large_count *large = items; left > 0; large++, left--) {
        TRY(lda_tally_add(tally, large->topic, large->count, error));
    }
    return CLML_OK;
}

clml_status lda_device_read(lda_device *device, rt_buffer *buffer, uint16_t *topics,
                            clml_error *error)
{
    const size_t bytes = device->chain->corpus->token_count * sizeof *topics;
    return rt_conclude(device->stream, rt_download(device->stream, buffer, 0, topics, bytes, error),
                       error);
}
