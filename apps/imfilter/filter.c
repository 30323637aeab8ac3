/* The commands that filter each of their inputs. Threads decode and encode files, and take turns at
 * the one engine. */
#include "common/batch.h"
#include "common/device.h"
#include "common/message.h"
#include "common/path.h"
#include "imfilter/files.h"
#include "imfilter/window.h"

typedef struct filter_job {
    const settings *given;
    inputs sources;
    char **outputs;
    clml_tensor_file **loaded; /* For each input, until it is processed. */
    window window;
    clml_context *context;
    GMutex engine_lock;
    clml_tensor_engine *engine;
} filter_job;

enum {
    MAX_PICTURE_CHANNELS = 4
};

static clml_status load_input(clml_pipeline_item *item, void *user, clml_error *error)
{
    const filter_job *job = user;
    clml_tensor_file **file = &job->loaded[((batch_input *)item->user)->index];
    if (!files_read(item->path, &job->given->reading, file, error)) {
        return CLML_ERROR_IO;
    }
    /* By this size the pipeline limits how far it reads ahead. */
    const size_t *sides = (*file)->tensor.shape.sides;
    item->image.height = MIN(sides[0], UINT32_MAX);
    item->image.width = MIN(sides[1], UINT32_MAX);
    if ((*file)->tensor.shape.rank == 3 && sides[0] <= MAX_PICTURE_CHANNELS &&
        sides[2] > MAX_PICTURE_CHANNELS) {
        message_warning("%s: taken as %zu channels of %zux%zu pixels, since channels come last",
                        path_name(item->path), sides[2], sides[1], sides[0]);
    }
    return CLML_OK;
}

static void estimate_input(void *user, const clml_pipeline_item *item, clml_job *sum)
{
    const filter_job *job = user;
    const clml_tensor_file *file = job->loaded[((const batch_input *)item->user)->index];
    /* An input that failed to load is a job too, and a short one. */
    window_estimate(&job->window,
                    file ? file : &(clml_tensor_file){.tensor.dtype = CLML_DTYPE_UINT8}, sum);
}

static exit_status start(void *user, const clml_job *estimate, clml_pipeline *pipeline)
{
    filter_job *job = user;
    const exit_status opened = device_open(&job->given->common, estimate, &job->context);
    if (opened != STATUS_DONE) {
        return opened;
    }
    clml_error error;
    const clml_status status = clml_tensor_engine_create(job->context, NULL, &job->engine, &error);
    return cli_report(
        status == CLML_OK ? clml_pipeline_start(pipeline, job->context, &error) : status, &error);
}

static bool compute(filter_job *job, const clml_tensor_file *file, owned_tensor *result,
                    clml_error *error)
{
    g_mutex_lock(&job->engine_lock);
    clml_tensor *image = NULL;
    clml_tensor *filtered = NULL;
    const bool is_done =
        files_upload(job->engine, &file->tensor, job->given->dtype, &image, error) &&
        window_apply(&job->window, image, file->picture != NULL, &filtered, error) &&
        files_download(filtered, result, error);
    clml_tensor_destroy(image);
    clml_tensor_destroy(filtered);
    g_mutex_unlock(&job->engine_lock);
    return is_done;
}

static clml_status process_input(clml_pipeline_item *item, void *user, clml_error *error)
{
    filter_job *job = user;
    const settings *given = job->given;
    batch_input *input = item->user;
    g_autoptr(clml_tensor_file) file = g_steal_pointer(&job->loaded[input->index]);
    const char *path = job->outputs[input->index];
    const output_file output = {path, files_choose_format(given, path, file), given->quality,
                                given->levels, file->picture};
    if (given->levels.is_set && output.format == FORMAT_NPY) {
        message_warning("%s: --levels does not apply to .npy; --format png makes pictures", path);
    }
    owned_tensor result = {0};
    json_t *line = json_object();
    json_line_set_file(line, "file", item->path);
    clml_error cause;
    const bool is_written = (compute(job, file, &result, &cause) ||
                             CLI_FAIL(error, "%s: %s", path_name(item->path), cause.message)) &&
                            files_write(&output, &result.view, line, error);
    if (is_written && given->common.json) {
        json_line_append(input->result, json_incref(line));
    }
    json_decref(line);
    g_free(result.memory);
    return is_written ? CLML_OK : CLML_ERROR_IO;
}

static bool print_result(void *user, size_t index, const void *result, size_t bytes,
                         const char *error)
{
    filter_job *job = user;
    if (error) {
        message_error("%s", error);
        job->sources.has_failed = true;
    } else if (bytes > 0) {
        progress_hide();
        clml_output_write_text(cli_stdout(), result, bytes);
    }
    if (job->sources.is_batch) {
        progress_show(index + 1, job->sources.paths->len, "files");
    }
    return cli_flush();
}

static exit_status run_batch(filter_job *job)
{
    const settings *given = job->given;
    const output_kind kind = files_output_kind(given->format);
    clml_error error;
    outputs_protect(given->typed.kernel);
    outputs_protect(given->typed.list.path);
    job->outputs = outputs_plan(&job->sources, given->typed.output, &kind, &error);
    if (!job->outputs || !outputs_spare_inputs(job->outputs, &error) ||
        !window_start(&job->window, given, &error)) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    return batch_run(&(batch){
        .sources = &job->sources,
        .thread_limit = given->common.thread_limit,
        .job = job,
        .load = load_input,
        .estimate = estimate_input,
        .start = start,
        .process = process_input,
        .print = print_result,
    });
}

exit_status filter_run(const settings *given)
{
    filter_job job = {.given = given};
    char *const list_paths[] = {given->typed.list.path, NULL};
    const input_request request = {
        .operands = given->operands,
        .list_paths = list_paths,
        .list_format = &given->typed.list,
        .kind = &TENSOR_INPUTS,
        .outputs = {given->typed.output},
    };
    inputs_find(&request, &job.sources);
    const size_t count = job.sources.paths->len;
    job.loaded = g_new0(clml_tensor_file *, count);
    g_mutex_init(&job.engine_lock);
    const exit_status status = count > 0 ? run_batch(&job) : STATUS_FAILED;
    for (size_t i = 0; i < count; i++) {
        clml_tensor_file_free(job.loaded[i]);
    }
    g_free((void *)job.loaded);
    g_mutex_clear(&job.engine_lock);
    clml_tensor_engine_destroy(job.engine);
    device_close(&given->common, job.context);
    window_clear(&job.window);
    inputs_clear(&job.sources);
    return status == STATUS_DONE && job.sources.has_failed ? STATUS_FAILED : status;
}
