#include "selftest/workload.h"

#include <math.h>
#include <string.h>

/* A PGM file, which every build can decode. */
extern const unsigned char selftest_photo[];
extern const size_t selftest_photo_bytes;

static const double ASPECT_RATIO = 1.5;

void workload_clear_input(workload_input *input)
{
    g_free((void *)input->image.data);
    clml_cascade_destroy(input->cascade);
    g_free(input->descriptors);
    g_free(input->points);
    clml_corpus_destroy(input->corpus);
    clml_dataset_destroy(input->dataset);
}

void workload_clear_handles(workload_handles *handles)
{
    clml_face_detector_destroy(handles->detector);
    clml_sift_destroy(handles->sift);
    clml_descriptors_destroy(handles->sets[0]);
    clml_descriptors_destroy(handles->sets[1]);
    clml_matcher_destroy(handles->matcher);
    clml_lda_trainer_destroy(handles->lda);
    clml_mlp_trainer_destroy(handles->mlp);
    workload_clear_tensors(handles->tensors);
}

clml_status workload_generate_image(workload_input *input, clml_error *error)
{
    clml_picture *photo;
    TRY(clml_picture_decode(selftest_photo, selftest_photo_bytes, NULL, &photo, error));
    const uint32_t height = (uint32_t)sqrt((double)input->size / ASPECT_RATIO) | 1;
    input->image = generate_image(&photo->image, (uint32_t)(input->size / height) | 1, height);
    clml_picture_free(photo);
    return CLML_OK;
}

clml_status workload_compare_exactly(const GByteArray *got, const GByteArray *expected,
                                     size_t item_bytes, const char *noun,
                                     char *(*describe)(const void *item), clml_error *error)
{
    const size_t count = expected->len / item_bytes;
    if (got->len != expected->len) {
        return FAIL(error, CLML_ERROR_DEVICE, "the %s count is %zu, not %zu", noun,
                    got->len / item_bytes, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (memcmp(got->data + i * item_bytes, expected->data + i * item_bytes, item_bytes) != 0) {
            g_autofree char *wrong = describe(got->data + i * item_bytes);
            g_autofree char *right = describe(expected->data + i * item_bytes);
            return FAIL(error, CLML_ERROR_DEVICE, "%s %zu of %zu is %s, not %s", noun, i + 1, count,
                        wrong, right);
        }
    }
    return CLML_OK;
}

clml_status workload_open_context(const clml_device_info *device,
                                  const clml_context_options *options, const char *schedule,
                                  clml_context **out, clml_error *error)
{
    g_autofree char *index = g_strdup_printf("%d", device->index);
    clml_context_options own = CLML_CONTEXT_OPTIONS_INIT;
    own.device = index;
    own.schedule = schedule;
    own.cache_dir = options->cache_dir;
    own.memory_limit = options->memory_limit;
    own.flags = CLML_CONTEXT_UNTUNED;
    return clml_context_create(&own, out, error);
}

clml_status workload_start(workload_handles *handles, clml_context *context, GByteArray *answer,
                           clml_error *error)
{
    const workload_ops *ops = handles->input->work->ops;
    TRY(ops->open(handles, context, error));
    return ops->run(handles, answer, error);
}

static clml_status run_once(const workload_input *input, clml_context *context, GByteArray *answer,
                            clml_error *error)
{
    workload_handles handles = {.input = input};
    const clml_status status = workload_start(&handles, context, answer, error);
    workload_clear_handles(&handles);
    return status;
}

static clml_status check_against(workload_input *input, clml_context *context,
                                 clml_context *reference, clml_error *error)
{
    g_autoptr(GByteArray) expected = g_byte_array_new();
    g_autoptr(GByteArray) got = g_byte_array_new();
    g_autoptr(GByteArray) again = g_byte_array_new();
    TRY(input->work->ops->generate(input, error));
    TRY(run_once(input, reference, expected, error));
    if (expected->len == 0) {
        return FAIL(error, CLML_ERROR_DEVICE, "the reference finds nothing to compare");
    }
    TRY(run_once(input, context, got, error));
    TRY(input->work->ops->compare(got, expected, error));
    TRY(run_once(input, context, again, error));
    if (again->len != got->len || memcmp(again->data, got->data, got->len) != 0) {
        return FAIL(error, CLML_ERROR_DEVICE, "a second run gives other bytes than the first");
    }
    return CLML_OK;
}

clml_status workload_check(const workload *work, clml_context *context, clml_error *error)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *reference;
    TRY(clml_context_create(&options, &reference, error));
    workload_input input = {.work = work, .size = work->size};
    const clml_status status = check_against(&input, context, reference, error);
    workload_clear_input(&input);
    clml_context_destroy(reference);
    return status;
}
