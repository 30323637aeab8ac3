/* The face network against ONNX Runtime's recorded answers, and devices against the reference. */
#include <math.h>
#include <string.h>

#include "face/detect.h"
#include "face/network/backend.h"
#include "support/device.h"

TestSuite(face_network, .timeout = 120);
TestSuite(slow_face_network, .timeout = 1800);

/* Devices differ from each other by the rounding of float sums. */
static const double PIXEL_TOLERANCE = 0.02;
static const double SCORE_TOLERANCE = 1e-4;

/* ONNX Runtime 1.32 on portrait(): of the cells with 0.6 or more, the best. */
static const network_face ASTRONAUT = {{105.419F, 98.717F, 87.292F, 115.790F,
                                        .landmarks = {{83.635F, 82.534F},
                                                      {125.962F, 83.951F},
                                                      {103.582F, 106.957F},
                                                      {83.509F, 123.913F},
                                                      {121.002F, 125.206F}}},
                                       .score = 0.941496F,
                                       .cells = 9};

static clml_picture *load(const char *path, clml_pixel_format format)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = format;
    clml_picture *picture;
    ASSERT_OK(clml_picture_load(path, &options, &picture, &test_error));
    return picture;
}

static clml_picture *load_astronaut(clml_pixel_format format)
{
    return load(test_source_path("data/samples/astronaut.jpg"), format);
}

static clml_image portrait(const clml_picture *astronaut)
{
    const clml_image *all = &astronaut->image;
    return (clml_image){astronaut->pixels + 20 * all->stride_bytes +
                            120 * clml_pixel_bytes(all->format),
                        223, 210, all->stride_bytes, all->format};
}

static void assert_near(const network_face *got, const network_face *wanted, double pixels,
                        double score)
{
    const clml_face_pose *a = &got->pose;
    const clml_face_pose *b = &wanted->pose;
    double worst = fmaxf(fmaxf(fabsf(a->center_x - b->center_x), fabsf(a->center_y - b->center_y)),
                         fmaxf(fabsf(a->width - b->width), fabsf(a->height - b->height)));
    for (size_t i = 0; i < CLML_FACE_LANDMARKS; i++) {
        worst = fmax(worst, hypotf(a->landmarks[i][0] - b->landmarks[i][0],
                                   a->landmarks[i][1] - b->landmarks[i][1]));
    }
    cr_assert(worst <= pixels && fabsf(got->score - wanted->score) <= score,
              "off by %g pixels, with a score of %g for %g", worst, got->score, wanted->score);
}

static void check_portraits(clml_context *context)
{
    clml_picture *rgb = load_astronaut(CLML_PIXEL_RGB);
    clml_picture *bgra = load_astronaut(CLML_PIXEL_BGRA);
    const clml_image images[] = {
        portrait(rgb), {rgb->pixels, 1, 1, 0, CLML_PIXEL_GRAY8}, portrait(bgra)};
    g_autoptr(clml_face_detector) detector = NULL;
    clml_faces *found[3];
    ASSERT_OK(clml_face_detector_create_network(context, NULL, &detector, &test_error));
    ASSERT_OK(clml_face_detect_batch(detector, images, 3, NULL, found, &test_error));
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(found[i]->count, i != 1);
        if (i != 1) {
            const clml_face *box = found[i]->faces;
            assert_near(&(network_face){found[i]->poses[0], .score = box->score}, &ASTRONAUT,
                        PIXEL_TOLERANCE, SCORE_TOLERANCE);
            cr_assert(box->x == 62 && box->y == 41 && box->width == 87 && box->height == 116);
            cr_assert(box->neighbors == ASTRONAUT.cells && fabsf(found[i]->poses->tilt - 3) < 1);
        }
        clml_faces_free(found[i]);
    }
    clml_picture_free(rgb);
    clml_picture_free(bgra);
}

/* `tile_pixels` of 0 leaves them to the backend. */
static array pass_over(clml_context *context, clml_image image, const network_view *views,
                       size_t count, double min_score, size_t tile_pixels)
{
    g_autoptr(clml_face_detector) detector = NULL;
    ASSERT_OK(clml_face_detector_create_network(context, NULL, &detector, &test_error));
    network_worker *worker = detector->dispatcher.devices[0].workers[0];
    worker->image = image;
    ASSERT_OK(worker->backend->load(worker->state, &image, &worker->tile_pixels, &test_error));
    worker->tile_pixels = tile_pixels ? tile_pixels : worker->tile_pixels;
    array found = {0};
    ASSERT_OK(network_pass(worker, views, count, min_score, &found, &test_error));
    return found;
}

static array pass(clml_context *context, clml_image image, network_view view, double min_score,
                  size_t tile_pixels)
{
    return pass_over(context, image, &view, 1, min_score, tile_pixels);
}

static void assert_same(const array *got, const array *wanted, double pixels, double score)
{
    cr_assert(got->count == wanted->count && got->count > 0, "%zu faces for %zu", got->count,
              wanted->count);
    for (size_t i = 0; i < got->count; i++) {
        assert_near((network_face *)got->items + i, (network_face *)wanted->items + i, pixels,
                    score);
    }
}

static void check_turned_view(clml_context *context)
{
    clml_picture *picture = load_astronaut(CLML_PIXEL_RGB);
    const clml_image image = portrait(picture);
    const network_view view = network_whole_view(&image, -15, 0.3, 5);
    clml_context *reference = test_context("ref", NULL);
    g_auto(array) wanted = pass(reference, image, view, 0.6, 0);
    g_auto(array) got = pass(context, image, view, 0.6, 0);
    assert_same(&got, &wanted, PIXEL_TOLERANCE, SCORE_TOLERANCE);
    /* It is the same face, though the network sees other pixels. */
    assert_near(got.items, &ASTRONAUT, 15, 0.1);
    clml_context_destroy(reference);
    clml_picture_free(picture);
}

static void check_shared_launches(clml_context *context)
{
    clml_picture *picture = load_astronaut(CLML_PIXEL_RGB);
    const network_view views[] = {{220, 120, 0, 0.8, 160, 128, false},
                                  {230, 110, 20, 0.4, 96, 96, false},
                                  {200, 130, -15, 0.9, 160, 128, false},
                                  {240, 120, 10, 0.7, 160, 128, false}};
    g_auto(array) together = pass_over(context, picture->image, views, COUNT_OF(views), 0.6, 0);
    cr_assert_eq(together.count, COUNT_OF(views));
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        g_auto(array) alone = pass(context, picture->image, views[i], 0.6, 0);
        assert_same(&(array){(network_face *)together.items + i, 1, 1}, &alone, 0, 0);
    }
    clml_picture_free(picture);
}

/* So low a score also overflows the first list, of a cell for every 1024 pixels. */
static void check_tiles(clml_context *context)
{
    clml_picture *picture = load_astronaut(CLML_PIXEL_GRAY8);
    const network_view view = network_whole_view(&picture->image, 30, 1.7, 0);
    g_auto(array) whole = pass(context, picture->image, view, 0.002, 0);
    g_auto(array) tiled = pass(context, picture->image, view, 0.002, 900000);
    size_t cells = 0;
    for (size_t i = 0; i < whole.count; i++) {
        cells += ((network_face *)whole.items)[i].cells;
    }
    cr_assert(cells > 1500, "%zu cells", cells);
    assert_same(&tiled, &whole, 0, 0);
    clml_picture_free(picture);
}

Test(face_network, the_reference_agrees_with_onnx_runtime)
{
    clml_context *context = test_context("ref", NULL);
    check_portraits(context);
    clml_context_destroy(context);
}

Test(face_network, a_device_agrees_in_any_view_and_any_tiles)
{
    clml_context *context = test_context(test_device(), NULL);
    check_portraits(context);
    check_turned_view(context);
    check_tiles(context);
    check_shared_launches(context);
    clml_context_destroy(context);
}

Test(face_network, a_view_undoes_a_turn_and_an_enlargement)
{
    clml_picture *picture = load_astronaut(CLML_PIXEL_BGRA);
    const clml_image upright = portrait(picture);
    const size_t width = 2 * (size_t)upright.height;
    const size_t height = 2 * (size_t)upright.width;
    g_autofree uint32_t *pixels = g_new(uint32_t, width * height);
    for (size_t i = 0; i < width * height; i++) {
        const size_t row = (width - 1 - i % width) / 2;
        memcpy(&pixels[i],
               (const uint8_t *)upright.data + row * upright.stride_bytes + i / width / 2 * 4, 4);
    }
    network_face wanted = ASTRONAUT;
    wanted.pose =
        (clml_face_pose){(float)width - 2 * ASTRONAUT.pose.center_y, 2 * ASTRONAUT.pose.center_x,
                         2 * ASTRONAUT.pose.width, .height = 2 * ASTRONAUT.pose.height};
    for (size_t i = 0; i < CLML_FACE_LANDMARKS; i++) {
        wanted.pose.landmarks[i][0] = (float)width - 2 * ASTRONAUT.pose.landmarks[i][1];
        wanted.pose.landmarks[i][1] = 2 * ASTRONAUT.pose.landmarks[i][0];
    }
    const clml_image turned = {pixels, width, height, 4 * width, CLML_PIXEL_BGRA};
    clml_context *context = test_context("ref", NULL);
    g_auto(array) found = pass(context, turned, network_whole_view(&turned, 90, 0.5, 0), 0.6, 0);
    assert_same(&found, &(array){&wanted, 1, 1}, PIXEL_TOLERANCE, SCORE_TOLERANCE);
    const clml_face_pose *pose = &((const network_face *)found.items)->pose;
    cr_assert(pose->angle == 90 && fabsf(pose->tilt - 93) < 1);
    clml_context_destroy(context);
    clml_picture_free(picture);
}

Test(face_network, options_limit_the_faces)
{
    clml_context *context = test_context("ref", NULL);
    clml_picture *picture = load_astronaut(CLML_PIXEL_RGB);
    const clml_image image = portrait(picture);
    clml_face_detector *detector;
    clml_faces *found;
    ASSERT_OK(clml_face_detector_create_network(context, NULL, &detector, &test_error));
    for (size_t i = 0; i < 3; i++) {
        clml_face_options options = CLML_FACE_OPTIONS_INIT;
        options.min_score = i == 0 ? 0.95 : 0.6;
        options.min_width = i == 1 ? 88 : 0;
        options.max_percent = i == 2 ? 40 : 0;
        ASSERT_OK(clml_face_detect(detector, &image, &options, &found, &test_error));
        cr_assert_eq(found->count, 0);
        clml_faces_free(found);
        options.min_score = (double[]){0, 1.5, NAN}[i];
        ASSERT_FAILS(clml_face_detect(detector, &image, &options, &found, &test_error),
                     CLML_ERROR_ARGUMENT, "min_score");
    }
    clml_face_detector_destroy(detector);
    clml_picture_free(picture);
    clml_context_destroy(context);
}

static GString *read_model(void)
{
    g_autofree char *bytes = NULL;
    size_t size;
    cr_assert(g_file_get_contents(test_source_path("data/yunet/yunet_n_dynamic.onnx"), &bytes,
                                  &size, NULL));
    return g_string_new_len(bytes, (gssize)size);
}

/* Overwrites the first `from` with as many bytes of `to`. */
static void refuse_edited(const char *from, const char *to, clml_status status, const char *text)
{
    g_autoptr(GString) model = read_model();
    const size_t length = strlen(from);
    size_t at = 0;
    while (memcmp(model->str + at, from, length) != 0) {
        cr_assert(++at + length <= model->len);
    }
    memcpy(model->str + at, to, length);
    clml_face_network *network;
    ASSERT_FAILS(clml_face_network_decode(model->str, model->len, &network, &test_error), status,
                 text);
    cr_assert_null(network);
}

Test(face_network, other_files_are_refused)
{
    refuse_edited("cls_16", "cls_17", CLML_ERROR_UNSUPPORTED, "no output cls_16");
    refuse_edited("\x22\x04Relu", "\x22\x04Tanh", CLML_ERROR_UNSUPPORTED, "not a YuNet");
    refuse_edited("strides@\2@\2", "strides@\2@\1", CLML_ERROR_UNSUPPORTED, "not a YuNet");
    refuse_edited("/\217b>", "\xFF\xFF\xFF\xFF", CLML_ERROR_MALFORMED, "not a number");
    g_autoptr(GString) model = read_model();
    clml_face_network *network;
    ASSERT_FAILS(clml_face_network_decode(model->str, model->len / 2, &network, &test_error),
                 CLML_ERROR_MALFORMED, "cut short");
    ASSERT_FAILS(clml_face_network_decode(NULL, 0, &network, &test_error), CLML_ERROR_MALFORMED,
                 "not an ONNX file");
    ASSERT_FAILS(clml_face_network_load(test_source_path("LICENSE"), &network, &test_error),
                 CLML_ERROR_MALFORMED, "LICENSE: not an ONNX file");
}

/* The graph lies in the file's first part. */
Test(slow_face_network, a_damaged_graph_is_refused_or_runs)
{
    clml_context *context = test_context("ref", NULL);
    const uint8_t pixel = 0;
    size_t refused = 0;
    for (size_t i = 0; i < 500; i++) {
        g_autoptr(GString) model = read_model();
        model->str[g_rand_int_range(test_random(), 0, 20000)] ^= (char)(1 << i % 7);
        g_autoptr(clml_face_network) network = NULL;
        g_autoptr(clml_face_detector) detector = NULL;
        clml_faces *found;
        if (clml_face_network_decode(model->str, model->len, &network, NULL) != CLML_OK) {
            refused++;
            continue;
        }
        ASSERT_OK(clml_face_detector_create_network(context, network, &detector, &test_error));
        ASSERT_OK(clml_face_detect(detector, &(clml_image){&pixel, 1, 1, 0, CLML_PIXEL_GRAY8}, NULL,
                                   &found, &test_error));
        clml_faces_free(found);
    }
    cr_assert(refused > 0 && refused < 500);
    clml_context_destroy(context);
}

Test(slow_face_network, every_schedule_agrees)
{
    for (size_t i = 1; i < TEST_SCHEDULE_COUNT; i++) {
        clml_context *context = test_context(test_device(), TEST_SCHEDULES[i]);
        check_portraits(context);
        check_turned_view(context);
        check_tiles(context);
        check_shared_launches(context);
        clml_context_destroy(context);
    }
}

Test(slow_face_network, two_devices_share_a_batch)
{
    clml_context *context = test_context(test_two_devices(), "split=even");
    check_portraits(context);
    clml_context_destroy(context);
}

Test(slow_face_network, a_picture_is_searched_in_little_memory)
{
    clml_picture *picture = load(test_data_path("faces/crowd_1920x1080.png"), CLML_PIXEL_GRAY8);
    const network_view view = network_whole_view(&picture->image, 0, 1, 0);
    clml_context *roomy = test_context(test_device(), NULL);
    clml_context *tight = test_limited_context(test_device(), NULL, 48 << 20);
    g_auto(array) whole = pass(roomy, picture->image, view, 0.6, 0);
    g_auto(array) tiled = pass(tight, picture->image, view, 0.6, 0);
    assert_same(&tiled, &whole, 0, 0);
    clml_context_destroy(roomy);
    clml_context_destroy(tight);
    clml_picture_free(picture);
}

static bool has_recorded_box(const clml_faces *found, char **fields)
{
    for (size_t i = 0; i < found->count; i++) {
        const clml_face_pose *p = &found->poses[i];
        const double values[] = {p->center_x - p->width / 2, p->center_y - p->height / 2, p->width,
                                 p->height, found->faces[i].score};
        bool is_same = true;
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            is_same &= fabs(values[j] - g_ascii_strtod(fields[j + 1], NULL)) <=
                       (j < 4 ? PIXEL_TOLERANCE : SCORE_TOLERANCE);
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

static void check_recorded_boxes(const char *device)
{
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("yunet/expected.tsv"), &table, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);
    clml_context *context = test_context(device, NULL);
    clml_face_detector *detector;
    ASSERT_OK(clml_face_detector_create_network(context, NULL, &detector, &test_error));
    for (char **line = lines + 1; *line;) {
        const char *name = test_format("%.*s", (int)strcspn(*line, "\t"), *line);
        clml_picture *picture =
            load(test_data_path(test_format("faces/%s", name)), CLML_PIXEL_GRAY8);
        clml_faces *found;
        ASSERT_OK(clml_face_detect(detector, &picture->image, NULL, &found, &test_error));
        size_t count = 0;
        for (; *line && g_str_has_prefix(*line, name); line++, count++) {
            g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
            cr_expect(has_recorded_box(found, fields), "%s: missing %s", device, *line);
        }
        cr_expect_eq(found->count, count, "%s: %s", device, name);
        clml_faces_free(found);
        clml_picture_free(picture);
    }
    clml_face_detector_destroy(detector);
    clml_context_destroy(context);
}

Test(slow_face_network, photos_have_onnx_runtimes_boxes)
{
    check_recorded_boxes(test_device());
    check_recorded_boxes("ref");
}
