/* facedetect and sift with their files divided between ranks. */
#include <string.h>

#include "apps/sift_photos.h"

TestSuite(app_ranks_images, .timeout = 300);

/* `command` may write to the folder "out". */
static shell_result expect_as_alone(const char *feeder, const char *command, size_t rank_count)
{
    const char *launcher = shell_mpirun(rank_count);
    const shell_result alone =
        shell_run(test_format("rm -rf out alone; mkdir out; %s | %s", feeder, command));
    const shell_result shared = shell_run(
        test_format("mv out alone; mkdir out; %s | %s %s --mpi", feeder, launcher, command));
    cr_assert_eq(shared.status, alone.status, "%s: %s", command, shared.err);
    cr_assert(strcmp(shared.out, alone.out) == 0, "%s on %zu ranks", command, rank_count);
    cr_assert_str_eq(shared.err, alone.err);
    shell_expect("diff -r alone out", 0, "", NULL);
    return shared;
}

Test(app_ranks_images, faces_and_bad_files_come_in_input_order, .init = shell_make_photos)
{
    shell_expect("mkdir -p in/sub; for n in 1 2 4 sub/5 sub/7; do cp face.png in/$n.png; done; "
                 "echo text > in/3.png; echo text > in/a.txt; head -c 900 face.png > in/sub/6.png",
                 0, "", NULL);
    for (size_t count = 1; count <= 3; count++) {
        const shell_result got = expect_as_alone(
            "cat face.png", "facedetect --min-size 80 --json in gone.png - -o out --crop", count);
        cr_assert(got.status == 1 && strstr(got.out, "sub/7.png") && strstr(got.err, "sub/6.png"));
    }
    cr_assert_str_eq(expect_as_alone("ls in/[12].png", "facedetect --files-from -", 3).out,
                     FACE_BOX " in/1.png\n" FACE_BOX " in/2.png\n");
}

Test(app_ranks_images, a_query_finds_a_face_on_any_rank, .init = shell_make_photos)
{
    const char *query = "facedetect -q --min-size 90 --max-size 100 none.jpg";
    cr_assert_eq(expect_as_alone(":", test_format("%s face.png", query), 2).status, 0);
    cr_assert_eq(expect_as_alone(":", test_format("%s none.jpg", query), 2).status, 2);
}

Test(app_ranks_images, one_input_is_left_to_rank_0, .init = shell_make_photos)
{
    shell_expect(test_format("cat face.png | %s facedetect --mpi -", shell_mpirun(2)), 0,
                 FACE_BOX "\n", "rank 0 takes this one alone");
}

Test(app_ranks_images, features_come_in_input_order, .init = sift_make_photos)
{
    const char *command = "sift extract a.png flat.png gone.png b.png turned.jpg";
    for (size_t count = 2; count <= 3; count++) {
        const shell_result got = expect_as_alone(":", command, count);
        cr_assert(got.status == 1 && strstr(got.out, "turned.jpg"));
    }
    expect_as_alone(":", test_format("%s --json --format lowe -o out", command), 2);
    shell_expect("test -s out/b.key", 0, "", NULL);
    shell_expect(test_format("%s sift match --mpi a.png b.png", shell_mpirun(2)), 2, "",
                 "--mpi is for 'sift extract'");
}

Test(app_ranks_images, the_launchers_pseudo_terminal_changes_no_byte, .init = sift_make_photos)
{
    shell_expect(test_format("cp a.png \"$(printf 'caf\\351.png')\"; for what in 'a.png --format "
                             "npz' 'caf* b.png'; do "
                             "sift extract $what >alone && %s sift extract --mpi $what >ranks "
                             "2>log && cmp alone ranks || exit; done",
                             shell_mpirun(2)),
                 0, "", NULL);
}

/* Rank 1 is killed once it has opened its input, a pipe, and so while rank 0 waits for it. */
Test(app_ranks_images, a_killed_rank_ends_the_job, .init = shell_make_photos)
{
    const shell_result got =
        shell_run(test_format("mkfifo pipe; { kill -9 $(cat pid1); } > pipe & "
                              "%s sh -c 'echo $$ > pid${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; "
                              "exec facedetect --mpi face.png pipe face.png'",
                              shell_mpirun(2)));
    cr_assert(got.status != 0 && got.status != 1, "status %d: %s", got.status, got.err);
}
