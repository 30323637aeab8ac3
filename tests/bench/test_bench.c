#include <jansson.h>
#include <string.h>
#include <sys/wait.h>

#include "apps/shell.h"

TestSuite(bench, .timeout = 120);
TestSuite(slow_bench, .timeout = 600);

typedef struct outcome {
    int status;
    const char *out;
    const char *err;
} outcome;

static outcome run_bench(const char *arguments)
{
    const char *command = test_format("'%s' %s", test_build_path("bench/clml-bench"), arguments);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    cr_assert(g_spawn_command_line_sync(command, &out, &err, &status, NULL) && WIFEXITED(status));
    return (outcome){WEXITSTATUS(status), test_format("%s", out), test_format("%s", err)};
}

Test(bench, filters_choose_workloads)
{
    cr_assert_str_eq(run_bench("--list face-1080p/alt").out, "face-1080p/alt\n");
    cr_assert_str_eq(run_bench("--list '*d/default' face-1080p-pinned").out,
                     "face-1080p-pinned/default\nface-1080p-pinned/alt2\n");
    cr_assert_str_eq(run_bench("--list 'lda-*'").out, "lda-ap/k50\nlda-ap/k500\n");
    cr_assert_str_eq(run_bench("--list lda-100m").out, "lda-100m/k1024\n");
    cr_assert_str_eq(run_bench("--list 'match-*'").out, "match-19k/lake\n");
    cr_assert_str_eq(run_bench("--list 'match-*-tenth'").out, "match-19k-tenth/lake\n");
    const outcome unknown = run_bench("--list faces");
    cr_assert(unknown.status == 2 && strstr(unknown.err, "no workload is named faces"));
    cr_assert_eq(run_bench("--list --runs 0").status, 2);
    cr_assert_eq(run_bench("--list --memory-limit 4").status, 2);
}

Test(bench, a_wrong_answer_gives_no_time)
{
    static const char blank[] = "P2 1 1 255 0\n";
    test_cascade_path("lbpcascade_frontalface.xml");
    test_temp_file("faces/crowd_1920x1080.png", blank, strlen(blank));
    const outcome result = run_bench(
        test_format("face-1080p/lbp --device ref --json --data '%s'", test_temp_path("")));
    cr_assert(result.status == 1 && strstr(result.err, "but the C reference finds 61"), "%s",
              result.err);
    cr_assert(strstr(result.out, "\"error\"") && !strstr(result.out, "_ms"));
}

Test(bench, checks_and_times_a_tensor_workload)
{
    const json_t *line = shell_json(
        test_format("'%s' array/add-small --device ref --runs 2 --seconds 0.01 --json --data .",
                    test_build_path("bench/clml-bench")));
    cr_assert_eq(shell_number(line, "items"), 1); /* Only a GPU's calls are queued. */
    cr_assert_gt(shell_number(line, "median_ms"), 0);
}

Test(bench, rank_0_reports_for_all)
{
    const json_t *line = shell_json(
        test_format("%s '%s' match-19k-tenth --mpi --memory-limit 1G --runs 1 --seconds 0.01 "
                    "--json --data '%s'",
                    shell_mpirun(2), test_build_path("bench/clml-bench"), test_data_path("")));
    cr_assert_eq(shell_number(line, "ranks"), 2);
    cr_assert_eq(shell_number(line, "memory_limit"), 1 << 30);
    cr_assert_eq(shell_number(line, "exchanged_bytes"), 0); /* Keeping in step does not count. */
}

Test(slow_bench, a_right_answer_gives_times_and_stages)
{
    test_cascade_path("lbpcascade_frontalface.xml");
    const outcome result =
        run_bench(test_format("face-1080p/lbp --runs 2 --json --device %s --data '%s'",
                              test_device(), test_data_path("")));
    cr_assert_eq(result.status, 0, "%s", result.err);
    json_t *line = json_loads(result.out, 0, NULL);
    double min = 0, median = 0, max = 0;
    json_t *stages = NULL;
    cr_assert_eq(json_unpack(line, "{sF sF sF so}", "min_ms", &min, "median_ms", &median, "max_ms",
                             &max, "stages", &stages),
                 0);
    cr_assert(0 < min && min <= median && median <= max && json_array_size(stages) > 0);
    json_decref(line);
}
