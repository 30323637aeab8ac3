/* facedetect on video files. The programs ffmpeg and ffprobe make the inputs and judge the outputs.
 */
#include <stdlib.h>

#include "apps/shell.h"

#define FFMPEG "ffmpeg -nostdin -v error -y "
#define PROBE "ffprobe -v error -of csv=p=0 -show_entries "
#define BLUR "facedetect -q --blur --detector cascade --min-size 60 "
#define PATTERN "-f lavfi -i testsrc2=64x48:r=10:d=1 -f lavfi -i sine=d=1 "

static void copy_cases(void)
{
    shell_make_photos();
    shell_expect(test_format("cp '%s'/*.mp4 .", test_source_path("tests/cases/faces")), 0, "",
                 NULL);
}

static void require_ffmpeg(void)
{
    if (!HAS_VIDEO) {
        cr_skip_test("built without FFmpeg");
    }
    if (shell_run("command -v ffmpeg ffprobe").status != 0) {
        cr_skip_test("missing program: ffmpeg");
    }
}

TestSuite(app_movies, .init = copy_cases, .timeout = 300);
TestSuite(slow_app_movies, .init = copy_cases, .timeout = 600);

/* The command prints the same for both files, which it calls $f. */
static void expect_same(const char *command, const char *first, const char *second)
{
    const char *expected = shell_run(test_format("f=%s; %s", first, command)).out;
    cr_assert_str_not_empty(expected, "%s", command);
    shell_expect(test_format("f=%s; %s", second, command), 0, expected, NULL);
}

/* For each frame as it is shown: X if a square of 4 pixels is black, or a dot. */
static void expect_black(const char *name, int x, int y, const char *pattern)
{
    shell_expect(test_format(FFMPEG
                             "-i %s -vf crop=4:4:%d:%d,scale=1:1,format=gray -f rawvideo - | "
                             "od -An -v -w1 -tu1 | awk '{printf $1 < 6 ? \"X\" : \".\"}'",
                             name, x, y),
                 0, pattern, NULL);
}

Test(app_movies, a_lost_face_stays_covered)
{
    require_ffmpeg();
    shell_expect(BLUR "--min-size 30 --solid two-faces.mp4 -o out.mp4", 0, "", NULL);
    expect_black("out.mp4", 104, 50, "XXXXXXXXXXXX");
    expect_black("out.mp4", 360, 50, "XXXXXXXXXXXX");
    expect_black("out.mp4", 360, 230, "............");
}

Test(slow_app_movies, the_network_covers_a_tilted_face_and_one_of_ten_bits)
{
    require_ffmpeg();
    shell_expect("for f in two-faces hlg; do facedetect -q --device auto --blur --solid $f.mp4 -o "
                 "out/; done",
                 0, "", "");
    expect_black("out/two-faces.mp4", 360, 50, "XXXXXXXXXXXX");
    shell_expect(
        FFMPEG
        "-i out/two-faces.mp4 -vf trim=start_frame=5:end_frame=8 -fps_mode passthrough tilted.y4m",
        0, "", "");
    expect_black("tilted.y4m", 157, 52, "XXX");
    expect_black("tilted.y4m", 174, 66, "XXX");
    expect_black("tilted.y4m", 153, 76, "XXX");
    expect_black("out/hlg.mp4", 124, 120, "XXXXXXXXXX");
}

Test(app_movies, colours_tags_and_depth_are_kept)
{
    require_ffmpeg();
    shell_expect(BLUR "--min-size 300 bt709.mp4 -o out/; " BLUR "hlg.mp4 -o out/", 0, "",
                 "no face in 10 of 10");
    const char *tags = PROBE "stream=codec_name,pix_fmt,color_range,color_space,color_transfer,"
                             "color_primaries,nb_frames $f";
    expect_same(tags, "bt709.mp4", "out/bt709.mp4");
    expect_same(tags, "hlg.mp4", "out/hlg.mp4");
    expect_same(FFMPEG "-i $f -vf format=rgb24,crop=1:1 -f rawvideo - | od -tu1", "bt709.mp4",
                "out/bt709.mp4");
    shell_expect("facedetect -q --min-size 60 hlg.mp4 && ! facedetect -q --min-size 60 out/hlg.mp4",
                 0, "", NULL);
}

Test(app_movies, sound_and_timing_are_kept_and_nothing_else)
{
    require_ffmpeg();
    shell_expect("printf '1\\n00:00:00,000 --> 00:00:01,000\\nsecret\\n' > a.srt; " FFMPEG PATTERN
                 "-i face.png -i a.srt -map 0 -map 1 -map 2 -map 3 -c:s mov_text -c:v:1 copy "
                 "-disposition:v:1 attached_pic "
                 "-filter:v:0 'select=lt(n\\,4)+eq(n\\,8),setsar=4/3' -fps_mode vfr -bf 0 "
                 "-metadata location=+48.8+002.3/ -metadata title=secret -metadata:s "
                 "handler_name=secret in.mp4; " BLUR "in.mp4 -o out.mp4",
                 2, "", "subtitles are left out");
    shell_expect(PROBE
                 "stream=codec_name:format_tags=location out.mp4 | xargs; grep -c secret out.mp4",
                 1, "h264 aac\n0\n", NULL);
    expect_same(
        PROBE
        "packet=pts_time,duration_time:stream=duration,sample_aspect_ratio -select_streams V $f",
        "in.mp4", "out.mp4");
    expect_same(FFMPEG "-i $f -map 0:a -c copy -f framemd5 -", "in.mp4", "out.mp4");
}

Test(app_movies, sound_is_encoded_again_only_if_it_must_be)
{
    require_ffmpeg();
    shell_expect(FFMPEG PATTERN "-c:a pcm_mulaw in.mov; " BLUR "in.mov -o out.mp4", 2, "",
                 "pcm_mulaw sound is encoded again, as aac");
    /* One second of a tone of 440 Hz. */
    const double crossings = strtod(
        shell_run("ffmpeg -i out.mp4 -af astats -f null - 2>&1 | sed -n 's/.*Zero crossings: //p'")
            .out,
        NULL);
    cr_assert(crossings > 870 && crossings < 920, "%g", crossings);
    shell_expect(BLUR "in.mov -o out.mov; " PROBE "stream=codec_name out.mov", 0,
                 "h264\npcm_mulaw\n", "no face");
    shell_expect(BLUR "out.mp4 -o - | " PROBE "stream=codec_name -", 0, "h264\naac\n", "no face");
}

Test(app_movies, a_clip_trimmed_inside_an_open_group_of_pictures_is_not_damaged)
{
    require_ffmpeg();
    shell_expect(FFMPEG "-f lavfi -i testsrc2=64x48:d=2 -x264-params "
                        "open-gop=1:keyint=12:b-adapt=0:scenecut=0 a.mp4; " FFMPEG
                        "-ss 1.2 -i a.mp4 -c copy in.mp4; " BLUR "in.mp4 -o out.mp4",
                 2, "", "no face in 20 of 20");
}

Test(app_movies, boxes_and_covers_follow_the_rotation)
{
    require_ffmpeg();
    static const struct {
        int degrees;
        const char *filter;
        int orientation;
    } turns[] = {{90, "transpose=1", 8}, {180, "hflip,vflip", 3}, {270, "transpose=2", 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        /* FFmpeg 6 has another option for it. */
        shell_expect(test_format(FFMPEG
                                 "-i face.png -vf %s -pix_fmt yuv422p -qp 0 a.mp4; " FFMPEG
                                 "-display_rotation %d -i a.mp4 -c copy in.mp4 2> log || " FFMPEG
                                 "-i a.mp4 -c copy -metadata:s:v rotate=%d in.mp4",
                                 turns[i].filter, turns[i].degrees, turns[i].degrees),
                     0, "", NULL);
        const json_t *line = shell_json("facedetect --json --min-size 60 in.mp4 | tee b.json");
        const json_t *face = json_array_get(json_object_get(line, "faces"), 0);
        cr_assert(shell_number(line, "orientation") == turns[i].orientation &&
                  shell_number(line, "width") == FACE_PICTURE_WIDTH);
        cr_assert(abs((int)shell_number(face, "x") - FACE_X) <= 3 &&
                  abs((int)shell_number(face, "y") - FACE_Y) <= 3);
        const char *out = i == 0 ? "out.mkv" : "out.mp4";
        shell_expect(
            test_format("facedetect -q --blur --solid --margin 0 --boxes b.json in.mp4 -o %s", out),
            0, "", NULL);
        expect_black(out, FACE_X + 8, FACE_Y + 8, "X");
    }
    expect_same(PROBE "stream=width:stream_side_data=rotation $f", "in.mp4", "out.mp4");
}

Test(app_movies, blur_does_the_videos_of_a_folder_and_names_the_bad_one)
{
    require_ffmpeg();
    shell_expect("mkdir -p in/sub; cp face.png in; cp hlg.mp4 in/sub/b.MOV; head -c 9000 hlg.mp4 > "
                 "in/a.mp4; "
                 "facedetect --blur --detector cascade --min-size 60 in -o out > boxes",
                 1, "", "in/a.mp4: the video is damaged");
    shell_expect("find out -type f | sort; sed -n '1p;$p' boxes | cut -d ' ' -f 5-", 0,
                 "out/face.png\nout/sub/b.MOV\nin/face.png\n9 in/sub/b.MOV\n", NULL);
    shell_expect("rm in/face.png; " BLUR "in -o in", 1, "", "which is an input");
}

Test(app_movies, bad_files_are_refused_and_leave_no_output)
{
    require_ffmpeg();
    shell_expect(
        FFMPEG
        "-i hlg.mp4 -c copy a.mkv -c copy -movflags faststart a.mp4 -map 0 -map 0 -c copy two.mp4; "
        "head -c 11000 a.mkv > cut.mkv; head -c 11000 a.mp4 > cut.mp4; "
        "printf 'ffconcat version 1.0\\nfile hlg.mp4\\n' > list.mp4",
        0, "", NULL);
    static const char *const cases[][2] = {
        {"cut.mkv", "cut off"},
        {"cut.mp4", "cut off"},
        {"two.mp4", "several videos"},
        {"list.mp4", "unknown format"},
        {"--max-pixels 999 a.mp4", "past the limit of 999 pixels"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format(BLUR "%s -o out.mp4", cases[i][0]), 1, "", cases[i][1]);
    }
    shell_expect(BLUR "a.mp4 -o /dev/full", 1, "", "No space left");
    shell_expect(FFMPEG
                 "-loop 1 -i face.png -frames:v 20 -pix_fmt yuv420p a.y4m; mkfifo frames boxes; "
                 "facedetect --min-size 90 frames -o out.mp4 > boxes & exec 4< boxes 3> frames; "
                 "cat a.y4m >&3; read -r box <&4; kill $!; wait; find . -name '*out*'",
                 0, "", "");
}
