/* A linear support vector machine, which minimises
 *
 *     |w|^2 / 2  +  COST sum_e max(0, 1 - y_e w.x_e)^2
 *
 * by coordinate descent on the dual (Hsieh et al., 2008). A pass costs the features of the examples
 * that are still near the margin. */
#include <math.h>

#include "lda/classifier/classifier.h"

enum {
    MAX_PASSES = 200
};

static const double COST = 1;
static const double TOLERANCE = 0.03; /* Of an example's gradient; the margin is 1. */
static const double FAR = 0.2;        /* An example this far past the margin is set aside. */

typedef struct coordinate {
    uint32_t example;
    float curvature;
    double alpha;
} coordinate;

double lda_svm_score(const lda_examples *examples, size_t example, const double *weights)
{
    double sum = 0;
    for (size_t i = examples->offsets[example]; i < examples->offsets[example + 1]; i++) {
        sum += weights[examples->features[i].index] * examples->features[i].value;
    }
    return sum;
}

static void swap(coordinate *a, coordinate *b)
{
    const coordinate first = *a;
    *a = *b;
    *b = first;
}

/* By the high half of a linear congruential generator with Knuth's constants. */
static void shuffle(coordinate *items, size_t count, uint64_t *state)
{
    for (size_t left = count; left > 1; left--) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        swap(&items[left - 1], &items[(*state >> 32) * left >> 32]);
    }
}

/* Updates the first `*active` coordinates, and gives the largest gradient that it could follow. */
static double descend(const lda_examples *examples, uint32_t label, coordinate *items,
                      size_t *active, double *weights)
{
    double largest = 0;
    for (size_t i = *active; i-- > 0;) {
        coordinate *own = &items[i];
        const size_t e = own->example;
        const double sign = examples->labels[e] == label ? 1 : -1;
        const double gradient =
            sign * lda_svm_score(examples, e, weights) - 1 + own->alpha / (2 * COST);
        if (own->alpha == 0 && gradient >= 0) {
            if (gradient > FAR) {
                swap(own, &items[--*active]);
            }
            continue;
        }
        largest = MAX(largest, fabs(gradient));
        const double alpha = MAX(own->alpha - gradient / own->curvature, 0);
        const double step = sign * (alpha - own->alpha);
        own->alpha = alpha;
        for (size_t f = examples->offsets[e]; f < examples->offsets[e + 1]; f++) {
            weights[examples->features[f].index] += step * examples->features[f].value;
        }
    }
    return largest;
}

clml_status lda_svm_fit(const lda_examples *examples, uint32_t label, size_t held_fold,
                        double *weights, clml_error *error)
{
    g_auto(arena) memory = {0};
    coordinate *items = arena_alloc(&memory, examples->count, sizeof *items);
    TRY(arena_check(&memory, "the classifier", error));
    size_t count = 0;
    for (size_t e = 0; e < examples->count; e++) {
        if (lda_is_fitted(examples, e, held_fold)) {
            double curvature = 1 / (2 * COST);
            for (size_t f = examples->offsets[e]; f < examples->offsets[e + 1]; f++) {
                curvature += examples->features[f].value * examples->features[f].value;
            }
            items[count++] = (coordinate){e, curvature, 0};
        }
    }
    uint64_t state = label;
    for (size_t pass = 0, active = count; pass < MAX_PASSES; pass++) {
        const bool has_all = active == count;
        shuffle(items, active, &state);
        if (descend(examples, label, items, &active, weights) < TOLERANCE) {
            if (has_all) {
                break;
            }
            active = count;
        }
    }
    return CLML_OK;
}
