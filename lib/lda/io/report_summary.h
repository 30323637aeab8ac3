/* What a report says about the documents: each topic's best ones, and the means of each group. */
#ifndef LDA_IO_REPORT_SUMMARY_H
#define LDA_IO_REPORT_SUMMARY_H

#include "lda/io/report_periods.h"

enum {
    LDA_MAX_GROUPS = 100
};

typedef struct lda_top_document {
    size_t index;
    const char *id; /* NULL in an unused entry. */
    double proportion;
    double score; /* The proportion, discounted for a short document. */
} lda_top_document;

/* The documents that have one value, or one period, in the first kept column. */
typedef struct lda_group {
    const char *name;
    size_t documents; /* Those with words. */
    double *means;    /* Their mean proportion of each topic. */
} lda_group;

typedef struct lda_summary {
    lda_top_document *top; /* A row of top_documents for each topic, by descending proportion. */
    lda_periods periods;
    size_t group_count;
    lda_group groups[LDA_MAX_GROUPS]; /* Sorted by name, and so periods by time. */
} lda_summary;

/* Reads all the export's documents into a zeroed summary. It uses the export's memory. */
clml_status lda_summary_make(lda_export *export, lda_summary *out);

#endif
