/* Splits a text into records on all cores. A record belongs to the block in which it ends. */
#ifndef TEXT_TABLE_PASS_H
#define TEXT_TABLE_PASS_H

#include "text/table_records.h"
#include "text/text_blocks.h"

/* Any step may be NULL. */
typedef struct record_pass {
    char delimiter;
    char quote;
    text_range wanted; /* A block in which no record starts on these lines is not split. */
    /* Gets a block's records in order, as many at a time as stay in the cache. */
    clml_status (*take)(const record_list *list, const text_block *block, void *user,
                        clml_error *error);
    /* These take one block at a time, in order. `check` comes even if the block has failed, and its
     * own failure wins, since it is about the records before that. */
    text_block_fn *check;
    text_block_fn *collect;
    void *user;
    size_t thread_limit;
    bool is_last;

    /* What the pass found. */
    bool is_unsplittable; /* Its failure is a record's syntax or width. */
    size_t long_records;  /* As in record_list. */
    size_t joined_records;
} record_pass;

clml_status record_pass_run(text_lines from, record_pass *pass, clml_error *error);

#endif
