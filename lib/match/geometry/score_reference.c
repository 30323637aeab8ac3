#include <stdlib.h>

#include "core/error.h"
#include "core/simd.h"
#include "core/sizes.h"
#include "match/geometry/score.h"

enum {
    BLOCK = 32 /* At -O2, GCC vectorises only a loop whose length is fixed. */
};

ALWAYS_INLINE int32_t strip_cost(verify_residual residual, const verify_matrix *matrix,
                                 verify_scale scale, const verify_strip *strip, int32_t matches)
{
    int32_t sum = 0;
    for (int32_t first = 0; first < matches; first += BLOCK) {
        for (int32_t k = 0; k < BLOCK; k++) {
            const int32_t i = first + k;
            sum += verify_cost(residual, matrix, scale, strip->xa[i], strip->ya[i], strip->xb[i],
                               strip->yb[i]) &
                   verify_is_present(i, matches);
        }
    }
    return sum;
}

ALWAYS_INLINE void score_all(verify_residual residual, const score_request *request,
                             const verify_strip *strips, int32_t record)
{
    const verify_scale scale = request->frame->scale;
    const bool gives_up = record != SCORE_EVERY_COST;
    for (size_t h = 0; h < request->hypotheses; h++) {
        const verify_matrix matrix = request->matrices[h];
        int32_t cost = 0;
        for (size_t i = 0; i < request->count && !(gives_up && cost >= record);
             i += VERIFY_STRIP_MATCHES) {
            const verify_strip *strip = &strips[i / VERIFY_STRIP_MATCHES];
            const int32_t matches = (int32_t)size_min(request->count - i, VERIFY_STRIP_MATCHES);
            cost += residual == VERIFY_TRANSFER
                        ? strip_cost(VERIFY_TRANSFER, &matrix, scale, strip, matches)
                        : strip_cost(VERIFY_SAMPSON, &matrix, scale, strip, matches);
        }
        request->costs[h] = cost;
        record = MIN(record, cost);
    }
}

SIMD_FUNCTION(score_strips, score_all,
              (verify_residual residual, const score_request *request, const verify_strip *strips,
               int32_t record),
              (residual, request, strips, record))

clml_status score_in_reference(verify_residual residual, const score_request *request,
                               int32_t record, clml_error *error)
{
    verify_strip *strips =
        malloc(size_div_up(request->count, VERIFY_STRIP_MATCHES) * sizeof *strips);
    if (!strips) {
        return FAIL_MEMORY(error, "the matched points");
    }
    for (size_t i = 0; i < request->count; i += VERIFY_STRIP_MATCHES) {
        frame_fill_strip(request->frame, request->pairs + i,
                         size_min(request->count - i, VERIFY_STRIP_MATCHES),
                         &strips[i / VERIFY_STRIP_MATCHES]);
    }
    score_strips(residual, request, strips, record);
    free(strips);
    return CLML_OK;
}
