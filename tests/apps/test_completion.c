/* apps/completion.bash, called as Bash calls it. */
#include <string.h>

#include "apps/shell.h"

TestSuite(completion, .timeout = 120);

/* What is offered for the last of `words`, each with a space after it. */
static const char *offers(const char *words)
{
    static const char SCRIPT[] =
        ". \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
        "function=$(complete -p \"$1\" | sed -E \"s/.* -F ([^ ]+) .*/\\1/\");"
        "$function \"$1\" \"${@: -1}\" \"${@: -2:1}\";"
        "for each in \"${COMPREPLY[@]}\"; do printf \"%s \" \"$each\"; done";
    const shell_result got = shell_run(test_format(
        "bash -c '%s' '%s' %s", SCRIPT, test_source_path("apps/completion.bash"), words));
    cr_assert(got.status == 0 && !*got.err, "%s: %s", words, got.err);
    return got.out;
}

static void expect_every_option(const char *command)
{
    const char *help = shell_run(test_format("%s --help", command)).out;
    g_autoptr(GRegex) option = g_regex_new("^  (?:-., )?(--[^= ]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) expected = g_string_new("");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, help, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(expected, "%s ", name);
    }
    cr_assert(strstr(expected->str, "--version "), "%s", help);
    cr_assert_str_eq(offers(test_format("%s -", command)), expected->str);
}

Test(completion, every_option_of_every_command_is_offered)
{
    expect_every_option("facedetect");
    const char *const tools[] = {"cascade", "clml", "imfilter", "lda", "mlp", "sift"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_auto(GStrv) commands = g_strsplit(offers(test_format("%s ''", tools[i])), " ", -1);
        cr_assert_geq(g_strv_length(commands), strcmp(tools[i], "cascade") == 0 ? 3 : 4);
        for (char **command = commands; **command; command++) {
            expect_every_option(test_format("%s %s", tools[i], *command));
        }
    }
}

Test(completion, commands_and_values_are_offered_and_files_are_left_to_bash)
{
    const char *const cases[][2] = {
        {"lda t", "train topics "},
        {"clml --json s", "selftest "},
        {"lda train --it", "--iterations "},
        {"lda topics --it", ""},
        {"facedetect --device ''", "auto gpu cpu ref all "},
        {"sift extract --format ''", "tsv lowe colmap vlfeat npz "},
        {"mlp export --format = o", "onnx "},
        {"lda train --header ''", "yes no "},
        {"clml tune --jobs m", "match mlp "},
        {"facedetect ''", ""},
        {"lda train t", ""},
        {"sift -o e", ""},
        {"sift match -o e", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *got = offers(cases[i][0]);
        cr_expect_str_eq(got, cases[i][1], "%s: '%s'", cases[i][0], got);
    }
}
