/* Passes images of mixed sizes through one detector and one extractor, and prints the most that was
 * held during the first quarter of them, then during the rest: the bytes on the host, the driver's
 * included, the bytes on the devices, and the OpenCL objects. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "faults/inject.h"
#include "faults/jobs.h"

enum {
    MIN_SIDE = 8,
    MAX_SIDE = 64,
    MAX_BATCH = 4,
    WARM_UP_BATCH = 128, /* So that each of a GPU's workers opens, and meets the largest size. */
};

typedef struct peaks {
    size_t host_bytes;
    uint64_t device_bytes;
    long objects;
} peaks;

typedef struct line {
    const clml_image *photo;
    GRand *random;
    clml_context *context;
    clml_face_detector *detector;
    clml_sift *sift;
} line;

static void pass_batch(const line *l, size_t count, int min_side)
{
    clml_image images[WARM_UP_BATCH];
    for (size_t i = 0; i < count; i++) {
        const uint32_t x = g_rand_int_range(l->random, 0, 400);
        const uint32_t width = g_rand_int_range(l->random, min_side, MAX_SIDE + 1);
        const uint32_t height = g_rand_int_range(l->random, min_side, MAX_SIDE + 1);
        images[i] = image_part(l->photo, x, x, width, height);
    }
    clml_faces *faces[WARM_UP_BATCH];
    clml_features *features[WARM_UP_BATCH];
    MUST(clml_face_detect_batch(l->detector, images, count, NULL, faces, &must_error));
    MUST(clml_sift_extract_batch(l->sift, images, NULL, count, features, &must_error));
    for (size_t i = 0; i < count; i++) {
        clml_faces_free(faces[i]);
        clml_features_free(features[i]);
    }
}

static void pass_and_print(const line *l, size_t images)
{
    peaks most = {0};
    for (size_t done = 0, count; done < images; done += count) {
        count = g_rand_int_range(l->random, 1, MAX_BATCH + 1);
        pass_batch(l, count, MIN_SIDE);
        clml_stats *stats;
        MUST(clml_context_get_stats(l->context, &stats, &must_error));
        const peaks now = {heap_in_use().bytes, stats->device_bytes, driver_objects()};
        most = (peaks){MAX(most.host_bytes, now.host_bytes),
                       MAX(most.device_bytes, now.device_bytes), MAX(most.objects, now.objects)};
        clml_stats_free(stats);
    }
    printf("%zu %" PRIu64 " %ld\n", most.host_bytes, most.device_bytes, most.objects);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        die("Usage: memory-probe SAMPLES IMAGES");
    }
    const size_t images = strtoul(argv[2], NULL, 10);
    materials given = materials_make(argv[1]);
    line l = {.photo = &given.photo->image, .random = g_rand_new_with_seed(1)};
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.flags = CLML_CONTEXT_PROFILE;
    driver_pose_as_discrete();
    MUST(clml_context_create(&options, &l.context, &must_error));
    MUST(clml_face_detector_create(l.context, given.cascade, &l.detector, &must_error));
    MUST(clml_sift_create(l.context, NULL, &l.sift, &must_error));
    pass_batch(&l, WARM_UP_BATCH, MAX_SIDE);
    heap_watch(true);
    pass_and_print(&l, images / 4);
    pass_and_print(&l, images - images / 4);
    clml_sift_destroy(l.sift);
    clml_face_detector_destroy(l.detector);
    clml_context_destroy(l.context);
    g_rand_free(l.random);
    materials_clear(&given);
    return driver_objects() != 0;
}
