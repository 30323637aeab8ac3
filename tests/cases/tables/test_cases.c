/* The tables in this folder, through the tool. */
#include <sys/resource.h>

#include "apps/shell.h"

static void copy_tables(void)
{
    shell_expect(test_format("cp '%s'/* .", test_source_path("tests/cases/tables")), 0, "", NULL);
}

TestSuite(table_cases, .init = copy_tables, .timeout = 120);

/* The scores on the file of a model that was trained on it. */
static const json_t *train(const char *file, const char *options)
{
    return shell_json(test_format("mlp train %s %s -o m.mlp >out && mlp eval m.mlp %s --json", file,
                                  options, file));
}

static void expect_inputs(const char *names)
{
    shell_expect("mlp info m.mlp | sed -n 's/^  \\([^:]*\\):.*/\\1/p' | xargs", 0,
                 test_format("%s\n", names), NULL);
}

Test(table_cases, hours_and_years_are_inputs)
{
    cr_expect_gt(shell_number(train("hour.csv", ""), "r_squared"), 0.99);
    cr_expect_gt(shell_number(train("years.csv", ""), "r_squared"), 0.99);
}

Test(table_cases, identifiers_are_not)
{
    cr_expect_lt(shell_number(train("index.csv", ""), "accuracy"), 0.85);
    expect_inputs("a b");
    train("ids.csv", "--epochs 1");
    expect_inputs("income a");
}

Test(table_cases, codes_and_regions_and_labels_are_classes)
{
    cr_expect_eq(json_array_size(
                     json_object_get(train("codes.csv", "--task classify --epochs 1"), "labels")),
                 3);
    cr_expect_eq(
        json_array_size(json_object_get(train("thirty-classes.csv", "--epochs 1"), "labels")), 30);
    shell_expect("tr -d '\"' <region-na.csv >bare.csv", 0, "", NULL);
    static const char *const ways[][2] = {
        {"region-na.csv", ""}, {"bare.csv", "--missing ''"}, {"bare.csv", "--missing '?,null'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const json_t *scores = train(ways[i][0], ways[i][1]);
        cr_expect_eq(shell_number(scores, "rows"), 120);
        cr_expect_eq(json_array_size(json_object_get(scores, "labels")), 3);
    }
}

Test(table_cases, a_whole_number_is_one_category)
{
    shell_expect("mlp train cylinders.csv --target range --categorical cylinders -o m.mlp >out && "
                 "mlp predict m.mlp cylinders-new.csv | sed 1d | uniq -c | awk '{ print $1 }'",
                 0, "2\n2\n", "");
}

Test(table_cases, a_formation_is_no_date)
{
    cr_expect_eq(shell_number(train("formations.csv", ""), "accuracy"), 1);
}

Test(table_cases, each_layout_gives_all_rows_and_no_more)
{
    static const char *const files[][3] = {
        {"header-years.csv", "--target 2025", "region 2023 2024"},
        {"header-years.csv", "", "2023 2024 2025"},
        {"header-pandas.csv", "", "0 1"},
        {"aligned.txt", "", "1 2"},
        {"r-row-names.tsv", "", "a b"},
        {"footer.csv", "", "a b"},
        {"error-cells.csv", "", "a b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        cr_expect_eq(
            shell_number(train(files[i][0], test_format("%s --epochs 1", files[i][1])), "rows"),
            120, "%s", files[i][0]);
        expect_inputs(files[i][2]);
    }
}

Test(table_cases, points_that_may_part_thousands_are_asked_about)
{
    shell_expect("mlp train thousands-dots.txt -o m.mlp", 1, "",
                 "separate thousands (--decimal-comma yes)");
    cr_expect_gt(shell_number(train("thousands-dots.txt", "--decimal-comma yes"), "r_squared"),
                 0.99);
}

Test(table_cases, a_rare_class_that_is_missed_is_told)
{
    shell_expect("mlp train rare-class.csv -o m.mlp --validation 0.15 | grep 'on 120'", 0,
                 "accuracy 98.33% on 120 validation rows, of which the majority class has 98.33%\n",
                 "never predicted for the validation rows: 'fault'");
    cr_expect_eq(shell_number(shell_json("mlp eval m.mlp rare-class.csv --json"), "majority_share"),
                 0.9825);
}

Test(table_cases, csv_and_json_give_the_same_number)
{
    const json_t *row =
        shell_json("mlp train large-target.csv -o m.mlp --epochs 20 >out && "
                   "head -n 2 large-target.csv >one && mlp predict m.mlp one --json");
    cr_expect_eq(g_ascii_strtod(shell_run("mlp predict m.mlp one | sed 1d").out, NULL),
                 shell_number(row, "prediction"));
}

Test(table_cases, a_fann_column_may_have_no_deviation)
{
    /* The constant input is 0, which a deviation of 1 leaves as it is. */
    shell_expect(
        "sed '/^scale_deviation_in/s/0.000000/1.000000/' constant_input.net >one.net && "
        "mlp predict one.net constant_input.train >expected && "
        "mlp predict constant_input.net constant_input.train | cmp - expected && "
        "sed '/^scale_deviation_out/s/=.*/=0/' one.net | mlp predict - constant_input.train | uniq",
        0, "prediction\n0.5\n", "");
}

Test(table_cases, resuming_needs_no_option_for_reading)
{
#define OPTIONS                                                                               \
    "--target a --ignore b --validation 0.3 --seed 9 --missing 0.84 --no-scaling --encoding " \
    "utf-16le --delimiter : "
    shell_expect("tr , : <index.csv | iconv -t utf-16le >t && "
                 "mlp train t " OPTIONS "-o whole.mlp --epochs 9 >out && mlp train t " OPTIONS
                 "-o m.mlp --epochs 4 >out && "
                 "mlp train t -o m.mlp --resume --epochs 9 >out && cmp m.mlp whole.mlp",
                 0, "", "resuming after epoch 4");
    static const char *const others[][2] = {
        {"--target b", "trained on"},    {"--ignore outcome", "another role"},
        {"--numeric b", "another role"}, {"--task classify", "another task"},
        {"--seed 2", "trained on"},      {"--keep-case", "case ignored"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        shell_expect(test_format("mlp train t -o m.mlp --resume %s", others[i][0]), 1, "",
                     others[i][1]);
    }
}

Test(table_cases, only_what_may_be_a_formula_is_guarded)
{
#define PLAIN "+\n-\n+/-\n+ve\n-ve control\n@anna\n@zoë_b.c\n@anna-lena\n"
#define RISKY(q) q "=a\n" q "+A1\n" q "-a+b\n" q "@SUM(1)\n" q "+cmd|x!y\n" q "-a.B2\n" q "--f(1)\n"
    shell_expect(
        "mlp train codes.csv --features a -o m.mlp --epochs 1 >out && "
        "(echo a,id; printf '%s' '" PLAIN RISKY("") "' | sed s/^/1,/) >t && "
                                                    "mlp predict m.mlp t --keep id | cut -d , -f 2",
        0, "id\n" PLAIN RISKY("'"), "");
    shell_expect("mlp predict m.mlp t --keep id --no-formula-guard | cut -d , -f 2", 0,
                 "id\n" PLAIN RISKY(""), "");
}

Test(table_cases, many_classes_are_scored_in_little_memory)
{
    shell_expect("(echo x,label; seq 4000 | sed 's/.*/&,c&/') >t && "
                 "mlp train t -o m.mlp --features x --target label --hidden 2 --epochs 1 "
                 "--validation 0 >out && "
                 "mlp eval m.mlp t --json | tr -cd '[' | wc -c",
                 0, "4002\n", "");
    struct rusage used;
    cr_assert_eq(getrusage(RUSAGE_CHILDREN, &used), 0);
    /* In KiB. A JSON value for each of the 16 million cells takes over 600 MiB. */
    cr_expect_lt(used.ru_maxrss, 400 << 10);
}
