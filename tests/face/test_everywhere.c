/* The search over every angle and size, judged by what a solid cover hides. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "image/draw.h"
#include "support/device.h"

TestSuite(face_everywhere, .timeout = 300);
TestSuite(slow_face_everywhere, .timeout = 7200);

enum {
    MARKS = 6, /* The eyes, the nose and three points of the mouth. */
    PHOTOS = 10,
    FACES = 98,
};

/* Model-labelled, in data/samples/astronaut.jpg; and her forehead and chin. */
static const point ASTRONAUT[MARKS] = {{203, 101}, {246, 104}, {224, 127},
                                       {223, 146}, {226, 68},  {221, 172}};

/* A grey picture of `width` by `height`, centred on a point of a photo, turned and scaled. */
typedef struct scene {
    point centre;
    double degrees;
    double scale;
    uint32_t width;
    uint32_t height;
} scene;

static point turned(point place, double degrees, double scale)
{
    const double cosine = scale * cos(degrees * G_PI / 180);
    const double sine = scale * sin(degrees * G_PI / 180);
    return (point){place.x * cosine - place.y * sine, place.x * sine + place.y * cosine};
}

static double sample(const clml_image *photo, point at)
{
    const int64_t left = (int64_t)floor(at.x);
    const int64_t top = (int64_t)floor(at.y);
    double sum = 0;
    for (int64_t y = MAX(top, 0); y < MIN(top + 2, photo->height); y++) {
        for (int64_t x = MAX(left, 0); x < MIN(left + 2, photo->width); x++) {
            sum += ((const uint8_t *)photo->data)[y * photo->width + x] *
                   (1 - fabs(at.x - (double)x)) * (1 - fabs(at.y - (double)y));
        }
    }
    return sum;
}

/* Free its data with g_free. */
static clml_image render(const clml_image *photo, const scene *view)
{
    const int steps = (int)ceil(1 / view->scale);
    uint8_t *pixels = g_malloc_n(view->width, view->height);
    for (size_t i = 0; i < (size_t)view->width * view->height; i++) {
        const ldiv_t pixel = ldiv((long)i, view->width);
        double sum = 0;
        for (int step = 0; step < steps * steps; step++) {
            const div_t part = div(step, steps);
            const point at =
                turned((point){(double)pixel.rem + (part.rem + 0.5) / steps - view->width / 2.0,
                               (double)pixel.quot + (part.quot + 0.5) / steps - view->height / 2.0},
                       -view->degrees, 1 / view->scale);
            sum += sample(photo, (point){view->centre.x + at.x, view->centre.y + at.y});
        }
        pixels[i] = (uint8_t)lround(sum / (steps * steps));
    }
    return (clml_image){pixels, view->width, view->height, 0, CLML_PIXEL_GRAY8};
}

static clml_faces *search(const char *device, const clml_image *image)
{
    static clml_context *context;
    static clml_face_detector *detector;
    if (!context) {
        clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
        options.device = device;
        ASSERT_OK(clml_context_create(&options, &context, &test_error));
        ASSERT_OK(clml_face_detector_create_network(context, NULL, &detector, &test_error));
    }
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.flags = CLML_FACE_EVERYWHERE;
    clml_faces *found = NULL;
    ASSERT_OK(clml_face_detect(detector, image, &options, &found, &test_error));
    return found;
}

/* 0 where the default covers lie, and 1 elsewhere. Free it with g_free. */
static uint8_t *mask_of(const clml_image *image, const clml_faces *found)
{
    const size_t count = (size_t)image->width * image->height;
    uint8_t *mask = memset(g_malloc(count), 1, count);
    clml_face_blur_options solid = CLML_FACE_BLUR_OPTIONS_INIT;
    solid.blocks = 0;
    ASSERT_OK(clml_face_blur(&(clml_image){mask, image->width, image->height, 0, CLML_PIXEL_GRAY8},
                             found, &solid, &test_error));
    return mask;
}

/* A mark that is not in the scene counts as hidden. */
static bool hides(const uint8_t *mask, const scene *view, const point *marks)
{
    bool is_hidden = true;
    for (size_t i = 0; i < MARKS; i++) {
        const point at = turned((point){marks[i].x - view->centre.x, marks[i].y - view->centre.y},
                                view->degrees, view->scale);
        const double x = at.x + view->width / 2.0;
        const double y = at.y + view->height / 2.0;
        is_hidden &= x < 0 || y < 0 || x >= view->width || y >= view->height ||
                     mask[(size_t)y * view->width + (size_t)x] == 0;
    }
    return is_hidden;
}

static clml_picture *load(const char *path, clml_pixel_format format)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = format;
    clml_picture *photo = NULL;
    ASSERT_OK(clml_picture_load(path, &options, &photo, &test_error));
    return photo;
}

static void check_astronaut(const char *device, const scene *views, size_t count)
{
    clml_picture *photo = load(test_source_path("data/samples/astronaut.jpg"), CLML_PIXEL_GRAY8);
    for (const scene *view = views; view < views + count; view++) {
        const clml_image image = render(&photo->image, view);
        clml_faces *found = search(device, &image);
        g_autofree uint8_t *mask = mask_of(&image, found);
        cr_expect(hides(mask, view, ASTRONAUT), "bare at %g degrees and scale %g, around %g %g",
                  view->degrees, view->scale, view->centre.x, view->centre.y);
        clml_faces_free(found);
        g_free((void *)image.data);
    }
    clml_picture_free(photo);
}

Test(face_everywhere, covers_a_face_that_is_turned_tiny_or_cut)
{
    const scene views[] = {{{224, 120}, 200, 0.4, 80, 80},
                           {{224, 120}, 68, 12.0 / 91, 48, 48},
                           {{296, 120}, 0, 0.5, 72, 96}};
    check_astronaut("ref", views, G_N_ELEMENTS(views));
}

Test(face_everywhere, the_cover_follows_the_tilt_and_leaves_no_face_to_find)
{
    clml_picture *photo = load(test_source_path("data/samples/astronaut.jpg"), CLML_PIXEL_GRAY8);
    clml_image image = render(&photo->image, &(scene){{224, 120}, 110, 0.4, 96, 96});
    clml_faces *found = search("ref", &image);
    cr_assert_eq(found->count, 1);
    cr_assert_float_eq(found->poses[0].angle, 113, 22);
    ASSERT_OK(clml_face_blur(&image, found, NULL, &test_error));
    clml_faces_free(found);
    found = search("ref", &image);
    cr_assert_eq(found->count, 0);
    clml_faces_free(found);
    g_free((void *)image.data);
    clml_picture_free(photo);
}

/* In black ink or white, and then opaque but with two bits of light. */
Test(face_everywhere, finds_a_face_that_is_drawn_in_alpha_or_nearly_black)
{
    enum {
        SIDE = 32
    };
    clml_picture *photo = load(test_source_path("data/samples/astronaut.jpg"), CLML_PIXEL_GRAY8);
    const scene view = {{224, 120}, 0, 0.2, SIDE, SIDE};
    g_autofree uint8_t *grey = (uint8_t *)render(&photo->image, &view).data;
    for (size_t kind = 0; kind < 3; kind++) {
        uint8_t pixels[SIDE * SIDE][4];
        for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++) {
            const uint8_t inks[][2] = {{0, 255 - grey[i]}, {255, grey[i]}, {grey[i] / 64, 255}};
            memset(pixels[i], inks[kind][0], 3);
            pixels[i][3] = inks[kind][1];
        }
        const clml_image image = {pixels, SIDE, SIDE, 0, CLML_PIXEL_RGBA};
        clml_faces *found = search("ref", &image);
        g_autofree uint8_t *mask = mask_of(&image, found);
        cr_expect(hides(mask, &view, ASTRONAUT), "kind %zu", kind);
        clml_faces_free(found);
    }
    clml_picture_free(photo);
}

Test(slow_face_everywhere, covers_a_face_of_every_size_up_to_more_than_the_picture)
{
    for (int step = 0; step < 14; step++) {
        const double width = 12 * pow(1.45, step);
        const double scale = width / 91;
        const uint32_t side = (uint32_t)CLAMP(3 * width, 200, 1200);
        const scene views[] = {{{224, 120}, 37.0 * step, scale, side, side},
                               {{214 + side / scale / 2, 120}, 0, scale, side, side}};
        check_astronaut(test_device(), views, G_N_ELEMENTS(views));
    }
}

typedef struct marked_face {
    point marks[MARKS];
    double width; /* Estimated from the eyes. */
} marked_face;

typedef struct marked_photo {
    clml_picture *picture;
    marked_face *faces;
    size_t count;
} marked_photo;

static const marked_photo *marked_photos(void)
{
    static const char *const NAMES[PHOTOS] = {
        "addams-family.png", "audrybt1.png",  "bttf301.png",
        "class57.png",       "er.png",        "karen-and-rob.png",
        "larroquette.png",   "mona-lisa.png", "rehg-thanksgiving-1994.png",
        "waynesworld2.png"};
    static marked_face faces[FACES];
    static marked_photo photos[PHOTOS];
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(test_data_path("faces/landmarks.tsv"), &text, NULL, NULL));
    marked_face *face = faces;
    for (size_t i = 0; i < PHOTOS; i++) {
        photos[i] = (marked_photo){
            load(test_data_path(test_format("faces/%s", NAMES[i])), CLML_PIXEL_GRAY8), face, 0};
        for (char *at = text; (at = strstr(at, NAMES[i])); face++, photos[i].count++) {
            cr_assert(face < faces + FACES);
            at += strlen(NAMES[i]);
            for (point *mark = face->marks; mark < face->marks + MARKS; mark++) {
                mark->x = strtod(at, &at);
                mark->y = strtod(at, &at);
            }
            const point *eyes = face->marks;
            face->width = 2.1 * hypot(eyes[1].x - eyes[0].x, eyes[1].y - eyes[0].y);
        }
    }
    return photos;
}

static size_t count_hidden(const marked_photo *photo, const scene *view,
                           void (*spoil)(uint8_t *pixels, const scene *view))
{
    const clml_image image = render(&photo->picture->image, view);
    if (spoil) {
        spoil((uint8_t *)image.data, view);
    }
    clml_faces *found = search(test_device(), &image);
    g_autofree uint8_t *mask = mask_of(&image, found);
    size_t hidden = 0;
    for (size_t i = 0; i < photo->count; i++) {
        hidden += hides(mask, view, photo->faces[i].marks);
    }
    clml_faces_free(found);
    g_free((void *)image.data);
    return hidden;
}

static scene whole_photo(const marked_photo *photo, double degrees, double scale)
{
    const double width = photo->picture->image.width;
    const double height = photo->picture->image.height;
    const point a = turned((point){width, height}, degrees, scale);
    const point b = turned((point){width, -height}, degrees, scale);
    return (scene){{(width - 1) / 2, (height - 1) / 2},
                   degrees,
                   scale,
                   lround(fmax(fabs(a.x), fabs(b.x))),
                   lround(fmax(fabs(a.y), fabs(b.y)))};
}

Test(slow_face_everywhere, covers_96_of_98_faces_at_every_multiple_of_15_degrees)
{
    const marked_photo *photos = marked_photos();
    for (int degrees = 0; degrees < 360; degrees += g_getenv("CLML_TEST_SAMPLE") ? 195 : 15) {
        size_t hidden = 0;
        for (const marked_photo *photo = photos; photo < photos + PHOTOS; photo++) {
            const scene view = whole_photo(photo, degrees, 1);
            hidden += count_hidden(photo, &view, NULL);
        }
        cr_log_warn("%d degrees: %zu of 98 faces are covered", degrees, hidden);
        cr_expect_geq(hidden, 96, "at %d degrees", degrees);
    }
}

static double median_width(const marked_photo *photo)
{
    for (const marked_face *face = photo->faces;; face++) {
        size_t narrower = 0;
        for (const marked_face *other = photo->faces; other < photo->faces + photo->count;
             other++) {
            narrower += other->width < face->width || (other->width == face->width && other < face);
        }
        if (narrower == photo->count / 2) {
            return face->width;
        }
    }
}

/* A 3x3 mean, at a quarter of the brightness, with noise of up to 6 levels. */
static void dim(uint8_t *pixels, const scene *view)
{
    const int64_t count = (int64_t)view->width * view->height;
    g_autofree uint8_t *sharp = g_memdup2(pixels, count);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int64_t i = 0; i < count; i++) {
        int sum = 0;
        for (int64_t k = 0; k < 9; k++) {
            sum += sharp[CLAMP(i + (k / 3 - 1) * view->width + k % 3 - 1, 0, count - 1)];
        }
        pixels[i] = sum / 36 + g_rand_int_range(random, 0, 13);
    }
}

Test(slow_face_everywhere, covers_most_faces_that_are_tiny_or_dim)
{
    const marked_photo *photos = marked_photos();
    size_t tiny = 0;
    size_t dimmed = 0;
    for (int degrees = 0; degrees < 300; degrees += 100) {
        for (const marked_photo *photo = photos; photo < photos + PHOTOS; photo++) {
            const scene views[] = {whole_photo(photo, degrees, 12 / median_width(photo)),
                                   whole_photo(photo, degrees, 30 / median_width(photo))};
            tiny += count_hidden(photo, &views[0], NULL);
            dimmed += count_hidden(photo, &views[1], dim);
        }
    }
    cr_log_warn("of 294 faces, %zu tiny and %zu dim ones are covered", tiny, dimmed);
    cr_expect(tiny >= 285 && dimmed >= 285);
}

/* From the nose, which is at the centre, to the chin of a face that is half as wide as the scene.
 */
static void paint_mask(uint8_t *pixels, const scene *view)
{
    const double side = view->width;
    for (size_t y = 0; y < view->height; y++) {
        for (size_t x = 0; x < view->width; x++) {
            const point at =
                turned((point){(double)x / side - 0.5, (double)y / side - 0.5}, -view->degrees, 1);
            if (hypot(at.x / 0.22, (at.y - 0.1) / 0.14) < 1) {
                pixels[y * view->width + x] = 200;
            }
        }
    }
}

Test(slow_face_everywhere, covers_most_faces_that_fill_the_picture_or_are_cut_or_masked)
{
    enum {
        SIDE = 400
    };
    const marked_photo *photos = marked_photos();
    size_t hidden[3] = {0};
    for (size_t i = 0; i < 24; i++) {
        marked_photo one = photos[0];
        one.faces += 4 * i;
        for (const marked_photo *next = photos; next < photos + PHOTOS && next->faces <= one.faces;
             next++) {
            one = (marked_photo){next->picture, one.faces, 1};
        }
        const point nose = one.faces->marks[2];
        const double width = one.faces->width;
        const point beside = {nose.x + (i / 4 % 2 ? width : -width), nose.y};
        const scene views[] = {{nose, 37.0 * (double)i, SIDE / width, SIDE, SIDE},
                               {beside, 90.0 * (double)i, SIDE / width / 2, SIDE, SIDE},
                               {nose, 37.0 * (double)i, SIDE / width / 2, SIDE, SIDE}};
        for (size_t kind = 0; kind < 3; kind++) {
            hidden[kind] += count_hidden(&one, &views[kind], kind == 2 ? paint_mask : NULL);
        }
    }
    cr_log_warn("of 24 faces, %zu that fill the picture, %zu cut and %zu masked ones are covered",
                hidden[0], hidden[1], hidden[2]);
    cr_expect(hidden[0] >= 21 && hidden[1] >= 21 && hidden[2] >= 21);
}

Test(slow_face_everywhere, covers_at_most_2_percent_of_pictures_with_no_face)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(test_data_path("train/faces/bg.txt"), &text, NULL, NULL));
    g_auto(GStrv) names =
        g_strsplit(test_format("%s../../faces/churchill-downs.png", text), "\n", -1);
    double sum = 0;
    size_t spoiled = 0;
    for (char **name = names; *name; name++) {
        clml_picture *photo =
            load(test_data_path(test_format("train/faces/%s", *name)), CLML_PIXEL_RGB);
        clml_faces *found = search(test_device(), &photo->image);
        g_autofree uint8_t *mask = mask_of(&photo->image, found);
        const size_t area = (size_t)photo->image.width * photo->image.height;
        double covered = 0;
        for (size_t i = 0; i < area; i++) {
            covered += mask[i] ? 0 : 100.0 / (double)area;
        }
        sum += covered;
        spoiled += covered > 2;
        clml_faces_free(found);
        clml_picture_free(photo);
    }
    const double percent = sum / g_strv_length(names);
    cr_log_warn("%.2f%% of %u pictures is covered", percent, g_strv_length(names));
    cr_assert_leq(percent, 2);
    cr_assert_leq(spoiled, 2, "%zu pictures have over 2%% covered", spoiled);
}
