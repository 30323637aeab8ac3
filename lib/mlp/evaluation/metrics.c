#include "mlp/evaluation/metrics.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/parallel.h"
#include "core/ranks.h"
#include "mlp/model/rows.h"
#include "mlp/predictor.h"

static const char PURPOSE[] = "the metrics";
static const double CHANCE_AUC = 0.5;

enum {
    BLOCK_ROWS = 1 << 12
};

/* A measurement under way. */
typedef struct measurer {
    mlp_measuring job;
    size_t width;
    mlp_predictions predicted;
    arena *memory;
} measurer;

/* ---- Classes. Those that the model lacks count as one more, with a probability of 0. ---- */

typedef struct class_counts {
    double actual;
    double predicted;
    double correct;
    double log_loss; /* Summed over the class's rows. */
} class_counts;

/* A row's probability of its true class. */
typedef struct own_probability {
    double value;
    uint64_t label;
} own_probability;

static double log_loss(double probability)
{
    return -log(CLAMP(probability, DBL_EPSILON, 1 - DBL_EPSILON));
}

static clml_status count_classes(measurer *m, class_counts *counts, array *own, clml_error *error)
{
    for (size_t done = 0; done < m->job.rows.count; done += m->predicted.batch_rows) {
        TRY(mlp_predictions_seek(&m->predicted, done, error));
        const uint32_t *actual = m->job.dataset->info.labels + m->predicted.batch.first;
        for (size_t r = 0; r < m->predicted.batch.count; r++) {
            if (actual[r] == CLML_LABEL_MISSING) {
                continue;
            }
            const size_t label = size_min(actual[r], m->width);
            const own_probability row = {
                label < m->width ? m->predicted.outputs[r * m->width + label] : 0, label};
            counts[label].actual++;
            counts[label].correct += m->predicted.labels[r] == label;
            counts[label].log_loss += log_loss(row.value);
            counts[m->predicted.labels[r]].predicted++;
            if (!m->job.skips_roc_auc && !array_add(own, &row, 1, sizeof row)) {
                return FAIL_MEMORY(error, PURPOSE);
            }
        }
    }
    return ranks_sum(m->job.ranks, counts, (m->width + 1) * sizeof *counts / sizeof(double),
                     CLML_DOUBLE, error);
}

/* Balanced accuracy is over the classes that occur, and F1 over those that are predicted too. */
static void finish_classes(const class_counts *counts, size_t classes, double rows, double *metrics)
{
    double occurring = 0;
    double involved = 0;
    for (const class_counts *c = counts; c < counts + classes; c++) {
        metrics[MLP_ACCURACY] += c->correct;
        metrics[MLP_LOG_LOSS] += c->log_loss;
        occurring += c->actual > 0;
        involved += c->actual + c->predicted > 0;
        if (c->correct > 0) {
            metrics[MLP_BALANCED_ACCURACY] += c->correct / c->actual;
            metrics[MLP_F1] += 2 * c->correct / (c->actual + c->predicted);
        }
    }
    metrics[MLP_ACCURACY] /= rows;
    metrics[MLP_LOG_LOSS] /= rows;
    metrics[MLP_BALANCED_ACCURACY] /= occurring;
    metrics[MLP_F1] /= involved;
    metrics[MLP_ROC_AUC] = occurring > 1 ? CHANCE_AUC : NAN;
}

/* A class's ROC AUC is the share of the pairs of one of its rows and one other row in which its own
 * has the higher probability; a tie counts half. Only the probabilities of a class's own rows are
 * kept, so memory does not grow with rows times classes. */
typedef struct pair_counter {
    const measurer *m;
    size_t first_class;
    double *sorted; /* Those of class c are from starts[c] to starts[c + 1]. */
    size_t *starts;
    uint64_t *half_wins; /* For each class. */
} pair_counter;

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sort_class(size_t c, size_t thread G_GNUC_UNUSED, void *user)
{
    const pair_counter *pairs = user;
    qsort(pairs->sorted + pairs->starts[c], pairs->starts[c + 1] - pairs->starts[c], sizeof(double),
          compare_doubles);
}

/* How many of the sorted values, of which there is at least one, are not above the limit. */
static size_t count_up_to(const double *sorted, size_t count, double limit)
{
    const double *low = sorted;
    for (; count > 1; count -= count / 2) {
        low += low[count / 2] <= limit ? count / 2 : 0;
    }
    return (size_t)(low - sorted) + (*low <= limit);
}

static void count_pairs(size_t block, size_t thread G_GNUC_UNUSED, void *user)
{
    const pair_counter *pairs = user;
    const measurer *m = pairs->m;
    const uint32_t *actual = m->job.dataset->info.labels + m->predicted.batch.first;
    const size_t end = size_min((block + 1) * BLOCK_ROWS, m->predicted.batch.count);
    for (size_t c = pairs->first_class; c < m->width; c++) {
        const double *own = pairs->sorted + pairs->starts[c];
        const size_t count = pairs->starts[c + 1] - pairs->starts[c];
        uint64_t half_wins = 0;
        for (size_t r = block * BLOCK_ROWS; count > 0 && r < end; r++) {
            if (actual[r] != c && actual[r] != CLML_LABEL_MISSING) {
                const double other = m->predicted.outputs[r * m->width + c];
                const size_t up_to = count_up_to(own, count, other);
                const bool has_ties = up_to > 0 && own[up_to - 1] == other;
                half_wins += 2 * count - up_to -
                             (has_ties ? count_up_to(own, count, nextafter(other, -1)) : up_to);
            }
        }
        __atomic_fetch_add(&pairs->half_wins[c], half_wins, __ATOMIC_RELAXED);
    }
}

static clml_status sort_own_probabilities(pair_counter *pairs, const class_counts *counts,
                                          const array *own, clml_error *error)
{
    const measurer *m = pairs->m;
    g_auto(array) all = {0};
    TRY(ranks_gather(m->job.ranks, own->items, own->count * sizeof(own_probability), true, &all,
                     error));
    const size_t rows = all.count / sizeof(own_probability);
    pairs->sorted = arena_alloc(m->memory, rows, sizeof *pairs->sorted);
    pairs->starts = arena_alloc(m->memory, m->width + 1, sizeof *pairs->starts);
    pairs->half_wins = arena_alloc(m->memory, m->width, sizeof *pairs->half_wins);
    TRY(arena_check(m->memory, PURPOSE, error));
    for (size_t c = 0, end = 0; c <= m->width; c++) {
        pairs->starts[c] = end += (size_t)counts[c].actual;
    }
    for (size_t r = 0; r < rows; r++) {
        const own_probability *row = (const own_probability *)all.items + r;
        pairs->sorted[--pairs->starts[row->label]] = row->value;
    }
    parallel_for(m->width, rows > BLOCK_ROWS ? m->job.predictor->thread_limit : 1, sort_class,
                 pairs);
    return CLML_OK;
}

/* The mean over the classes that occur. Two classes have one curve, that of the second. */
static clml_status find_roc_auc(measurer *m, const class_counts *counts, const array *own,
                                mlp_measures *out, clml_error *error)
{
    pair_counter pairs = {.m = m, .first_class = m->width == 2 && counts[2].actual == 0};
    TRY(sort_own_probabilities(&pairs, counts, own, error));
    for (size_t done = 0; done < m->job.rows.count; done += m->predicted.batch_rows) {
        TRY(mlp_predictions_seek(&m->predicted, done, error));
        parallel_for(size_div_up(m->predicted.batch.count, BLOCK_ROWS),
                     m->job.predictor->thread_limit, count_pairs, &pairs);
    }
    TRY(ranks_sum(m->job.ranks, pairs.half_wins, m->width, CLML_UINT64, error));
    double sum = 0;
    double curves = 0;
    for (size_t c = pairs.first_class; c <= m->width; c++) {
        const double all = counts[c].actual * ((double)out->row_count - counts[c].actual);
        if (all > 0) {
            sum += c < m->width ? (double)pairs.half_wins[c] / (2 * all) : CHANCE_AUC;
            curves++;
        }
    }
    out->network[MLP_ROC_AUC] = sum / curves;
    return CLML_OK;
}

/* Turns the network's counts into those of always predicting the classes' shares. */
static void count_baseline(const measurer *m, double rows, double *sizes, class_counts *counts)
{
    const clml_dataset_info *training = m->job.training ? &m->job.training->info : NULL;
    for (size_t r = 0; training && r < training->row_count; r++) {
        sizes[training->labels[r]]++;
    }
    size_t commonest = 0;
    for (size_t c = 0; c <= m->width; c++) {
        sizes[c] = training ? sizes[c] / (double)training->row_count : counts[c].actual / rows;
        commonest = c < m->width && sizes[c] > sizes[commonest] ? c : commonest;
        counts[c] = (class_counts){.actual = counts[c].actual,
                                   .log_loss = counts[c].actual * log_loss(sizes[c])};
    }
    counts[commonest].predicted = rows;
    counts[commonest].correct = counts[commonest].actual;
}

static clml_status measure_classes(measurer *m, mlp_measures *out, clml_error *error)
{
    class_counts *counts = arena_alloc(m->memory, m->width + 1, sizeof *counts);
    double *sizes = arena_alloc(m->memory, m->width + 1, sizeof *sizes);
    TRY(arena_check(m->memory, PURPOSE, error));
    g_auto(array) own = {0};
    TRY(count_classes(m, counts, &own, error));
    for (size_t c = 0; c <= m->width; c++) {
        out->row_count += (size_t)counts[c].actual;
    }
    const double rows = (double)out->row_count;
    finish_classes(counts, m->width + 1, rows, out->network);
    if (!m->job.skips_roc_auc && !isnan(out->network[MLP_ROC_AUC])) {
        TRY(find_roc_auc(m, counts, &own, out, error));
    }
    count_baseline(m, rows, sizes, counts);
    finish_classes(counts, m->width + 1, rows, out->baseline);
    return CLML_OK;
}

/* ---- Numbers ---- */

typedef struct error_sums {
    double absolute;
    double squared;
} error_sums;

/* The errors of one target: of the network, of the baseline, and of the scored rows' own mean. */
typedef struct target_errors {
    error_sums of[3];
} target_errors;

/* NULL if the row lacks one. */
static const double *targets_of(const clml_dataset *dataset, size_t row)
{
    const double *targets = dataset->info.true_targets + row * dataset->info.output_count;
    for (size_t j = 0; j < dataset->info.output_count; j++) {
        if (isnan(targets[j])) {
            return NULL;
        }
    }
    return targets;
}

/* The means are followed by the number of rows. A second round removes the first one's rounding, so
 * that a constant target has no deviation. */
static clml_status find_means(const measurer *m, const clml_dataset *dataset, mlp_span rows,
                              double **out, clml_error *error)
{
    double *means = *out = arena_alloc(m->memory, 2 * (m->width + 1), sizeof *means);
    TRY(arena_check(m->memory, PURPOSE, error));
    double *sums = means + m->width + 1;
    for (int round = 0; round < 2; round++) {
        memset(sums, 0, (m->width + 1) * sizeof *sums);
        for (size_t r = rows.first; r < rows.first + rows.count; r++) {
            const double *targets = targets_of(dataset, r);
            for (size_t j = 0; targets && j < m->width; j++) {
                sums[j] += targets[j] - means[j];
            }
            sums[m->width] += targets != NULL;
        }
        TRY(ranks_sum(m->job.ranks, sums, m->width + 1, CLML_DOUBLE, error));
        means[m->width] = sums[m->width];
        for (size_t j = 0; j < m->width; j++) {
            means[j] += sums[j] / sums[m->width];
        }
    }
    return CLML_OK;
}

static void finish_targets(const target_errors *errors, size_t width, size_t which, double rows,
                           double *metrics)
{
    for (size_t j = 0; j < width; j++) {
        const error_sums sums = errors[j].of[which];
        const double variation = errors[j].of[2].squared;
        metrics[MLP_RMSE] += sums.squared;
        metrics[MLP_MAE] += sums.absolute;
        metrics[MLP_R_SQUARED] += variation > 0 ? 1 - sums.squared / variation : sums.squared == 0;
    }
    metrics[MLP_RMSE] = sqrt(metrics[MLP_RMSE] / rows / (double)width);
    metrics[MLP_MAE] /= rows * (double)width;
    metrics[MLP_R_SQUARED] = rows > 1 ? metrics[MLP_R_SQUARED] / (double)width : NAN;
}

static clml_status measure_targets(measurer *m, mlp_measures *out, clml_error *error)
{
    target_errors *errors = arena_alloc(m->memory, m->width, sizeof *errors);
    double *means;
    TRY(find_means(m, m->job.dataset, m->job.rows, &means, error));
    double *constant = means;
    if (m->job.training) {
        const mlp_span all = {0, m->job.training->info.row_count};
        TRY(find_means(m, m->job.training, all, &constant, error));
    }
    for (size_t done = 0; done < m->job.rows.count; done += m->predicted.batch_rows) {
        TRY(mlp_predictions_seek(&m->predicted, done, error));
        for (size_t r = 0; r < m->predicted.batch.count; r++) {
            const double *targets = targets_of(m->job.dataset, m->predicted.batch.first + r);
            for (size_t j = 0; targets && j < m->width; j++) {
                const double guesses[] = {m->predicted.outputs[r * m->width + j], constant[j],
                                          means[j]};
                for (size_t g = 0; g < COUNT_OF(guesses); g++) {
                    const double miss = guesses[g] - targets[j];
                    errors[j].of[g].absolute += fabs(miss);
                    errors[j].of[g].squared += miss * miss;
                }
            }
        }
    }
    TRY(ranks_sum(m->job.ranks, errors, m->width * sizeof *errors / sizeof(double), CLML_DOUBLE,
                  error));
    out->row_count = (size_t)means[m->width];
    finish_targets(errors, m->width, 0, means[m->width], out->network);
    finish_targets(errors, m->width, 1, means[m->width], out->baseline);
    return CLML_OK;
}

clml_status mlp_measure(mlp_measuring job, mlp_measures *out, clml_error *error)
{
    const clml_mlp_model *model = job.predictor->model;
    clml_ranks ranks;
    TRY(ranks_read(job.ranks, &ranks, error));
    job.ranks = &ranks;
    g_auto(arena) memory = {0};
    measurer m = {
        job, model_outputs(model), {job.predictor, job.dataset, .rows = job.rows}, &memory};
    TRY(mlp_predictions_start(&m.predicted, true, &memory, error));
    TRY(job.scores ? mlp_score(&m.predicted, &ranks, job.scores, error) : CLML_OK);
    *out = (mlp_measures){0};
    TRY((model_classifies(model) ? measure_classes : measure_targets)(&m, out, error));
    return out->row_count > 0
               ? CLML_OK
               : FAIL(error, CLML_ERROR_ARGUMENT, "no row has a label or targets to score against");
}
