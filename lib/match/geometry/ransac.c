#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "match/geometry/waves.h"

enum {
    MAX_PAIRS = 1 << 24,
    /* The stopping rule assumes that any sample of inliers gives the model; noisy ones need more
     * rounds. These are the first wave. */
    MIN_ROUNDS = 200,
    /* A later wave has at most this many times the rounds before it. One of its first samples may
     * make the rest needless. */
    WAVE_GROWTH = 3,
    MAX_WAVE_ROUNDS = 2048,
};

void ransac_draw(GRand *random, size_t count, size_t size, uint32_t *sample)
{
    for (size_t i = 0; i < size;) {
        sample[i] = g_rand_int_range(random, 0, (int32_t)count);
        bool is_new = true;
        for (size_t k = 0; k < i; k++) {
            is_new &= sample[k] != sample[i];
        }
        i += is_new;
    }
}

double ransac_rounds_for(const ransac_search *search, double inlier_ratio, size_t size)
{
    const double confidence = search->settings.confidence;
    const double hit = pow(inlier_ratio, (double)size);
    return confidence < 1 && hit > 0 ? floor(log1p(-confidence) / log1p(-hit)) + 1 : INFINITY;
}

clml_status ransac_check_settings(const ransac_settings *settings, clml_error *error)
{
    if (!(settings->threshold > 0 && settings->threshold <= FLT_MAX)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the threshold is %g; it must be a number above 0",
                    settings->threshold);
    }
    if (!(settings->confidence > 0 && settings->confidence <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the confidence is %g; it must be above 0 and at most 1", settings->confidence);
    }
    if (settings->max_rounds == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "max_rounds is 0; it must be at least 1");
    }
    return CLML_OK;
}

static clml_status check_pairs(const clml_point_pair *pairs, size_t count, clml_error *error)
{
    if (count > MAX_PAIRS) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are %zu pairs of points; the limit is %d",
                    count, MAX_PAIRS);
    }
    for (size_t i = 0; i < count; i++) {
        const clml_point_pair p = pairs[i];
        if (!isfinite((double)p.xa + p.ya + p.xb + p.yb)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "pair %zu is (%g, %g) and (%g, %g); coordinates must be finite", i, p.xa,
                        p.ya, p.xb, p.yb);
        }
    }
    return CLML_OK;
}

clml_status ransac_run_start(ransac_run *run, const ransac_settings *settings,
                             const clml_point_pair *pairs, size_t count, clml_error *error)
{
    TRY(check_pairs(pairs, count, error));
    const uint32_t seed[] = {(uint32_t)settings->seed, settings->seed >> 32};
    run->search = (ransac_search){
        .settings = *settings,
        .pairs = pairs,
        .count = count,
        .random = g_rand_new_with_seed_array(seed, COUNT_OF(seed)),
        .best.cost = INFINITY,
        .state = calloc(1, size_max(settings->model->state_bytes(count), 1)),
    };
    run->record = INT32_MAX;
    if (count > 0) {
        run->frame = frame_choose(pairs, count, settings->threshold);
    }
    return run->search.state ? CLML_OK : FAIL_MEMORY(error, "geometric verification");
}

void ransac_run_clear(ransac_run *run)
{
    g_clear_pointer(&run->search.random, g_rand_free);
    g_clear_pointer(&run->search.state, free);
    array_free(&run->hypotheses);
    array_free(&run->matrices);
    array_free(&run->costs);
}

/* Refines each hypothesis that scored better than all before it, the best first. */
static void refine_records(ransac_run *run)
{
    ransac_search *search = &run->search;
    ransac_hypothesis *hypotheses = run->hypotheses.items;
    const int32_t *costs = run->costs.items;
    size_t records = 0;
    for (size_t i = 0; i < run->hypotheses.count; i++) {
        if (costs[i] < run->record) {
            run->record = costs[i];
            hypotheses[records++] = hypotheses[i];
        }
    }
    while (records > 0) {
        const ransac_fit fit = search->settings.model->refine(search, &hypotheses[--records]);
        search->best = fit.cost < search->best.cost ? fit : search->best;
    }
    run->hypotheses.count = run->matrices.count = run->costs.count = 0;
}

static uint32_t next_wave_rounds(ransac_search *search)
{
    const ransac_settings *settings = &search->settings;
    if (search->count < settings->model->sample_size) {
        return 0;
    }
    if (search->rounds == 0) {
        return MIN(MIN_ROUNDS, settings->max_rounds);
    }
    const double needed = fmin(settings->model->rounds_needed(search), settings->max_rounds);
    const double most = fmin((double)search->rounds * WAVE_GROWTH, MAX_WAVE_ROUNDS);
    return (uint32_t)fmin(fmax(ceil(needed) - search->rounds, 0), most);
}

/* False if memory is out. */
static bool draw_wave(ransac_run *run, uint32_t rounds)
{
    ransac_search *search = &run->search;
    const ransac_model *model = search->settings.model;
    for (uint32_t i = 0; i < rounds; i++, search->rounds++) {
        ransac_hypothesis solutions[RANSAC_MAX_SOLUTIONS];
        const size_t count = model->propose(search, solutions);
        for (size_t k = 0; k < count; k++) {
            const verify_matrix matrix =
                frame_matrix(&run->frame, model->residual, solutions[k].matrix);
            if (!array_add(&run->hypotheses, &solutions[k], 1, sizeof *solutions) ||
                !array_add(&run->matrices, &matrix, 1, sizeof matrix) ||
                !array_append(&run->costs, 1, sizeof(int32_t))) {
                return false;
            }
        }
    }
    return true;
}

clml_status ransac_run_advance(ransac_run *run, score_request *wave, clml_error *error)
{
    ransac_search *search = &run->search;
    refine_records(run);
    for (uint32_t rounds; run->hypotheses.count == 0 && (rounds = next_wave_rounds(search)) > 0;) {
        if (!draw_wave(run, rounds)) {
            return FAIL_MEMORY(error, "RANSAC's hypotheses");
        }
    }
    *wave = (score_request){search->pairs,       search->count,         &run->frame,
                            run->matrices.items, run->hypotheses.count, run->costs.items};
    return CLML_OK;
}

clml_status ransac_run_finish(ransac_run *run, void **result, clml_error *error)
{
    *result = run->search.settings.model->finish(&run->search);
    return *result ? CLML_OK : FAIL_MEMORY(error, "geometric verification");
}

clml_status ransac_find(const ransac_settings *settings, const clml_point_pair *pairs, size_t count,
                        void **result, clml_error *error)
{
    *result = NULL;
    g_auto(ransac_run) run = {0};
    TRY(ransac_run_start(&run, settings, pairs, count, error));
    score_request wave;
    TRY(ransac_run_advance(&run, &wave, error));
    while (wave.hypotheses > 0) {
        TRY(score_in_reference(settings->model->residual, &wave, run.record, error));
        TRY(ransac_run_advance(&run, &wave, error));
    }
    return ransac_run_finish(&run, result, error);
}
