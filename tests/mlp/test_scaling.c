/* Training on several devices, in little memory, and on several ranks. */
#include <math.h>
#include <string.h>

#include "mlp/training.h"
#include "support/ranks.h"

TestSuite(mlp_scaling, .timeout = 600);

enum {
    MAX_RANKS = 3
};

static const char *const REGIMES[] = {"sync=launch", "fuse=off,sync=launch"};
static const uint32_t HIDDEN[] = {17, 6};

static void assert_same_run(const clml_mlp_model *got, const clml_mlp_model *expected)
{
    cr_assert_eq(got->info.epochs, expected->info.epochs);
    cr_assert_arr_eq(got->info.records, expected->info.records,
                     got->info.epochs * sizeof *got->info.records);
    cr_assert_arr_eq(got->checkpoint.arrays, expected->checkpoint.arrays,
                     MLP_ARRAYS * mlp_test_weight_count(got) * sizeof(float));
}

/* A run must end as one that is resumed after an odd number of epochs, which the partition takes in
 * the other direction. Its last epoch shows that every device has followed the steps. */
static void check_run(clml_context *context, clml_context *other, const clml_dataset *dataset,
                      const clml_mlp_options *options)
{
    clml_context *reference = test_context("ref", NULL);
    clml_mlp_model *whole = mlp_test_train(context, dataset, options, 4);
    clml_mlp_model *part = mlp_test_train(other, dataset, options, 3);
    clml_mlp_model *resumed = mlp_test_resume(other, dataset, part, 1);
    clml_mlp_model *expected = mlp_test_resume(reference, dataset, part, 1);
    assert_same_run(resumed, whole);
    mlp_assert_same_epoch(whole, expected, "the fourth epoch");
    const size_t count = mlp_test_weight_count(whole);
    for (size_t i = 0; i < count; i++) {
        const size_t best = MLP_BEST * count + i;
        cr_assert_eq(whole->checkpoint.arrays[best], expected->checkpoint.arrays[best]);
        cr_assert(fabsf(expected->checkpoint.arrays[MLP_GRADIENTS * count + i]) < 1e-5F ||
                  whole->checkpoint.arrays[i] == expected->checkpoint.arrays[i]);
    }
    clml_mlp_model_destroy(whole);
    clml_mlp_model_destroy(part);
    clml_mlp_model_destroy(resumed);
    clml_mlp_model_destroy(expected);
    clml_context_destroy(reference);
}

Test(mlp_scaling, two_devices_agree_with_the_reference_however_the_shards_shift)
{
    const char *devices = test_two_devices();
    for (size_t i = 0; i < G_N_ELEMENTS(REGIMES); i++) {
        clml_dataset *dataset = mlp_test_dataset((mlp_recipe){2500, 301, 21, 3, i == 1});
        clml_mlp_options options = mlp_test_options(HIDDEN, 2);
        options.weight_decay = 0.01F;
        clml_context *even = test_context(devices, test_format("%s,split=even", REGIMES[i]));
        clml_context *shifting =
            test_context(devices, test_format("%s,split=shifting", REGIMES[i]));
        const bool are_twins =
            clml_context_device(even, 0)->type == clml_context_device(even, 1)->type;
        check_run(shifting, are_twins ? even : shifting, dataset, &options);
        clml_context_destroy(even);
        clml_context_destroy(shifting);
        clml_dataset_destroy(dataset);
    }
}

/* The mean of the third and the fourth. */
static uint64_t moved_in_an_epoch(clml_context *context, const clml_dataset *dataset,
                                  const clml_mlp_options *options)
{
    clml_mlp_trainer *trainer;
    ASSERT_OK(clml_mlp_trainer_create(context, dataset, options, &trainer, &test_error));
    ASSERT_OK(clml_mlp_trainer_run(trainer, 2, NULL, NULL, &test_error));
    const uint64_t before = test_stats(context).moved_bytes;
    ASSERT_OK(clml_mlp_trainer_run(trainer, 2, NULL, NULL, &test_error));
    clml_mlp_trainer_destroy(trainer);
    return (test_stats(context).moved_bytes - before) / 2;
}

Test(mlp_scaling, only_sums_move_between_devices_and_a_small_job_keeps_to_one)
{
    const char *devices = test_two_devices();
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){100, 0, 3, 2, false});
    const clml_mlp_options options = mlp_test_options(HIDDEN, 0);
    clml_context *divided = test_context(devices, "sync=launch,split=even");
    clml_context *chosen = test_context(devices, "sync=launch");
    /* Eight weights and two losses: from eight shards, and to two devices. */
    cr_assert_eq(moved_in_an_epoch(divided, dataset, &options), 10 * sizeof(float) * (8 + 2));
    cr_assert_eq(moved_in_an_epoch(chosen, dataset, &options), 0);
    clml_context_destroy(divided);
    clml_context_destroy(chosen);
    clml_dataset_destroy(dataset);
}

Test(mlp_scaling, rows_stream_through_a_quarter_of_the_memory_or_a_small_buffer)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){20000, 3001, 100, 3, false});
    const clml_mlp_options options = mlp_test_options(HIDDEN, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(REGIMES); i++) {
        clml_context *roomy = test_limited_context(test_device(), REGIMES[i], 0);
        cr_assert_eq(moved_in_an_epoch(roomy, dataset, &options), 0);
        const uint64_t limit = test_stats(roomy).peak_device_bytes / 4;
        clml_context *tight = test_limited_context(test_device(), REGIMES[i], limit);
        check_run(tight, tight, dataset, &options);
        cr_assert_geq(moved_in_an_epoch(tight, dataset, &options) + limit,
                      sizeof(float) * 20000 * 100);
        cr_assert_leq(test_stats(tight).peak_device_bytes, limit);
        clml_context_destroy(roomy);
        clml_context_destroy(tight);
    }
    clml_context *cut = test_limited_context(test_device(), "sync=launch,buffer=1", 0);
    check_run(cut, cut, dataset, &options);
    const uint64_t moved = moved_in_an_epoch(cut, dataset, &options);
    cr_assert(moved > 0 && moved < 100000, "batches that fit together must stay");
    clml_context_destroy(cut);

    clml_context *tiny = test_limited_context(test_device(), REGIMES[0], 80000);
    clml_mlp_trainer *trainer;
    ASSERT_FAILS(clml_mlp_trainer_create(tiny, dataset, &options, &trainer, &test_error),
                 CLML_ERROR_MEMORY, "no room for");
    clml_context_destroy(tiny);
    clml_dataset_destroy(dataset);
}

/* ---- Ranks ---- */

typedef struct rank_result {
    clml_status status;
    clml_error error;
    size_t rows;
    clml_mlp_model *model;
    clml_mlp_scores *scores;
} rank_result;

typedef struct ranks_job {
    const char *devices[MAX_RANKS];
    const clml_dataset *rows;
    clml_mlp_options options;
    const clml_mlp_model *checkpoint;
    uint32_t epochs;
    uint64_t cancelled_at; /* By the last rank alone. */
    bool seeds_differ;
    const char *schedule; /* NULL: the ranks take the regimes in turn. */
    rank_result results[MAX_RANKS];
} ranks_job;

static bool is_before(const clml_progress *progress, void *user)
{
    return progress->done != *(const uint64_t *)user;
}

static clml_status open_rank(const clml_ranks *ranks, const ranks_job *job, clml_context **context,
                             clml_dataset **shard, clml_error *error)
{
    const clml_dataset_info *all = clml_dataset_get_info(job->rows);
    const clml_dataset_arrays arrays = {.size = sizeof arrays,
                                        .row_count = all->row_count,
                                        .validation_rows = all->validation_rows,
                                        .input_count = all->input_count,
                                        .output_count = all->output_count,
                                        .inputs = all->inputs,
                                        .labels = all->labels,
                                        .targets = all->targets,
                                        .flags = CLML_DATASET_UNSCALED,
                                        .ranks = ranks};
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = job->devices[ranks->rank] ? job->devices[ranks->rank] : "ref";
    options.schedule = job->schedule ? job->schedule : REGIMES[ranks->rank % 2];
    options.ranks = ranks;
    const clml_status status = clml_dataset_create(&arrays, shard, error);
    return status == CLML_OK ? clml_context_create(&options, context, error) : status;
}

static void train_rank(const clml_ranks *ranks, void *user)
{
    ranks_job *job = user;
    rank_result *own = &job->results[ranks->rank];
    clml_context *context = NULL;
    clml_dataset *shard = NULL;
    clml_mlp_trainer *trainer = NULL;
    clml_mlp_options options = job->options;
    options.seed += job->seeds_differ ? ranks->rank : 0;
    own->status = open_rank(ranks, job, &context, &shard, &own->error);
    if (own->status == CLML_OK) {
        own->rows = clml_dataset_get_info(shard)->row_count;
        own->status =
            job->checkpoint
                ? clml_mlp_trainer_resume(context, shard, job->checkpoint, &trainer, &own->error)
                : clml_mlp_trainer_create(context, shard, &options, &trainer, &own->error);
    }
    if (own->status == CLML_OK) {
        own->status = clml_mlp_trainer_run(trainer, job->epochs,
                                           ranks->rank + 1 == ranks->count ? is_before : NULL,
                                           &job->cancelled_at, &own->error);
    }
    if (trainer && clml_mlp_trainer_get_model(trainer, &own->model, NULL) == CLML_OK) {
        clml_mlp_model_score_shares(own->model, shard, 0, own->rows, ranks, &own->scores, NULL);
    }
    clml_mlp_trainer_destroy(trainer);
    clml_dataset_destroy(shard);
    clml_context_destroy(context);
}

static void assert_scores_of_all(const rank_result *result, const clml_dataset *rows)
{
    clml_mlp_scores *expected;
    ASSERT_OK(clml_mlp_model_score(result->model, rows, 0, clml_dataset_get_info(rows)->row_count,
                                   &expected, &test_error));
    const clml_mlp_scores *got = result->scores;
    cr_assert(got && got->row_count == expected->row_count && got->accuracy == expected->accuracy);
    cr_assert_float_eq(got->overall.rmse, expected->overall.rmse, 1e-6);
    cr_assert_float_eq(got->overall.r_squared, expected->overall.r_squared, 1e-6);
    if (expected->confusion) {
        cr_assert_arr_eq(got->confusion, expected->confusion,
                         got->output_count * got->output_count * sizeof *got->confusion);
    }
    clml_mlp_scores_free(expected);
}

/* All ranks must end with this status, and with the same model if there is one. Gives that. */
static clml_mlp_model *train_ranks(size_t count, ranks_job job, clml_status status)
{
    test_run_ranks(count, train_rank, &job);
    const size_t rows = clml_dataset_get_info(job.rows)->row_count;
    clml_mlp_model *first = job.results[0].model;
    for (rank_result *each = job.results; each < job.results + count; each++) {
        cr_assert_eq(each->status, status, "%s", each->error.message);
        cr_assert_leq(each->rows, rows / count + 2);
        cr_assert_eq(!each->model, !first);
        if (first) {
            assert_same_run(each->model, first);
            assert_scores_of_all(each, job.rows);
        }
        clml_mlp_scores_free(each->scores);
        clml_mlp_model_destroy(each->model == first ? NULL : each->model);
    }
    return first;
}

/* The ranks run fused, layer by layer and on the reference. With three rows, the last has none. */
Test(mlp_scaling, any_number_of_ranks_resumes_and_agrees_with_the_reference)
{
    const mlp_recipe recipes[] = {{700, 130, 21, 3, false}, {3, 1, 5, 2, true}};
    clml_context *reference = test_context("ref", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        clml_dataset *rows = mlp_test_dataset(recipes[i]);
        ranks_job job = {{test_device(), test_device(), i ? test_device() : "ref"},
                         rows,
                         .options = mlp_test_options(HIDDEN, 2),
                         .epochs = 12};
        job.options.weight_decay = CLML_MLP_AUTO_DECAY;
        job.options.class_weights = i ? NULL : (const float[]){1, 0.2F, 3};
        clml_mlp_model *before = train_ranks(MAX_RANKS, job, CLML_OK);
        cr_assert_eq(before->checkpoint.settings.weight_decay,
                     0.05F / (float)(recipes[i].rows - recipes[i].validation_rows));
        clml_mlp_model *expected = mlp_test_resume(reference, rows, before, 1);
        job.checkpoint = before;
        job.epochs = 1;
        for (size_t count = 1; count <= MAX_RANKS; count++) {
            clml_mlp_model *got = train_ranks(count, job, CLML_OK);
            mlp_assert_same_epoch(got, expected, test_format("%zu ranks", count));
            clml_mlp_model_destroy(got);
        }
        clml_mlp_model_destroy(before);
        clml_mlp_model_destroy(expected);
        clml_dataset_destroy(rows);
    }
    clml_context_destroy(reference);
}

Test(mlp_scaling, ranks_stop_together)
{
    /* Only the first rank has a validation row. */
    clml_dataset *rows = mlp_test_dataset((mlp_recipe){60, 1, 4, 2, true});
    ranks_job job = {
        {"ref", test_device()}, rows, .options = mlp_test_options(HIDDEN, 2), .epochs = 5000};
    job.options.patience = 3;
    clml_mlp_model *model = train_ranks(2, job, CLML_OK);
    cr_assert_eq(model->info.epochs, model->info.kept_epoch + 4);
    clml_mlp_model_destroy(model);

    job.cancelled_at = 2;
    model = train_ranks(2, job, CLML_CANCELLED);
    cr_assert_eq(model->info.epochs, 2);
    clml_mlp_model_destroy(model);

    job.seeds_differ = true;
    cr_assert_null(train_ranks(2, job, CLML_ERROR_ARGUMENT));

    job.seeds_differ = false;
    job.options.first_step = job.options.max_step = 1e30F;
    cr_assert_null(train_ranks(2, job, CLML_ERROR_DIVERGED));
    clml_dataset_destroy(rows);
}

static void load_shard(const clml_ranks *ranks, void *user)
{
    static const char TABLE[] = "id,size,colour,kind\na,1,red,x\nb,2,red,y\nc,,blue,x\nd,8,red,y\n"
                                "e,5,green,x\nf,3,red,y\ng,4,blue,\nh,9,blue,x\ni,7,red,y\n";
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.target_columns = (clml_names){(const char *[]){"kind"}, 1};
    options.keep_columns = (clml_names){(const char *[]){"id"}, 1};
    options.validation_fraction = 0.25;
    options.ranks = ranks;
    clml_dataset_decode(TABLE, strlen(TABLE), &options, (clml_dataset **)user + ranks->rank, NULL);
}

Test(mlp_scaling, the_shares_of_a_table_are_the_rows_that_one_process_finds)
{
    clml_dataset *whole;
    clml_dataset *shards[MAX_RANKS];
    test_run_ranks(1, load_shard, &whole);
    test_run_ranks(MAX_RANKS, load_shard, shards);
    const clml_dataset_info *all = clml_dataset_get_info(whole);
    size_t next[] = {0, 6};
    for (size_t rank = 0; rank < MAX_RANKS; rank++) {
        const clml_dataset_info *own = clml_dataset_get_info(shards[rank]);
        cr_assert(own->total_rows == 8 && own->total_validation_rows == 2 &&
                  own->rows_without_target == 1 && own->input_count == all->input_count);
        for (size_t row = 0; row < own->row_count; row++) {
            const size_t place = next[row >= own->row_count - own->validation_rows]++;
            cr_assert_str_eq(clml_dataset_cell(shards[rank], row, 0),
                             clml_dataset_cell(whole, place, 0));
            cr_assert_eq(own->labels[row], all->labels[place]);
            cr_assert_arr_eq(own->inputs + row * own->input_count,
                             all->inputs + place * own->input_count,
                             own->input_count * sizeof(float));
        }
    }
    cr_assert(next[0] == 6 && next[1] == 8);
    clml_context *alone = test_context("ref", NULL);
    clml_mlp_trainer *trainer;
    ASSERT_FAILS(clml_mlp_trainer_create(alone, shards[1], NULL, &trainer, &test_error),
                 CLML_ERROR_ARGUMENT, "the shard of rank 1 of 3");
    clml_context_destroy(alone);
    for (size_t rank = 0; rank < MAX_RANKS; rank++) {
        clml_dataset_destroy(shards[rank]);
    }
    clml_dataset_destroy(whole);
}

TestSuite(kernels_mlp_shards, .timeout = 900);

Test(kernels_mlp_shards, a_divided_epoch_agrees_with_the_reference)
{
    clml_dataset *rows = mlp_test_dataset((mlp_recipe){20, 0, 3, 2, false});
    const ranks_job job = {{test_device(), "ref"},
                           rows,
                           .options = mlp_test_options((uint32_t[]){5}, 1),
                           .epochs = 1,
                           .schedule = "group=16,cache=on,sync=launch"};
    clml_context *reference = test_context("ref", NULL);
    clml_mlp_model *expected = mlp_test_train(reference, rows, &job.options, 1);
    clml_mlp_model *got = train_ranks(2, job, CLML_OK);
    mlp_assert_same_epoch(got, expected, "two ranks");
    clml_mlp_model_destroy(got);
    clml_mlp_model_destroy(expected);
    clml_context_destroy(reference);
    clml_dataset_destroy(rows);
}
