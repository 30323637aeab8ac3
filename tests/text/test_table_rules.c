/* The manual must quote every threshold and word list that the readers guess by. */
#include <glib.h>
#include <string.h>

#include "support/support.h"

TestSuite(table_rules, .timeout = 30);

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

Test(table_rules, the_manual_quotes_them)
{
    g_autofree char *header = NULL;
    g_autofree char *manual = NULL;
    cr_assert(g_file_get_contents(test_source_path("lib/text/table_rules.h"), &header, NULL, NULL));
    cr_assert(g_file_get_contents(test_source_path("docs/formats.md"), &manual, NULL, NULL));
    /* Rewrites each rule as its row of the manual, on a line that starts with a bar. */
    static const char *const STEPS[][2] = {
        {"\"\\s+\"", ""},
        {"\\|", "`, `"},
        {"^ +\\w+ =\\s+(\\d+),\\s+/\\* (.*) \\*/", "| \\1 | \\2 |"},
        {"^/\\* (.*) \\*/\\nstatic const char \\w+\\[\\] =\\s+\"(.*)\";", "| \\1 | `\\2` |"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        g_autofree char *before = header;
        header = replace_all(before, STEPS[i][0], STEPS[i][1]);
    }
    cr_expect_null(strchr(header, '='), "a rule has no comment on one line: %s",
                   strchr(header, '='));
    g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
    size_t rows = 0;
    for (char **line = lines; *line; line++) {
        rows += **line == '|';
        cr_expect(**line != '|' || strstr(manual, *line), "docs/formats.md lacks %s", *line);
    }
    cr_expect_gt(rows, 0);
}
