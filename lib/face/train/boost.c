/* The rounds of boosting. A backend scores the features; all else is little work, and is done here
 * in integers and in the arithmetic that IEEE 754 defines exactly. */
#include "face/train/boost.h"

#include <stdlib.h>
#include <string.h>

#include "core/progress.h"
#include "face/train/boost_backend.h"
#include "runtime/runtime.h"

enum {
    /* Leaves are whole numbers of units, and a threshold lies half a unit from every sum. That is
     * far more than the detector lowers it by. */
    LEAF_UNITS = 1 << 12,
    /* The lightest samples sit out a search, as long as they have at most this weight together. */
    TRIMMED_WEIGHT = (1 << BOOST_WEIGHT_BITS) / 32,
    EXP_TERMS = 16,
    REJECTED = INT32_MIN, /* The sum of a flat window. */
};

struct booster {
    clml_context *context;
    clml_cascade_info cascade;
    const boost_backend *backend;
    void *state;
};

typedef struct training {
    boost_problem problem;
    double *weights;
    int32_t *sums; /* In units. */
    boost_list all;
    boost_list heavy;
    boost_list part; /* Of either list. */
    float *scores;
    uint8_t *codes;    /* Of the best feature. */
    uint8_t *branches; /* Where each sample is in the tree: twice the node, plus the side. */
} training;

clml_status booster_create(clml_context *context, clml_cascade_kind kind, uint32_t width,
                           uint32_t height, booster **out, clml_error *error)
{
    *out = NULL;
    if (MIN(width, height) < 3 || MAX(width, height) > CASCADE_MAX_SIDE ||
        width * height > CASCADE_MAX_AREA) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the window is %ux%u; its sides must be 3 to %d, and its area at most %d",
                    width, height, CASCADE_MAX_SIDE, CASCADE_MAX_AREA);
    }
    g_autoptr(booster) boost = calloc(1, sizeof *boost);
    if (!boost) {
        return FAIL_MEMORY(error, "a booster");
    }
    TRY(rt_context_for(context, "face", &boost->context, error));
    boost->cascade =
        (clml_cascade_info){.kind = kind, .window_width = width, .window_height = height};
    boost->backend = rt_context_device(boost->context) ? &BOOST_DEVICE : &BOOST_REFERENCE;
    TRY(boost->backend->create(boost->context, kind, &boost->state, error));
    *out = g_steal_pointer(&boost);
    return CLML_OK;
}

void booster_destroy(booster *boost)
{
    if (boost && boost->state) {
        boost->backend->destroy(boost->state);
    }
    free(boost);
}

/* ---- Weights ---- */

static clml_status start_class(training *t, size_t first, size_t end, const char *name,
                               clml_error *error)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        count += t->problem.norms[i] > 0;
    }
    if (count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "all %zu %s windows have too little contrast for Haar features; use LBP",
                    end - first, name);
    }
    for (size_t i = first; i < end; i++) {
        const bool is_flat = t->problem.norms[i] == 0;
        t->weights[i] = is_flat ? 0 : 1 / (double)count;
        t->sums[i] = is_flat ? REJECTED : 0;
    }
    return CLML_OK;
}

static void list_add(boost_list *list, boost_entry entry, bool is_kept, bool is_positive)
{
    list->entries[list->count] = entry;
    list->count += is_kept;
    list->positive_count += is_kept && is_positive;
}

/* Scales the weights, and lists the samples with theirs in fixed point. */
static void list_samples(training *t)
{
    const boost_problem *p = &t->problem;
    double total = 0;
    for (size_t i = 0; i < p->sample_count; i++) {
        total += t->weights[i];
    }
    const double scale = (1 << BOOST_WEIGHT_BITS) / total;
    uint32_t by_bits[BOOST_WEIGHT_BITS + 2] = {0};
    t->all = (boost_list){.entries = t->all.entries};
    for (size_t i = 0; i < p->sample_count; i++) {
        t->weights[i] *= scale;
        const uint32_t weight = (uint32_t)t->weights[i];
        by_bits[g_bit_storage(weight)] += weight;
        list_add(&t->all, (boost_entry){i, weight}, weight > 0, i < p->positive_count);
    }
    uint32_t bits = 0;
    for (uint32_t trimmed = by_bits[1]; trimmed <= TRIMMED_WEIGHT; trimmed += by_bits[bits + 1]) {
        bits++;
    }
    t->heavy = (boost_list){.entries = t->heavy.entries};
    for (size_t i = 0; i < t->all.count; i++) {
        list_add(&t->heavy, t->all.entries[i], t->all.entries[i].weight >> bits > 0,
                 i < t->all.positive_count);
    }
}

/* For |x| <= 1. The C libraries' exp() differ in the last bit. */
static double exponential(double x)
{
    double sum = 1;
    for (int term = EXP_TERMS; term > 0; term--) {
        sum = 1 + sum * x / term;
    }
    return sum;
}

/* ---- A tree ---- */

static const boost_list *list_branch(training *t, const boost_list *list, uint8_t branch)
{
    t->part = (boost_list){.entries = t->part.entries};
    for (size_t i = 0; i < list->count; i++) {
        const boost_entry entry = list->entries[i];
        list_add(&t->part, entry, t->branches[entry.sample] == branch, i < list->positive_count);
    }
    return &t->part;
}

/* Makes the tree's node number `index` from the first of the best features for `heavy`. It is
 * fitted to all samples of the branch, which then move on. */
static clml_status divide(const booster *boost, training *t, const boost_list *heavy,
                          uint8_t branch, uint8_t index, cascade_node *out, clml_error *error)
{
    const boost_problem *p = &t->problem;
    TRY(boost->backend->search(boost->state, heavy, t->scores, error));
    size_t best = 0;
    float best_score = t->scores[0];
    for (size_t i = 1; i < p->feature_count; i++) {
        if (t->scores[i] > best_score) {
            best = i;
            best_score = t->scores[i];
        }
    }
    for (size_t block = 0; block < p->block_count; block++) {
        boost_code_block(p, best, block, t->codes + block * BOOST_BLOCK);
    }
    bool goes_left[BOOST_CODES];
    boost_split(p->cascade.kind, t->codes, list_branch(t, &t->all, branch), goes_left);
    *out = boost_node(p, best, goes_left);
    for (size_t i = 0; i < p->sample_count; i++) {
        const uint8_t further = 2 * index + !goes_left[t->codes[i]];
        t->branches[i] = t->branches[i] == branch ? further : t->branches[i];
    }
    return CLML_OK;
}

/* Sets the leaves, and applies them to the samples' sums and weights. Tells if any is not 0. */
static bool fit_leaves(training *t, cascade_node nodes[BOOST_TREE_NODES])
{
    const boost_problem *p = &t->problem;
    int64_t weights[2 * BOOST_TREE_NODES][2] = {
        0}; /* By branch, and by whether the sample is positive. */
    for (size_t i = 0; i < t->all.count; i++) {
        const boost_entry entry = t->all.entries[i];
        weights[t->branches[entry.sample]][i < t->all.positive_count] += entry.weight;
    }
    bool helps = false;
    int32_t leaves[2 * BOOST_TREE_NODES];
    double factors[2 * BOOST_TREE_NODES][2];
    for (size_t branch = 0; branch < COUNT_OF(leaves); branch++) {
        const int64_t *own = weights[branch];
        leaves[branch] =
            (int32_t)((own[1] - own[0]) * LEAF_UNITS / (own[1] + own[0] + BOOST_LEAF_PRIOR));
        const float value = nodes[branch / 2].value[branch % 2] =
            (float)leaves[branch] / LEAF_UNITS;
        factors[branch][0] = exponential(value);
        factors[branch][1] = exponential(-value);
        helps |= leaves[branch] != 0;
    }
    for (size_t i = 0; i < p->sample_count; i++) {
        t->weights[i] *= factors[t->branches[i]][i < p->positive_count];
        t->sums[i] += t->sums[i] == REJECTED ? 0 : leaves[t->branches[i]];
    }
    return helps;
}

static clml_status add_tree(const booster *boost, training *t, array *stage_nodes, bool *helps,
                            clml_error *error)
{
    list_samples(t);
    memset(t->branches, 0, t->problem.sample_count);
    cascade_node nodes[BOOST_TREE_NODES] = {0};
    TRY(divide(boost, t, &t->heavy, 0, 0, nodes, error));
    uint8_t count = 1;
    uint8_t children[2 * BOOST_TREE_NODES] = {0}; /* Of each branch. */
    for (uint8_t side = 0; side < 2 && boost->cascade.kind == CLML_CASCADE_HAAR; side++) {
        const boost_list *heavy = list_branch(t, &t->heavy, side);
        if (heavy->positive_count > 0 && heavy->positive_count < heavy->count) {
            TRY(divide(boost, t, heavy, side, count, &nodes[count], error));
            children[side] = count++;
        }
    }
    for (size_t branch = 0; branch < COUNT_OF(children); branch++) {
        nodes[branch / 2].next[branch % 2] =
            stage_nodes->count + (children[branch] ? children[branch] : count);
    }
    *helps = fit_leaves(t, nodes);
    return array_add(stage_nodes, nodes, count, sizeof *nodes) ? CLML_OK
                                                               : FAIL_MEMORY(error, "a stage");
}

/* ---- The threshold ---- */

static size_t count_passing(const int32_t *sums, size_t count, int32_t least)
{
    size_t passing = 0;
    for (size_t i = 0; i < count; i++) {
        passing += sums[i] >= least;
    }
    return passing;
}

/* Finds the highest sum that enough positives reach. The threshold lies half way from there to the
 * next negative below, which lets no more negatives pass and leaves room for unseen positives. */
static void set_threshold(const training *t, double min_hit_rate, boost_stage *stage)
{
    const size_t positives = t->problem.positive_count;
    const size_t negatives = t->problem.sample_count - positives;
    const size_t usable = count_passing(t->sums, positives, REJECTED + 1);
    int32_t low = -(int32_t)stage->tree_count * LEAF_UNITS;
    for (int32_t high = -low; high - low > 1;) {
        const int32_t middle = low + (high - low) / 2;
        const size_t passing = count_passing(t->sums, positives, middle);
        if (passing == usable || (double)passing / (double)positives >= min_hit_rate) {
            low = middle;
        } else {
            high = middle;
        }
    }
    int32_t below = REJECTED;
    for (size_t i = positives; i < t->problem.sample_count; i++) {
        below = MAX(below, t->sums[i] < low ? t->sums[i] : REJECTED);
    }
    const int32_t least = below == REJECTED ? low : low - (low - below) / 2;
    stage->threshold = ((float)least - 0.5f) / LEAF_UNITS;
    stage->hit_rate = (double)count_passing(t->sums, positives, least) / (double)positives;
    stage->false_alarm_rate =
        (double)count_passing(t->sums + positives, negatives, least) / (double)negatives;
}

/* ---- A stage ---- */

static clml_status start_training(const booster *boost, const boost_samples *samples, uint64_t seed,
                                  arena *memory, training *t, clml_error *error)
{
    const size_t count = size_add(samples->positive_count, samples->negative_count);
    const size_t most =
        booster_max_samples(boost->cascade.window_width, boost->cascade.window_height);
    if (samples->positive_count == 0 || samples->negative_count == 0 || count > most) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a stage has %zu positives and %zu negatives; it needs both, and at most %zu "
                    "in all",
                    samples->positive_count, samples->negative_count, most);
    }
    TRY(boost_problem_make(&boost->cascade, samples, seed, rt_context_thread_limit(boost->context),
                           memory, &t->problem, error));
    t->weights = arena_alloc(memory, count, sizeof *t->weights);
    t->sums = arena_alloc(memory, count, sizeof *t->sums);
    t->all.entries = arena_alloc(memory, count, sizeof(boost_entry));
    t->heavy.entries = arena_alloc(memory, count, sizeof(boost_entry));
    t->part.entries = arena_alloc(memory, count, sizeof(boost_entry));
    t->branches = arena_alloc(memory, count, 1);
    t->scores = arena_alloc(memory, t->problem.feature_count, sizeof *t->scores);
    t->codes = arena_alloc(memory, t->problem.block_count, BOOST_BLOCK);
    TRY(arena_check(memory, "the samples' weights", error));
    TRY(start_class(t, 0, samples->positive_count, "positive", error));
    TRY(start_class(t, samples->positive_count, count, "negative", error));
    return boost->backend->load(boost->state, &t->problem, error);
}

clml_status booster_train_stage(booster *boost, const boost_samples *samples,
                                const boost_goal *goal, clml_progress_fn progress, void *user,
                                boost_stage *out, clml_error *error)
{
    *out = (boost_stage){0};
    g_auto(arena) memory = {0};
    g_auto(array) nodes = {0};
    training t = {0};
    TRY(start_training(boost, samples, goal->seed, &memory, &t, error));
    boost_stage stage = {0};
    for (bool is_done = false; !is_done;) {
        bool helps;
        TRY(add_tree(boost, &t, &nodes, &helps, error));
        stage.tree_count++;
        set_threshold(&t, goal->min_hit_rate, &stage);
        TRY(progress_report(progress, user, (clml_progress){stage.tree_count, 0}, error));
        is_done = !helps || stage.tree_count >= MIN(goal->max_trees, BOOST_MAX_TREES) ||
                  (stage.tree_count >= goal->min_trees &&
                   stage.false_alarm_rate <= goal->max_false_alarm_rate);
    }
    *out = stage;
    out->nodes = nodes;
    nodes = (array){0};
    return CLML_OK;
}
