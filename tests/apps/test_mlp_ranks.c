/* mlp train under mpirun. */
#include "apps/mlp_tables.h"

TestSuite(app_mlp_ranks, .init = mlp_make_tables, .timeout = 180);

static double last_loss(const char *model, const char *key)
{
    const json_t *losses =
        json_object_get(shell_json(test_format("mlp info %s --json", model)), key);
    return json_number_value(json_array_get(losses, json_array_size(losses) - 1));
}

Test(app_mlp_ranks, ranks_train_and_report_as_one_process_does)
{
    static const char TRAIN[] =
        "mlp train p.csv --target species --class-weights balanced --validation 0.15 "
        "--epochs 3 --json";
    const shell_result alone = shell_run(test_format("%s -o m.mlp && mv m.mlp alone.mlp", TRAIN));
    cr_assert_eq(alone.status, 0, "%s", alone.err);
    for (size_t count = 1; count <= 3; count++) {
        const shell_result got = shell_run(
            test_format("%s %s -o m.mlp --curve c.svg --mpi", shell_mpirun(count), TRAIN));
        cr_assert_eq(got.status, 0, "%s", got.err);
        cr_assert_str_eq(got.out, alone.out);
        cr_assert_str_eq(got.err, alone.err);
        const char *const keys[] = {"training_loss", "validation_loss"};
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            const double expected = last_loss("alone.mlp", keys[i]);
            cr_assert_gt(expected, 0);
            cr_assert_float_eq(last_loss("m.mlp", keys[i]), expected, 1e-5 * expected);
        }
        shell_expect("rm m.mlp c.svg", 0, "", NULL);
    }
    shell_expect(test_format("%s mlp train - -o m.mlp --mpi <p.csv", shell_mpirun(2)), 1, "",
                 "every rank reads");
}

/* Each rank leaves its process number. The first checkpoint shows that training is under way. */
static const char *interrupt(const char *signal)
{
    return test_format(
        "%s sh -c 'echo $$ >>pids; exec mlp train line.csv --target y -o m.mlp --mpi "
        "--epochs 4000000000 --checkpoint-every 7' >scores 2>log & "
        "while [ ! -e m.mlp ] && kill -0 $!; do sleep 0.01; done; "
        "kill -%s $(tail -n 1 pids) && ! wait $!",
        shell_mpirun(2), signal);
}

Test(app_mlp_ranks, a_killed_rank_ends_the_job_and_other_ranks_resume_it)
{
    shell_expect(interrupt("KILL"), 0, "", "");
    const int saved = (int)shell_number(shell_json("mlp info m.mlp --json"), "epochs");
    cr_assert(saved > 0 && saved % 7 == 0);
    const json_t *end = shell_json(
        test_format("%s mlp train line.csv --target y -o m.mlp --mpi --resume --json --epochs %d",
                    shell_mpirun(3), saved + 200));
    cr_assert_eq(shell_number(end, "epochs"), saved + 200);
    cr_assert_eq(shell_number(json_object_get(end, "training"), "rows"), LINE_ROWS);
    cr_assert_gt(shell_number(json_object_get(end, "training"), "r_squared"), 0.99);
}

Test(app_mlp_ranks, a_signal_to_one_rank_saves_the_model)
{
    shell_expect(test_format("%s && grep -c 'saved m.mlp after' log", interrupt("TERM")), 0, "1\n",
                 "");
}
