#include "faults/jobs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "selftest/generate.h"

enum {
    VOCABULARY = 400,
    DOCUMENTS = 120,
    DOCUMENT_WORDS = 50,
};

_Thread_local clml_error must_error;

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s\n", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    fflush(NULL);
    _exit(1);
}

clml_image image_part(const clml_image *image, uint32_t x, uint32_t y, uint32_t width,
                      uint32_t height)
{
    const uint8_t *row = (const uint8_t *)image->data + y * image->stride_bytes;
    return (clml_image){row + x * clml_pixel_bytes(image->format), width, height,
                        image->stride_bytes, image->format};
}

static void make_features(materials *made, clml_context *context)
{
    g_autofree char *path = g_build_filename(made->samples, "astronaut.jpg", NULL);
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = CLML_PIXEL_RGB;
    MUST(clml_picture_load(path, &options, &made->photo, &must_error));
    made->head = image_part(&made->photo->image, 165, 55, 120, 120);
    clml_sift *sift;
    MUST(clml_sift_create(context, NULL, &sift, &must_error));
    MUST(clml_sift_extract(sift, &made->head, NULL, &made->features, &must_error));
    clml_sift_destroy(sift);
}

static void make_topics(materials *made, clml_context *context)
{
    g_autoptr(GString) text = g_string_new(NULL);
    uint64_t state = 1;
    g_autofree planted_topics *topics = generate_topics(VOCABULARY, &state);
    for (size_t document = 0; document < DOCUMENTS; document++) {
        uint32_t words[DOCUMENT_WORDS];
        generate_document(topics, &state, words, DOCUMENT_WORDS);
        for (size_t i = 0; i < DOCUMENT_WORDS; i++) {
            g_string_append_printf(text, "word%u%c", words[i], i + 1 < DOCUMENT_WORDS ? ' ' : '\n');
        }
    }
    MUST(clml_corpus_decode(text->str, text->len, NULL, &made->corpus, &must_error));
    clml_lda_trainer *trainer;
    MUST(clml_lda_trainer_create(context, made->corpus, 4, NULL, &trainer, &must_error));
    MUST(clml_lda_trainer_get_model(trainer, &made->topics, &must_error));
    clml_lda_trainer_destroy(trainer);
}

static void make_network(materials *made, clml_context *context)
{
    static const char *const TARGET[] = {"species"};
    g_autofree char *path = g_build_filename(made->samples, "penguins.csv", NULL);
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.target_columns = (clml_names){TARGET, 1};
    options.validation_fraction = 0.2;
    MUST(clml_dataset_load(path, &options, &made->dataset, &must_error));
    clml_mlp_trainer *trainer;
    MUST(clml_mlp_trainer_create(context, made->dataset, NULL, &trainer, &must_error));
    MUST(clml_mlp_trainer_run(trainer, 2, NULL, NULL, &must_error));
    MUST(clml_mlp_trainer_get_model(trainer, &made->network, &must_error));
    clml_mlp_trainer_destroy(trainer);
}

materials materials_make(const char *samples)
{
    materials made = {.samples = samples, .annotated_folder = annotated_folder_make()};
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *context;
    MUST(clml_context_create(&options, &context, &must_error));
    MUST(clml_cascade_load_default(&made.cascade, &must_error));
    made.descriptors = generate_descriptors(DESCRIPTORS);
    make_features(&made, context);
    make_topics(&made, context);
    make_network(&made, context);
    clml_context_destroy(context);
    return made;
}

void materials_clear(materials *given)
{
    annotated_folder_remove(given->annotated_folder);
    g_free(given->annotated_folder);
    clml_picture_free(given->photo);
    clml_cascade_destroy(given->cascade);
    clml_features_free(given->features);
    g_free(given->descriptors);
    clml_corpus_destroy(given->corpus);
    clml_lda_model_destroy(given->topics);
    clml_dataset_destroy(given->dataset);
    clml_mlp_model_destroy(given->network);
}

bool attempt_settle(attempt *run, clml_status status, const char *call)
{
    if (status == CLML_OK) {
        return true;
    }
    if (!run->on_failure) {
        die("%s: %s", call, run->error.message);
    }
    run->on_failure(run, status, call);
    run->error = (clml_error){0};
    return false;
}

bool attempt_give_up(attempt *run)
{
    run->has_given_up = true;
    return false;
}

void attempt_digest(attempt *run, const void *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        run->digest = (run->digest + 1 + ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3);
    }
}

bool attempt_agrees(const attempt *run, const attempt *expected)
{
    return run->digest == expected->digest &&
           fabs(run->measure - expected->measure) <= 1e-5 * fabs(expected->measure);
}

void attempt_take(attempt *run, clml_bytes *bytes)
{
    attempt_digest(run, bytes->data, bytes->size);
    clml_bytes_free(bytes);
}

void attempt_take_features(attempt *run, clml_features *features)
{
    attempt_digest(run, features->keypoints, features->count * sizeof(clml_keypoint));
    attempt_digest(run, features->descriptors, features->count * CLML_SIFT_DESCRIPTOR_BYTES);
    clml_features_free(features);
}

const job *job_find(const job *jobs, const char *name)
{
    while (jobs->name && strcmp(jobs->name, name) != 0) {
        jobs++;
    }
    return jobs->name ? jobs : NULL;
}
