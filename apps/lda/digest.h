/* What a report says about the documents: each topic's best ones, and the shares of groups. */
#ifndef LDA_DIGEST_H
#define LDA_DIGEST_H

#include "lda/job.h"

typedef struct best_document {
    size_t index;
    const char *id;
    double share;
    double merit; /* The share, discounted for a short document, whose share says little. */
} best_document;

typedef struct group {
    const char *name;
    size_t documents; /* That have words. */
    double *shares;   /* Their mean, for each topic. */
} group;

typedef struct digest {
    size_t document_count;
    size_t best_per_topic;
    best_document *best; /* A row for each topic, by falling share. Unused places have no id. */
    GPtrArray *groups;   /* By name; empty without --by. */
} digest;

/* Clear `out` in any case. */
bool digest_make(const job *work, digest *out, clml_error *error);
void digest_clear(digest *made);

#endif
