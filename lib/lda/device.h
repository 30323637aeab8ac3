/* What the dense and the sparse sampler share on an OpenCL device, where the corpus and all counts
 * stay. Each one's struct starts with an lda_device. */
#ifndef LDA_DEVICE_H
#define LDA_DEVICE_H

#include "lda/sampler.h"
#include "sched/queue.h"

typedef struct lda_device {
    lda_sampler sampler;
    const lda_chain *chain;
    lda_setup setup;
    sched scheduler;
    rt_stream *stream;
    rt_buffer *alpha;
    sched_kernel tally;
    rt_buffer *tally_table;
    sched_queue large_counts;
} lda_device;

/* For a zeroed device, which needs lda_device_end even if this fails. It provides `set_priors`. */
clml_status lda_device_start(lda_device *device, clml_context *context, const lda_chain *chain,
                             lda_sampler sampler, clml_error *error);
/* Waits for queued work, and then releases the sampler's own buffers too. */
void lda_device_end(lda_device *device, rt_buffer **buffers, size_t count);

typedef struct lda_contents {
    rt_buffer **buffer;
    size_t bytes;
    const void *data;
    uint16_t pattern; /* What fills it if there is no data. */
} lda_contents;

/* Reserves each buffer and gives it its contents. The data is not needed afterwards. */
clml_status lda_device_fill(lda_device *device, const lda_contents *contents, size_t count,
                            clml_error *error);

/* Runs the tally kernel, whose last parameters are the `count` buffers of counts. */
clml_status lda_device_tally(lda_device *device, rt_buffer *const *counts, size_t count,
                             lda_tally *tally, clml_error *error);

/* Downloads a topic for each token, and waits. */
clml_status lda_device_read(lda_device *device, rt_buffer *buffer, uint16_t *topics,
                            clml_error *error);

#endif
