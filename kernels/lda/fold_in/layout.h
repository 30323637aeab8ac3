/* The data of fold-in, which lib/lda/model/fold_in.h describes. Compiles as C and as OpenCL C. */
#ifndef LDA_FOLD_IN_LAYOUT_H
#define LDA_FOLD_IN_LAYOUT_H

#include "common/soft_double.h"

/* The independent streams of random numbers. */
enum lda_fold_in_stream {
    FOLD_IN_STREAM_KEY,
    FOLD_IN_STREAM_SHUFFLE,
    FOLD_IN_STREAM_START,
    FOLD_IN_STREAM_DRAW,
};

enum {
    /* A word's row is cut into runs of so many topics and counts, which a work-item weighs at once.
     * Its last run is filled with zeros. Run 0 is all zeros, and belongs to no row. */
    FOLD_IN_RUN = 4,
    /* A team's tile has two words and two half words for each topic, and a float for each run. */
    FOLD_IN_TOPIC_BYTES = 12,
};

typedef struct lda_fold_in_task {
    uint64_t key;    /* The document's own seed. */
    uint32_t first;  /* Its first token. */
    uint32_t length; /* The tokens to sample. */
    uint32_t row;    /* Of its sums. */
    uint32_t unused;
} lda_fold_in_task;

/* A topic's constants, rounded. */
typedef struct __attribute__((aligned(16))) lda_fold_in_topic {
    float alpha;
    float scale;     /* c_k */
    uint32_t mass;   /* beta c_k, in mass units. */
    float smoothing; /* The sum of alpha beta c up to this topic. */
} lda_fold_in_topic;

/* The same as the reference has them. */
typedef struct lda_fold_in_exact_topic {
    soft_double alpha;
    soft_double scale;
    soft_double smoothing;
} lda_fold_in_exact_topic;

typedef struct lda_fold_in_setup {
    soft_double beta;
    uint32_t topics;
    uint32_t sweeps;
    uint32_t burn_in;
    uint32_t team_bytes; /* Of the tile. */
    float mass_unit;     /* A power of two. */
    float smoothing;     /* Of all topics. */
} lda_fold_in_setup;

#endif
