/* The programs in examples/, on the samples that their comments name. */
#include <math.h>
#include <string.h>

#include "apps/shell.h"

TestSuite(examples, .timeout = 120);

static const char *example(const char *name, const char *arguments)
{
    return test_format("cd '%s' && '%s/%s-example' %s", test_source_path("data/samples"),
                       test_build_path("examples"), name, arguments);
}

static const char *output_of(const char *command)
{
    const shell_result got = shell_run(command);
    cr_assert_eq(got.status, 0, "%s: %s", command, got.err);
    return got.out;
}

Test(examples, face_prints_the_box_that_opencv_finds)
{
    shell_expect(example("face", "astronaut.jpg coffee.jpg"), 0,
                 "astronaut.jpg: 1 found\n  98x98 at 176, 65\ncoffee.jpg: 0 found\n", NULL);
}

Test(examples, inner_product_finds_the_shorter_way)
{
    shell_expect(
        test_format("export CLML_DEVICE=%s; %s", test_device(), example("inner_product", "")), 0,
        "from 0 to 2: 5 km\n", NULL);
}

Test(examples, sift_finds_the_turn_and_scale_that_made_the_second_image)
{
    const char *out = output_of(example("sift", "astronaut.jpg astronaut_turned.jpg"));
    g_auto(GStrv) lines = g_strsplit(out, "\n", -1);
    cr_assert(g_strv_length(lines) == 5 && strstr(lines[0], "matches agree"), "%s", out);
    char *rest = NULL;
    const double cosine = g_ascii_strtod(lines[1], &rest);
    const double sine = g_ascii_strtod(rest, NULL);
    cr_assert_float_eq(hypot(cosine, sine), 0.8, 0.01, "%s", out);
    cr_assert_float_eq(fabs(atan2(sine, cosine)) * 180 / G_PI, 25, 0.5, "%s", out);
}

Test(examples, lda_prints_the_topics_of_the_model_that_it_saves)
{
    const char *out =
        output_of(example("lda", test_format("foldoc.csv.gz '%s'", test_temp_path("m.lda"))));
    const json_t *topics = json_object_get(shell_json("lda topics m.lda -n 6 --json"), "topics");
    cr_assert_eq(json_array_size(topics), 8);
    g_autoptr(GString) expected = g_string_new("");
    for (size_t k = 0; k < json_array_size(topics); k++) {
        const json_t *words = json_object_get(json_array_get(topics, k), "words");
        g_string_append_printf(expected, "%zu:", k);
        for (size_t i = 0; i < json_array_size(words); i++) {
            g_string_append_printf(expected, " %s", json_string_value(json_array_get(words, i)));
        }
        g_string_append_c(expected, '\n');
    }
    cr_assert_str_eq(out, expected->str);
    cr_assert(strstr(out, " language") && strstr(out, " network"), "%s", out);
}

Test(examples, mlp_learns_the_penguins)
{
    const char *out = output_of(example("mlp", "penguins.csv"));
    cr_assert(
        g_regex_match_simple(
            "^6[5-9] of 69 validation rows are right\nThe new penguin is a Gentoo\n$", out, 0, 0),
        "%s", out);
}

Test(examples, each_reports_a_missing_file)
{
    shell_expect(example("face", "absent"), 1, "", "absent: No such file");
    shell_expect(example("sift", "absent absent"), 1, "", "absent: No such file");
    shell_expect(example("lda", "absent absent.lda"), 1, "", "absent: No such file");
    shell_expect(example("mlp", "absent"), 1, "", "absent: No such file");
}
