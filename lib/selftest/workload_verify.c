/* The device's part of geometric verification. It compares the scores themselves, since RANSAC
 * finds the same inliers from most wrong ones. */
#include <inttypes.h>

#include "core/sizes.h"
#include "match/geometry/plane_map.h"
#include "match/geometry/score.h"
#include "runtime/runtime.h"
#include "selftest/workload.h"

enum {
    HYPOTHESES = 201,
    SIDE = 1000,
    THRESHOLD = 3,
};

static const matrix3 PLANE = {{{0.9, 0.3, -40}, {-0.2, 0.95, 150}, {2e-4, -1e-4, 1}}};

/* Most pairs follow the plane, to within about the threshold. */
static clml_status generate(workload_input *input, G_GNUC_UNUSED clml_error *error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    input->points = g_new(clml_point_pair, input->size);
    for (size_t i = 0; i < input->size; i++) {
        const double x = g_rand_double_range(random, 0, SIDE);
        const double y = g_rand_double_range(random, 0, SIDE);
        const plane_point mapped = plane_map_apply(&PLANE, x, y);
        const double noise = i % 4 == 3 ? SIDE : THRESHOLD;
        const double dx = g_rand_double_range(random, -noise, noise);
        const double dy = g_rand_double_range(random, -noise, noise);
        input->points[i] = (clml_point_pair){x, y, mapped.x + dx, mapped.y + dy};
    }
    return CLML_OK;
}

static clml_status open_context(workload_handles *handles, clml_context *context,
                                G_GNUC_UNUSED clml_error *error)
{
    handles->context = context;
    return CLML_OK;
}

/* Near the plane's map or, for Sampson's residual, near a fundamental matrix that agrees with it.
 */
static matrix3 make_hypothesis(verify_residual residual, GRand *random)
{
    matrix3 map = PLANE;
    for (int i = 0; i < 9; i++) {
        map.m[i / 3][i % 3] *= g_rand_double_range(random, 0.997, 1.003);
    }
    const double x = g_rand_double_range(random, -SIDE, SIDE);
    const double y = g_rand_double_range(random, -SIDE, SIDE);
    const matrix3 epipole = {{{0, -1, y}, {1, 0, -x}, {-y, x, 0}}};
    return residual == VERIFY_TRANSFER ? map : matrix3_multiply(epipole, map);
}

static clml_status score(clml_context *context, verify_residual residual,
                         const score_request *requests, size_t count, clml_error *error)
{
    if (!rt_context_device(context)) {
        for (size_t i = 0; i < count; i++) {
            TRY(score_in_reference(residual, &requests[i], SCORE_EVERY_COST, error));
        }
        return CLML_OK;
    }
    device_scorer *scorer;
    clml_status status = device_scorer_create(context, residual, &scorer, error);
    if (status == CLML_OK) {
        status = device_scorer_run(scorer, requests, count, error);
    }
    device_scorer_destroy(scorer);
    return status;
}

static clml_status run(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    const workload_input *input = handles->input;
    const pair_frame frame = frame_choose(input->points, input->size, THRESHOLD);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (verify_residual residual = VERIFY_TRANSFER; residual <= VERIFY_SAMPSON; residual++) {
        verify_matrix matrices[HYPOTHESES];
        int32_t costs[HYPOTHESES];
        for (size_t i = 0; i < HYPOTHESES; i++) {
            matrices[i] = frame_matrix(&frame, residual, make_hypothesis(residual, random));
        }
        /* Two pairs of images share the launch: one with few matches, and one with all. */
        const score_request requests[] = {
            {input->points, input->size / 100, &frame, matrices, 3, costs},
            {input->points, input->size, &frame, matrices + 3, HYPOTHESES - 3, costs + 3},
        };
        TRY(score(handles->context, residual, requests, COUNT_OF(requests), error));
        if (answer) {
            g_byte_array_append(answer, (const guint8 *)costs, sizeof costs);
        }
    }
    return CLML_OK;
}

static char *describe_score(const void *item)
{
    return g_strdup_printf("%" PRId32, *(const int32_t *)item);
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(int32_t), "score", describe_score, error);
}

const workload_ops VERIFY_OPS = {"match", generate, open_context, run, compare};
