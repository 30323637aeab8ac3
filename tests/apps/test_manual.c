/* The man pages against the tools' help and the headers, and the links between the pages. */
#include <string.h>

#include "apps/shell.h"

TestSuite(manual, .timeout = 120);

static const char *read_text(const char *path)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return test_format("%s", text);
}

/* What the pattern's first group matches, wherever it does. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    }
    return found;
}

/* The same as one text, a line for each. There must be one. */
static const char *extract(const char *pattern, const char *text)
{
    g_autoptr(GPtrArray) found = find_all(pattern, text);
    cr_assert_gt(found->len, 0, "nothing matches %s", pattern);
    g_ptr_array_add(found, NULL);
    g_autofree char *joined = g_strjoinv("\n", (char **)found->pdata);
    return test_format("\n%s\n", joined);
}

static void expect_subset(const char *lines, const char *others, const char *complaint)
{
    g_autoptr(GPtrArray) each = find_all("^(.+)$", lines);
    for (size_t i = 0; i < each->len; i++) {
        const char *line = each->pdata[i];
        cr_expect(strstr(others, test_format("\n%s\n", line)), "%s %s", complaint, line);
    }
}

/* The paths of a source folder's files with that ending, a line for each. */
static const char *list_files(const char *folder, const char *ending)
{
    const char *command = test_format("ls -d '%s'/*%s", test_source_path(folder), ending);
    const shell_result got = shell_run(command);
    cr_assert_eq(got.status, 0, "%s", got.err);
    return got.out;
}

/* The help of the tool, and of each command that it lists. */
static const char *gather_help(const char *tool, const char *page)
{
    const char *help = shell_run(test_format("%s --help", tool)).out;
    if (!strstr(help, "\nCommands:\n")) {
        return help;
    }
    const char *commands = extract("^  ([a-z]+) ", extract("^Commands:\n((?:.+\n)+)", help));
    const char *synopses = extract(test_format("^\\*%s ([a-z]+)\\* [[_]", tool), page);
    expect_subset(commands, synopses, test_format("%s(1) lacks the command", tool));
    expect_subset(synopses, commands, test_format("%s --help lacks the command", tool));
    g_autoptr(GPtrArray) each = find_all("^(.+)$", commands);
    for (size_t i = 0; i < each->len; i++) {
        const char *command = test_format("%s %s --help", tool, (char *)each->pdata[i]);
        help = test_format("%s%s", help, shell_run(command).out);
    }
    return help;
}

Test(manual, each_tools_page_has_the_commands_and_options_of_its_help)
{
    static const char *const TOOLS[] = {"cascade", "clml", "facedetect", "imfilter",
                                        "lda",     "mlp",  "sift"};
    static const char BOLD_OPTION[] = "\\*(--?[a-z0-9][a-z-]*)[* ]";
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        const char *tool = TOOLS[i];
        const char *page = read_text(test_source_path(test_format("man/%s.1.scd", tool)));
        const char *heads = extract("^  ((?:-., )?--[a-z-]+)", gather_help(tool, page));
        const char *offered = extract("(-[^,\n]+)", heads);
        const char *explained = extract(BOLD_OPTION, extract("^(\\*-.*)\n\t", page));
        expect_subset(offered, explained, test_format("%s(1) has no entry for", tool));
        /* clml(1) also tells what the other tools share. */
        const char *shared = strcmp(tool, "clml") == 0 ? "--mpi\n" : "";
        expect_subset(extract(BOLD_OPTION, page), test_format("%s%s", offered, shared),
                      test_format("%s --help lacks", tool));
    }
}

Test(manual, the_librarys_page_has_the_functions_and_errors_of_the_headers)
{
    const char *page = read_text(test_source_path("man/libclml.3.scd"));
    const char *headers =
        shell_run(test_format("cat '%s'/*.h", test_source_path("lib/include/clml"))).out;
    const char *declared = extract("^CLML_API [^(]*\\b(clml_\\w+)\\(", headers);
    const char *listed = extract("\\*(clml_\\w+)\\*\\(\\)", page);
    expect_subset(declared, listed, "libclml(3) lacks");
    expect_subset(listed, declared, "no header declares");

    const char *statuses = extract("^ +(CLML_ERROR_\\w+) =", headers);
    const char *explained = extract("\\*(CLML_ERROR_\\w+)\\*", page);
    expect_subset(statuses, explained, "libclml(3) lacks");
    expect_subset(explained, statuses, "no header declares");
}

/* Whether a heading of the page has this anchor, as GitHub makes them. */
static bool has_anchor(const char *path, const char *anchor)
{
    g_autoptr(GRegex) dropped = g_regex_new("[^\\w \n-]", 0, 0, NULL);
    const char *headings = extract("^#+ (.+)$", read_text(path));
    g_autofree char *plain = g_regex_replace_literal(dropped, headings, -1, 0, "", 0, NULL);
    g_autofree char *anchors = g_ascii_strdown(g_strdelimit(plain, " ", '-'), -1);
    return strstr(anchors, test_format("\n%s\n", anchor)) != NULL;
}

static void check_links(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) links = find_all("\\]\\((?!https?:)([^) ]+)\\)", read_text(path));
    for (size_t i = 0; i < links->len; i++) {
        const char *link = links->pdata[i];
        g_auto(GStrv) parts = g_strsplit(link, "#", 2);
        const char *target = *parts[0] ? test_format("%s/%s", folder, parts[0]) : path;
        cr_expect(g_file_test(target, G_FILE_TEST_EXISTS) &&
                      (!parts[1] || has_anchor(target, parts[1])),
                  "%s: %s leads nowhere", path, link);
    }
}

Test(manual, every_link_leads_somewhere_and_the_readme_names_every_page)
{
    const char *readme = test_source_path("README.md");
    const char *pages = list_files("docs", ".md");
    expect_subset(extract("/(docs/[^/\n]+)$", pages),
                  extract("\\]\\((docs/[^)#]+)", read_text(readme)), "the README lacks");
    g_autoptr(GPtrArray) paths = find_all("^(.+)$", pages);
    check_links(readme);
    check_links(test_source_path("CONTRIBUTING.md"));
    for (size_t i = 0; i < paths->len; i++) {
        check_links(paths->pdata[i]);
    }
}
