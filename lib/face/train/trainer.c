/* The training loop. Each stage mines negatives, takes positives, is boosted, gets its threshold
 * and is scored on the held-out pictures. */
#include <clml/cascade_train.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "face/annotations/annotations.h"
#include "face/detect.h"
#include "face/reference/reference.h"
#include "face/train/boost.h"
#include "face/train/held_out.h"
#include "face/train/mining.h"
#include "face/train/positives.h"

enum {
    MAX_STAGES = 40,
    USUAL_STAGES = 16,
    FIRST_TREES = 3,
    MAX_TREES = 100,
    TRIAL_NODES = 12,
    TRIAL_POSITIVES = 3000,
};

/* What a stage aims at. */
typedef struct stage_rates {
    double hit;
    double unseen_hit;
    double false_alarm;
} stage_rates;

/* A large object has hundreds of windows, and is found if only some of them pass. */
static const stage_rates LARGE_RATES = {0.99, 0.95, 0.3};
static const stage_rates USUAL_RATES = {0.995, 0.98, 0.4};

static const double MIN_FALSE_ALARM_RATE = 0.25;
static const double TRIAL_HIT_RATE = 0.95;
static const double TRIAL_NODE_COST = 1e-4; /* Decides if both kinds make no false alarm. */
static const double HAAR_ADVANTAGE = 0.7;
static const double USELESS_FALSE_ALARM_RATE = 0.98;

static const char PURPOSE[] = "a cascade trainer";

OPTIONS_DEFINE(clml_cascade_train_options, CLML_CASCADE_TRAIN_OPTIONS_INIT, seed);

struct clml_cascade_trainer {
    clml_context *context;
    clml_cascade_trainer_info info;
    train_data data;
    positives objects;
    miner mining;
    booster *boost;
    array stages; /* cascade_stage */
    array ends;   /* uint32_t: the node after each tree. */
    array nodes;  /* cascade_node */
    /* The first `mined_stages` stages, which the miner's negatives pass. Only after resuming are
     * there more. */
    uint32_t mined_stages;
    clml_cascade *mined;
    clml_face_detector *detector; /* Of `mined`, or NULL until it is needed. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_cascade_trainer, clml_cascade_trainer_destroy)

/* ---- The cascade ---- */

/* Makes a cascade of the first stages. With none, it accepts every window. */
static clml_status assemble(const clml_cascade_trainer *trainer, uint32_t stage_count,
                            clml_cascade **out, clml_error *error)
{
    static const cascade_stage OPEN_STAGE = {.tree_count = 1, .threshold = -1};
    static const cascade_node OPEN_NODE = {
        .rects = {{0, 0, 1, 1, 1}}, .rect_count = 1, .next = {1, 1}};
    const cascade_stage *stages = stage_count > 0 ? trainer->stages.items : &OPEN_STAGE;
    const uint32_t *ends = stage_count > 0 ? trainer->ends.items : OPEN_NODE.next;
    const cascade_node *nodes = stage_count > 0 ? trainer->nodes.items : &OPEN_NODE;
    g_autoptr(clml_cascade) cascade = calloc(1, sizeof *cascade);
    if (!cascade) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    clml_cascade_info *info = &cascade->info;
    *info = trainer->data.window;
    info->stage_count = MAX(stage_count, 1);
    const cascade_stage *last = &stages[info->stage_count - 1];
    info->tree_count = last->first_tree + last->tree_count;
    info->node_count = ends[info->tree_count - 1];
    cascade->stages = duplicate_bytes(stages, info->stage_count * sizeof *stages);
    cascade->nodes = duplicate_bytes(nodes, info->node_count * sizeof *nodes);
    cascade->tree_roots = calloc(info->tree_count + 1, sizeof *cascade->tree_roots);
    if (!cascade->stages || !cascade->nodes || !cascade->tree_roots) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autoptr frees it. */
        return FAIL_MEMORY(error, PURPOSE);
    }
    memcpy(cascade->tree_roots + 1, ends, info->tree_count * sizeof *ends);
    for (uint32_t i = 0; i < info->node_count; i++) {
        info->has_tilted_features |= cascade->nodes[i].tilted;
    }
    for (uint32_t i = 0; i < info->stage_count; i++) {
        cascade_round_leaves(cascade, &cascade->stages[i]);
    }
    *out = g_steal_pointer(&cascade);
    return CLML_OK;
}

static clml_status open_detector(clml_cascade_trainer *trainer, clml_error *error)
{
    trainer->mined->is_growing = true;
    return trainer->detector ? CLML_OK
                             : clml_face_detector_create(trainer->context, trainer->mined,
                                                         &trainer->detector, error);
}

/* Moves the miner on by one of the stages. */
static clml_status advance(clml_cascade_trainer *trainer, clml_error *error)
{
    g_autoptr(clml_cascade) longer = NULL;
    TRY(assemble(trainer, trainer->mined_stages + 1, &longer, error));
    TRY(miner_advance(&trainer->mining, longer, error));
    g_clear_pointer(&trainer->detector, clml_face_detector_destroy);
    clml_cascade_destroy(trainer->mined);
    trainer->mined = g_steal_pointer(&longer);
    trainer->mined_stages++;
    return CLML_OK;
}

/* ---- A stage ---- */

static const stage_rates *rates_of(const clml_cascade_trainer *trainer)
{
    return trainer->data.has_large_objects ? &LARGE_RATES : &USUAL_RATES;
}

static clml_status mine(clml_cascade_trainer *trainer, clml_progress_fn progress, void *user,
                        clml_error *error)
{
    for (;;) {
        TRY(open_detector(trainer, error));
        TRY(miner_fill(&trainer->mining, trainer->detector, progress, user, error));
        if (trainer->mined_stages == trainer->info.stage_count) {
            return CLML_OK;
        }
        TRY(advance(trainer, error));
    }
}

/* What ends training is an error if there is no stage yet. */
static clml_status end(clml_cascade_trainer *trainer, const char *reason, clml_error *error)
{
    if (trainer->info.stage_count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s", reason);
    }
    trainer->info.end_reason = reason;
    trainer->info.expected_stages = trainer->info.stage_count;
    return CLML_OK;
}

/* NULL if there is a stage to train. */
static const char *reason_to_end(const clml_cascade_trainer *trainer)
{
    const bool has_too_few = trainer->mining.negatives.count < MINER_MIN_NEGATIVES;
    if (has_too_few && trainer->info.stage_count == 0) {
        return "too little background: outside the boxes, the pictures have too few windows that "
               "differ and have contrast; add background pictures";
    }
    if (miner_has_met_goal(&trainer->mining)) {
        return "the cascade accepts almost no background";
    }
    return has_too_few ? "the backgrounds are used up; more of them would give fewer false boxes"
                       : NULL;
}

static int compare_sums(const void *first, const void *second)
{
    const double a = ((const face_verdict *)first)->sum;
    const double b = ((const face_verdict *)second)->sum;
    return (a > b) - (a < b);
}

/* Lowers the threshold until the last stage passes the part `rate` of the windows. */
static clml_status let_pass(const clml_cascade_trainer *trainer, const clml_cascade *cascade,
                            const array *windows, double rate, float *threshold, clml_error *error)
{
    g_autofree face_verdict *verdicts = NULL;
    TRY(face_judge_windows(cascade, windows->items, windows->count, trainer->data.thread_limit,
                           &verdicts, error));
    if (windows->count > 0) {
        qsort(verdicts, windows->count, sizeof *verdicts, compare_sums);
        const size_t lost = (size_t)((1 - rate) * (double)windows->count);
        *threshold = fminf(*threshold, (float)verdicts[lost].sum);
    }
    return CLML_OK;
}

/* Puts the stage after those that `info` counts, in place of what a failure has left there. */
static bool add_trees(clml_cascade_trainer *trainer, const boost_stage *boosted)
{
    const cascade_stage stage = {trainer->info.tree_count, boosted->tree_count, 0, 0};
    const uint32_t *ends = trainer->ends.items;
    const uint32_t first = stage.first_tree > 0 ? ends[stage.first_tree - 1] : 0;
    trainer->stages.count = trainer->info.stage_count;
    trainer->ends.count = stage.first_tree;
    trainer->nodes.count = first;
    bool has_memory = array_add(&trainer->stages, &stage, 1, sizeof stage);
    for (uint32_t i = 0; has_memory && i < boosted->nodes.count; i++) {
        cascade_node node = ((const cascade_node *)boosted->nodes.items)[i];
        node.next[0] += first;
        node.next[1] += first;
        has_memory =
            array_add(&trainer->nodes, &node, 1, sizeof node) &&
            array_add(&trainer->ends, node.next, boost_ends_tree(boosted, i), sizeof *ends);
    }
    return has_memory;
}

/* Appends the stage, with a threshold that is low enough for the unseen positives too. If the
 * classes lie far apart, it is set among the negatives: one that hugs the positives would pass too
 * few windows of an object to make a box. */
static clml_status append_stage(clml_cascade_trainer *trainer, const boost_stage *boosted,
                                const array *unseen, clml_error *error)
{
    const uint32_t index = trainer->info.stage_count;
    if (!add_trees(trainer, boosted)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    g_autoptr(clml_cascade) cascade = NULL;
    TRY(assemble(trainer, index + 1, &cascade, error));
    float threshold = boosted->threshold;
    TRY(let_pass(trainer, cascade, unseen, rates_of(trainer)->unseen_hit, &threshold, error));
    TRY(let_pass(trainer, cascade, &trainer->mining.negatives, MIN_FALSE_ALARM_RATE, &threshold,
                 error));
    ((cascade_stage *)trainer->stages.items)[index].threshold = threshold - CASCADE_STAGE_SLACK;
    trainer->info.stage_count++;
    trainer->info.tree_count += boosted->tree_count;
    return CLML_OK;
}

static clml_status boost_next_stage(clml_cascade_trainer *trainer, clml_progress_fn progress,
                                    void *user, clml_error *error)
{
    const uint32_t index = trainer->info.stage_count;
    const array *negatives = &trainer->mining.negatives;
    g_auto(array) windows = {0};
    g_auto(array) unseen = {0};
    double start = rt_clock();
    TRY(positives_take(&trainer->objects, &trainer->data, trainer->mined, index, &windows, &unseen,
                       error));
    rt_stage_done(trainer->context, "cascade.positives", start);
    const size_t positive_count = windows.count;
    if (positive_count == 0) {
        return end(trainer,
                   index > 0 ? "the cascade accepts none of the objects"
                             : "the objects have too little contrast for Haar features; try LBP",
                   error);
    }
    if (!array_add(&windows, negatives->items, negatives->count,
                   (size_t)trainer->info.window_width * trainer->info.window_height)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    const boost_samples samples = {windows.items, positive_count, negatives->count};
    const boost_goal goal = {rates_of(trainer)->hit, rates_of(trainer)->false_alarm,
                             FIRST_TREES + index, MAX_TREES,
                             draw_bits(&(draws){trainer->data.seed, DRAW_FEATURES, index, 0})};
    boost_stage boosted = {0};
    start = rt_clock();
    TRY(booster_train_stage(trainer->boost, &samples, &goal, progress, user, &boosted, error));
    rt_stage_done(trainer->context, "cascade.boost", start);
    g_auto(array) nodes = boosted.nodes;
    if (nodes.count == 0 || boosted.false_alarm_rate > USELESS_FALSE_ALARM_RATE) {
        return end(trainer, "no feature tells the objects from the background that is left", error);
    }
    TRY(append_stage(trainer, &boosted, &unseen, error));
    trainer->info.positive_count = positive_count;
    trainer->info.negative_count = negatives->count;
    return CLML_OK;
}

/* Stages gain less and less, so it expects no more of them than of the recent ones. */
static uint32_t expect_stages(const clml_cascade_trainer *trainer)
{
    const miner *m = &trainer->mining;
    const double last_rate = fmax(m->goal, MINER_MIN_NEGATIVES / m->supply);
    const double left = fmax(ceil(log(last_rate / m->rate) / log(m->pass_rate)), 1);
    return (uint32_t)fmin(trainer->info.stage_count + left, MAX_STAGES);
}

clml_status clml_cascade_trainer_run_stage(clml_cascade_trainer *trainer, clml_progress_fn progress,
                                           void *progress_user, clml_error *error)
{
    REQUIRE(trainer, error);
    clml_cascade_trainer_info *info = &trainer->info;
    if (info->end_reason) {
        return CLML_OK;
    }
    if (info->stage_count >= MAX_STAGES) {
        return end(trainer, "the cascade has the most stages that are trained", error);
    }
    const double start = rt_clock();
    TRY(mine(trainer, progress, progress_user, error));
    rt_stage_done(trainer->context, "cascade.mine", start);
    const char *reason = reason_to_end(trainer);
    TRY(reason ? end(trainer, reason, error)
               : boost_next_stage(trainer, progress, progress_user, error));
    if (!info->end_reason) {
        TRY(advance(trainer, error));
        TRY(open_detector(trainer, error));
        info->expected_stages = expect_stages(trainer);
    } else if (info->positive_count > 0) {
        return CLML_OK; /* The last call scored this cascade. */
    }
    return held_out_score(&trainer->data, trainer->mined, trainer->detector, trainer->mining.rate,
                          info, error);
}

/* ---- The trainer ---- */

static clml_status set_window(clml_cascade_info *window, const clml_annotations *objects,
                              clml_error *error)
{
    if (window->kind != CLML_CASCADE_HAAR && window->kind != CLML_CASCADE_LBP) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the kind of features must be Haar, LBP or automatic");
    }
    const uint32_t width = window->window_width;
    const uint32_t height = window->window_height;
    if (width == 0 && height == 0) {
        return train_choose_window(objects, window, error);
    }
    if (MIN(width, height) < TRAIN_MIN_SIDE || MAX(width, height) > CASCADE_MAX_SIDE ||
        width * height > CASCADE_MAX_AREA) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the window is %ux%u; it must have %d to %d pixels a side, and at most %d in "
                    "all",
                    width, height, TRAIN_MIN_SIDE, CASCADE_MAX_SIDE, CASCADE_MAX_AREA);
    }
    return CLML_OK;
}

static clml_status read_pictures(clml_cascade_trainer *trainer, const clml_annotations *objects,
                                 const clml_annotations *backgrounds, clml_error *error)
{
    train_data *data = &trainer->data;
    const clml_annotations_info *given = clml_annotations_get_info(objects);
    if (given->object_count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the annotations have no object to train on");
    }
    if (given->are_crops && !backgrounds) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "crops have no background to take negatives from; add background pictures");
    }
    if (backgrounds && clml_annotations_get_info(backgrounds)->object_count > 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the backgrounds have objects in them");
    }
    TRY(annotations_check_apart(objects, backgrounds, error));
    TRY(set_window(&data->window, objects, error));
    TRY(train_data_add(data, objects, false, error));
    TRY(backgrounds ? train_data_add(data, backgrounds, true, error) : CLML_OK);
    TRY(miner_start(&trainer->mining, data, error));
    return positives_make(&trainer->objects, data, error);
}

/* Puts the miner before the first stage of a cascade of this kind. */
static clml_status restart(clml_cascade_trainer *trainer, clml_cascade_kind kind, clml_error *error)
{
    trainer->data.window.kind = kind;
    g_clear_pointer(&trainer->detector, clml_face_detector_destroy);
    g_clear_pointer(&trainer->mined, clml_cascade_destroy);
    miner_free(&trainer->mining);
    TRY(miner_start(&trainer->mining, &trainer->data, error));
    return assemble(trainer, 0, &trainer->mined, error);
}

/* Boosts a few nodes of one kind, and gives their false alarm rate. */
static clml_status try_kind(const clml_cascade_trainer *trainer, clml_cascade_kind kind,
                            const boost_samples *samples, double *rate, clml_error *error)
{
    const clml_cascade_info *window = &trainer->data.window;
    g_autoptr(booster) boost = NULL;
    TRY(booster_create(trainer->context, kind, window->window_width, window->window_height, &boost,
                       error));
    const uint32_t trees = TRIAL_NODES / (kind == CLML_CASCADE_HAAR ? BOOST_TREE_NODES : 1);
    const boost_goal goal = {TRIAL_HIT_RATE, 0, 1, trees, trainer->data.seed};
    boost_stage stage = {0};
    TRY(booster_train_stage(boost, samples, &goal, NULL, NULL, &stage, error));
    *rate = (stage.hit_rate >= TRIAL_HIT_RATE ? stage.false_alarm_rate : 1) +
            TRIAL_NODE_COST * (double)stage.nodes.count;
    array_free(&stage.nodes);
    return CLML_OK;
}

/* LBP is faster, but blind to contrast and brightness. Haar is taken if it does clearly better on
 * the first stage's samples. The trainer is left as if it had been made for the chosen kind. */
static clml_status choose_kind(clml_cascade_trainer *trainer, clml_error *error)
{
    train_data *data = &trainer->data;
    const array *negatives = &trainer->mining.negatives;
    g_auto(array) windows = {0};
    g_auto(array) unseen = {0};
    TRY(positives_take(&trainer->objects, data, trainer->mined, 0, &windows, &unseen, error));
    /* Haar rejects flat windows unseen. That counts against it for objects, but not for it here. */
    TRY(restart(trainer, CLML_CASCADE_HAAR, error));
    TRY(mine(trainer, NULL, NULL, error));
    if (negatives->count < MINER_MIN_NEGATIVES) {
        return restart(trainer, CLML_CASCADE_LBP, error);
    }
    const size_t count = windows.count = size_min(windows.count, TRIAL_POSITIVES);
    if (!array_add(&windows, negatives->items, negatives->count,
                   (size_t)data->window.window_width * data->window.window_height)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    const boost_samples samples = {windows.items, count, negatives->count};
    double lbp = 0;
    double haar = 0;
    TRY(try_kind(trainer, CLML_CASCADE_LBP, &samples, &lbp, error));
    TRY(try_kind(trainer, CLML_CASCADE_HAAR, &samples, &haar, error));
    return restart(trainer, haar < HAAR_ADVANTAGE * lbp ? CLML_CASCADE_HAAR : CLML_CASCADE_LBP,
                   error);
}

static clml_status take_stages(clml_cascade_trainer *trainer, const clml_cascade *cascade,
                               clml_error *error)
{
    const clml_cascade_info *info = &cascade->info;
    if (!array_add(&trainer->stages, cascade->stages, info->stage_count, sizeof(cascade_stage)) ||
        !array_add(&trainer->ends, cascade->tree_roots + 1, info->tree_count, sizeof(uint32_t)) ||
        !array_add(&trainer->nodes, cascade->nodes, info->node_count, sizeof(cascade_node))) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    trainer->data.window =
        (clml_cascade_info){info->kind, info->window_width, .window_height = info->window_height};
    trainer->info.stage_count = info->stage_count;
    trainer->info.tree_count = info->tree_count;
    return CLML_OK;
}

static clml_status create(clml_context *context, const clml_annotations *objects,
                          const clml_annotations *backgrounds, const clml_cascade *cascade,
                          const clml_cascade_train_options *options, clml_cascade_trainer **out,
                          clml_error *error)
{
    clml_cascade_train_options chosen = CLML_CASCADE_TRAIN_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_cascade_train_options", error));
    g_autoptr(clml_cascade_trainer) trainer = calloc(1, sizeof *trainer);
    if (!trainer) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    const bool is_automatic = chosen.kind == CLML_CASCADE_AUTO;
    trainer->context = context;
    trainer->data = (train_data){
        .window = {.kind = is_automatic ? CLML_CASCADE_LBP : chosen.kind,
                   .window_width = chosen.width,
                   .window_height = chosen.height},
        .seed = chosen.seed,
        .thread_limit = rt_context_thread_limit(context),
    };
    TRY(cascade ? take_stages(trainer, cascade, error) : CLML_OK);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autoptr frees it. */
    TRY(read_pictures(trainer, objects, backgrounds, error));
    TRY(assemble(trainer, 0, &trainer->mined, error));
    TRY(is_automatic && !cascade ? choose_kind(trainer, error) : CLML_OK);
    const clml_cascade_info *window = &trainer->data.window;
    TRY(booster_create(context, window->kind, window->window_width, window->window_height,
                       &trainer->boost, error));
    trainer->info.window_width = window->window_width;
    trainer->info.window_height = window->window_height;
    trainer->info.expected_stages = MAX(trainer->info.stage_count + 1, USUAL_STAGES);
    *out = g_steal_pointer(&trainer);
    return CLML_OK;
}

clml_status clml_cascade_trainer_create(clml_context *context, const clml_annotations *objects,
                                        const clml_annotations *backgrounds,
                                        const clml_cascade_train_options *options,
                                        clml_cascade_trainer **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(objects, error);
    return create(context, objects, backgrounds, NULL, options, out, error);
}

clml_status clml_cascade_trainer_resume(clml_context *context, const clml_annotations *objects,
                                        const clml_annotations *backgrounds,
                                        const clml_cascade *cascade,
                                        const clml_cascade_train_options *options,
                                        clml_cascade_trainer **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(objects, error);
    REQUIRE(cascade, error);
    return create(context, objects, backgrounds, cascade, options, out, error);
}

void clml_cascade_trainer_destroy(clml_cascade_trainer *trainer)
{
    if (trainer) {
        clml_face_detector_destroy(trainer->detector);
        clml_cascade_destroy(trainer->mined);
        g_clear_pointer(&trainer->boost, booster_destroy);
        miner_free(&trainer->mining);
        positives_free(&trainer->objects);
        train_data_free(&trainer->data);
        array_free(&trainer->stages);
        array_free(&trainer->ends);
        array_free(&trainer->nodes);
        free(trainer);
    }
}

const clml_cascade_trainer_info *clml_cascade_trainer_get_info(const clml_cascade_trainer *trainer)
{
    return trainer ? &trainer->info : NULL;
}

clml_status clml_cascade_trainer_get_cascade(const clml_cascade_trainer *trainer,
                                             clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(trainer, error);
    if (trainer->info.stage_count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "no stage has been trained yet");
    }
    return assemble(trainer, trainer->info.stage_count, out, error);
}
