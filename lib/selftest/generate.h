/* The synthetic inputs of the self-test, the tuner, the benchmarks and the tests. Equal arguments
 * give equal bytes. Benchmarks are compared between versions, so those bytes must not change.
 *
 * These files use only the public API. Free what they return with g_free. */
#ifndef SELFTEST_GENERATE_H
#define SELFTEST_GENERATE_H

#include <clml/clml.h>
#include <glib.h>

/* The top left corner of a plane that is tiled with the GRAY8 `source`. The caller frees `data`. */
clml_image generate_image(const clml_image *source, uint32_t width, uint32_t height);

/* Two sets of `count` SIFT descriptors, back to back. Each of the second set is one of the first
 * with a few bytes changed. Some of the first are used twice, which gives near ties, and some
 * never, which gives matches to reject. */
uint8_t *generate_descriptors(size_t count);

/* Fills arrays of the sizes in `shape`. Inputs are uniform with a variance of 1, and a row's label
 * is the index of the largest of its first `output_count` inputs. Every tenth label is random, or
 * the loss would soon vanish and later epochs would time arithmetic on zeros. */
void generate_rows(const clml_dataset_arrays *shape, float *inputs, uint32_t *labels);

/* ---- Cascades, as OpenCV's XML ---- */

typedef struct cascade_shape {
    uint32_t width;
    uint32_t height;
    uint32_t stages;
    uint32_t tree_nodes;
    bool tilted;
    bool lbp;
} cascade_shape;

/* Its features are random, with fractional weights. Each stage passes about half of the windows. */
char *generate_cascade(cascade_shape shape, GRand *random);
/* A cascade around the given items of <stages> and <features>. */
char *generate_cascade_around(cascade_shape shape, const char *stages, const char *features);

/* ---- Corpora ----
 * They have the shape of UCI's NYTimes: Zipf-like word frequencies and log-normal lengths. A
 * document mixes a few of 500 planted topics with background words. `state` is the random
 * generator's, and starts at 1. */

enum {
    GENERATE_LONGEST_DOCUMENT = 8000
};

typedef struct planted_topics planted_topics;

planted_topics *generate_topics(uint32_t vocabulary, uint64_t *state);
uint64_t generate_document_length(uint64_t *state);
void generate_document(const planted_topics *topics, uint64_t *state, uint32_t *words,
                       size_t length);
/* The state after generate_document, at less cost. It lets threads write one corpus together. */
uint64_t generate_skip_document(uint64_t state, uint64_t length);

#endif
