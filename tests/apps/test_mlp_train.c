#include "apps/mlp_tables.h"

TestSuite(app_mlp_train, .init = mlp_make_tables, .timeout = 300);

Test(app_mlp_train, gives_a_good_model_with_no_other_option)
{
    const json_t *run = shell_json("awk 'NR % 4 != 0' p.csv >a.csv; "
                                   "mlp train a.csv --target species -o m.mlp --json");
    cr_assert(json_is_null(json_object_get(run, "validation")));
    cr_assert(shell_number(run, "kept_epoch") == 300 && shell_number(run, "epochs") == 300);
    const json_t *test = shell_json("awk 'NR == 1 || NR % 4 == 0' p.csv | mlp eval m.mlp - --json");
    cr_assert_eq(shell_number(test, "rows"), PENGUIN_ROWS / 4.0);
    cr_assert_geq(shell_number(test, "accuracy"), 0.96);
}

Test(app_mlp_train, only_a_small_table_gets_relu_and_more_decay)
{
    /* The decays are 0.4 * 2 inputs / (2 classes * 1600 rows), and 0.05 / 1700 training rows. */
    const char *const cases[][2] = {
        {"1600", "--activation relu --weight-decay 0.00025"},
        {"2000", "--activation tanh --validation 0.15 --weight-decay 2.9411765e-5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("awk 'BEGIN { print \"a,b,y\"; for (i = 0; i < %s; i++) "
                                 "print sin(i) \",\" cos(3 * i) \",c\" i %% 2 }' >t.csv; "
                                 "t() { mlp train t.csv -o m.mlp --device ref \"$@\" >scores; }; "
                                 "t --epochs 2 && t --epochs 3 --resume %s",
                                 cases[i][0], cases[i][1]),
                     0, "", "resuming after epoch 2");
    }
}

Test(app_mlp_train, a_small_table_resumes_as_one)
{
    shell_expect("t() { mlp train line.csv --target y --device ref \"$@\" >scores; }; "
                 "t -o a.mlp && t -o b.mlp --epochs 9 && t -o b.mlp --resume && cmp a.mlp b.mlp",
                 0, "", "saved b.mlp after epoch 300");
}

Test(app_mlp_train, patience_holds_rows_back_from_a_small_table)
{
    const json_t *run = shell_json("mlp train line.csv --target y -o m.mlp --patience 3 --json");
    cr_assert_eq(shell_number(json_object_get(run, "validation"), "rows"), 9);
}

Test(app_mlp_train, a_column_may_have_a_comma_in_its_name)
{
    shell_expect("sed '1s/y/\"price, usd\"/' line.csv | mlp train - --target 'price\\, usd,b' -o "
                 "m.mlp --epochs 1 >scores && "
                 "mlp info m.mlp | grep targets",
                 0, "targets: price, usd, b\n", "saved");
}

Test(app_mlp_train, a_few_rows_are_all_trained_on)
{
    shell_expect("printf 'a,b,y\\n0,0,no\\n0,1,yes\\n1,0,yes\\n1,1,no\\n' | mlp train - -o m.mlp "
                 "--target y | head -n 1",
                 0, "accuracy 100.00% on 4 training rows\n", "saved m.mlp");
}

Test(app_mlp_train, folds_read_a_pipe_and_leave_the_saved_model_as_it_would_be)
{
    shell_expect(TRAIN_PENGUINS "&& cat p.csv | mlp train - --target species --epochs 40 --folds 3 "
                                "-o f.mlp | grep folds && cmp m.mlp f.mlp",
                 0, "The mean of 3 folds, stratified, with 344 test rows in all:\n", "saved f.mlp");
    shell_expect("mlp train line.csv --target y --epochs 5 --folds 2 --in-order | cut -c 1-4", 0,
                 "The \n    \nRMSE\nMAE \nR\u00b2 \n", "2 folds");
    shell_expect("mlp train p.csv --group island", 2, "", "need --folds");
    shell_expect("mlp train p.csv --folds 2 --resume -o m.mlp", 2, "", "neither --resume");
    shell_expect("mlp train p.csv --folds 2 --curve c.svg", 2, "", "the model that -o saves");
}

Test(app_mlp_train, stops_early_and_keeps_the_best_epoch)
{
    const json_t *run =
        shell_json("mlp train p.csv --target sex -o m.mlp --validation 0.3 --patience 7 --json");
    const double kept = shell_number(run, "kept_epoch");
    cr_assert_leq(shell_number(run, "epochs"), kept + 8);
    const json_t *losses = json_object_get(shell_json("mlp info m.mlp --json"), "validation_loss");
    cr_assert_eq(json_array_size(losses), shell_number(run, "epochs"));
    for (size_t i = 0; i < json_array_size(losses); i++) {
        cr_assert_geq(json_number_value(json_array_get(losses, i)),
                      json_number_value(json_array_get(losses, (size_t)kept)));
    }
}

Test(app_mlp_train, a_constant_column_is_named_and_does_no_harm)
{
    shell_expect("sed '1s/$/,flat/; 2,$s/$/,7/' line.csv >c.csv; mlp train c.csv --target y -o "
                 "c.mlp --epochs 200 2>&1 | grep flat | grep -c constant",
                 0, "1\n", NULL);
    cr_assert_gt(shell_number(shell_json("mlp eval c.mlp c.csv --json"), "r_squared"), 0.98);
    const json_t *forced =
        shell_json("mlp train c.csv --target y --features a,b,flat -o c.mlp --epochs 200 --json");
    cr_assert_gt(shell_number(json_object_get(forced, "training"), "r_squared"), 0.98);
}

Test(app_mlp_train, a_locale_with_decimal_commas_changes_no_byte)
{
    /* A locale of our own, since few machines have German installed. */
    shell_run("printf 'LC_NUMERIC\\ndecimal_point \",\"\\nthousands_sep \"\"\\ngrouping -1\\nEND "
              "LC_NUMERIC\\n' >rules; "
              "{ printf '<code_set_name> ANSI_X3.4-1968\\nCHARMAP\\n'; for i in $(seq 0 127); do "
              "printf '<U%04X> \\\\x%02x\\n' $i $i; done; "
              "echo END CHARMAP; } >map; localedef -c -f ./map -i ./rules ./comma");
#define COMMA "unset LC_ALL; export LOCPATH=$PWD LC_NUMERIC=comma; "
    if (g_strcmp0(shell_run(COMMA "locale decimal_point").out, ",\n") != 0) {
        cr_skip_test("missing locale: de_DE cannot be compiled");
    }
#define OUTPUTS                                                                              \
    TRAIN_LINE "--first-step 0.05 && cat m.mlp scores && mlp predict m.mlp line.csv && mlp " \
               "export m.mlp --format fann && mlp export m.mlp --format c"
    shell_expect("(" OUTPUTS ") >plain; " COMMA "(" OUTPUTS ") >other && cmp plain other", 0, "",
                 "line.csv");
}

Test(app_mlp_train, text_labels_work_with_early_stopping)
{
    shell_expect(TRAIN_PENGUINS "--validation 0.25 --patience 3 && mlp predict m.mlp p.csv | sed "
                                "1d | cut -d , -f 1 | sort -u",
                 0, "Adelie\nChinstrap\nGentoo\n", "p.csv");
}

Test(app_mlp_train, class_names_do_not_depend_on_the_order_of_rows)
{
    shell_expect(
        "printf 'x,y\\n9,zebra\\n1,ant\\n5,mole\\n8.5,zebra\\n5.5,mole\\n1.5,ant\\n' >t.csv; "
        "mlp train t.csv --target y -o m.mlp --epochs 100 >scores && mlp predict m.mlp t.csv | cut "
        "-d , -f 1",
        0, "prediction\nzebra\nant\nmole\nzebra\nmole\nant\n", "saved");
}

Test(app_mlp_train, inputs_of_any_size_need_no_scaling_by_hand)
{
    const json_t *run =
        shell_json("awk -F , 'NR == 1; NR > 1 { printf \"%.1f,%.9f,%.1f\\n\", $1 * 1e6 + 1e9, $2 / "
                   "1e6, $3 * 1e4 }' "
                   "line.csv | mlp train - --target y -o m.mlp --epochs 200 --json");
    cr_assert_gt(shell_number(json_object_get(run, "training"), "r_squared"), 0.98);
}

Test(app_mlp_train, each_training_option_changes_the_model)
{
    const char *const options[] = {"--seed 2",
                                   "--hidden 5,4",
                                   "--hidden none",
                                   "--activation tanh",
                                   "--activation logistic",
                                   "--rule irprop+",
                                   "--rule rprop-",
                                   "--rule rprop+",
                                   "--first-step 0.1",
                                   "--min-step 0.01",
                                   "--max-step 0.02",
                                   "--weight-decay 0.01",
                                   "--class-weights balanced",
                                   "--class-weights 1,5,1",
                                   "--validation 0",
                                   "--ignore year",
                                   "--categorical year"};
    g_autoptr(GString) command =
        g_string_new("try() { " TRAIN_PENGUINS "\"$@\" && mlp info m.mlp --json; }; { try; try");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_string_append_printf(command, "; try %s", options[i]);
    }
    shell_expect(test_format("%s; } | sort -u | wc -l", command->str), 0,
                 test_format("%zu\n", G_N_ELEMENTS(options) + 1), NULL);
}

Test(app_mlp_train, tf32_where_it_is_not_used_says_so_and_changes_nothing)
{
    shell_expect(TRAIN_PENGUINS
                 "--compact && mv m.mlp a.mlp && " TRAIN_PENGUINS
                 "--compact --precision tf32 --verbose && cmp m.mlp a.mlp && cat log >&2",
                 0, "", "precision: float32; ");
    shell_expect("mlp train p.csv -o m.mlp --precision half", 2, "", "--precision");
}

Test(app_mlp_train, class_weights_go_by_name_or_by_place)
{
    shell_expect(TRAIN_PENGUINS "--class-weights 1,5,1 && mv m.mlp a.mlp && " TRAIN_PENGUINS
                                "--class-weights Chinstrap=5 && cmp m.mlp a.mlp",
                 0, "", NULL);
    shell_expect(TRAIN_PENGUINS "--class-weights Emperor=5 || cat log >&2", 0, "",
                 "no class is called 'Emperor'");
    shell_expect(TRAIN_PENGUINS "--class-weights 'two\nlines=5' || cat log >&2", 0, "",
                 "no class is called 'two lines'");
    shell_expect(TRAIN_PENGUINS "--class-weights 1,2 || cat log >&2", 0, "", "3 classes");
    shell_expect(TRAIN_LINE "--class-weights balanced || cat log >&2", 0, "", "regression");
}

Test(app_mlp_train, the_deepest_network_is_saved_and_read_again)
{
    shell_expect(TRAIN_PENGUINS "--hidden $(yes 2 | head -255 | paste -sd,) && "
                                "mlp info m.mlp | grep -cE '^network: 10(-2){255}-3$'",
                 0, "1\n", NULL);
}

Test(app_mlp_train, resuming_ends_as_an_unbroken_run_does)
{
    shell_expect(TRAIN_PENGUINS "--hidden 7 --seed 3 && mlp train p.csv --target species --hidden "
                                "7 --seed 3 -o part.mlp --epochs 15 >scores && "
                                "mlp train p.csv --target species --seed 3 -o part.mlp --epochs 40 "
                                "--resume >scores && cmp m.mlp part.mlp",
                 0, "", "resuming after epoch 15");
    shell_expect("mlp train p.csv --target species -o m.mlp --seed 3 --epochs 5 --resume", 1, "",
                 "40 epochs already");
    shell_expect("mlp train p.csv --target species -o m.mlp --seed 3 --hidden 8 --resume", 1, "",
                 "--hidden");
    shell_expect("mlp train p.csv --target species -o m.mlp --seed 3 --rule rprop+ --resume", 1, "",
                 "another --rule");
    shell_expect("mlp train p.csv --target species -o m.mlp --seed 3 --precision tf32 --resume", 1,
                 "", "another --precision");
    shell_expect("head -n 300 p.csv | mlp train - --target species -o m.mlp --resume", 1, "",
                 "trained on");
    shell_expect(TRAIN_PENGUINS "--compact && mlp train p.csv --target species -o m.mlp --resume",
                 1, "", "--compact");
}

Test(app_mlp_train, a_signal_saves_a_model_that_can_be_resumed)
{
    /* The first checkpoint shows that training is under way. */
    shell_expect(
        "set -- mlp train line.csv --target y --patience 0; "
        "env --default-signal \"$@\" -o m.mlp --epochs 4000000000 --checkpoint-every 7 2>log & "
        "while [ ! -e m.mlp ] && kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!; echo $?; "
        "n=$(($(sed -n 's/.*saved m.mlp after epoch //p' log) + 5)) && "
        "\"$@\" -o m.mlp --resume --epochs $n >scores && \"$@\" -o whole.mlp --epochs $n >scores "
        "&& "
        "cmp m.mlp whole.mlp && grep -c -e --resume log",
        0, "130\n1\n", "resuming");
}

Test(app_mlp_train, works_in_a_pipe_on_a_device)
{
    const json_t *scores =
        shell_json(test_format("gzip <p.csv | mlp train - --target species -o - --epochs 40 "
                               "--device %s | mlp eval - p.csv --json",
                               test_device()));
    cr_assert_geq(shell_number(scores, "accuracy"), 0.97);
}

Test(app_mlp_train, mistakes_are_refused_and_leave_no_file)
{
    shell_expect("mlp train p.csv --target species", 2, "", "-o");
    shell_expect("mlp train p.csv -o m.mlp --hidden 8,0", 2, "", "--hidden");
    shell_expect("mlp train p.csv -o m.mlp --validation 20", 2, "", "--validation");
    shell_expect("mlp train p.csv -o m.mlp --class-weights 1,-2,1", 2, "", "--class-weights");
    shell_expect("mlp train p.csv -o m.mlp --target kind", 1, "", "kind");
    shell_expect("mlp train p.csv --target species -o p.csv", 1, "", "will not overwrite p.csv");
    shell_expect("mlp train p.csv --target species -o m.mlp --curve m.mlp", 1, "", "two outputs");
    shell_expect("mlp train p.csv -o m.mlp --curve c.PNG", 2, "", "--curve writes SVG");
    shell_expect("mlp explain m.mlp p.csv --chart c.pdf", 2, "", "--chart writes SVG");
    shell_expect("mlp predict m.mlp p.csv -o a.tsv.gz", 2, "", "ends in .csv, unlike 'a.tsv.gz'");
    shell_expect("mlp predict m.mlp p.csv -o a.csv --json", 2, "", "ends in .json");
    shell_expect("printf 'x,g\\n1,AA\\n2,Aa\\n3,aa\\n' | mlp train - -o m.mlp", 1, "",
                 "--keep-case");
    shell_expect("ls", 0, "line.csv\np.csv\n", NULL);
}

Test(app_mlp_train, copied_rows_are_counted_if_they_may_lie_in_different_folds)
{
#define FOLDS "mlp train --folds 2 --epochs 1 2>&1 "
    shell_expect("(cat p.csv; sed -n 6,35p p.csv) >c.csv && " FOLDS
                 "c.csv --target species | grep -o 'as another: [0-9]*'",
                 0, "as another: 30\n", NULL);
    shell_expect(FOLDS "c.csv --target bill_length_mm | grep -o 'as another: [0-9]*'", 0,
                 "as another: 30\n", NULL);
    shell_expect(FOLDS "c.csv --target species --group year | grep -c another", 1, "0\n", NULL);
    shell_expect(FOLDS "p.csv --target species | grep -c another", 1, "0\n", NULL);
}

Test(app_mlp_train, an_identifier_may_have_words_among_its_numbers)
{
    shell_expect(
        "awk '{print (NR == 1 ? \"InvoiceNo\" : (NR % 50 ? \"\" : \"C\") 5000 + NR) \",\" $0}' "
        "p.csv | mlp train - --target species --epochs 1 -o m.mlp >scores",
        0, "", "left out as identifier: 'InvoiceNo'");
}
