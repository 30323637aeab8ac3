/* --blur: its detector, its contact sheet, and correcting it with --boxes. */
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "apps/shell.h"

TestSuite(app_blur, .init = shell_make_photos, .timeout = 300);

#define BOX "\"x\": 2, \"y\": 1, \"width\": 3, \"height\": 2"
#define LISTED "facedetect -q --blur --solid --margin 0 --boxes b.json"

/* Writes b.json, and a.pgm, which is 6 by 4 and white. */
static void write_boxes(const char *json)
{
    test_temp_file("b.json", json, strlen(json));
    shell_expect("(echo P2 6 4 1; yes 1 | head -24) > a.pgm", 0, "", NULL);
}

static const char *black_pixels(const char *name)
{
    clml_picture *picture = shell_load(name, CLML_PIXEL_GRAY8);
    const char *pattern = "";
    for (size_t i = 0; i < 24; i++) {
        pattern =
            test_format("%s%s%c", pattern, i % 6 || !i ? "" : " ", picture->pixels[i] ? '.' : 'X');
    }
    clml_picture_free(picture);
    return pattern;
}

Test(app_blur, covers_a_turned_face_and_its_json_repeats_that)
{
    shell_expect(
        test_format(
            "cp '%s' t.jpg; facedetect --blur --min-size 60 t.jpg -o a.png --json > b.json && "
            "facedetect -q --blur t.jpg -o b.png --boxes b.json && cmp a.png b.png && "
            "grep -c '\"pose\".*\"tilt\".*\"landmarks\"' b.json",
            test_source_path("data/samples/astronaut_turned.jpg")),
        0, "1\n", NULL);
}

Test(app_blur, covers_an_upside_down_face_in_a_video)
{
    if (shell_run("command -v ffmpeg").status != 0) {
        cr_skip_test("missing program: ffmpeg");
    }
    const json_t *frame =
        shell_json("ffmpeg -v error -i face.png -vf vflip,scale=61:53 -pix_fmt yuv420p v.y4m && "
                   "facedetect --blur --min-size 20 --json v.y4m -o a.y4m && ! cmp -s v.y4m a.y4m");
    const json_t *face = json_array_get(json_object_get(frame, "faces"), 0);
    cr_assert_gt(fabs(shell_number(face, "tilt")), 150);
}

Test(app_blur, covers_a_face_that_is_drawn_in_alpha)
{
    clml_picture *face = shell_load("face.png", CLML_PIXEL_RGBA);
    for (size_t i = 0; i < (size_t)FACE_PICTURE_WIDTH * FACE_PICTURE_HEIGHT; i++) {
        uint8_t *pixel = face->pixels + 4 * i;
        pixel[3] = UINT8_MAX - pixel[1];
        memset(pixel, 0, 3);
    }
    ASSERT_OK(clml_image_save(&face->image, test_temp_path("ink.png"), NULL, &test_error));
    clml_picture_free(face);
    shell_expect("facedetect -q --blur --min-size 80 ink.png -o a.png", 0, "", NULL);
    clml_picture *covered = shell_load("a.png", CLML_PIXEL_RGBA);
    const uint8_t *nose = covered->pixels + 94 * covered->image.stride_bytes + (size_t)94 * 4;
    for (size_t x = 1; x < 8; x++) {
        cr_assert_eq(nose[4 * x + 3], nose[3]);
    }
    clml_picture_free(covered);
}

Test(app_blur, a_cascades_option_chooses_the_cascade_and_says_so)
{
    shell_expect("facedetect --blur --min-neighbors 2 face.png -o a.png", 0, FACE_BOX "\n",
                 "add --detector cascade");
    shell_expect("facedetect --blur --detector network --equalize face.png -o a.png", 2, "",
                 "do not apply to the network");
    shell_expect("facedetect --detector cascade --min-score .5 face.png", 2, "",
                 "do not apply to a cascade");
}

Test(app_blur, boxes_are_read_as_people_edit_them)
{
    static const char *const files[] = {
        "{\"file\": \"a.pgm\", \"width\": 6, \"height\": 4, \"faces\": [{" BOX "}]}\n",
        "\xEF\xBB\xBF[\r\n {\"file\": \"./a.pgm\",\r\n \"faces\": [ , {" BOX
        ",},\r\n]},\r\n]\r\n\r\n",
        "{\"file\": \"a.pgm\", \"faces\": [{" BOX
        ", \"note\": \"\\\",]\"}]},\n{\"file\": \"a.pgm\", \"faces\": []}",
        "{\"file\": \"a.pgm\", \"faces\": [{" BOX ", \"pose\": [1.0, 1.0, 2.0, 2.0, 30.0]}]}",
        "{\"file\":\"a.pgm\",\"faces\":[{\"x\":2.1,\"y\":1.0,\"width\":2.8,\"height\":2}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_boxes(files[i]);
        shell_expect(LISTED " a.pgm -o a.png", 0, "", NULL);
        cr_assert_str_eq(black_pixels("a.png"), "...... ..XXX. ..XXX. ......", "file %zu", i);
    }
    write_boxes(
        "{\"file\": \"a.pgm\", \"faces\": [{\"x\": -3, \"y\": 2, \"width\": 5, \"height\": 9}]}");
    shell_expect("iconv -t UTF-16 b.json > w; mv w b.json; " LISTED " $PWD/a.pgm -o a.png", 0, "",
                 NULL);
    cr_assert_str_eq(black_pixels("a.png"), "...... ...... XX.... XX....");
}

Test(app_blur, a_mistake_in_the_boxes_writes_nothing)
{
    static const char *const cases[][2] = {
        {"", "lists no picture"},
        {"2 1 3 2\n", "line 1"},
        {"{\"file\": \"face.png\", \"faces\": []}", "b.json does not list it"},
        {"{\"file\": \"a.pgm\"}", "list of \"faces\""},
        {"{\"file\": \"a.pgm\", \"faces\": []}\n\n{\"file\": \"a.pgm\",\n\"faces\": [{" BOX "} {",
         "line 4"},
        {"{\"file\": \"a.pgm\", \"faces\": [{" BOX ", " BOX "}]}", "duplicate"},
        {"{\"file\": \"a.pgm\", \"faces\": [{\"x\": 2, \"y\": 1, \"w\": 3, \"h\": 2}]}",
         "face 1 of a.pgm"},
        {"{\"file\": \"a.pgm\", \"faces\": [{\"x\": 0, \"y\": 0, \"width\": 0.5, \"height\": 1}]}",
         "in pixels"},
        {"{\"file\": \"a.pgm\", \"faces\": [{\"x\": 6, \"y\": 0, \"width\": 1, \"height\": 1}]}",
         "lies outside"},
        {"{\"file\": \"a.pgm\", \"width\": 4, \"height\": 6, \"faces\": []}", "is 6x4, but 4x6"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_boxes(cases[i][0]);
        shell_expect(LISTED " a.pgm -o a.png; echo $?; test ! -e a.png", 0, "1\n", cases[i][1]);
    }
}

Test(app_blur, a_videos_json_lists_the_predicted_faces_too)
{
    write_boxes("{\"file\": \"v.y4m\", \"frame\": 0, \"faces\": []}\n"
                "{\"file\": \"v.y4m\", \"frame\": 1, \"faces\": [{" BOX "}]}\n");
    shell_expect("printf 'YUV4MPEG2 W6 H4 Cmono\\nFRAME\\n%024dFRAME\\n%024d' 0 0 > v.y4m; " LISTED
                 " v.y4m -o - | tr -cd '\\20' | wc -c",
                 0, "6\n", "no face in 1 of 2 frames");
    shell_expect(
        "facedetect --blur --solid --boxes b.json --hold 1 --json v.y4m -o a.y4m > c.json; "
        "facedetect -q --blur --solid --boxes c.json v.y4m -o - | cmp - a.y4m",
        0, "", NULL);
    shell_expect("sed -i 2d b.json; " LISTED " v.y4m -o b.y4m; test ! -e b.y4m", 0, "",
                 "frame 1: not written");
}

Test(app_blur, the_sheet_points_out_doubtful_and_missing_faces)
{
    write_boxes("{\"file\": \"a.pgm\", \"faces\": [{" BOX ", \"score\": 0.65}, {" BOX "}]}"
                "{\"file\": \"<b>.pgm\", \"faces\": []} {\"file\": \"face.png\", \"faces\": [{" BOX
                "}]}");
    shell_expect(
        "cp a.pgm '<b>.pgm'; " LISTED " a.pgm '<b>.pgm' face.png -o out --sheet s.html; "
        "grep -o \"<[a-z]* class='[a-z]*\" s.html | xargs -d '\\n'; grep -c '<b>' s.html; grep -c "
        "base64 s.html",
        0,
        "<figure class='doubtful <rect class='doubtful <rect class='sure <figure class='empty "
        "<figure class='sure <rect class='sure\n0\n3\n",
        "no face in <b>.pgm");
    shell_expect(LISTED " a.pgm -o out --sheet s.jpg", 1, "", "must end in .html");
}

/* Each segment stands for what a phone stores there: EXIF with its location and thumbnail, XMP with
 * a depth map, IPTC and a comment. A motion photo's video follows the picture. */
Test(app_blur, no_metadata_survives)
{
    write_boxes("{\"file\": \"a.jpg\", \"faces\": [{" BOX "}]}");
    shell_expect(
        "(printf "
        "'\\377\\330\\377\\341\\0\\34Exif\\0\\0MM\\0*\\0\\0\\0\\10\\0\\0\\0\\0\\0\\0SECRET'; "
        "printf '\\377\\341\\0\\45http://ns.adobe.com/xap/1.0/\\0SECRET'; "
        "printf '\\377\\355\\0\\10SECRET\\377\\376\\0\\10SECRET'; tail -c +3 none.jpg; "
        "echo ftypSECRET) > a.jpg; grep -ao SECRET a.jpg | wc -l; for o in o.jpg o.png; do " LISTED
        " a.jpg -o $o && grep -ac 'SECRET\\|Exif\\|eXIf\\|adobe' $o; done; true",
        0, "5\n0\n0\n", NULL);
}

#define CHUNK(file, literal) put_chunk(file, literal, sizeof(literal) - 1)

/* `chunk` is its type and content. */
static void put_chunk(GString *file, const char *chunk, size_t size)
{
    const uint32_t length = GUINT32_TO_BE(size - 4);
    const uint32_t sum = GUINT32_TO_BE(crc32(0, (const uint8_t *)chunk, size));
    g_string_append_len(file, (const char *)&length, sizeof length);
    g_string_append_len(file, chunk, (gssize)size);
    g_string_append_len(file, (const char *)&sum, sizeof sum);
}

Test(app_blur, no_chunk_of_a_png_survives)
{
    g_autoptr(GString) chunks = g_string_new(NULL);
    CHUNK(chunks, "eXIfMM\0*\0\0\0\10\0\0\0\0\0\0SECRET");
    CHUNK(chunks, "tEXtComment\0SECRET");
    CHUNK(chunks, "iTXtXML:com.adobe.xmp\0\0\0\0\0SECRET");
    CHUNK(chunks, "prVwSECRET");
    test_temp_file("chunks", chunks->str, chunks->len);
    write_boxes("{\"file\": \"a.png\", \"faces\": [{" BOX
                "}]} {\"file\": \"face.png\", \"faces\": [{" BOX "}]}");
    shell_expect(
        "(head -c 33 face.png; cat chunks; tail -c +34 face.png; echo SECRET) > a.png; " LISTED
        " a.png face.png -o out && cmp out/a.png out/face.png",
        0, "", NULL);
}
