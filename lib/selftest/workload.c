#include "selftest/workload.h"

#include <string.h>

enum {
    SEED = 1,
    FULL_SIZE_GFLOPS = 20000, /* From this speed on, a device gets the full sizes. */
};

size_t workload_size_for(const workload *work, const clml_ceilings *ceilings)
{
    const double share = MIN((double)ceilings->gflops / FULL_SIZE_GFLOPS, 1);
    return MAX((size_t)(share * (double)work->full_size), work->size);
}

void workload_record_failure(clml_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    error->status = CLML_ERROR_DEVICE;
    g_vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

GRand *workload_random(void)
{
    return g_rand_new_with_seed(SEED);
}

bool workload_compare_exactly(const GByteArray *got, const GByteArray *expected, size_t item_bytes,
                              const char *noun, workload_describe_fn describe, clml_error *error)
{
    const size_t count = expected->len / item_bytes;
    if (got->len != expected->len) {
        return WORKLOAD_FAIL(error, "the %s count is %zu, not %zu", noun, got->len / item_bytes,
                             count);
    }
    for (size_t i = 0; i < count; i++) {
        if (memcmp(got->data + i * item_bytes, expected->data + i * item_bytes, item_bytes) != 0) {
            g_autofree char *wrong = describe(got->data + i * item_bytes);
            g_autofree char *right = describe(expected->data + i * item_bytes);
            return WORKLOAD_FAIL(error, "%s %zu of %zu is %s, not %s", noun, i + 1, count, wrong,
                                 right);
        }
    }
    return true;
}

static bool find_answer(const workload_steps *steps, const void *input, clml_context *context,
                        GByteArray *answer, clml_error *error)
{
    void *handle = steps->open(input, context, error);
    if (!handle) {
        return false;
    }
    const bool has_run = steps->run(handle, answer, error);
    steps->close(handle);
    return has_run;
}

static bool find_expected(const workload_steps *steps, const void *input, GByteArray *answer,
                          clml_error *error)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *reference = NULL;
    const bool has_run = clml_context_create(&options, &reference, error) == CLML_OK &&
                         find_answer(steps, input, reference, answer, error);
    clml_context_destroy(reference);
    return has_run &&
           (answer->len > 0 || WORKLOAD_FAIL(error, "the reference finds nothing to compare"));
}

static bool check_input(const workload_steps *steps, const void *input, clml_context *context,
                        clml_error *error)
{
    g_autoptr(GByteArray) expected = g_byte_array_new();
    g_autoptr(GByteArray) got = g_byte_array_new();
    g_autoptr(GByteArray) again = g_byte_array_new();
    if (!find_expected(steps, input, expected, error) ||
        !find_answer(steps, input, context, got, error) || !steps->compare(got, expected, error) ||
        !find_answer(steps, input, context, again, error)) {
        return false;
    }
    return (again->len == got->len && memcmp(again->data, got->data, got->len) == 0) ||
           WORKLOAD_FAIL(error, "a second run gives other bytes than the first");
}

bool workload_check(const workload *work, clml_context *context, clml_error *error)
{
    void *input = work->steps->make(work->settings, work->size, error);
    if (!input) {
        return false;
    }
    const bool is_right = check_input(work->steps, input, context, error);
    work->steps->discard(input);
    return is_right;
}
