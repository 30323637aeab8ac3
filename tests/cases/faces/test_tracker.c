/* Carrying faces over the frames in which they are lost. */
#include <clml/face_tracker.h>
#include <string.h>

#include "support/support.h"

TestSuite(cases_faces_tracker, .timeout = 120);

enum {
    WIDTH = 2000,
    HEIGHT = 1000,
    SIDE = 50,
    MAX_ACTORS = 4,
};

/* A face that moves evenly. The script has a letter for each frame: F where it is found. */
typedef struct actor {
    const char *script;
    int x;
    int y;
    int speed;
    int side;
} actor;

static clml_face place_of(const actor *who, size_t frame)
{
    return (clml_face){who->x + who->speed * (int)frame, who->y, who->side, who->side, 5, 1};
}

static bool covers(const clml_faces *boxes, clml_face face)
{
    bool is_covered = false;
    for (size_t i = 0; i < boxes->count; i++) {
        const clml_face *box = &boxes->faces[i];
        cr_assert(box->x + box->width <= WIDTH && box->y + box->height <= HEIGHT);
        is_covered |= box->x <= face.x && box->x + box->width >= face.x + face.width &&
                      box->y <= face.y && box->y + box->height >= face.y + face.height;
    }
    return is_covered;
}

static size_t most_boxes;

/* For each frame: X if `watched` is covered, or a dot. */
static const char *play(const actor *cast, size_t count, const actor *watched, size_t hold)
{
    clml_face_tracker *tracker = NULL;
    ASSERT_OK(clml_face_tracker_create(WIDTH, HEIGHT, hold, &tracker, &test_error));
    const size_t length = strlen(cast->script);
    g_autoptr(GString) pattern = g_string_new("");
    most_boxes = 0;
    for (size_t frame = 0; pattern->len < length; frame++) {
        clml_face faces[MAX_ACTORS];
        clml_faces found = {0, faces, NULL};
        for (size_t i = 0; frame < length && i < count; i++) {
            if (cast[i].script[frame] == 'F') {
                faces[found.count++] = place_of(&cast[i], frame);
            }
        }
        if (frame < length) {
            ASSERT_OK(clml_face_tracker_add(tracker, &found, &test_error));
        }
        if (frame >= 2 * hold) {
            clml_faces *boxes = NULL;
            ASSERT_OK(clml_face_tracker_take(tracker, &boxes, &test_error));
            g_string_append_c(pattern, covers(boxes, place_of(watched, pattern->len)) ? 'X' : '.');
            most_boxes = MAX(most_boxes, boxes->count);
            clml_faces_free(boxes);
        }
    }
    clml_face_tracker_destroy(tracker);
    return test_format("%s", pattern->str);
}

Test(cases_faces_tracker, a_still_face_is_carried_both_ways_and_no_further)
{
    const actor face = {"...F....F.....F...", 100, 100, 0, SIDE};
    cr_assert_str_eq(play(&face, 1, &face, 2), ".XXXXXXXXXX.XXXXX.");
    cr_assert_eq(most_boxes, 1);
    cr_assert_str_eq(play(&face, 1, &face, 0), "...X....X.....X...");
}

Test(cases_faces_tracker, a_moving_face_is_followed)
{
    const char *const scripts[] = {"FFF......FFF", "F....F.....F", "...FFFFF....", "F.F.F.F.F.FF"};
    const int speeds[] = {-25, -4, 10, 30};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(speeds); j++) {
            const actor face = {scripts[i], 500, 100, speeds[j], SIDE};
            cr_assert_str_eq(play(&face, 1, &face, 4), "XXXXXXXXXXXX", "%s at %d", scripts[i],
                             speeds[j]);
        }
    }
}

/* The first jump of a fast face might be another face, so its ends are held. */
Test(cases_faces_tracker, a_face_that_is_always_found_leaves_no_trail)
{
    const actor slow = {"FFFFFFFFFFFF", 100, 100, 10, SIDE};
    cr_assert_str_eq(play(&slow, 1, &slow, 4), "XXXXXXXXXXXX");
    cr_assert_eq(most_boxes, 1);
    const actor fast = {"FFFFFFFFFFFF", 100, 100, 40, SIDE};
    cr_assert_str_eq(play(&fast, 1, &fast, 4), "XXXXXXXXXXXX");
    cr_assert_eq(most_boxes, 3);
}

Test(cases_faces_tracker, a_lost_face_is_also_held_in_place)
{
    const actor face = {"FFF.....", 100, 100, 15, SIDE};
    const actor stopped = {"", 130, 100, 0, SIDE};
    cr_assert_str_eq(play(&face, 1, &stopped, 4), "..XXXXX.");
}

Test(cases_faces_tracker, a_lost_face_may_have_leant_aside_unless_it_was_seen_only_once)
{
    for (int side = -1; side <= 1; side += 2) {
        const actor leaning = {"", 100 + side * SIDE * 7 / 10, 100 + side * SIDE / 2, 0, SIDE};
        cr_assert_str_eq(play(&(actor){".FF...FF.", 100, 100, 0, SIDE}, 1, &leaning, 2),
                         "X..XXX..X");
        cr_assert_str_eq(play(&(actor){"..F..", 100, 100, 0, SIDE}, 1, &leaning, 2), ".....");
    }
}

Test(cases_faces_tracker, other_boxes_do_not_end_a_faces_cover)
{
    const actor others[] = {
        {"FFFFFFFFF", 155, 100, 0, SIDE}, /* A neighbour. */
        {"...FFFFFF", 155, 100, 0, SIDE}, /* One who appears as the face is lost. */
        {"...FFFFFF", 110, 110, 0, 20},   /* A false box on the face. */
        {"FFFFFFFFF", 20, 100, 20, SIDE}, /* One who passes in front. */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const actor cast[] = {{"FFF......", 100, 100, 0, SIDE}, others[i]};
        cr_assert_str_eq(play(cast, 2, cast, 6), "XXXXXXXXX", "beside actor %zu", i);
    }
}

/* Each has a row of its own, and is found in runs of two frames or more. */
Test(cases_faces_tracker, every_face_in_a_crowd_is_covered_in_every_frame)
{
    enum {
        LENGTH = 40,
        HOLD = 6
    };
    for (int round = 0; round < 300; round++) {
        actor cast[MAX_ACTORS];
        char scripts[MAX_ACTORS][LENGTH + 1] = {""};
        for (int i = 0; i < MAX_ACTORS; i++) {
            memset(scripts[i], 'F', LENGTH);
            for (int at = 2; at < LENGTH - HOLD;) {
                const int gap = g_rand_int_range(test_random(), 0, HOLD + 1);
                memset(scripts[i] + at, '.', gap);
                at += gap + 2;
            }
            cast[i] = (actor){scripts[i], g_rand_int_range(test_random(), 900, 1000), i * SIDE,
                              g_rand_int_range(test_random(), -15, 16), SIDE};
        }
        for (int i = 0; i < MAX_ACTORS; i++) {
            cr_assert_null(strchr(play(cast, MAX_ACTORS, &cast[i], HOLD), '.'), "round %d", round);
        }
    }
}

Test(cases_faces_tracker, misuse_is_refused)
{
    clml_face_tracker *tracker = NULL;
    ASSERT_FAILS(clml_face_tracker_create(1 << 23, 1, 25, &tracker, &test_error), CLML_ERROR_LIMIT,
                 "a side");
    ASSERT_OK(clml_face_tracker_create(10, 10, 25, &tracker, &test_error));
    const clml_face outside = {UINT32_MAX, 0, 2, 2, 1, 0};
    ASSERT_FAILS(clml_face_tracker_add(tracker, &(clml_faces){1, &outside, NULL}, &test_error),
                 CLML_ERROR_ARGUMENT, "outside the 10x10 frame");
    clml_faces *boxes = NULL;
    ASSERT_FAILS(clml_face_tracker_take(tracker, &boxes, &test_error), CLML_ERROR_ARGUMENT,
                 "has been taken");
    clml_face_tracker_destroy(tracker);
}
