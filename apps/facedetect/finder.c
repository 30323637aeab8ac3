#include "facedetect/finder.h"

#include <clml/estimate.h>
#include <math.h>

#include "common/device.h"
#include "common/message.h"
#include "common/stream.h"

static bool check(finder *self, clml_status status, const clml_error *error)
{
    if (status != CLML_OK) {
        message_error("%s", error->message);
        self->status = STATUS_FAILED;
    }
    return status == CLML_OK;
}

bool finder_load(finder *self, const settings *given)
{
    char *const *paths = given->cascade_paths;
    const size_t count = paths ? g_strv_length(given->cascade_paths) : 1;
    *self =
        (finder){.given = given, .cascade_count = count, .cascades = g_new0(clml_cascade *, count)};
    clml_error error;
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        status = paths ? clml_cascade_load(paths[i], &self->cascades[i], &error)
                       : clml_cascade_load_default(&self->cascades[i], &error);
    }
    return check(self, status, &error);
}

/* A detector plans for all the memory that is free, so under a limit a lane has one at a time. */
static clml_status prepare_detector(finder *self, size_t lane, size_t cascade, clml_error *error)
{
    clml_face_detector **detectors = self->detectors + lane * self->cascade_count;
    if (detectors[cascade]) {
        return CLML_OK;
    }
    for (size_t i = 0; self->given->common.memory_limit > 0 && i < self->cascade_count; i++) {
        g_clear_pointer(&detectors[i], clml_face_detector_destroy);
    }
    return clml_face_detector_create(self->lanes.of[lane].context, self->cascades[cascade],
                                     &detectors[cascade], error);
}

bool finder_open(finder *self, size_t image_count)
{
    self->status = device_open(&self->given->common, &self->expected.job, &self->context);
    if (self->status != STATUS_DONE) {
        self->status = self->given->query ? STATUS_FAILED : self->status; /* 2 means "no face". */
        return false;
    }
    lanes_init(&self->lanes, self->context, image_count, self->given->common.memory_limit > 0);
    clml_error error;
    clml_status status = CLML_OK;
    const size_t count = self->lanes.count * self->cascade_count;
    self->detectors = g_new0(clml_face_detector *, count);
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        status = prepare_detector(self, i / self->cascade_count, i % self->cascade_count, &error);
    }
    return check(self, status, &error);
}

static void measure(clml_extent size, const clml_image *image, uint32_t *width, uint32_t *height)
{
    if (size.is_percentage && size.width > 0) {
        const double side = sqrt((double)image->width * image->height) * size.width / 100;
        size.width = size.height = CLAMP(side, 1, INT32_MAX); /* 0 would lift a maximum. */
    }
    *width = (uint32_t)size.width;
    *height = (uint32_t)size.height;
}

static clml_face_options options_for(const settings *given, const clml_image *image)
{
    clml_face_options options = given->search;
    measure(given->min_size, image, &options.min_width, &options.min_height);
    measure(given->max_size, image, &options.max_width, &options.max_height);
    return options;
}

/* What an estimate would refuse, the search refuses too, and reports in its turn. */
void finder_expect(finder *self, const clml_image *image)
{
    const clml_image known = image ? *image : (clml_image){0};
    const clml_face_options options = options_for(self->given, &known);
    for (size_t i = 0; i < self->cascade_count; i++) {
        clml_face_estimate(&self->expected.job, self->cascades[i], known.width, known.height,
                           &options, NULL);
    }
    if (!image) {
        self->expected.job.seconds = INFINITY;
    }
}

static int compare_boxes(const clml_face *a, const clml_face *b)
{
    const uint32_t left[] = {a->x, a->y, a->width, a->height};
    const uint32_t right[] = {b->x, b->y, b->width, b->height};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(left) && left[i] == right[i]) {
        i++;
    }
    return (left[i] > right[i]) - (left[i] < right[i]);
}

/* Merges two sorted lists. A box that is in both is kept once. */
static void add_faces(findings *found, const clml_faces *more)
{
    const clml_faces *known = &found->all;
    clml_face *merged = g_new(clml_face, known->count + more->count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < known->count || j < more->count;) {
        const int order = i == known->count  ? 1
                          : j == more->count ? -1
                                             : compare_boxes(&known->faces[i], &more->faces[j]);
        merged[count++] = order <= 0 ? known->faces[i] : more->faces[j];
        i += order <= 0;
        j += order >= 0;
    }
    findings_clear(found);
    found->all = (clml_faces){count, merged};
}

void findings_clear(findings *found)
{
    g_free((void *)found->all.faces);
    found->all = (clml_faces){0};
}

static clml_status search_with(finder *self, size_t lane, size_t cascade, const clml_image *image,
                               findings *out, clml_error *error)
{
    const clml_face_options options = options_for(self->given, image);
    clml_faces *found = NULL;
    clml_status status = prepare_detector(self, lane, cascade, error);
    if (status == CLML_OK) {
        status = clml_face_detect(self->detectors[lane * self->cascade_count + cascade], image,
                                  &options, &found, error);
    }
    if (status == CLML_OK) {
        add_faces(out, found);
    }
    clml_faces_free(found);
    return status;
}

bool finder_search(finder *self, const clml_image *image, const char *path, findings *out,
                   clml_error *error)
{
    const settings *given = self->given;
    *out = (findings){.width = image->width, .height = image->height};
    clml_error cause;
    clml_status status = CLML_OK;
    const size_t lane = lanes_enter(&self->lanes, image);
    for (size_t i = 0; status == CLML_OK && i < self->cascade_count; i++) {
        status = search_with(self, lane, i, image, out, &cause);
    }
    lanes_leave(&self->lanes, lane);
    if (status != CLML_OK) {
        return FAIL(error, "%s: %s", stream_name(path), cause.message);
    }
    out->chosen = out->all.faces;
    out->chosen_count = out->all.count;
    if (given->choice != CHOOSE_ALL && out->all.count > 1) {
        out->chosen_count = 1;
        const clml_face_criterion criterion =
            given->choice == CHOOSE_BEST ? CLML_FACE_BEST : CLML_FACE_BIGGEST;
        return clml_face_choose(image, &out->all, criterion, &out->chosen, error) == CLML_OK;
    }
    return true;
}

void finder_close(finder *self)
{
    for (size_t i = 0; i < self->lanes.count * self->cascade_count; i++) {
        clml_face_detector_destroy(self->detectors[i]);
    }
    g_free((void *)self->detectors);
    lanes_clear(&self->lanes);
    device_close(&self->given->common, self->context);
    for (size_t i = 0; i < self->cascade_count; i++) {
        clml_cascade_destroy(self->cascades[i]);
    }
    g_free((void *)self->cascades);
}
