/* Files and text as people save them, and what becomes of users' text in the tools' output. */
#include "apps/sift_photos.h"

#define LDA_TRAIN "lda train -k 2 --iterations 1 -o m.lda "

TestSuite(app_ordinary, .timeout = 120);

Test(app_ordinary, documents_that_are_not_text_are_named)
{
    static const char *const cases[][2] = {
        {"PK\\3\\4\\24\\0", "such as an xlsx, ods or docx file: save it as CSV"},
        {"\\320\\317\\21\\340\\241\\261", "such as xls or doc: save or export it"},
        {"%%PDF-1.4\\nplain words\\n", "a PDF document: extract its text"},
        {"{\\\\rtf1\\\\ansi words}", "an RTF document"},
        {"\\3757zXZ\\0", "an xz file: unpack it"},
        {"\\211PNG\\r\\n", "a PNG image"},
        {"caf\\351,1\\n", "line 1: not UTF-8 text; if it is text, name its encoding (--encoding)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("printf '%s' > f; " LDA_TRAIN "f", cases[i][0]), 1, "",
                     cases[i][1]);
        shell_expect("gzip < f | mlp train - -o m.mlp", 1, "", cases[i][1]);
    }
}

Test(app_ordinary, a_folder_of_other_pictures_is_told_how_to_convert_them)
{
    shell_expect("mkdir in; echo > in/a.txt; printf GIF89a > in/b.GIF; facedetect in", 1, "",
                 "in/b.GIF: GIF images are not supported: convert");
}

Test(app_ordinary, snowball_stop_lists_have_comments)
{
    const json_t *told =
        shell_json("echo 'ich person pronoun haus' > t; "
                   "printf ' | A list\\nich | first person, pronoun\\n' > stop; " LDA_TRAIN
                   "t --stop-list stop --json");
    cr_expect_eq(shell_number(told, "tokens"), 3);
}

Test(app_ordinary, feature_tables_survive_a_spreadsheet, .init = sift_make_photos)
{
    shell_expect("sift extract a.png -o a.tsv && sift match a.tsv a.tsv > clean && "
                 "(printf 'sep=;\\r\\nMy features;;\\r\\n;;\\r\\n'; "
                 "sed 's/descriptor_hex/Descriptor Hex/; s/$/\\r/' a.tsv | tr '.\\t' ',;') > b.tsv "
                 "&& test $(wc -l < clean) -gt 9 && sift match b.tsv a.tsv | cmp - clean",
                 0, "", NULL);
}

Test(app_ordinary, pairs_may_have_a_heading_but_no_misspelt_pair, .init = sift_make_photos)
{
    shell_expect("printf 'My pairs;;\\r\\nFirst;Second;\\r\\n\"b.png\";a.png;\\r\\n' > p; "
                 "sift match a.png b.png --pairs p | grep png",
                 0, "b.png a.png\n", "");
    shell_expect("cp b.png e\u0301.png; echo é.png a.png | sift match *.png --pairs - | grep png",
                 0, "e\u0301.png a.png\n", "");
    static const char *const wrong[] = {"c.png d.png\\na.png b.png", "a.png b\\na.png b.png",
                                        "a.png b.png\\nc d"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        shell_expect(test_format("printf '%s' | sift match a.png b.png --pairs -", wrong[i]), 1, "",
                     "does not name two inputs");
    }
}

Test(app_ordinary, corrections_are_told_and_ranks_make_the_same)
{
    const char *train = "mlp train t.csv --target y --epochs 1 -o m.mlp --json";
    shell_expect("printf 'y,a\\np,1\\nq,2\\nQ,3\\nTotal,6\\n' > t.csv", 0, "", NULL);
    cr_expect(strstr(shell_run(train).err, "in another case or spelling: 1, in 'y' (--keep-case)"));
    cr_expect(strstr(shell_run(test_format("%s --keep-case", train)).err, "'Q', 'p', 'q'\n"));
    const shell_result ranks = shell_run(test_format("%s %s --mpi", shell_mpirun(2), train));
    cr_expect(ranks.status == 0 && strstr(ranks.err, "classes: 'p', 'q'\n") &&
                  strstr(ranks.err, "line 5 is left out"),
              "%s", ranks.err);
}

Test(app_ordinary, messages_show_control_characters)
{
    shell_expect("facedetect 'é\033[2J\xE9\xC2\x9B.png'", 1, "", "é\\x1B[2J\\xE9\\xC2\\x9B.png: ");
}

Test(app_ordinary, a_terminal_is_shown_control_characters, .init = shell_make_photos)
{
    if (shell_run("script -qec true /dev/null").status != 0) {
        cr_skip_test("script(1) cannot make a terminal");
    }
    shell_expect("mkdir in; cp face.png 'in/\033c.png'; cp face.png in/b.png; "
                 "printf 'id,text\\n\033c,red fox\\n' > t.csv",
                 0, "", NULL);
    static const char *const commands[] = {"facedetect in", "sift extract in", "sift match in",
                                           LDA_TRAIN "t.csv --documents -"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *shown =
            shell_run(test_format("script -qec '%s 2>log' /dev/null", commands[i])).out;
        cr_expect(strstr(shown, "\\x1Bc") && !strchr(shown, '\033'), "%s", commands[i]);
        cr_expect(strstr(shell_run(commands[i]).out, "\033c"), "%s", commands[i]);
    }
}

Test(app_ordinary, a_wrong_device_is_told_before_the_input_is_read)
{
    shell_expect(LDA_TRAIN "missing --device gpus", 2, "", "unknown device \"gpus\"");
    shell_expect("CLML_DEVICE=99 mlp train missing -o m.mlp", 1, "", "no OpenCL device \"99\"");
}

/* The device of a large input is opened beside the reading. Nothing is ever written to the pipe, so
 * the first reading never ends; the second fails in its first line. */
Test(app_ordinary, a_wrong_device_does_not_wait_for_a_large_input)
{
    shell_expect("yes red fox | head -c 9000000 >large.txt; mkfifo stop; timeout 20 " LDA_TRAIN
                 "large.txt --stop-list stop --device gpus",
                 2, "", "unknown device \"gpus\"");
    shell_expect("truncate -s 9000000 zeros; mlp train zeros -o m.mlp --device gpus", 2, "",
                 "unknown device \"gpus\"");
}
