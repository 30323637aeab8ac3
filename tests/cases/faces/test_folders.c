/* What facedetect takes from folders, what it leaves undone, and what it finds in its outputs. */
#include <unistd.h>

#include "apps/shell.h"

static void make_folder(void)
{
    shell_make_photos();
    shell_expect("mkdir in && cp face.png in/a.png", 0, "", NULL);
}

TestSuite(cases_faces_folders, .init = make_folder, .timeout = 300);

/* Prints the exit status and the files that errors name. */
static const char BLUR[] = "facedetect -q --blur --detector cascade in -o out 2> log; echo $?; "
                           "sed -n 's/^facedetect: error: \\([^ :]*\\).*/\\1/p' log";

Test(cases_faces_folders, blur_names_each_picture_and_video_that_it_does_not_do)
{
    shell_expect("cd in; mkdir sub .cache; touch b.GIF c.nef d.mp4 sub/e.CR3 sub/f.MoV; "
                 "printf 'GIF89a' > g; printf '0000ftypisom' > h.dat; "
                 "echo YUV4MPEG2 W2 H2 > i; ln -s gone j.mkv; ln -s g k; "
                 "printf 'II*\\0' > n.bin; cp a.png .l.png; cp a.png .cache/m",
                 0, "", NULL);
    shell_expect(BLUR, 0,
                 "1\nin/.cache/m\nin/.l.png\nin/b.GIF\nin/c.nef\nin/g\nin/h.dat\nin/i\n"
                 "in/k\nin/n.bin\nin/sub/e.CR3\nin/d.mp4\nin/j.mkv\nin/sub/f.MoV\n",
                 NULL);
    shell_expect("ls -A out", 0, "a.png\n", NULL);
    shell_expect("facedetect in", 0, FACE_BOX " in/a.png\n", "skipped 11 files");
}

Test(cases_faces_folders, other_files_do_not_fail_blur)
{
    shell_expect("cd in; echo P1 notes > notes.txt; echo %PDF-1.4 > b.pdf; touch empty .DS_Store "
                 "._a.png ._c.heic; mkfifo pipe",
                 0, "", NULL);
    shell_expect(BLUR, 0, "0\n", NULL);
}

Test(cases_faces_folders, blur_names_a_file_of_several_pictures)
{
    static const char two_frames[] = "\0\0\0\x08"
                                     "acTL\0\0\0\x02\0\0\0\0\xf3\x8d\x93\x70";
    test_temp_file("chunk", two_frames, sizeof two_frames - 1);
    shell_expect("(head -c 33 face.png; cat chunk; tail -c +34 face.png) > in/b.png; "
                 "cat none.jpg none.jpg > in/c.jpg; cat face.png face.png > in/d.png; "
                 "printf 'P5 1 1 255 aP5 1 1 255 b' > in/e.pgm",
                 0, "", NULL);
    shell_expect(BLUR, 0, "1\nin/b.png\nin/c.jpg\nin/d.png\nin/e.pgm\n", NULL);
    shell_expect("cat in/b.png | facedetect -q --blur --detector cascade - -o b.png", 1, "",
                 "several pages or frames");
    shell_expect("ls out; test ! -e b.png", 0, "a.png\n", NULL);
}

Test(cases_faces_folders, a_folder_that_cannot_be_read_is_named)
{
    if (geteuid() == 0) {
        cr_skip_test("root can read every folder");
    }
    shell_expect("mkdir -p in/b in/c/d; chmod 0 in/b; chmod 400 in/c", 0, "", NULL);
    shell_expect(test_format("%s; chmod 700 in/b in/c", BLUR), 0, "1\nin/b\nin/c/d\n", NULL);
}

Test(cases_faces_folders, links_are_followed_and_each_folder_is_searched_once)
{
    shell_expect("mkdir far in/z in/.h; for f in far in/z in/.h; do cp face.png $f; done; "
                 "ln -s ../far in/b; ln -s ../far in/c; ln -s z in/d; ln -s .h in/e; "
                 "ln -s ../in far/back; facedetect in far -o out | cut -d ' ' -f 5",
                 0, "in/a.png\nin/b/face.png\nin/e/face.png\nin/z/face.png\n", NULL);
    shell_expect("ls out/in/b", 0, "face.png\n", NULL);
}

Test(cases_faces_folders, an_output_folder_inside_the_input_is_not_read)
{
    const char *const modes[] = {"", "--blur --detector cascade", "--crop"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const char *run = test_format("facedetect %s in -o ./in/out/", modes[i]);
        shell_expect(test_format("rm -rf in/out; %s", run), 0, FACE_BOX " in/a.png\n", NULL);
        shell_expect(test_format("%s && find in -type f | wc -l", run), 0,
                     FACE_BOX " in/a.png\n2\n", "skipped in/out");
    }
    shell_expect("facedetect in -o in", 1, "", "which is an input");
}

Test(cases_faces_folders, sift_does_not_read_its_output_folders)
{
    const char *run = "sift extract in -o in/out --draw in/drawn > /dev/null && "
                      "sift convert in/out --format lowe -o in/out/keys > /dev/null && "
                      "find in -type f | sort";
    const char *files = "in/a.png\nin/drawn/a.png\nin/out/a.tsv\nin/out/keys/a.key\n";
    shell_expect(run, 0, files, "");
    shell_expect(run, 0, files, "skipped in/drawn");
}

Test(cases_faces_folders, stale_crops_are_named_and_kept)
{
    const char *stale = "2>&1 | sed -n 's/.*warning: \\([^ ]*\\) is not from this run.*/\\1/p'";
    shell_expect("mkdir out; cd out; touch a.png a-1.png a-2.png a-10.png a-02.png a-2.jpg b-1.png",
                 0, "", NULL);
    shell_expect(test_format("facedetect -q --crop in -o out %s", stale), 0,
                 "out/a.png\nout/a-2.png\nout/a-10.png\n", NULL);
    shell_expect("rm out/a-2.png out/a-10.png; ls out | wc -l", 0, "5\n", NULL);
    shell_expect(test_format("facedetect -q --crop --biggest in -o out %s", stale), 0,
                 "out/a-1.png\n", NULL);
    shell_expect(test_format("cd out; rm a.png; facedetect -q --crop --max-size 30 ../in/a.png "
                             "-o a.png %s",
                             stale),
                 0, "a-1.png\n", NULL);
    shell_expect("cp face.png in/a-1.png; facedetect -q --crop in -o out && "
                 "facedetect -q --crop in -o out",
                 0, "", NULL);
}
