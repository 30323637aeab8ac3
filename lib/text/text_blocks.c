#include "text/text_blocks.h"

#include "core/arena.h"
#include "core/error.h"
#include "core/parallel.h"
#include "text/text_cutter.h"

typedef struct pass_thread {
    block_buffer bytes;
    text_block block;
    int invalid; /* The byte at whose line the block was cut short, or -1. */
    GCond has_passed;
} pass_thread;

typedef struct pass_run pass_run;
typedef void ordered_step(pass_run *run, pass_thread *thread);

/* Lets the blocks through a step one at a time, in order. */
typedef struct gate {
    ordered_step *step;
    size_t next_index;
    pass_thread **waiting; /* By the block's index, modulo the threads. */
} gate;

struct pass_run {
    const text_pass *pass;
    text_cutter *cutter;
    size_t first_offset;
    pass_thread *threads;
    size_t thread_count;
    size_t line_count; /* Before the next block to be linked. */

    GMutex claim_lock; /* Guards next_index, and a stream. */
    size_t next_index;

    GMutex lock; /* Guards the rest. */
    gate links;
    gate collections;
    size_t failure_place; /* SIZE_MAX without a failure. */
    clml_error failure;
};

/* Places order the failures: a block's own comes before one in the text that follows its lines. */
static size_t place_of(const text_block *block)
{
    return 2 * block->index;
}

static bool is_abandoned(const pass_run *run, const text_block *block)
{
    return run->failure_place <= place_of(block);
}

static void record_failure(pass_run *run, size_t place, clml_status status, const clml_error *cause)
{
    g_mutex_lock(&run->lock);
    if (place < run->failure_place) {
        run->failure_place = place;
        error_record(&run->failure, status, "%s", cause->message);
        for (size_t t = 0; t < run->thread_count; t++) {
            g_cond_signal(&run->threads[t].has_passed);
        }
    }
    g_mutex_unlock(&run->lock);
}

static void run_step(pass_run *run, text_block_fn *step, const text_block *block)
{
    clml_error cause = {0};
    const clml_status status =
        step && block->start < block->end ? step(block, run->pass->user, &cause) : CLML_OK;
    if (status != CLML_OK) {
        record_failure(run, place_of(block), status, &cause);
    }
}

static void link_block(pass_run *run, pass_thread *thread)
{
    text_block *block = &thread->block;
    block->lines_before = run->line_count;
    run->line_count += block->line_count;
    if (thread->invalid >= 0) {
        clml_error cause;
        const clml_status status =
            decoder_fail(&run->cutter->decoder, run->line_count + 1, (char)thread->invalid, &cause);
        record_failure(run, place_of(block) + 1, status, &cause);
    }
    run_step(run, run->pass->link, block);
}

static void collect_block(pass_run *run, pass_thread *thread)
{
    run_step(run, run->pass->collect, &thread->block);
}

/* Whichever thread finds blocks due takes them all through the step. If each woke the next thread
 * instead, the whole pass would wait for as many wake-ups as it has blocks. False after a failure
 * in this block or an earlier one. */
static bool go_through(pass_run *run, gate *through, pass_thread *thread)
{
    const text_block *block = &thread->block;
    g_mutex_lock(&run->lock);
    through->waiting[block->index % run->thread_count] = thread;
    for (;;) {
        pass_thread **slot = &through->waiting[through->next_index % run->thread_count];
        pass_thread *due = *slot;
        if (due && !is_abandoned(run, &due->block)) {
            *slot = NULL;
            g_mutex_unlock(&run->lock);
            through->step(run, due);
            g_mutex_lock(&run->lock);
            through->next_index++;
            g_cond_signal(&due->has_passed);
        } else if (through->next_index > block->index || is_abandoned(run, block)) {
            break;
        } else {
            g_cond_wait(&thread->has_passed, &run->lock);
        }
    }
    const bool goes_on = !is_abandoned(run, block);
    g_mutex_unlock(&run->lock);
    return goes_on;
}

static bool may_go_on(pass_run *run, const text_block *block)
{
    g_mutex_lock(&run->lock);
    const bool goes_on = !is_abandoned(run, block);
    g_mutex_unlock(&run->lock);
    return goes_on;
}

/* False at the end, or after a failure. */
static bool read_next_block(pass_run *run, pass_thread *thread)
{
    const bool is_stream = run->cutter->is_stream;
    text_block *block = &thread->block;
    g_mutex_lock(&run->claim_lock);
    block->index = run->next_index++;
    if (!is_stream) {
        g_mutex_unlock(&run->claim_lock);
    }
    clml_error cause;
    const clml_status status = cutter_read(run->cutter, block->index, &thread->bytes, &cause);
    if (is_stream) {
        g_mutex_unlock(&run->claim_lock);
    }
    if (status != CLML_OK) {
        record_failure(run, place_of(block), status, &cause);
    }
    return may_go_on(run, block) && !thread->bytes.is_past_end;
}

static void check_block(const pass_run *run, pass_thread *thread)
{
    block_buffer *bytes = &thread->bytes;
    text_block *block = &thread->block;
    thread->invalid = block_cut_at_invalid(bytes);
    block->offset = size_max(bytes->offset, run->first_offset);
    block->start =
        bytes->start + size_min(block->offset - bytes->offset, (size_t)(bytes->end - bytes->start));
    block->end = bytes->end;
    const bool lacks_line_end =
        block->end > block->start && block->end[-1] != '\n' && block->end[-1] != '\r';
    block->line_count =
        span_count_line_ends((text_span){block->start, block->end}) + lacks_line_end;
}

static void take_blocks(size_t task G_GNUC_UNUSED, size_t number, void *user)
{
    pass_run *run = user;
    pass_thread *thread = &run->threads[number];
    text_block *block = &thread->block;
    /* Another thread may still be in a step of a block that this one abandoned. */
    while (may_go_on(run, block) && read_next_block(run, thread)) {
        check_block(run, thread);
        run_step(run, run->pass->scan, block);
        if (go_through(run, &run->links, thread)) {
            run_step(run, run->pass->parse, block);
            if (run->pass->collect) {
                go_through(run, &run->collections, thread);
            }
        }
    }
}

size_t text_pass_threads(const text_reader *text, size_t thread_limit)
{
    return parallel_threads(text_reader_block_count(text), thread_limit);
}

static void run_threads(pass_run *run)
{
    g_mutex_init(&run->claim_lock);
    g_mutex_init(&run->lock);
    for (size_t t = 0; t < run->thread_count; t++) {
        g_cond_init(&run->threads[t].has_passed);
        run->threads[t].block.thread = t;
    }
    parallel_for(run->thread_count, run->thread_count, take_blocks, run);
    for (size_t t = 0; t < run->thread_count; t++) {
        g_cond_clear(&run->threads[t].has_passed);
        array_free(&run->threads[t].bytes.buffer);
    }
    g_mutex_clear(&run->lock);
    g_mutex_clear(&run->claim_lock);
}

clml_status text_pass_run(text_lines from, const text_pass *pass, clml_error *error)
{
    text_cutter *cutter = text_reader_cutter(from.reader);
    const size_t count = text_pass_threads(from.reader, pass->thread_limit);
    g_auto(arena) memory = {0};
    const size_t first = from.offset / cutter->block_bytes;
    pass_run run = {
        .pass = pass,
        .cutter = cutter,
        .first_offset = from.offset,
        .threads = arena_alloc(&memory, count, sizeof(pass_thread)),
        .thread_count = count,
        .line_count = from.number,
        .next_index = first,
        .links = {link_block, first, arena_alloc(&memory, count, sizeof(pass_thread *))},
        .collections = {collect_block, first, arena_alloc(&memory, count, sizeof(pass_thread *))},
        .failure_place = SIZE_MAX,
    };
    TRY(arena_check(&memory, "the text", error));
    cutter->is_last_reading = pass->is_last;
    run_threads(&run);
    text_reader_update_hint(from.reader);
    const clml_error *failure = &run.failure;
    return failure->status == CLML_OK ? CLML_OK
                                      : FAIL(error, failure->status, "%s", failure->message);
}
