#include "cases/text/text_cases.h"

void text_cases_copy(void)
{
    shell_expect(test_format("cp '%s'/* .", test_source_path("tests/cases/text")), 0, "", NULL);
}

void text_cases_expect_counts(const char *arguments, const char *counts)
{
    shell_expect(test_format(LDA_ONCE "%s >topics && lda export m.lda --format word-topic-counts | "
                                      "cut -d' ' -f2- | sed 's/ 0:/ /' | tr '\\n' ,",
                             arguments),
                 0, counts, "saved");
}
