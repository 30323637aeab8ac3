/* How facedetect comes by its files. */
#include "apps/shell.h"

TestSuite(app_inputs, .init = shell_make_photos, .timeout = 300);

Test(app_inputs, reads_standard_input_and_pipes)
{
    shell_expect("cat face.png | facedetect -", 0, FACE_BOX "\n", NULL);
    shell_expect("cat face.png | facedetect none.jpg /dev/stdin", 0, FACE_BOX " /dev/stdin\n",
                 NULL);
    shell_expect(": | facedetect -", 1, "", "standard input: ");
}

Test(app_inputs, walks_folders_in_sorted_order)
{
    shell_expect("mkdir -p in/b in/.hidden && ln -s .. in/b/loop && echo text > in/a.txt && "
                 "for name in c.PNG b/bare a.png .d.png .hidden/e.png; do cp face.png in/$name; "
                 "done; facedetect in",
                 0, FACE_BOX " in/a.png\n" FACE_BOX " in/b/bare\n" FACE_BOX " in/c.PNG\n",
                 "skipped in/a.txt, which is not PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM");
    shell_expect("mkdir empty; facedetect empty", 1, "", "found no PNG");
}

Test(app_inputs, a_broken_link_in_a_folder_is_a_bad_file)
{
    shell_expect("mkdir in && cp face.png in && ln -s gone in/lost.jpg && facedetect in", 1,
                 FACE_BOX " in/face.png\n", "in/lost.jpg: No such file");
}

Test(app_inputs, order_does_not_depend_on_threads)
{
    g_autoptr(GString) expected = g_string_new("");
    for (int i = 10; i < 30; i++) {
        g_string_append_printf(expected, FACE_BOX " in/%d.png\n", i);
    }
    shell_expect("mkdir in; for i in $(seq 10 29); do cp face.png in/$i.png; done", 0, "", NULL);
    shell_expect("facedetect --threads 1 --min-size 60 in", 0, expected->str, NULL);
    shell_expect("facedetect --threads 7 --min-size 60 in -o out", 0, expected->str, NULL);
}

Test(app_inputs, reads_lists_as_people_save_them)
{
    static const char *const cases[][2] = {
        {"printf 'face.png \\né 1.png'", ""},
        {"printf '\\357\\273\\277face.png\\r\\n\\r\\n \\r\\né 1.png\\r\\n'", ""},
        {"printf 'face.png\\ré 1.png\\r'", ""},
        {"printf 'face.png\\r\\né 1.png\\r\\n' | iconv -f UTF-8 -t UTF-16", ""},
        {"printf 'face.png\\n\\351 1.png\\n'", "--encoding windows-1252"},
        {"printf '  face.png\\n\"é 1.png\"\\n'", ""},
        {"printf 'face.png\\0é 1.png\\0'", "-0"},
    };
    shell_expect("cp face.png 'é 1.png'", 0, "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("%s | facedetect --files-from - %s", cases[i][0], cases[i][1]), 0,
                     FACE_BOX " face.png\n" FACE_BOX " é 1.png\n", NULL);
    }
    shell_expect("printf 'face.png\\0' | facedetect --files-from -", 1, "", "add --null");
    shell_expect("echo a | facedetect --files-from - --encoding morse", 1, "", "'morse'");
    shell_expect("facedetect --files-from gone face.png", 1, FACE_BOX " face.png\n", "gone: No");
}

Test(app_inputs, odd_names_keep_the_output_well_formed)
{
    shell_expect("mkdir in; cp face.png 'in/\xE9\"\n.png'; facedetect in", 0,
                 FACE_BOX " in/\xE9\"\\n.png\n", NULL);
    json_auto_t *lines = shell_json_lines(shell_run("facedetect --json in").out);
    const char *name = NULL;
    const char *exact = NULL;
    cr_assert_eq(json_unpack(lines, "[{ss ss}!]", "file", &name, "file_base64", &exact), 0);
    cr_assert_str_eq(name, "in/\xEF\xBF\xBD\"\n.png");
    shell_expect(test_format("echo %s | base64 -d", exact), 0, "in/\xE9\"\n.png", NULL);
    shell_expect("cp -- face.png -é.png; facedetect -o ü.png -- -é.png; ls ü.png", 0,
                 FACE_BOX "\nü.png\n", NULL);
}
