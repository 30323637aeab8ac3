/* The commands that compare two inputs: template, stereo and motion. */
#include <clml/array.h>
#include <clml/estimate.h>
#include <math.h>
#include <string.h>

#include "common/device.h"
#include "common/extension.h"
#include "common/message.h"
#include "common/path.h"
#include "imfilter/files.h"

enum {
    SCORE_DIGITS = 9 /* Those of a float. */
};

typedef struct pair_job {
    const settings *given;
    clml_tensor_file *files[2];
    owned_tensor inputs[2]; /* Views of the files, unless they had to be made grey. */
    output_file output;
    clml_context *context;
    clml_tensor_engine *engine;
    clml_tensor *tensors[2];
    clml_tensor *result;
    clml_template_place place;
    owned_tensor downloaded;
    json_t *written; /* Describes the output. */
} pair_job;

static bool check_output(const settings *given, clml_error *error)
{
    const char *path = given->typed.output;
    const output_kind kind = files_output_kind(given->format);
    if (path && !clml_output_is_stream(path) && !extension_is_one_of(path, kind.extensions)) {
        cli_refuse("cannot write %s: the file must end in %s", path,
                   (char *)cli_own(g_strjoinv(" or ", (char **)kind.extensions)));
    }
    outputs_protect_all(cli_names(given->operands));
    return outputs_check(&path, 1, CLML_OUTPUT_OTHER, error);
}

/* A colour picture that is compared with a grey input becomes grey. */
static bool match_channels(pair_job *job, size_t i, clml_error *error)
{
    const clml_tensor_file *file = job->files[i];
    const clml_shape *shape = &file->tensor.shape;
    job->inputs[i].view = file->tensor;
    if (!file->picture || file->tensor.dtype != CLML_DTYPE_UINT8 || shape->rank == 2 ||
        job->files[1 - i]->tensor.shape.rank != 2) {
        return true;
    }
    const clml_image colour = {file->tensor.data, shape->sides[1], shape->sides[0], 0,
                               CLML_PIXEL_RGB};
    const clml_shape grey = {2, {colour.height, colour.width}};
    return files_allocate(CLML_DTYPE_UINT8, &grey, &job->inputs[i], error) &&
           OK(clml_image_convert(&colour, CLML_PIXEL_GRAY8, job->inputs[i].memory, 0, error));
}

static bool is_flat(const clml_host_tensor *image)
{
    const size_t *sides = image->shape.sides;
    const size_t pixel = (image->shape.rank == 3 ? sides[2] : 1) * clml_dtype_bytes(image->dtype);
    const uint8_t *bytes = image->data;
    return memcmp(bytes, bytes + pixel, (sides[0] * sides[1] - 1) * pixel) == 0;
}

/* These results are OpenCV's, but look like answers and are none. The inputs are known as valid. */
static void warn_of_empty_result(const pair_job *job)
{
    const settings *given = job->given;
    const size_t width = job->inputs[0].view.shape.sides[1];
    if (given->command == COMMAND_TEMPLATE && given->method >= CLML_TEMPLATE_CCOEFF &&
        is_flat(&job->inputs[1].view)) {
        message_warning("%s has one colour, so all places score the same; use --method sqdiff",
                        path_name(given->operands[1]));
    } else if (given->command == COMMAND_STEREO && given->stereo.disparities >= width) {
        message_warning("nothing is found unless --disparities is less than the width, %zu", width);
    }
}

static bool read_inputs(pair_job *job, clml_error *error)
{
    const settings *given = job->given;
    return files_read(given->operands[0], &given->reading, &job->files[0], error) &&
           files_read(given->operands[1], &given->reading, &job->files[1], error) &&
           match_channels(job, 0, error) && match_channels(job, 1, error);
}

static clml_job estimate(const pair_job *job)
{
    const settings *given = job->given;
    const size_t *image = job->inputs[0].view.shape.sides;
    const size_t *other = job->inputs[1].view.shape.sides;
    const size_t shifts = 2 * (size_t)given->motion.range + 1;
    clml_job sum = {0};
    if (given->command == COMMAND_STEREO) {
        clml_tensor_estimate(&sum, CLML_WORK_STEREO, image[0] * image[1], given->stereo.disparities,
                             1, NULL);
    } else if (given->command == COMMAND_MOTION) {
        clml_tensor_estimate(&sum, CLML_WORK_MOTION, image[0] * image[1], shifts, shifts, NULL);
    } else {
        const size_t rows = image[0] - MIN(image[0], other[0]) + 1;
        const size_t columns = image[1] - MIN(image[1], other[1]) + 1;
        clml_tensor_estimate(&sum, CLML_WORK_TEMPLATE, rows * columns * MAX(image[2], 1), other[1],
                             other[0], NULL);
    }
    return sum;
}

/* Matching a template takes uint8 or float32, and float32 holds 16-bit samples exactly. */
static bool upload(pair_job *job, clml_error *error)
{
    const clml_dtype first = job->inputs[0].view.dtype;
    clml_dtype dtype = job->given->dtype;
    const clml_dtype second = job->inputs[1].view.dtype;
    if (!dtype && job->given->command == COMMAND_TEMPLATE) {
        if (first != second) {
            return CLI_FAIL(error, "one is %s and the other %s; %s", clml_dtype_name(first),
                            clml_dtype_name(second),
                            job->files[0]->picture && job->files[1]->picture
                                ? "--grey gives both 8 bits"
                                : "if their scale is the same, give --type float32");
        }
        dtype = first == CLML_DTYPE_UINT8 ? first : CLML_DTYPE_FLOAT32;
    }
    return files_upload(job->engine, &job->inputs[0].view, dtype, &job->tensors[0], error) &&
           files_upload(job->engine, &job->inputs[1].view, dtype, &job->tensors[1], error);
}

/* A picture shows pixels too, from black where there is no disparity to white at the last. */
static bool find_disparities(pair_job *job, clml_error *error)
{
    const clml_stereo_options *options = &job->given->stereo;
    g_autoptr(clml_tensor) scaled = NULL;
    if (!OK(clml_tensor_block_stereo(job->tensors[0], job->tensors[1], options, &scaled, error))) {
        return false;
    }
    if (job->output.format == FORMAT_NPY && !job->given->typed.as_float) {
        job->result = g_steal_pointer(&scaled);
        return true;
    }
    const int64_t rejected = options->min_disparity - 1;
    if (!job->output.levels.is_set) {
        job->output.levels =
            (levels){true, (double)rejected, (double)(rejected + options->disparities)};
    }
    g_autoptr(clml_tensor) is_found = NULL;
    g_autoptr(clml_tensor) real = NULL;
    g_autoptr(clml_tensor) pixels = NULL;
    return OK(clml_tensor_binary(CLML_OP_NOT_EQUAL, clml_value_tensor(scaled),
                                 clml_value_integer(rejected * CLML_DISPARITY_SCALE), &is_found,
                                 error)) &&
           OK(clml_tensor_cast(scaled, CLML_DTYPE_FLOAT32, &real, error)) &&
           OK(clml_tensor_binary(CLML_OP_MULTIPLY, clml_value_tensor(real),
                                 clml_value_real(1.0 / CLML_DISPARITY_SCALE), &pixels, error)) &&
           OK(clml_tensor_where(is_found, clml_value_tensor(pixels), clml_value_real(NAN),
                                &job->result, error));
}

static bool compute(pair_job *job, clml_error *error)
{
    const settings *given = job->given;
    clml_tensor **pair = job->tensors;
    if (given->command == COMMAND_STEREO) {
        return find_disparities(job, error);
    }
    if (given->command == COMMAND_MOTION) {
        return OK(
            clml_tensor_block_motion(pair[0], pair[1], &given->motion, &job->result, NULL, error));
    }
    job->output.levels.is_set = true;
    return OK(clml_tensor_match_template(pair[0], pair[1], given->method, &job->result, error)) &&
           OK(clml_tensor_best_place(job->result, given->method, &job->place, error));
}

static bool write_result(pair_job *job, clml_error *error)
{
    const clml_host_tensor *result = &job->downloaded.view;
    if (!files_download(job->result, &job->downloaded, error)) {
        return false;
    }
    if (job->given->command != COMMAND_MOTION || job->output.format == FORMAT_NPY) {
        return files_write(&job->output, result, job->written, error);
    }
    const size_t *sides = job->inputs[0].view.shape.sides;
    clml_picture *drawn = NULL;
    const bool is_written =
        OK(clml_motion_draw(result, job->given->motion.block_size, sides[1], sides[0], &drawn,
                            error)) &&
        files_write(
            &job->output,
            &(clml_host_tensor){CLML_DTYPE_UINT8, {3, {sides[0], sides[1], 3}}, drawn->pixels},
            job->written, error);
    clml_picture_free(drawn);
    return is_written;
}

static void print_result(const pair_job *job)
{
    static const char *const KEYS[][2] = {
        {"file", "template"}, {"left", "right"}, {"before", "after"}};
    const settings *given = job->given;
    const clml_template_place *place = &job->place;
    if (!given->common.json) {
        if (given->command == COMMAND_TEMPLATE) {
            printf("%zu %zu %.*g\n", place->x, place->y, SCORE_DIGITS, place->score);
        }
        return;
    }
    json_t *line = json_object();
    for (size_t i = 0; i < 2; i++) {
        json_line_set_file(line, KEYS[given->command - COMMAND_TEMPLATE][i], given->operands[i]);
    }
    if (given->command == COMMAND_TEMPLATE) {
        const size_t *sides = job->inputs[1].view.shape.sides;
        json_object_set_new(line, "x", json_integer((json_int_t)place->x));
        json_object_set_new(line, "y", json_integer((json_int_t)place->y));
        json_object_set_new(line, "width", json_integer((json_int_t)sides[1]));
        json_object_set_new(line, "height", json_integer((json_int_t)sides[0]));
        json_object_set_new(line, "score", json_line_real(place->score));
    }
    json_object_update(line, job->written);
    json_line_print(stdout, line);
}

static exit_status run(pair_job *job)
{
    const settings *given = job->given;
    clml_error error;
    if (!check_output(given, &error) || !read_inputs(job, &error)) {
        return cli_report(CLML_ERROR_IO, &error);
    }
    const char *path = given->typed.output;
    job->output =
        (output_file){path, path ? files_choose_format(given, path, job->files[0]) : FORMAT_NPY,
                      given->quality, given->levels, NULL};
    const clml_job work = estimate(job);
    const exit_status opened = device_open(&given->common, &work, &job->context);
    if (opened != STATUS_DONE) {
        return opened;
    }
    if (!OK(clml_tensor_engine_create(job->context, NULL, &job->engine, &error))) {
        return cli_report(error.status, &error);
    }
    if (!upload(job, &error) || !compute(job, &error)) {
        message_error("%s and %s: %s", path_name(given->operands[0]), path_name(given->operands[1]),
                      error.message);
        return STATUS_FAILED;
    }
    warn_of_empty_result(job);
    if (path && !write_result(job, &error)) {
        return cli_report(CLML_ERROR_IO, &error);
    }
    print_result(job);
    return STATUS_DONE;
}

exit_status compare_run(const settings *given)
{
    pair_job job = {.given = given, .written = json_object()};
    const exit_status status = run(&job);
    for (size_t i = 0; i < 2; i++) {
        clml_tensor_destroy(job.tensors[i]);
        clml_tensor_file_free(job.files[i]);
        g_free(job.inputs[i].memory);
    }
    clml_tensor_destroy(job.result);
    g_free(job.downloaded.memory);
    json_decref(job.written);
    clml_tensor_engine_destroy(job.engine);
    device_close(&given->common, job.context);
    return status;
}
