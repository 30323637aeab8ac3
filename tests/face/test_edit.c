/* Choosing, cropping, outlining and blurring faces, and reading video, through the public API. */
#include <math.h>
#include <string.h>

#include "support/support.h"

TestSuite(face_edit, .timeout = 60);

enum {
    SIDE = 60,
    STRIDE = 4 * SIDE + 7,
};

static uint8_t pixels[SIDE][STRIDE];
static const clml_face BOXES[] = {{2, 4, 12, 12, 5, 1}, {30, 30, 24, 24, 5, 1}};
static const clml_faces FACES = {2, BOXES, NULL};
static const clml_face_blur_options FINE = {sizeof FINE, {0, 0, false}, 6};

static clml_image make_image(clml_pixel_format format)
{
    memset(pixels, 100, sizeof pixels);
    return (clml_image){pixels, SIDE, SIDE, STRIDE, format};
}

Test(face_edit, the_best_face_is_the_sharp_one_and_not_the_big_one)
{
    const clml_image image = make_image(CLML_PIXEL_GRAY8);
    pixels[10][8] = 255;
    const clml_face *chosen = NULL;
    ASSERT_OK(clml_face_choose(&image, &FACES, CLML_FACE_BEST, &chosen, &test_error));
    cr_assert_eq(chosen, &BOXES[0]);
    ASSERT_OK(clml_face_choose(&image, &FACES, CLML_FACE_BIGGEST, &chosen, &test_error));
    cr_assert_eq(chosen, &BOXES[1]);
    ASSERT_OK(clml_face_choose(&image, &(clml_faces){0}, CLML_FACE_BEST, &chosen, &test_error));
    cr_assert_null(chosen);
}

Test(face_edit, a_crop_is_a_view_that_ends_at_the_border)
{
    const clml_image image = make_image(CLML_PIXEL_RGB);
    clml_image crop;
    ASSERT_OK(clml_face_crop(&image, BOXES, &(clml_extent){25, 25, true}, &crop, &test_error));
    cr_assert(crop.data == pixels[1] && crop.stride_bytes == STRIDE);
    cr_assert(crop.width == 17 && crop.height == 18);
    ASSERT_OK(clml_face_crop(&image, BOXES, NULL, &crop, &test_error));
    cr_assert(crop.data == &pixels[4][6] && crop.width == 12);
}

Test(face_edit, the_chosen_face_is_yellow_in_every_format)
{
    static const uint8_t yellow[][4] = {
        {226}, {255, 255, 0}, {0, 255, 255}, {255, 255, 0, 255}, {0, 255, 255, 255}};
    for (clml_pixel_format format = CLML_PIXEL_GRAY8; format <= CLML_PIXEL_BGRA; format++) {
        clml_image image = make_image(format);
        const size_t bytes = clml_pixel_bytes(format);
        ASSERT_OK(clml_face_outline(&image, &FACES, &BOXES[1], &test_error));
        cr_assert_arr_eq(&pixels[40][30 * bytes], yellow[format], bytes);
        cr_assert_arr_eq(&pixels[10][2 * bytes], "\xFF\xFF\xFF\xFF", bytes);
        cr_assert(pixels[40][29 * bytes] == 0 && pixels[40][40 * bytes] == 100);
    }
}

Test(face_edit, blurring_gives_each_block_its_mean)
{
    clml_image image = make_image(CLML_PIXEL_GRAY8);
    pixels[4][2] = pixels[3][2] = 200;
    ASSERT_OK(clml_face_blur(&image, &FACES, &FINE, &test_error));
    cr_assert(pixels[4][2] == 125 && pixels[5][3] == 125);
    cr_assert(pixels[4][4] == 100 && pixels[3][2] == 200);
}

Test(face_edit, a_turned_cover_has_nine_blocks_and_spares_its_corners)
{
    clml_image image = make_image(CLML_PIXEL_GRAY8);
    pixels[30][30] = 250;
    clml_face_pose pose = {30, 30, 20, 20, .angle = 45};
    const clml_faces one = {1, &BOXES[1], &pose};
    ASSERT_OK(clml_face_blur(&image, &one, NULL, &test_error));
    cr_assert(pixels[30][30] > 100 && pixels[30][30] < 103 && pixels[30][35] == pixels[30][30]);
    cr_assert(pixels[35][35] == 100);
    ASSERT_OK(clml_face_blur(
        &image, &one, &(clml_face_blur_options){sizeof FINE, {25, 25, true}, 0}, &test_error));
    cr_assert(pixels[30][49] == 0 && pixels[10][30] == 0 && pixels[18][18] == 100);
    pose.angle = NAN;
    ASSERT_FAILS(clml_face_blur(&image, &one, NULL, &test_error), CLML_ERROR_ARGUMENT, "pose");
}

/* On a chessboard, whose means are grey. At right angles, pixels lie on the blocks' common edges.
 */
Test(face_edit, a_turned_mosaic_has_no_gaps_and_stays_within_its_cover)
{
    for (int degrees = -180; degrees <= 180; degrees += 15) {
        uint8_t board[SIDE][SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            board[i / SIDE][i % SIDE] = (i / SIDE + i) % 2 * UINT8_MAX;
        }
        const clml_face_pose pose = {39.5F, 30.5F, 42, 54,
                                     .angle = degrees ? (float)degrees : 1e-20F};
        ASSERT_OK(clml_face_blur(
            &(clml_image){board, SIDE, SIDE, 0, CLML_PIXEL_GRAY8}, &(clml_faces){1, BOXES, &pose},
            &(clml_face_blur_options){sizeof FINE, {0, 0, false}, 3}, &test_error));
        const double angle = degrees * G_PI / 180;
        for (int y = -30; y < SIDE - 30; y++) {
            for (int x = -39; x < SIDE - 39; x++) {
                const double outside = fmax(fabs(x * cos(angle) + y * sin(angle)) - 21,
                                            fabs(y * cos(angle) - x * sin(angle)) - 27);
                const bool is_grey = board[y + 30][x + 39] % UINT8_MAX != 0;
                cr_assert(fabs(outside) < 1e-6 || is_grey == (outside < 0), "%d %d at %d degrees",
                          x, y, degrees);
            }
        }
    }
}

Test(face_edit, misuse_is_refused)
{
    clml_image image = make_image(CLML_PIXEL_RGB);
    const clml_face outside = {UINT32_MAX, 0, 2, 2, 1, 0};
    const clml_face *chosen = NULL;
    ASSERT_FAILS(clml_face_outline(&image, &FACES, &outside, &test_error), CLML_ERROR_ARGUMENT,
                 "outside");
    ASSERT_FAILS(clml_face_crop(&image, NULL, NULL, &image, &test_error), CLML_ERROR_ARGUMENT,
                 "NULL");
    ASSERT_FAILS(clml_face_blur(&image, &FACES,
                                &(clml_face_blur_options){sizeof FINE, {NAN, 0, false}, 3},
                                &test_error),
                 CLML_ERROR_ARGUMENT, "margin");
    ASSERT_FAILS(clml_face_choose(&image, &FACES, CLML_FACE_BEST, &chosen, &test_error),
                 CLML_ERROR_ARGUMENT, "GRAY8");
    clml_video_reader *reader = NULL;
    ASSERT_FAILS(
        clml_video_reader_create(test_temp_path("none.y4m"), NULL, 100, &reader, &test_error),
        CLML_ERROR_IO, "none.y4m: No such file");
}

static clml_video_reader *open_video(const char *text)
{
    clml_video_reader *reader = NULL;
    ASSERT_OK(clml_video_reader_create(test_temp_file("a.y4m", text, strlen(text)), NULL,
                                       CLML_DEFAULT_MAX_PIXELS, &reader, &test_error));
    return reader;
}

Test(face_edit, a_frame_is_read_drawn_on_and_encoded)
{
    clml_video_reader *reader = open_video("YUV4MPEG2 W2 H2 F50:2\nFRAME Ip\n\x10\xEB\x10\xEBuv");
    const clml_video_info *video = clml_video_reader_get_info(reader);
    cr_assert(video->frames_per_second == 25 && video->frame_bytes == 6 &&
              video->header.size == 22);
    clml_video_frame *frame = NULL;
    ASSERT_OK(clml_video_read(reader, &frame, &test_error));
    uint8_t grey[4];
    ASSERT_OK(clml_video_frame_to_gray(frame, grey, &test_error));
    cr_assert_arr_eq(grey, "\0\xFF\0\xFF", 4);
    uint8_t rgb[12];
    ASSERT_OK(clml_video_frame_to_rgb(frame, rgb, &test_error));
    cr_assert_arr_eq(rgb, "\0\x0C\0\xEF\xFF\xE9\0\x0C\0\xEF\xFF\xE9", 12);
    const clml_face whole = {0, 0, 2, 2, 1, 0};
    ASSERT_OK(clml_face_outline_frame(frame, &(clml_faces){1, &whole, NULL}, NULL, &test_error));
    cr_assert_eq(frame->encoded.size, 15);
    cr_assert_arr_eq(frame->encoded.data, "FRAME Ip\n\xEB\xEB\xEB\xEB\x80\x80", 15);
    ASSERT_OK(clml_video_read(reader, &frame, &test_error));
    cr_assert_null(frame);
    clml_video_reader_destroy(reader);
}

/* The face is found only in the last of four frames. */
Test(face_edit, the_queue_delays_frames_and_blurs_them_before_a_face_is_found)
{
    const char *text = "FRAME\nacacacacacac";
    clml_video_reader *reader =
        open_video(test_format("YUV4MPEG2 W12 H1 Cmono\n%s%s%s%s", text, text, text, text));
    clml_face_blur_queue *queue = NULL;
    ASSERT_OK(clml_face_blur_queue_create(clml_video_reader_get_info(reader), 1, &FINE, &queue,
                                          &test_error));
    const clml_face whole = {0, 0, 12, 1, 1, 0};
    char first_samples[8] = "";
    for (size_t i = 0; i < 7; i++) {
        clml_video_frame *frame = NULL;
        ASSERT_OK(clml_video_read(reader, &frame, &test_error));
        if (frame) {
            ASSERT_OK(clml_face_blur_queue_add(queue, &frame, &(clml_faces){i == 3, &whole, NULL},
                                               &test_error));
        }
        ASSERT_OK(clml_face_blur_queue_take(queue, i > 3, &frame, &test_error));
        first_samples[i] = frame ? *(const char *)frame->planes[0].samples : '-';
        clml_video_frame_free(frame);
    }
    cr_assert_str_eq(first_samples, "--aabb-");
    const clml_face_blur_queue_info *info = clml_face_blur_queue_get_info(queue);
    cr_assert(info->taken_count == 4 && info->unblurred_count == 2 && info->first_unblurred == 0);
    clml_face_blur_queue_destroy(queue);
    clml_video_reader_destroy(reader);
}
