#include "mlp/job.h"

#include <clml/estimate.h>

#include "common/device.h"
#include "common/outputs.h"
#include "common/ranks.h"
#include "common/stream.h"
#include "mlp/reading.h"

/* A mistake here should show before the work, not after it. */
static bool check_outputs(const settings *given, clml_error *error)
{
    outputs plan = {0};
    outputs_protect(&plan, given->data_path);
    outputs_protect(&plan, given->typed.labels);
    outputs_protect(&plan, given->typed.resume ? NULL : given->model_path);
    const char *const paths[] = {given->typed.output, given->typed.curve};
    const clml_output_kind kind =
        given->typed.command == COMMAND_TRAIN ? CLML_OUTPUT_NETWORK : CLML_OUTPUT_OTHER;
    return outputs_check(&plan, paths, G_N_ELEMENTS(paths), kind, error);
}

/* A missing file is left to its reader's message. */
static bool check_shareable(const char *path, clml_error *error)
{
    if (path && ranks_current()->count > 1 &&
        (stream_is_standard(path) ||
         (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))) {
        return FAIL(error, "every rank reads the data, so it must be a file, and not %s",
                    stream_name(path));
    }
    return true;
}

bool job_load(job *work, clml_error *error)
{
    const settings *given = work->given;
    return (!ranks_is_first() || check_outputs(given, error)) &&
           check_shareable(given->data_path, error) &&
           check_shareable(given->typed.labels, error) &&
           (!given->model_path ||
            clml_mlp_model_load(stream_path(given->model_path), &work->model, error) == CLML_OK) &&
           (!given->data_path || reading_load(work, error));
}

/* A resumed run is sized as the whole of it, so that it goes on where it began. What the estimate
 * refuses, training refuses too, with a better message. */
exit_status job_open_device(job *work)
{
    const settings *given = work->given;
    clml_mlp_options options = given->training;
    if (work->model) {
        clml_mlp_model_get_options(work->model, &options, NULL);
    }
    clml_job expected = {0};
    clml_mlp_estimate(&expected, work->dataset, &options, given->epochs, NULL);
    return device_open(&given->typed.common, &expected, &work->context);
}

void job_clear(job *work)
{
    device_close(&work->given->typed.common, work->context);
    checkpoint_clear(&work->place);
    clml_dataset_destroy(work->dataset);
    clml_mlp_model_destroy(work->model);
}

bool job_write(const job *work, const char *path, job_writer writer, clml_error *error)
{
    text_file file;
    return !path || (text_file_open(&file, path, error) &&
                     text_file_finish(&file, writer(work, &file, error), error));
}
