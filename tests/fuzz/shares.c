/* Corpora and datasets as ranks read them, a block at a time. The shares must add up to what one
 * process reads, and a file that it refuses must be refused by every rank. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "support/dataset_shares.h"
#include "support/ranks.h"
#include "text/text_reader.h"

enum {
    RANKS = 2,
    SMALL_BLOCK_BYTES = 24,
    MOST_BLOCKS = 64,
    MAX_CHECKED = 1 << 12,
};

/* One process reads a small input as one block, and the ranks read it as many. */
static void cut_into_small_blocks(fuzz_input input)
{
    text_set_block_bytes(1 + input.size % SMALL_BLOCK_BYTES + input.size / MOST_BLOCKS);
}

static void check_refusals(const clml_error errors[RANKS], bool is_accepted)
{
    for (size_t rank = 0; rank < RANKS; rank++) {
        fuzz_error = errors[rank].status == CLML_OK ? fuzz_error : errors[rank];
        MUST(fuzz_accepted(errors[rank].status) == is_accepted);
        MUST(strcmp(errors[rank].message, errors[0].message) == 0);
    }
}

typedef struct corpus_job {
    const char *path;
    clml_corpus_options options;
    clml_corpus *shares[RANKS];
    clml_error errors[RANKS];
} corpus_job;

static void load_documents(const clml_ranks *ranks, void *user)
{
    corpus_job *job = user;
    clml_corpus_options options = job->options;
    options.ranks = ranks;
    clml_corpus_load(job->path, &options, &job->shares[ranks->rank], &job->errors[ranks->rank]);
}

static void check_documents(const clml_corpus *share, const clml_corpus *whole, size_t first)
{
    const clml_corpus_info *own = clml_corpus_get_info(share);
    const clml_corpus_info *all = clml_corpus_get_info(whole);
    MUST(own->word_count == all->word_count && first + own->document_count <= all->document_count);
    MUST(own->format == all->format && own->column_count == all->column_count);
    MUST(memcmp(own->removed, all->removed, sizeof *all->removed) == 0);
    for (size_t word = 0; word < own->word_count; word++) {
        MUST(strcmp(clml_corpus_word(share, word), clml_corpus_word(whole, word)) == 0);
    }
    for (size_t d = 0; d < own->document_count; d++) {
        MUST(all->offsets[first] + own->offsets[d + 1] == all->offsets[first + d + 1]);
        MUST(strcmp(clml_corpus_id(share, d), clml_corpus_id(whole, first + d)) == 0);
        MUST(g_strcmp0(clml_corpus_text(share, d), clml_corpus_text(whole, first + d)) == 0);
        MUST(g_strcmp0(clml_corpus_cell(share, d, 0), clml_corpus_cell(whole, first + d, 0)) == 0);
    }
    for (size_t i = 0; i < own->token_count; i++) {
        MUST(own->words[i] == all->words[all->offsets[first] + i]);
    }
}

static bool run_corpus(fuzz_input input)
{
    corpus_job job = {.path = fuzz_file(input), .options = fuzz_corpus_options(input)};
    if (job.options.format == CLML_CORPUS_FOLDER) {
        return false;
    }
    clml_corpus *whole = NULL;
    const bool is_accepted =
        fuzz_accepted(clml_corpus_load(job.path, &job.options, &whole, &fuzz_error));
    const clml_corpus_info *all = is_accepted ? clml_corpus_get_info(whole) : NULL;
    if (!all || all->document_count + all->word_count + all->token_count <= MAX_CHECKED) {
        cut_into_small_blocks(input);
        test_run_ranks(RANKS, load_documents, &job);
        text_set_block_bytes(TEXT_BLOCK_BYTES);
        check_refusals(job.errors, is_accepted);
        size_t first = 0;
        for (size_t rank = 0; all && rank < RANKS; rank++) {
            check_documents(job.shares[rank], whole, first);
            first += clml_corpus_get_info(job.shares[rank])->document_count;
            clml_corpus_destroy(job.shares[rank]);
        }
        MUST(!all || first == all->document_count);
    }
    clml_corpus_destroy(whole);
    return is_accepted;
}

/* `next` has the places in the whole of the next training row and the next validation row. */
static void check_rows(const clml_dataset *share, const clml_dataset *whole, size_t next[2])
{
    const clml_dataset_info *own = clml_dataset_get_info(share);
    const clml_dataset_info *all = clml_dataset_get_info(whole);
    MUST(own->total_rows == all->row_count && own->total_validation_rows == all->validation_rows);
    MUST(own->input_count == all->input_count && own->output_count == all->output_count);
    MUST(own->format == all->format && own->task == all->task);
    MUST(own->filled_cells == all->filled_cells && own->totals_line == all->totals_line);
    for (size_t row = 0; row < own->row_count; row++) {
        const size_t place = next[row >= own->row_count - own->validation_rows]++;
        MUST(place < all->row_count);
        MUST(test_is_same_row(share, row, whole, place));
    }
}

static bool run_dataset(fuzz_input input)
{
    const char *path = fuzz_file(input);
    const clml_dataset_options options = fuzz_dataset_options(input, path);
    clml_dataset *whole = NULL;
    const bool is_accepted = fuzz_accepted(clml_dataset_load(path, &options, &whole, &fuzz_error));
    const clml_dataset_info *all = is_accepted ? clml_dataset_get_info(whole) : NULL;
    if (!all || all->row_count * (all->input_count + all->output_count) <= MAX_CHECKED) {
        clml_dataset *shares[RANKS] = {0};
        clml_error errors[RANKS] = {0};
        cut_into_small_blocks(input);
        test_load_shares(path, &options, RANKS, shares, errors);
        text_set_block_bytes(TEXT_BLOCK_BYTES);
        check_refusals(errors, is_accepted);
        const size_t training = all ? all->row_count - all->validation_rows : 0;
        size_t next[] = {0, training};
        for (size_t rank = 0; all && rank < RANKS; rank++) {
            check_rows(shares[rank], whole, next);
            clml_dataset_destroy(shares[rank]);
        }
        MUST(!all || (next[0] == training && next[1] == all->row_count));
    }
    clml_dataset_destroy(whole);
    return is_accepted;
}

static void add_corpus_seeds(GPtrArray *seeds, const char *source)
{
    FUZZ_CORPUS.add_seeds(seeds, source);
    SEED(seeds, "red fox\r\nblue owl\r\ngrey cat\r\n", 0);
    SEED(seeds, "id,text\n1,\"red\nfox\nruns\"\n2,blue owl\n3,grey cat\n", 0);
    SEED(seeds, "{\"text\":\"red fox\"}\n{\"id\":2,\"text\":\"owl\"}\n", 0);
    SEED(seeds, "2\n3\n3\n1 1 2\n1 3 1\n2 2 4\n", 0);
    SEED(seeds, "2 0:1 2:3\n0\n1 1:2\n", 0);
}

static void add_dataset_seeds(GPtrArray *seeds, const char *source)
{
    FUZZ_DATASET.add_seeds(seeds, source);
    SEED(seeds, "x,kind,label\n1,a,no\r\n2,\"b\r\nc\",yes\r\n3,a,no\r\n4,a,yes\r\n", 0);
    SEED(seeds, "3 2 1\n0 1\n1\n1 1\n-1\n.5 0\n1\n", 0);
    SEED(seeds, "+1 1:.5 3:2\n-1 2:1e-2\n1 1:4\n", 0);
}

const fuzz_target FUZZ_CORPUS_SHARES = {"corpus-shares", run_corpus, add_corpus_seeds};
const fuzz_target FUZZ_DATASET_SHARES = {"dataset-shares", run_dataset, add_dataset_seeds};
