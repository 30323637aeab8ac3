/* Dates as inputs: from cells to models and exports. */
#include <math.h>

#include "apps/shell.h"
#include "mlp/io/shares.h"
#include "mlp/model/dataset.h"
#include "mlp/model/networks.h"

TestSuite(dates, .timeout = 60);

#define JANUARY_31 1706659200.0 /* Of 2024. */
#define HOUR 3600.0
#define DAY 86400.0

Test(dates, written_forms_give_their_seconds)
{
    static const struct {
        const char *cell;
        double hours;
    } CASES[] = {
        {"2024-01-31", 0},
        {"2024/1/31 13:30", 13.5},
        {"2024-01-31T13:30:00.000Z", 13.5},
        {"2024-01-31T13:30:00+05:30", 8},
        {"2024-01-31 01:00:00 -0800", 9},
        {"2024-01-31 01:00+02", -1},
        {"20240131T133000Z", 13.5},
        {"20240131", 0},
        {"31.01.2024 24:00", 24},
        {"31/1/24 1:30 PM", 13.5},
        {"31-Jan-24", 0},
        {"31JAN2024", 0},
        {"January 31st, 2024 at 12am", 0},
        {"Wed, 31 Jan 2024 13:30:00 GMT", 13.5},
        {"Wed Jan 31 13:30:00 UTC 2024", 13.5},
        {"2024年1月31日", 0},
        {"2024-02", 24},
        {"Feb 2024", 24},
        {"02/2024", 24},
        {"2024Q1", -720},
        {"45322,5", 12},
        {"1706662800", 1},
        {"1706662800000", 1},
    };
    const mlp_date calendar = {.kind = MLP_CALENDAR, .order = CLML_DATE_DMY};
    double seconds;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_expect(mlp_read_date(&calendar, CASES[i].cell, &seconds) &&
                      seconds == JANUARY_31 + CASES[i].hours * HOUR,
                  "%s", CASES[i].cell);
    }
    static const char *const BAD[] = {"2023-02-29",
                                      "1/31/2024",
                                      "13:30",
                                      "Jan-24",
                                      "2024-01-31 25:00",
                                      "2024-01-31 10:61",
                                      "2024-01-31 10:00 EST",
                                      "1 2 2024",
                                      "7",
                                      ""};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        cr_expect_not(mlp_read_date(&calendar, BAD[i], &seconds), "%s", BAD[i]);
    }
    cr_expect(mlp_read_date(&calendar, "9999-12-31", &seconds) && isnan(seconds));
    cr_expect(mlp_read_date(&(mlp_date){.kind = MLP_CLOCK}, "1:30:00.5 pm", &seconds));
    cr_expect_eq(seconds, 13.5 * HOUR + 0.5);
}

static uint64_t waves_of(size_t count, double step)
{
    g_autofree double *times = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        times[i] = JANUARY_31 + floor((double)(count - i) * step / HOUR) * HOUR;
    }
    times[0] = -2.2e9; /* A placeholder in 1900. */
    mlp_date date = {0};
    mlp_learn_date(times, count, &date);
    cr_expect_gt(date.first, JANUARY_31);
    return date.waves;
}

Test(dates, cycles_are_those_that_the_rows_span_and_resolve)
{
    cr_expect_eq(waves_of(12, HOUR), 0);
    cr_expect_eq(waves_of(100, HOUR), 0x01);
    cr_expect_eq(waves_of(1000, HOUR), 0x1F);
    cr_expect_eq(waves_of(60, DAY), 0x04);
    cr_expect_eq(waves_of(800, DAY), 0x7C);
    cr_expect_eq(waves_of(120, 7 * DAY), 0x20);
    cr_expect_eq(waves_of(120, 30.4 * DAY), 0x20);
    cr_expect_eq(waves_of(50, 365.25 * DAY), 0);
}

/* The first column's description, or the message. */
static const char *describe(const char *text, clml_date_order order)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.date_order = order;
    expect_same_shares(test_temp_file("shared", text, strlen(text)), &options);
    clml_dataset *set;
    if (clml_dataset_decode(text, strlen(text), &options, &set, &test_error) != CLML_OK) {
        return test_error.message;
    }
    g_autofree char *said = mlp_describe_date(&column_at(&set->encoding.columns, 0)->date);
    clml_dataset_destroy(set);
    return test_format("%s", said);
}

Test(dates, the_order_comes_from_the_cells_or_is_asked_for)
{
    static const char OPEN[] = "d,y\n1/1/2024,.5\n1/2/2024,.7\n";
    static const char *const CASES[][2] = {
        {OPEN, "line 3, column 'd': '1/2/2024' is ambiguous"},
        {OPEN, "2024-02-01 (--date-order dmy) or as 2024-01-02 (--date-order mdy)"},
        {"d,y\n1/2/2024,.5\n1/13/2024,.7\n", "mdy, 2024-01-02 to 2024-01-13"},
        {"d,y\n13/02/24,.5\n01/02/24,.7\n", "dmy, 2024-02-01 to 2024-02-13"},
        {"d,y\n24/02/13,.5\n24/02/01,.7\n", "(--date-order ymd)"},
        {"d,e,y\n1/2/2024,13/1/2024,.5\n1/3/2024,1/1/2024,.7\n", "2024-02-01 to 2024-03-01"},
        {"d,y\n09:00,.5\n5:30 PM,.7\n", "a time of day, 09:00:00 to 17:30:00"},
        {"date,y\n20240131,.5\n20240201,.7\n", "2024-01-31 to 2024-02-01"},
        {"@relation r\n@attribute d date \"MM/dd/yyyy'T'HH\"\n@attribute y real\n@data\n"
         "01/02/2024T00,1\n01/03/2024T05,2\n",
         "2024-01-02 to 2024-01-03 05:00:00"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *said = describe(CASES[i][0], CLML_DATE_AUTO);
        cr_expect(strstr(said, CASES[i][1]), "%s", said);
    }
    cr_expect(strstr(describe(OPEN, CLML_DATE_MDY), "2024-01-01 to 2024-01-02"));
}

/* Weekends sell more. The last row has no date. */
static void write_sales(void)
{
    g_autoptr(GString) text = g_string_new("when,x,sales\n");
    for (int day = 0; day < 70; day++) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)(JANUARY_31 + day * DAY));
        g_autofree char *cell = g_date_time_format(time, "%m/%d/%Y");
        g_string_append_printf(text, "%s,%d,%s\n", cell, day % 3,
                               g_date_time_get_day_of_week(time) > 5 ? "high" : "low");
    }
    g_string_append(text, ",1,low\n");
    test_temp_file("sales.csv", text->str, text->len);
}

#define TRAIN "mlp train sales.csv --target sales --device ref "

Test(dates, a_model_keeps_the_reading_and_resumes)
{
    write_sales();
    shell_expect(
        TRAIN "-o a --epochs 200 >log && " TRAIN "-o b --epochs 9 >log && "
              "mlp train sales.csv --device ref -o b --resume --epochs 200 >log && cmp a b",
        0, "", "'when' is a date in the order mdy, 2024-01-31 to 2024-04-09 (trend, week)");
    shell_expect("printf 'when,x\\n03/02/2024,1\\n2090-01-07,1\\n2090-01-10,1\\n' | "
                 "mlp predict a - --device ref | tail -n +2 | cut -d, -f1",
                 0, "high\nhigh\nlow\n", "");
    shell_expect("printf 'when,x\\n13/02/2024,1\\n' | mlp predict a -", 1, "",
                 "no date in the order mdy");
    shell_expect("printf 'when,x\\nsoon,1\\n' | mlp predict a -", 1, "", "'soon' is not a date");
    shell_expect("mlp train sales.csv -o b --resume --date-order dmy", 1, "", "in the order dmy");
    shell_expect(TRAIN "-o c --epochs 1 --ignore when >log && od -An -j12 -N1 -tu1 a && "
                       "od -An -j12 -N1 -tu1 c",
                 0, "   2\n   1\n", "");
}

Test(dates, a_small_table_keeps_only_the_cycles_that_matter)
{
    /* The week is a thousandth of the variance of y, and none of z. */
    g_autoptr(GString) text = g_string_new("date,x,y,z\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int day = 0; day < 800; day++) {
        const int x = g_rand_int_range(random, 0, 500);
        g_string_append_printf(text, "%d,%d,%d,%d\n", 45000 + day, x,
                               x + (day % 7 == 0 ? 10 : 0) + g_rand_int_range(random, 0, 5),
                               g_rand_int_range(random, 0, 3));
    }
    test_temp_file("t.csv", text->str, text->len);
    shell_expect("mlp train t.csv --device ref --epochs 1 -o y --target y >log", 0, "",
                 "(trend, week)");
    shell_expect("mlp train t.csv --device ref --epochs 1 -o z --target z >log", 0, "",
                 "a date, unused");
    shell_expect("mlp train t.csv --device ref --epochs 1 -o d --target z --dates date >log", 0, "",
                 "(trend, week, year)");
}

Test(dates, cells_numbers_and_exports_agree)
{
    static const char DRIVER[] =
        "#include <stdio.h>\n#include \"m.c\"\nint main(void) {\n"
        "    double rows[][2] = {{1707000000, 2}, {4e9, 0}, {NAN, 1}}, out[2];\n"
        "    for (int r = 0; r < 3; r++) { model_predict(rows[r], out); printf(\"%.17g \", "
        "out[0]); }\n}\n";
    const double rows[][2] = {{1707000000, 2}, {4e9, 0}, {NAN, 1}};
    const char *const cells[][2] = {
        {"2/3/2024 22:40", "2"}, {"2096-10-02T07:06:40Z", "0"}, {NULL, "1"}};
    write_sales();
    test_temp_file("main.c", DRIVER, strlen(DRIVER));
    const shell_result result =
        shell_run(TRAIN "-o m --epochs 8 --hidden none >log && mlp export m -o m.c >log && "
                        "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -lm && ./a.out");
    cr_assert_eq(result.status, 0, "%s", result.err);
    clml_mlp_model *model;
    ASSERT_OK(clml_mlp_model_load(test_temp_path("m"), &model, &test_error));
    cr_expect_eq(clml_mlp_model_column_kind(model, 0), CLML_MLP_DATE);
    double weights[5][2]; /* As ONNX and FANN get them. */
    ASSERT_OK(clml_mlp_model_get_weights(model, weights[0], 10, &test_error));
    char *printed = (char *)result.out;
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        double outputs[2][2];
        ASSERT_OK(clml_mlp_model_predict_numbers(model, rows[r], 2, outputs[0], NULL, &test_error));
        ASSERT_OK(clml_mlp_model_predict_cells(model, cells[r], 2, outputs[1], NULL, &test_error));
        cr_expect_eq(outputs[0][0], outputs[1][0]);
        const double exported = g_ascii_strtod(printed, &printed);
        cr_expect_float_eq(exported, outputs[0][0], 1e-6);
        float inputs[] = {0, 0, 0, (float)rows[r][1], 1};
        mlp_encode_date(column_at(&model->encoding.columns, 0), rows[r][0], inputs);
        double logit = 0;
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            logit += inputs[i] * (weights[i][0] - weights[i][1]);
        }
        cr_expect_float_eq(1 / (1 + exp(-logit)), outputs[0][0], 1e-6);
    }
    clml_mlp_model_destroy(model);
    shell_expect("mlp export m -o m.net | sed -n 3p", 0,
                 "input 2: \"when\", cos(2 * pi * t / 604800); if missing, give 0\n", NULL);
}
