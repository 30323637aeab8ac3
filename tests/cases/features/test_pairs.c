/* Which inputs 'sift match' pairs. The files hold no keypoints, so a list is its names alone. */
#include "apps/shell.h"

TestSuite(case_pairs, .timeout = 120);

static void expect_pairs(const char *arguments, const char *pairs, const char *err)
{
    shell_expect(test_format("mkdir -p in && for i in $(seq 12); do : > in/f$i.sift; done && "
                             "sift match %s -o list && grep . list | sed s/.sift//g | paste -sd,",
                             arguments),
                 0, test_format("%s\n", pairs), err);
}

Test(case_pairs, a_sequence_follows_the_numbers_in_a_folder)
{
    static const char all[] =
        "f1 f2,f2 f3,f3 f4,f4 f5,f5 f6,f6 f7,f7 f8,f8 f9,f9 f10,f10 f11,f11 f12";
    expect_pairs("in --sequential 1", all, NULL);
    expect_pairs("./in/ --sequential 1", all, NULL);
    shell_expect("mkdir -p a/9 a/10 b && touch z.sift a/9/09.sift a/9/100.sift a/9/11.sift "
                 "a/10/1.sift b/2.sift b/10.sift",
                 0, "", NULL);
    expect_pairs("b z.sift a --sequential 1",
                 "b/2 b/10,b/10 z,z a/9/09,a/9/09 a/9/11,a/9/11 a/9/100,a/9/100 a/10/1", NULL);
}

Test(case_pairs, named_files_keep_their_order)
{
    expect_pairs("in/f10.sift in/f2.sift in/f1.sift --sequential 1", "f10 f2,f2 f1", NULL);
    expect_pairs("in/f1.sift in/f10.sift in/f2.sift --sequential 1", "f1 f10,f10 f2",
                 "in/f10.sift before in/f2.sift");
}

Test(case_pairs, a_header_says_which_columns_hold_the_pair)
{
    static const char *const tables[] = {
        "a,b\\nf1.sift,f2.sift",
        "b,a\\nf2.sift,f1.sift",
        "\"Image 2\";\"Image 1\"\\nf2.sift;f1.sift",
        ",left,right,score\\n0,f1.sift,f2.sift,0.9",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        shell_expect(test_format("printf '%s' > pairs.csv", tables[i]), 0, "", NULL);
        expect_pairs("in --pairs pairs.csv", "f1 f2", NULL);
    }
    shell_expect("printf 'a,b,c\\nf1.sift,f2.sift,f3.sift' | sift match in --pairs -", 1, "",
                 "does not name two inputs");
}
