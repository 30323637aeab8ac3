/* Which files an output may replace. */
#include <clml/output.h>
#include <string.h>
#include <sys/xattr.h>

#include "apps/shell.h"

#define MLP "mlp train --target y --epochs 2 "
#define LDA "lda train -k 2 --iterations 2 "

static void make_files(void)
{
    shell_make_photos();
    shell_expect("printf 'x,y\\n1,p\\n2,q\\n3,p\\n' >a.csv; printf 'red fox\\nblue fox\\n' >a.txt; "
                 "cp a.csv b.csv; cp a.txt b.txt; mkdir two three; " MLP
                 "a.csv -o m.mlp >log && " LDA
                 "a.txt -o m.lda >log && for name in two/a two/b three/a three/b three/c; do "
                 "cp none.jpg $name.jpg; done",
                 0, "", "");
}

TestSuite(case_replacing, .timeout = 120, .init = make_files);

static void expect_spared(const char *command, const char *file, const char *cause)
{
    const shell_result got =
        shell_run(test_format("cp %s before; %s; echo $?; cmp before %s", file, command, file));
    cr_expect(got.status == 0 && g_str_has_suffix(got.out, "1\n") && strstr(got.err, file) &&
                  strstr(got.err, cause),
              "%s: %s%s", command, got.out, got.err);
}

Test(case_replacing, a_model_replaces_only_a_model_of_its_kind)
{
    /* These would train for ever, so the refusal comes first. */
    const char *mlp = MLP "--epochs 4000000000 b.csv -o";
    const char *lda = LDA "--iterations 4000000000 b.txt -o";
    static const char *const files[] = {"a.csv", "a.txt", "none.jpg"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        expect_spared(test_format("%s %s", mlp, files[i]), files[i], "not a libclml model");
        expect_spared(test_format("%s %s", lda, files[i]), files[i], "not a libclml model");
    }
    expect_spared(test_format("%s m.lda", mlp), "m.lda", "it is a topic model");
    expect_spared(test_format("%s m.mlp", lda), "m.mlp", "it is a neural network");
}

Test(case_replacing, nothing_else_replaces_a_model)
{
    shell_expect("cp m.lda n.lda; cp m.mlp n.mlp", 0, "", NULL);
    expect_spared("lda topics n.lda -o m.lda", "m.lda", "it is a topic model");
    expect_spared(LDA "--iterations 4000000000 a.txt -o n.lda --state m.lda", "m.lda", "it is a");
    expect_spared("mlp export n.mlp --format onnx -o m.mlp", "m.mlp", "it is a neural network");
    expect_spared("sift match two/a.jpg face.png -o m.mlp", "m.mlp", "it is a neural network");
}

Test(case_replacing, a_model_goes_to_an_empty_file_a_damaged_model_or_a_stream)
{
    static const char *const runs[][2] = {{MLP "a.csv -o", "m.mlp"}, {LDA "a.txt -o", "m.lda"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        shell_expect(
            test_format("set -e; model=%s; train() { %s \"$@\"; }; "
                        "empty=$(mktemp -p .); train $empty >log; cmp $empty $model; "
                        "head -c 99 $model >cut; train cut >log; cmp cut $model; "
                        "train /dev/stdout | cmp - $model; train /dev/null >log; "
                        "rm -f pipe; mkfifo pipe; train pipe >log & cmp pipe $model; wait $!",
                        runs[i][1], runs[i][0]),
            0, "", "");
    }
}

Test(case_replacing, a_wildcard_after_an_output_option_costs_no_file)
{
    static const char *const slips[][2] = {
        {MLP "-o *.csv", "a.csv"},
        {MLP "-o m.mlp --curve *.csv", "a.csv"},
        {"mlp predict m.mlp -o *.csv", "a.csv"},
        {"mlp eval m.mlp --output *.csv", "a.csv"},
        {LDA "-o *.txt", "a.txt"},
        {LDA "-o m.lda --documents *.txt", "a.txt"},
        {"lda infer m.lda -o *.txt", "a.txt"},
        {"facedetect --blur -o two/*", "two/a.jpg"},
        {"sift extract --draw two/*.jpg", "two/a.jpg"},
        {"sift match -o three/*.jpg", "three/a.jpg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        expect_spared(slips[i][0], slips[i][1], "may be the first input");
    }
    shell_expect("cp a.csv day1.csv; cp a.csv day2.csv", 0, "", NULL);
    expect_spared("mlp predict m.mlp -o day*", "day1.csv", "\"-o day*.csv\"");
}

Test(case_replacing, what_no_wildcard_explains_is_replaced)
{
    shell_expect("set -e; mlp predict m.mlp a.csv >right; cp b.csv rows; "
                 "mlp predict m.mlp -o b.csv a.csv; cmp b.csv right; cp rows b.csv; "
                 "mlp predict m.mlp b.csv -o a.csv; cmp a.csv right; "
                 "rm a.csv; cp rows a.csv; cp rows c.csv; "
                 "mlp predict m.mlp -o a.csv b.csv; cmp a.csv right",
                 0, "", "");
}

Test(case_replacing, an_output_named_after_its_input_is_replaced_whoever_wrote_it)
{
    shell_expect("set -e; mlp predict m.mlp a.csv >right; echo old >a-answers.csv; "
                 "mlp predict m.mlp -o a-answers.csv a.csv; cmp a-answers.csv right; "
                 "mkdir own; cp a.csv own/a-2.csv; cp a.csv own",
                 0, "", "");
    expect_spared("mlp predict m.mlp -o own/*", "own/a-2.csv", "may be the first input");
}

Test(case_replacing, a_command_that_reads_like_a_wildcard_can_be_run_again)
{
    shell_expect("rm a.csv; mlp predict m.mlp -o a.csv b.csv", 0, "", "");
    if (!clml_output_is_own(test_temp_path("a.csv"))) {
        cr_assert_lt(setxattr(test_temp_path("a.csv"), "user.test", "", 0, 0), 0);
        cr_skip_test("the file system keeps no extended attributes");
    }
    shell_expect("mlp predict m.mlp -o a.csv b.csv", 0, "", "");
}
