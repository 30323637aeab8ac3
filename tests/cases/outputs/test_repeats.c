/* Options that are given twice. */
#include "apps/shell.h"

TestSuite(case_repeats, .timeout = 120);

Test(case_repeats, a_second_file_or_column_is_refused)
{
    static const char *const uses[][2] = {
        {"facedetect a.png", "--output"},         {"sift extract a.png", "--mask"},
        {"sift extract a.png", "--keypoints"},    {"sift extract a.png", "--draw"},
        {"sift convert a.key", "--files-from"},   {"sift match in", "--pairs"},
        {"lda train c -k 2 -o m", "--vocab"},     {"lda train c -k 2", "--output"},
        {"lda train c -k 2 -o m", "--id-column"}, {"lda report m", "--corpus"},
        {"lda report m --corpus c", "--by"},      {"mlp train t -o m", "--labels"},
        {"mlp train t -o m", "--class-weights"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const char *option = uses[i][1];
        shell_expect(test_format("%s %s one %s=two", uses[i][0], option, option), 2, "",
                     "was given both 'one' and 'two'");
    }
    shell_expect("mlp train t -o one --output two", 2, "", "--output takes one MODEL");
}

Test(case_repeats, settings_are_overridden_and_lists_add_up)
{
    shell_expect("printf 'red fox hen\\nblue fox hen\\n' >c.txt; echo red >one; echo blue >two; "
                 "set -- lda train c.txt -k 2 --iterations 1 --stop-list one --stop-list two; "
                 "\"$@\" --seed 3 --seed 4 -o a.lda -o a.lda >topics && "
                 "\"$@\" --seed 4 -o b.lda >topics && cmp a.lda b.lda",
                 0, "", "vocabulary: 2");
}
