#include "apps/mlp_tables.h"

TestSuite(app_mlp_apply, .init = mlp_make_tables, .timeout = 300);

Test(app_mlp_apply, predicts_a_class_with_probabilities_and_kept_columns)
{
    shell_expect(
        TRAIN_PENGUINS
        "&& mlp predict m.mlp p.csv --keep island,year -o out.csv && head -n 1 out.csv && "
        "awk -F , 'NR == 2 { print $1, ($2 > 0.9), (($2 + $3 + $4 - 1) ^ 2 < 1e-10), $5, $6 }' "
        "out.csv",
        0, "prediction,p_Adelie,p_Chinstrap,p_Gentoo,island,year\nAdelie 1 1 Torgersen 2007\n",
        "p.csv");
    const json_t *row = shell_json("head -n 2 p.csv | mlp predict m.mlp - --json --keep year");
    cr_assert_str_eq(json_string_value(json_object_get(row, "prediction")), "Adelie");
    cr_assert_gt(shell_number(json_object_get(row, "probabilities"), "Adelie"), 0.9);
    cr_assert_str_eq(json_string_value(json_object_get(json_object_get(row, "kept"), "year")),
                     "2007");
}

Test(app_mlp_apply, columns_are_matched_by_name)
{
    shell_expect(TRAIN_LINE "&& mlp predict m.mlp line.csv >plain && awk -F , '{ print $2 "
                            "\",extra,\" $1 }' line.csv | mlp predict m.mlp - | cmp - plain",
                 0, "", "line.csv");
    shell_expect(TRAIN_PENGUINS "&& cut -d , -f 1-5,7- p.csv | mlp predict m.mlp -", 1, "",
                 "body_mass_g");
}

Test(app_mlp_apply, the_model_alone_holds_scaling_categories_and_fill_values)
{
    shell_expect(TRAIN_PENGUINS
                 "&& mlp predict m.mlp p.csv >all && for n in 2 5 200; do sed -n \"1p; ${n}p\" "
                 "p.csv | mlp predict m.mlp - | sed 1d; done >alone && "
                 "sed -n '2p; 5p; 200p' all | cmp - alone",
                 0, "", "p.csv");
}

Test(app_mlp_apply, rows_with_missing_cells_keep_their_place_and_are_counted)
{
    shell_expect(TRAIN_PENGUINS "&& mlp predict m.mlp p.csv | wc -l", 0,
                 test_format("%d\n", PENGUIN_ROWS + 1), "missing cells filled in: 19");
    shell_expect("head -n 3 p.csv | sed s/Torgersen/Atlantis/ | mlp predict m.mlp - | wc -l", 0,
                 "3\n", "not in training: 2");
}

Test(app_mlp_apply, text_cannot_become_a_formula_but_numbers_stay)
{
    shell_expect("printf 'x,note,y\\n1,@a(),=1+1\\n2,-3.5,=1+1\\n8,+b1,-1\\n9,c,-1\\n' >t.csv; mlp "
                 "train t.csv "
                 "--target y --task classify --features x -o m.mlp --epochs 50 >scores && "
                 "mlp predict m.mlp t.csv --keep note | cut -d , -f 1,4",
                 0, "prediction,note\n'=1+1,'@a()\n'=1+1,-3.5\n-1,'+b1\n-1,c\n", "saved");
    shell_expect(TRAIN_LINE "&& mlp predict m.mlp line.csv | grep -c '^-[0-9.]*$'", 0,
                 test_format("%d\n", LINE_ROWS), "line.csv");
}

Test(app_mlp_apply, the_confusion_matrix_has_true_classes_down)
{
    shell_expect("printf 'x,y\\n1,low\\n2,low\\n8,high\\n9,high\\n' | mlp train - --target y -o "
                 "m.mlp --epochs 50 >scores && "
                 "printf 'x,y\\n1,low\\n9,low\\n9,high\\n8,high\\n' >t.csv && mlp eval m.mlp t.csv "
                 "| head -n 10",
                 0,
                 "accuracy 75.00% on 4 rows\n\nTrue classes down, predicted across:\n      high  "
                 "low\nhigh     2    0\n low     1    1\n\n"
                 "                      network    baseline\n"
                 "accuracy               0.7500      0.5000\n"
                 "balanced accuracy      0.7500      0.5000\n",
                 "saved");
    shell_expect("mlp eval m.mlp t.csv --json | tr -d ' ' | grep -o '\"confusion.*]]'", 0,
                 "\"confusion\":[[2,0],[1,1]]\n", "t.csv");
    shell_expect("echo 5,middle >>t.csv; mlp eval m.mlp t.csv | head -n 1", 0,
                 "accuracy 60.00% on 5 rows\n", "counted as wrong: 1");
    shell_expect("cut -d , -f 1 t.csv | mlp eval m.mlp -", 1, "", "y");
}

Test(app_mlp_apply, the_rmse_is_that_of_the_predictions)
{
    const json_t *scores = shell_json(TRAIN_LINE "&& mlp eval m.mlp line.csv --json");
    const json_t *own =
        shell_json("mlp predict m.mlp line.csv --keep y | awk -F , 'NR > 1 { sum += ($1 - $2) ^ 2 "
                   "} END { print \"{\\\"rmse\\\":\" sqrt(sum / (NR - 1)) \"}\" }'");
    cr_assert_float_eq(shell_number(scores, "rmse"), shell_number(own, "rmse"), 1e-3);
    cr_assert_gt(shell_number(scores, "r_squared"), 0.98);
}

Test(app_mlp_apply, several_targets_each_get_a_column_and_a_score)
{
    shell_expect("mlp train line.csv --target y,b -o m.mlp --epochs 5 >scores && mlp predict m.mlp "
                 "line.csv | head -n 1 && mlp eval m.mlp line.csv | sed -n 's/: RMSE.*//p'",
                 0, "prediction,prediction_b\n  y\n  b\n", "saved");
}

Test(app_mlp_apply, info_lists_the_columns_and_draws_the_curve)
{
    shell_expect(TRAIN_PENGUINS
                 "--validation 0.15 "
                 "--features island,year --hidden 6 --curve a.svg && mlp info m.mlp --curve b.svg "
                 "| grep -v epoch && cmp a.svg b.svg && grep -c ' rows</text>' a.svg",
                 0,
                 "task: classify\nnetwork: 4-6-3\nresumable: yes\ntargets: species\nlabels: "
                 "Adelie, Chinstrap, Gentoo\ncolumns:\n"
                 "  island: one of Biscoe, Dream, Torgersen\n  year: a number\n2\n",
                 NULL);
}

Test(app_mlp_apply, an_export_says_how_inputs_are_encoded)
{
    shell_expect(TRAIN_PENGUINS "&& for f in onnx net; do mlp export m.mlp -o m.$f | grep -c "
                                "Torgersen; done; head -n 1 m.net; "
                                "mlp export m.mlp -o m.c --name birds >notes && grep -q birds_ m.c",
                 0, "1\n1\nFANN_FLO_2.1\n", NULL);
    shell_expect("mlp export m.mlp --format onnx | cmp - m.onnx", 0, "", "Torgersen");
    const json_t *line = shell_json("mlp export m.mlp -o m.net --json");
    cr_assert_str_eq(json_string_value(json_object_get(line, "output")), "m.net");
    shell_expect("mlp export m.mlp -o m.bin", 2, "", "--format");
}

Test(app_mlp_apply, a_fann_network_is_accepted_as_a_model)
{
    const char *net = test_data_path("mlp/nets/diabetes-tanh");
    const char *rows = test_data_path("mlp/fann/diabetes.test");
    shell_expect(
        test_format("cp '%s.net' n.net; grep '^[0-9]' '%s.outputs.tsv' | tr '\\t' , >theirs; mlp "
                    "predict n.net '%s' | sed 1d | paste -d , - theirs | "
                    "awk -F , '($1 - $3) ^ 2 + ($2 - $4) ^ 2 < 1e-10 { n++ } END { print n }'",
                    net, net, rows),
        0, "384\n", "diabetes");
    cr_assert_lt(shell_number(shell_json(test_format("mlp eval n.net '%s' --json", rows)), "rmse"),
                 0.5);
    shell_expect("mlp info n.net | grep network", 0, "network: 8-6-4-2, from FANN\n", NULL);
}

Test(app_mlp_apply, an_open_file_is_added_to_and_not_replaced)
{
    shell_expect(TRAIN_LINE "&& echo earlier >all && mlp predict m.mlp line.csv >once && "
                            "mlp predict m.mlp line.csv -o /dev/stdout >>all && "
                            "mlp predict m.mlp line.csv -o /dev/fd/3 3>>all && "
                            "echo earlier | cat - once once | cmp - all",
                 0, "", "");
    shell_expect("(mlp predict m.mlp line.csv -o /dev/fd/3 && echo later >&3) 3>all && "
                 "echo later | cat once - | cmp - all",
                 0, "", "");
    shell_expect("mlp train line.csv --checkpoint-every 2 -o /dev/fd/3 3>all", 2, "",
                 "to be a file");
    shell_expect("mlp train line.csv --target y --epochs 200 -o /dev/stdout | cmp - m.mlp", 0, "",
                 "");
}

Test(app_mlp_apply, a_model_remembers_that_case_matters)
{
    shell_expect("printf 'gene,y\\nAA,p\\nBB,q\\n' >t.csv; printf 'gene\\naa\\n' >new.csv; "
                 "mlp train t.csv --target y --keep-case -o m.mlp >scores 2>log && mlp predict "
                 "m.mlp new.csv >out",
                 0, "", "category not in training: 1");
}

Test(app_mlp_apply, a_label_cannot_forge_a_message_or_put_a_control_in_json)
{
    shell_expect("printf 'x,y\\n1.5,a\\177\\302\\233\\n9.5,\"b\\nmlp: error: x\"\\n' >t.csv; "
                 "mlp train t.csv --target y -o m.mlp --epochs 50 2>&1 | grep -c '^mlp: error'",
                 1, "0\n", NULL);
    shell_expect("sed s/9.5/1.5/ t.csv | mlp eval m.mlp - --json 2>log | grep -o 'labels.*conf'; "
                 "grep -c '^mlp: error' log; grep -c 'never predicted' log",
                 0, "labels\": [\"a\\u007F\\u009B\", \"b\\nmlp: error: x\"], \"conf\n0\n1\n", NULL);
}

Test(app_mlp_apply, a_device_names_the_classes_that_the_reference_names)
{
    shell_expect(test_format(TRAIN_PENGUINS
                             "&& for d in ref %s; do mlp predict m.mlp p.csv --device $d | "
                             "cut -d , -f 1 >$d; mlp eval m.mlp p.csv --device $d -v 2>log >>$d; "
                             "done; cmp ref %s && grep -c 'mlp.forward  ' log",
                             test_device(), test_device()),
                 0, "1\n", "p.csv");
    shell_expect("mlp predict m.mlp p.csv --device auto -v >out", 0, "", "C reference");
}

Test(app_mlp_apply, many_rows_keep_their_order_on_any_threads)
{
    shell_expect(TRAIN_LINE "&& awk 'BEGIN { print \"a,b,id\"; for (i = 0; i < 30000; i++) "
                            "print i % 17 \",\" i % 5 \",\" i }' >many.csv && "
                            "mlp predict m.mlp many.csv --keep id --threads 1 >one && "
                            "mlp predict m.mlp many.csv --keep id --threads 5 -o five.gz && "
                            "gzip -dc five.gz | cmp - one && awk -F , '$2 == NR - 2' one | wc -l",
                 0, "30000\n", "many.csv");
}
