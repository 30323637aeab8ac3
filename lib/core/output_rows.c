/* clml_output_write_rows. Threads format parts into a ring of memory outputs. A thread that ends a
 * part also writes all that are next in turn, unless another thread is doing so. */
#include <stdlib.h>

#include "core/error.h"
#include "core/output.h"
#include "core/parallel.h"

enum {
    PART_BYTES = 1 << 18, /* It stays in a core's cache. */
    SLOTS_PER_THREAD = 2,
};

typedef struct slot {
    clml_output *part;
    bool is_formatted;
    clml_status status;
    clml_error error;
} slot;

typedef struct row_writer {
    clml_output *output;
    size_t row_count;
    size_t part_rows;
    clml_rows_fn format;
    void *user;
    size_t slot_count;
    slot *slots;

    GMutex lock; /* Guards what follows, and each slot's is_formatted. */
    GCond slot_freed;
    size_t written_parts;
    bool is_writing;
    clml_status status;
    clml_error *error;
} row_writer;

static clml_status format_part(const row_writer *writer, size_t index, slot *own)
{
    if (!own->part) {
        TRY(clml_output_create_memory(writer->output->flags, &own->part, &own->error));
        own->part->terminal = writer->output->terminal;
    }
    clml_output *part = own->part;
    part->buffer.count = 0;
    const size_t first = index * writer->part_rows;
    TRY(writer->format(part, first, size_min(writer->part_rows, writer->row_count - first),
                       writer->user, &own->error));
    if (writer->output->is_gzipped &&
        !gzip_pack(&part->gzip, part->buffer.items, part->buffer.count, Z_FULL_FLUSH)) {
        return FAIL_MEMORY(&own->error, "compression");
    }
    return clml_output_status(part, &own->error);
}

static clml_status write_part(const row_writer *writer, slot *next)
{
    if (next->status != CLML_OK) {
        return FAIL(writer->error, next->status, "%s", next->error.message);
    }
    output_append_part(writer->output, next->part);
    return clml_output_status(writer->output, writer->error);
}

/* Called with the lock, which it lets go while it writes. */
static void write_parts_in_turn(row_writer *writer)
{
    writer->is_writing = true;
    slot *next = &writer->slots[writer->written_parts % writer->slot_count];
    while (writer->status == CLML_OK && next->is_formatted) {
        g_mutex_unlock(&writer->lock);
        const clml_status status = write_part(writer, next);
        g_mutex_lock(&writer->lock);
        writer->status = status;
        next->is_formatted = false;
        next = &writer->slots[++writer->written_parts % writer->slot_count];
        g_cond_broadcast(&writer->slot_freed);
    }
    writer->is_writing = false;
}

/* parallel_for starts its tasks in order, so the part that is next in turn never waits. */
static void run_part(size_t index, size_t thread G_GNUC_UNUSED, void *user)
{
    row_writer *writer = user;
    g_mutex_lock(&writer->lock);
    while (writer->status == CLML_OK && index >= writer->written_parts + writer->slot_count) {
        g_cond_wait(&writer->slot_freed, &writer->lock);
    }
    if (writer->status == CLML_OK) {
        slot *own = &writer->slots[index % writer->slot_count];
        g_mutex_unlock(&writer->lock);
        own->status = format_part(writer, index, own);
        g_mutex_lock(&writer->lock);
        own->is_formatted = true;
        if (!writer->is_writing) {
            write_parts_in_turn(writer);
        }
    }
    g_mutex_unlock(&writer->lock);
}

clml_status clml_output_write_rows(clml_output *output, size_t row_count, size_t row_bytes,
                                   size_t threads, clml_rows_fn format, void *user,
                                   clml_error *error)
{
    REQUIRE(format, error);
    TRY(clml_output_status(output, error));
    row_writer writer = {.output = output,
                         .row_count = row_count,
                         .part_rows = size_max(PART_BYTES / size_max(row_bytes, 1), 1),
                         .format = format,
                         .user = user,
                         .error = error};
    const size_t part_count = size_div_up(row_count, writer.part_rows);
    writer.slot_count = SLOTS_PER_THREAD * parallel_threads(part_count, threads);
    if (!(writer.slots = calloc(writer.slot_count, sizeof *writer.slots))) {
        return FAIL_MEMORY(error, "the output");
    }
    g_mutex_init(&writer.lock);
    g_cond_init(&writer.slot_freed);
    parallel_for(part_count, threads, run_part, &writer);
    g_cond_clear(&writer.slot_freed);
    g_mutex_clear(&writer.lock);
    for (size_t i = 0; i < writer.slot_count; i++) {
        clml_output_destroy(writer.slots[i].part);
    }
    free(writer.slots);
    return writer.status;
}
