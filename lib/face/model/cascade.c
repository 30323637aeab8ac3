#include "face/model/cascade.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum {
    SUM_BITS = 52,
    /* Every float is a multiple of 2^-149, so a finer unit would gain nothing. */
    MIN_UNIT_EXPONENT = FLT_MIN_EXP - FLT_MANT_DIG,
};

static double to_units(float leaf, int unit_exponent)
{
    return rint(ldexp(leaf, -unit_exponent));
}

/* The largest magnitude that the stage's sum can have, in units. */
static double largest_sum(const clml_cascade *cascade, const cascade_stage *stage,
                          int unit_exponent)
{
    const uint32_t *roots = cascade->tree_roots + stage->first_tree;
    double sum = 0;
    for (uint32_t tree = 0; tree < stage->tree_count; tree++) {
        float largest = 0;
        for (uint32_t i = roots[tree]; i < roots[tree + 1]; i++) {
            const float *value = cascade->nodes[i].value;
            largest = fmaxf(largest, fmaxf(fabsf(value[0]), fabsf(value[1])));
        }
        sum += to_units(largest, unit_exponent);
    }
    return sum;
}

void cascade_round_leaves(clml_cascade *cascade, cascade_stage *stage)
{
    const double finest_sum = largest_sum(cascade, stage, MIN_UNIT_EXPONENT);
    int exponent = MIN_UNIT_EXPONENT + MAX(ilogb(fmax(finest_sum, 1)) - SUM_BITS, 0);
    while (largest_sum(cascade, stage, exponent) > ldexp(1, SUM_BITS)) {
        exponent++;
    }
    stage->unit_exponent = exponent;
    const uint32_t *roots = cascade->tree_roots + stage->first_tree;
    for (uint32_t i = roots[0]; i < roots[stage->tree_count]; i++) {
        for (int side = 0; side < 2; side++) {
            float *value = &cascade->nodes[i].value[side];
            *value = (float)ldexp(to_units(*value, exponent), exponent);
        }
    }
}

void clml_cascade_destroy(clml_cascade *cascade)
{
    if (cascade) {
        free(cascade->stages);
        free(cascade->tree_roots);
        free(cascade->nodes);
        free(cascade);
    }
}

const clml_cascade_info *clml_cascade_get_info(const clml_cascade *cascade)
{
    return cascade ? &cascade->info : NULL;
}
