/* The blur queue at cuts, and frames from a caller's decoder. */
#include <clml/face_edit.h>
#include <string.h>

#include "support/support.h"

enum {
    SIDE = 24,
    HOLD = 12,
};

typedef struct script {
    const char *next;
} script;

/* A letter is a picture of noise; its capital is the same in brighter light. A space is white. */
static clml_status draw(void *user, clml_video_frame *frame, bool *has_ended, clml_error *error)
{
    (void)error;
    const char letter = *((script *)user)->next++;
    *has_ended = !letter;
    g_autoptr(GRand) noise = g_rand_new_with_seed(g_ascii_tolower(letter));
    uint16_t *samples = frame->planes[0].samples;
    for (int i = 0; i < SIDE * SIDE; i++) {
        samples[i] = letter == ' '
                         ? 1023
                         : g_rand_int_range(noise, 0, 500) * (g_ascii_isupper(letter) ? 2 : 1);
    }
    return CLML_OK;
}

/* A face is found in each frame that has an F. The result has an X for each frame that is covered.
 */
static const char *covered(const char *pictures, const char *faces)
{
    const clml_video_source source = {
        SIDE, SIDE, 1, .bit_depth = 10, .read = draw, .user = &(script){pictures}};
    clml_video_reader *reader = NULL;
    clml_face_blur_queue *queue = NULL;
    ASSERT_OK(clml_video_reader_create_source("film", &source, 1000, &reader, &test_error));
    ASSERT_OK(clml_face_blur_queue_create(clml_video_reader_get_info(reader), HOLD, NULL, &queue,
                                          &test_error));
    const char *pattern = "";
    for (size_t i = 0; strlen(pattern) < strlen(pictures); i++) {
        clml_video_frame *frame = NULL;
        if (i < strlen(pictures)) {
            const clml_faces found = {faces[i] == 'F', &(clml_face){4, 4, 12, 12, 1, 1}, NULL};
            ASSERT_OK(clml_video_read(reader, &frame, &test_error));
            ASSERT_OK(clml_face_blur_queue_add(queue, &frame, &found, &test_error));
        }
        ASSERT_OK(clml_face_blur_queue_take(queue, i >= strlen(pictures), &frame, &test_error));
        if (frame) {
            const uint16_t *middle = (uint16_t *)frame->planes[0].samples + 9 * SIDE + 9;
            pattern = test_format("%s%c", pattern,
                                  middle[0] == middle[1] && middle[0] == middle[SIDE] ? 'X' : '.');
        }
        clml_video_frame_free(frame);
    }
    clml_face_blur_queue_destroy(queue);
    clml_video_reader_destroy(reader);
    return pattern;
}

Test(face_scenes, a_cut_ends_a_track_in_both_directions)
{
    const char *film = "aaaaaaaaaaaaaabbbbbbbbbbbbbb";
    cr_assert_str_eq(covered(film, "..........FF................"), "XXXXXXXXXXXXXX..............");
    cr_assert_str_eq(covered(film, "................FF.........."), "..............XXXXXXXXXXXXXX");
}

Test(face_scenes, a_face_in_the_same_place_is_bridged_over_a_cut)
{
    cr_assert_str_eq(
        covered("aaaaaaaaaaaaaaaaaabbbbbbbbbbbbbb", ".F......................F......."),
        "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX");
}

Test(face_scenes, a_flash_a_passer_by_and_a_pan_are_no_cuts)
{
    const char *const films[] = {"aaaaaaaaaaaaaa  aaaaaaaaaaaa", "aaaaaaaaaaaaaaAAAAAAAAAAAAAA",
                                 "aaaaaaaaaaaaaabbbbbbaaaaaaaa", "aaaaaaaaaaaaaacdefbbbbbbbbbb"};
    for (size_t i = 0; i < G_N_ELEMENTS(films); i++) {
        cr_assert_str_eq(covered(films[i], "..........FF................"),
                         "XXXXXXXXXXXXXXXXXXXXXXXX....", "%s", films[i]);
    }
}

static clml_status draw_green(void *user, clml_video_frame *frame, bool *has_ended,
                              clml_error *error)
{
    (void)error;
    *has_ended = false;
    memcpy(frame->encoded.data, user, frame->encoded.size);
    return CLML_OK;
}

Test(face_scenes, each_matrix_gives_the_same_colour)
{
    /* RGB 32, 191, 64, in limited range at 10 bits. */
    uint16_t samples[][3] = {{507, 383, 269}, {573, 353, 253}, {551, 367, 251}};
    for (int matrix = CLML_MATRIX_BT601; matrix <= CLML_MATRIX_BT2020; matrix++) {
        clml_video_source source = {1,
                                    1,
                                    3,
                                    .bit_depth = 10,
                                    .matrix = matrix,
                                    .read = draw_green,
                                    .user = samples[matrix]};
        clml_video_reader *reader = NULL;
        clml_video_frame *frame = NULL;
        uint8_t rgb[3];
        ASSERT_OK(clml_video_reader_create_source("film", &source, 1, &reader, &test_error));
        ASSERT_OK(clml_video_read(reader, &frame, &test_error));
        ASSERT_OK(clml_video_frame_to_rgb(frame, rgb, &test_error));
        cr_assert(ABS(rgb[0] - 32) <= 3 && ABS(rgb[1] - 191) <= 3 && ABS(rgb[2] - 64) <= 3,
                  "%d: %d %d %d", matrix, rgb[0], rgb[1], rgb[2]);
        clml_video_frame_free(frame);
        clml_video_reader_destroy(reader);
        source.plane_count = 2;
        cr_assert_eq(clml_video_reader_create_source("film", &source, 1, &reader, NULL),
                     CLML_ERROR_ARGUMENT);
    }
}
