#include <math.h>
#include <zlib.h>

#include "mlp/io/shares.h"
#include "mlp/model/dataset.h"
#include "mlp/model/model.h"
#include "support/support.h"
#include "text/cell.h"

TestSuite(dataset, .timeout = 60);

#define NAMES(...)                                    \
    ((clml_names){(const char *const[]){__VA_ARGS__}, \
                  COUNT_OF(((const char *const[]){__VA_ARGS__}))})
#define OPTIONS(...) (&(clml_dataset_options){.size = sizeof(clml_dataset_options), __VA_ARGS__})
#define REFUSES(text, options, status, words) \
    ASSERT_FAILS(decode(text, options, &(clml_dataset *){0}), status, words)

/* They stay reachable until the test's process ends. */
static GSList *held;

static clml_status decode(const char *text, const clml_dataset_options *options, clml_dataset **out)
{
    expect_same_shares(test_temp_file("shared", text, strlen(text)), options);
    return clml_dataset_decode(text, strlen(text), options, out, &test_error);
}

static const clml_dataset *parse(const char *text, const clml_dataset_options *options)
{
    clml_dataset *set;
    ASSERT_OK(decode(text, options, &set));
    held = g_slist_prepend(held, set);
    return set;
}

static const clml_dataset *load(const char *path, const clml_dataset_options *options)
{
    clml_dataset *set;
    expect_same_shares(path, options);
    ASSERT_OK(clml_dataset_load(path, options, &set, &test_error));
    held = g_slist_prepend(held, set);
    return set;
}

static void expect_inputs(const clml_dataset *set, const char *expected)
{
    const char *shown = "";
    for (size_t i = 0; i < set->info.row_count * set->info.input_count; i++) {
        shown = test_format("%s%s%g", shown,
                            !i                          ? ""
                            : i % set->info.input_count ? " "
                                                        : "|",
                            (double)set->info.inputs[i]);
    }
    cr_expect_str_eq(shown, expected);
}

static const char PETS[] =
    "size,coat,legs,kind\n1,long,4,dog\n3,short,4,cat\n3,long,4,dog\n1,short,4,cat\n";

Test(dataset, labels_are_sorted_and_inputs_standardised)
{
    const clml_dataset *set = parse(PETS, OPTIONS(.target_columns = NAMES(" KIND")));
    expect_inputs(set, "-1 1 0|1 0 1|1 1 0|-1 0 1");
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[0]), "dog");
    cr_expect_str_eq(clml_dataset_label(set, 0), "cat");
    cr_expect_eq(clml_dataset_get_column(set, 2)->role, CLML_COLUMN_CONSTANT);
    REFUSES(PETS, NULL, CLML_ERROR_ARGUMENT, "name the target");
}

Test(dataset, a_constant_column_is_named_and_not_divided_by_zero)
{
    const clml_dataset *set = parse("2 2 1\n5 0\n0\n5 1\n1\n", NULL);
    expect_inputs(set, "0 -1|0 1");
    cr_expect(clml_dataset_get_column(set, 0)->is_constant);
    cr_expect_eq(set->info.task, CLML_TASK_CLASSIFY);
}

Test(dataset, rows_for_a_model_match_by_name_or_position_and_none_is_lost)
{
    const clml_mlp_model model = {
        .encoding = parse(PETS, OPTIONS(.target_columns = NAMES("kind")))->encoding};
    const clml_dataset *set = parse("note,Coat,kind,size\na,curly,fox,NA\nb,,,4\nc,long,dog,0\n",
                                    OPTIONS(.model = &model, .keep_columns = NAMES("note")));
    expect_inputs(set, "0 0 0|2 0 0|-2 1 0");
    cr_expect(set->info.filled_cells == 2 && set->info.unseen_categories == 1);
    cr_expect_arr_eq(set->info.labels, ((uint32_t[]){CLML_LABEL_UNSEEN, CLML_LABEL_MISSING, 1}),
                     3 * sizeof(uint32_t));
    cr_expect_str_eq(clml_dataset_cell(set, 2, 0), "c");
    const char *const layouts[] = {"3,long,4,dog\n", "3,long,4\n", "3,long\n"};
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        set = parse(layouts[l], OPTIONS(.model = &model));
        expect_inputs(set, "1 1 0");
        cr_expect_eq(set->info.labels != NULL, l == 0);
    }
    REFUSES("size,kind\n1,dog\n", OPTIONS(.model = &model), CLML_ERROR_ARGUMENT,
            "no column 'coat'");
    float row[3];
    ASSERT_OK(mlp_encode_row(&model.encoding, (const char *[]){"3", "long"}, row, &test_error));
    cr_expect_arr_eq(row, set->info.inputs, sizeof row);
}

Test(dataset, validation_is_stratified_repeatable_and_teaches_nothing)
{
    const char *text = "x,label\n1,a\n2,a\n4,a\n8,a\n16,b\n32,b\n64,rare\n128,\n";
    const clml_dataset_options *options =
        OPTIONS(.validation_fraction = 0.5, .seed = 3, .keep_columns = NAMES("x"));
    const clml_dataset *set = parse(text, options);
    cr_assert(set->info.row_count == 7 && set->info.validation_rows == 3 &&
              set->info.rows_without_target == 1);
    cr_expect_arr_eq(set->info.labels, ((uint32_t[]){0, 0, 1, 2, 0, 0, 1}), 7 * sizeof(uint32_t));
    const float *x = set->info.inputs;
    cr_expect_float_eq(x[0] + x[1] + x[2] + x[3], 0, 1e-6);
    cr_expect_str_eq(clml_dataset_cell(set, 3, 0), "64");
    cr_expect_arr_eq(parse(text, options)->info.inputs, x, 7 * sizeof *x);
}

Test(dataset, the_file_settles_the_decimal_mark_or_the_message_asks)
{
    const clml_dataset_options *plain = OPTIONS(.flags = CLML_DATASET_UNSCALED);
    expect_inputs(parse("a;b;y\n1.234;0,5;1\n2.000;1,5;0\n", plain), "1234 0.5|2000 1.5");
    expect_inputs(parse("a,y\n\"1,234\",1\n2.5,0\n", plain), "1234|2.5");
    const char *unclear = "a;y\n1,234;1\n2,345;0\n";
    REFUSES(unclear, plain, CLML_ERROR_MALFORMED, "line 2, column 'a': '1,234' is ambiguous");
    expect_inputs(
        parse(unclear, OPTIONS(.flags = CLML_DATASET_UNSCALED, .decimal_comma = CLML_CHOICE_YES)),
        "1.234|2.345");
    REFUSES("a,y\n1,1\noops,0\n3,1\n", NULL, CLML_ERROR_MALFORMED, "line 3, column 'a': 'oops'");
    double value;
    cr_expect(cell_read_number("-1 234,5 €", ',', &value) && value == -1234.5);
    cr_expect_not(cell_read_number("1e99", '.', &value));
}

Test(dataset, a_total_row_units_and_a_last_minus_are_not_misread)
{
    const clml_dataset_options *options =
        OPTIONS(.target_columns = NAMES("y"), .flags = CLML_DATASET_UNSCALED);
    expect_inputs(parse("a,place,y\n1.5-,here,p\n2,here,q\n0.5,,\n", options), "-1.5|2");
    const char *text = "mass,y\n";
    for (int r = 0; r < 12; r++) {
        text = test_format("%s%d.5 kg,%d\n", text, r, r % 2);
    }
    REFUSES(text, options, CLML_ERROR_MALFORMED, "'0.5 kg' is not a number");
}

Test(dataset, spellings_are_one_value_unless_case_is_kept)
{
    const char *text =
        "kind,y\nCAFÉ,Yes\ntea,no\ncafé,yes\ncafe\u0301,No.\ncafé,yes\n\"ｔｅａ\u00A0\",no\n";
    const clml_dataset *set = parse(text, OPTIONS(.target_columns = NAMES("y")));
    expect_inputs(set, "1 0|0 1|1 0|1 0|1 0|0 1");
    cr_expect_str_eq(strings_get(&set->encoding.categories, 0), "café");
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[0]), "yes");
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[3]), "no");
    cr_expect_eq(clml_dataset_get_column(set, 0)->respelled_cells, 3);
    cr_expect_eq(clml_dataset_get_column(set, 1)->respelled_cells, 2);

    const clml_mlp_model lenient = {.encoding = set->encoding};
    expect_inputs(parse("kind\nTEA\n", OPTIONS(.model = &lenient)), "0 1");
    float inputs[3];
    ASSERT_OK(mlp_encode_row(&set->encoding, NAMES("TEA").items, inputs, &test_error));
    cr_expect(inputs[0] == 0 && inputs[1] == 1);

    set =
        parse("gene,x,y\nAA,1,a\nAa,2,b\nAa,3,b\naa,4,a\n", OPTIONS(.target_columns = NAMES("y")));
    cr_expect_eq(clml_dataset_get_column(set, 0)->role, CLML_COLUMN_CONSTANT);
    cr_expect_eq(clml_dataset_get_column(set, 0)->respelled_cells, 2);

    set = parse("gene,y\nAA,a\nAa,A\nb,a\n",
                OPTIONS(.target_columns = NAMES("y"), .flags = CLML_DATASET_KEEP_CASE));
    cr_expect_eq(set->info.output_count, 2);
    const clml_mlp_model model = {.encoding = set->encoding};
    expect_inputs(parse("gene\nAa\naa\nB\n", OPTIONS(.model = &model)), "0 1 0|0 0 0|0 0 0");
    ASSERT_OK(mlp_encode_row(&set->encoding, NAMES("B").items, inputs, &test_error));
    cr_expect(inputs[0] == 0 && inputs[1] == 0 && inputs[2] == 0);
}

Test(dataset, a_model_finds_retyped_names_and_keeps_close_ones_apart)
{
    const clml_dataset *set =
        parse("t|T|air_speed|Air_Speed\n1|2|3|p\n4|5|6|q\n",
              OPTIONS(.target_columns = NAMES("Air_Speed"), .flags = CLML_DATASET_UNSCALED));
    const clml_mlp_model model = {.encoding = set->encoding};
    expect_inputs(parse("Air Speed,T,t\n9,8,7\n", OPTIONS(.model = &model)), "7 8 9");
    REFUSES("air_speed,T\n9,8\n", OPTIONS(.model = &model), CLML_ERROR_ARGUMENT, "either of two");
}

Test(dataset, a_row_of_totals_is_left_out_if_it_adds_up)
{
    const clml_dataset_options *options =
        OPTIONS(.target_columns = NAMES("y"), .flags = CLML_DATASET_UNSCALED);
    const clml_dataset *set = parse("y;a\np;1,5\nq;2\n\nTOTAL;3,5\n", options);
    expect_inputs(set, "1.5|2");
    cr_expect_eq(set->info.totals_line, 5);
    expect_inputs(parse("y,a\np,1.5\nq,2\ntotal,4\n", options), "1.5|2|4");
}

Test(dataset, a_category_called_total_is_data)
{
    const clml_dataset_options *options = OPTIONS(.target_columns = NAMES("y"));
    cr_expect_eq(parse("y,flag\npart,0\npart,1\ntotal,1\n", options)->info.row_count, 3);
    const clml_dataset *set = parse("y,a\ntotal,1\npart,2\ntotal,3\n", options);
    cr_expect_eq(set->info.row_count, 3);
    const clml_mlp_model model = {.encoding = set->encoding};
    set = parse("y,a\npart,1\npart,2\ntotal,3\n", OPTIONS(.model = &model));
    cr_expect_eq(set->info.row_count, 3);
}

Test(dataset, a_class_called_total_does_not_keep_the_totals_of_another_column)
{
    const clml_dataset *set =
        parse("shop,a,y\np,1,total\nq,2,part\n", OPTIONS(.target_columns = NAMES("y")));
    const clml_mlp_model model = {.encoding = set->encoding};
    cr_expect_eq(parse("shop,a\np,1\nq,2\nTotal,3\n", OPTIONS(.model = &model))->info.totals_line,
                 4);
    cr_expect_eq(parse("p,1\nq,2\nTotal,3\n", OPTIONS(.model = &model))->info.totals_line, 3);
}

Test(dataset, a_lone_input_has_the_decimal_comma_of_its_model)
{
    const clml_dataset *set =
        parse("Sizes\nx;y\n1,5;p\n2;q\n", OPTIONS(.flags = CLML_DATASET_UNSCALED));
    cr_expect_eq(set->info.title_rows, 1);
    const clml_mlp_model model = {.encoding = set->encoding};
    expect_inputs(parse("1\n3,25\n4,5\n", OPTIONS(.model = &model)), "1|3.25|4.5");
}

Test(dataset, two_inputs_are_not_one_with_a_decimal_comma)
{
    const clml_dataset *set =
        parse("a;b;y\n1,5;1;p\n2;2;q\n", OPTIONS(.flags = CLML_DATASET_UNSCALED));
    const clml_mlp_model model = {.encoding = set->encoding};
    cr_expect_eq(parse("3,4\n5,1\n2,2\n", OPTIONS(.model = &model))->info.delimiter, ',');
}

Test(dataset, libsvm_takes_its_width_and_labels_from_the_model)
{
    const clml_dataset *set =
        parse("+1 1:2 3:4 # note\n-1 qid:1 2:1\n", OPTIONS(.flags = CLML_DATASET_UNSCALED));
    expect_inputs(set, "2 0 4|0 1 0");
    const clml_mlp_model model = {.encoding = set->encoding};
    set = parse("1 1:5 9:1\n", OPTIONS(.model = &model));
    expect_inputs(set, "5 0 0");
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[0]), "+1");
    cr_expect_eq(set->info.unseen_categories, 1);
}

Test(dataset, idx_pixels_share_one_scale)
{
    const uint8_t images[] = {0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 200, 2};
    const uint8_t labels[] = {0, 0, 8, 1, 0, 0, 0, 2, 7, 3};
    const clml_dataset *set =
        load(test_temp_file("images", images, sizeof images),
             OPTIONS(.labels_path = test_temp_file("labels", labels, sizeof labels)));
    expect_inputs(set, "-0.5 -0.005|0.5 0.005");
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[0]), "7");
}

static const char *write_packed(const char *name, const void *data, size_t size)
{
    const char *path = test_temp_path(name);
    gzFile file = gzopen(path, "wb");
    cr_assert(gzwrite(file, data, size) == (int)size && gzclose(file) == Z_OK);
    return path;
}

/* The size of packed data is known only once all of it has been read. */
Test(dataset, packed_idx_is_read_in_batches_and_held_to_its_header)
{
    enum {
        ROWS = 200,
        WIDTH = 1000,
        HEADER = 12,
        BYTES = HEADER + ROWS * WIDTH
    };
    static uint8_t images[BYTES + 1] = {0, 0, 8, 2, 0, 0, 0, ROWS, 0, 0, WIDTH / 256, WIDTH % 256};
    uint8_t labels[8 + ROWS] = {0, 0, 8, 1, 0, 0, 0, ROWS, 1};
    for (size_t i = HEADER; i < BYTES; i++) {
        images[i] = (uint8_t)((i - HEADER) % 251);
    }
    const clml_dataset_options *options =
        OPTIONS(.labels_path = write_packed("labels", labels, sizeof labels),
                .flags = CLML_DATASET_UNSCALED);
    const clml_dataset *set = load(write_packed("images", images, BYTES), options);
    size_t wrong = 0;
    for (size_t i = HEADER; i < BYTES; i++) {
        wrong += set->info.inputs[i - HEADER] != (float)images[i];
    }
    cr_expect_eq(wrong, 0);
    for (size_t size = BYTES - 1; size <= BYTES + 1; size += 2) {
        const char *path = write_packed("images", images, size);
        expect_same_shares(path, options);
        ASSERT_FAILS(
            clml_dataset_load(path, options, &(clml_dataset *){0}, &test_error),
            CLML_ERROR_MALFORMED,
            test_format("promises 200000 bytes of values, but there are %zu", size - HEADER));
    }
}

Test(dataset, promises_past_the_file_or_the_limits_are_refused)
{
    REFUSES("1000000 1000 1\n1 2\n", NULL, CLML_ERROR_MALFORMED, "too short");
    REFUSES("99999999999999999999 2 1\n", NULL, CLML_ERROR_LIMIT, "limit");
    REFUSES("1 4000000000:1\n", NULL, CLML_ERROR_LIMIT, "limit");
}

Test(dataset, arrays_keep_their_true_targets)
{
    const float values[] = {10, 30, 60};
    const clml_dataset_arrays arrays = {.size = sizeof arrays,
                                        .row_count = 3,
                                        .validation_rows = 1,
                                        .input_count = 1,
                                        .output_count = 1,
                                        .inputs = values,
                                        .targets = values};
    clml_dataset *set;
    ASSERT_OK(clml_dataset_create(&arrays, &set, &test_error));
    expect_inputs(set, "-1|1|4");
    cr_expect(set->info.targets[2] == 4 && set->info.true_targets[2] == 60);
    clml_dataset_destroy(set);
}

Test(dataset, raw_penguins_columns_are_told_apart)
{
    const clml_dataset *set = load(test_data_path("mlp/csv/penguins_raw.csv"),
                                   OPTIONS(.target_columns = NAMES("species")));
    const char *roles = "";
    for (size_t c = 0; c < set->info.column_count; c++) {
        roles = test_format("%s%s,", roles,
                            clml_column_role_name(clml_dataset_get_column(set, c)->role));
    }
    cr_expect_str_eq(roles,
                     "category,identifier,target,constant,category,constant,identifier,category,"
                     "date input,number,number,number,number,category,number,number,mostly empty,");
    set = load(test_data_path("mlp/csv/penguins.csv"), OPTIONS(.target_columns = NAMES("species")));
    cr_expect(set->info.row_count == 344 && set->info.filled_cells == 19);
}

Test(dataset, acceptance_files_have_their_shapes)
{
    static const char *const FILES[][2] = {
        {"csv/letter-recognition.data.gz", "20000 16 26 classes"},
        {"csv/winequality-red.csv", "1599 11 6 classes"},
        {"csv/winequality-white.csv.gz", "4898 11 7 classes"},
        {"libsvm/heart_scale", "270 13 2 classes"},
        {"fann/building.train.gz", "2104 14 3 targets"},
        {"fann/diabetes.train", "384 8 2 classes"},
        {"fann/gene.train.gz", "1588 120 3 classes"},
        {"fann/mushroom.train.gz", "4062 125 2 classes"},
        {"fann/robot.train.gz", "374 48 3 targets"},
        {"fann/soybean.train.gz", "342 82 19 classes"},
        {"fann/thyroid.train.gz", "3600 21 3 classes"},
        {"fann/two-spiral.train", "193 2 2 classes"},
    };
    for (size_t f = 0; f < COUNT_OF(FILES); f++) {
        const char *path = test_data_path(test_format("mlp/%s", FILES[f][0]));
        const clml_dataset *set = load(path, NULL);
        cr_expect_str_eq(test_format("%zu %zu %zu %s", set->info.row_count, set->info.input_count,
                                     set->info.output_count,
                                     set->info.labels ? "classes" : "targets"),
                         FILES[f][1]);
        const char *train = g_strrstr(path, ".train");
        const clml_mlp_model model = {.encoding = set->encoding};
        set = load(
            train ? test_format("%.*s.test%s", (int)(train - path), path, train + strlen(".train"))
                  : path,
            OPTIONS(.model = &model));
        cr_expect(set->info.unseen_labels == 0 && set->info.rows_without_target == 0, "%s", path);
    }
}

Test(dataset, auto_validation_holds_rows_back_from_two_thousand_with_targets_on)
{
    g_autoptr(GString) text = g_string_new("x,y\n0.5,\n");
    for (int i = 0; i < 1999; i++) {
        g_string_append_printf(text, "%d.5,%c\n", i % 7, 'a' + i % 2);
    }
    const clml_dataset_options *options =
        OPTIONS(.validation_fraction = CLML_DATASET_AUTO_VALIDATION);
    const clml_dataset *few = parse(text->str, options);
    cr_assert(few->info.validation_rows == 0 && few->info.is_small &&
              few->encoding.source.validation_fraction == CLML_DATASET_AUTO_VALIDATION);
    cr_assert_not(parse(text->str, OPTIONS(.validation_fraction = 0))->info.is_small);
    const clml_dataset *enough = parse(g_string_append(text, "1.5,b\n")->str, options);
    cr_assert(enough->info.validation_rows == 300 && !enough->info.is_small &&
              enough->encoding.source.validation_fraction == 0.15);
}

#define ARFF_PETS                                                          \
    "% Pets\n@RELATION 'my pets'\n\n@attribute 'body size' NUMERIC % cm\n" \
    "@attribute coat{NA, '1',\n 'it\\'s, long'}\n@Attribute kind {dog,Dog}\n@data\n"

Test(dataset, arff_has_declared_types_and_dense_or_sparse_rows)
{
    const clml_dataset *set =
        parse(ARFF_PETS
              "1.250, NA ,Dog % a note\r\n?,\"it's, long\",dog,{1}\n%\n{1 1, 2 Dog}\n{}\n2\t?\tdog",
              OPTIONS(.flags = CLML_DATASET_UNSCALED));
    expect_inputs(set, "1.25 0 1 0|0.8125 0 0 1|0 1 0 0|0 0 1 0|2 0 0 0");
    cr_expect_eq(set->info.format, CLML_DATASET_ARFF);
    cr_expect_eq(set->info.output_count, 2);
    cr_expect_str_eq(clml_dataset_label(set, set->info.labels[3]), "dog");
    cr_expect_str_eq(clml_dataset_get_column(set, 0)->name, "body size");
    set = parse(
        "@relation r\n@attribute a {u,v}\n@attribute b real\n@data\nu,1\nv,2\nu,3\nu,1\nv,2\nu,3\n",
        NULL);
    cr_expect_eq(set->info.task, CLML_TASK_REGRESS);
}

Test(dataset, faults_in_arff_are_named)
{
    static const char *const CASES[][2] = {
        {ARFF_PETS "1,NA\n", "line 9: the row has 2 values"},
        {ARFF_PETS "1,NA,dog,2\n", "more than the 3"},
        {ARFF_PETS "1,NA,cat\n", "'cat' is not among the values that 'kind' declares"},
        {ARFF_PETS "1,'NA,dog\n", "not closed"},
        {ARFF_PETS "{3 1}\n", "index below 3"},
        {ARFF_PETS "{0 1,0 2}\n", "a new index"},
        {ARFF_PETS "{0 1\n", "expected }"},
        {"@relation r\n@attribute bag relational\n", "line 2: the type 'relational'"},
        {"@relation r\n@attribute a {x\n@data\n", "not closed"},
        {"@relation r\n@attribute a real\n", "ends before @data"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        REFUSES(CASES[i][0], NULL, CLML_ERROR_MALFORMED, CASES[i][1]);
    }
    REFUSES(ARFF_PETS "1,NA,dog,{2}\n", NULL, CLML_ERROR_UNSUPPORTED, "weights");
}

Test(dataset, json_objects_are_rows)
{
    const char *const rows[] = {"{\"a\":{\"b\":1.125},\"x\":[1,2],\"label\":true}",
                                "{\"label\":false,\"x\":[3,NaN],\"late\":\"7\"}",
                                "{\"a\":{\"b\":2},\"x\":[5,4],\"late\":\"9\",\"label\":true}"};
    const char *const texts[] = {test_format("%s\n%s\r\n\n%s", rows[0], rows[1], rows[2]),
                                 test_format("[%s,%s,%s]\n", rows[0], rows[1], rows[2])};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const clml_dataset *set = parse(texts[i], OPTIONS(.flags = CLML_DATASET_UNSCALED));
        expect_inputs(set, "1.125 1 2 8|1.5625 3 3 7|2 5 4 9");
        cr_expect_str_eq(clml_dataset_get_column(set, 2)->name, "x.2");
        cr_expect_str_eq(clml_dataset_label(set, set->info.labels[0]), "True");
    }
    REFUSES("{\"a\":{\"0\":1,\"1\":2}}", NULL, CLML_ERROR_MALFORMED, "orient='records'");
    REFUSES("{\"a\":1}\n{\"a\":}\n", NULL, CLML_ERROR_MALFORMED, "line 2: not valid JSON");
    REFUSES("// Pets\n{\"a\":1}\n", NULL, CLML_ERROR_MALFORMED, "line 1: not valid JSON");
    REFUSES("{\"a\":1}\n[2]\n", NULL, CLML_ERROR_MALFORMED, "line 2: expected a JSON object");
    REFUSES("[{\"a.b\":1,\"a\":{\"b\":2}}]", NULL, CLML_ERROR_MALFORMED, "named 'a.b'");
}
