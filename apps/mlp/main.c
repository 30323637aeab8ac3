/* mlp: trains and applies neural networks. man/mlp.1.scd is the manual. */
#include "common/device.h"
#include "common/stream.h"
#include "mlp/describe.h"
#include "mlp/predict.h"
#include "mlp/scores.h"
#include "mlp/train.h"

/* The notes go to standard error if the network has taken standard output. */
static bool write_export_notes(const settings *given, const char *notes, clml_error *error)
{
    text_file file;
    if (!text_file_open(&file, stream_is_standard(given->output) ? "/dev/stderr" : "-", error)) {
        return false;
    }
    if (given->typed.common.json) {
        json_t *line = json_pack("{ss so}", "format", given->typed.export_format, "notes",
                                 json_line_text(notes));
        json_line_set_file(line, "output", given->output);
        json_line_write(file.output, line);
    } else {
        text_put(&file, notes);
    }
    return text_file_commit(&file, error);
}

static bool export_model(const job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_bytes *network = NULL;
    clml_bytes *notes = NULL;
    const bool is_written =
        clml_mlp_model_export(work->model, given->export_format, given->typed.name, &network,
                              error) == CLML_OK &&
        clml_mlp_model_describe_export(work->model, given->export_format, &notes, error) ==
            CLML_OK &&
        clml_output_save(given->output, network->data, network->size, error) == CLML_OK &&
        write_export_notes(given, (const char *)notes->data, error);
    clml_bytes_free(notes);
    clml_bytes_free(network);
    return is_written;
}

static bool run(job *work, clml_error *error)
{
    const settings *given = work->given;
    switch (given->typed.command) {
    case COMMAND_TRAIN:
        return train_run(work, error);
    case COMMAND_PREDICT:
        return job_write(work, given->output, predict_write, error);
    case COMMAND_EVAL:
        return job_write(work, given->output, scores_write, error);
    case COMMAND_EXPORT:
        return export_model(work, error);
    default:
        return job_write(work, given->typed.curve, describe_write_curve, error) &&
               job_write(work, given->summary_path, describe_write, error);
    }
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    job work = {.given = &given};
    clml_error error;
    const bool trains = given.typed.command == COMMAND_TRAIN;
    if (trains) {
        work.place = checkpoint_find(given.output, given.typed.resume);
        given.model_path = given.typed.resume ? work.place.path : NULL;
    }
    exit_status status = trains ? device_check(&given.typed.common) : STATUS_DONE;
    const bool is_loaded = status == STATUS_DONE && job_load(&work, &error);
    if (is_loaded && trains) {
        status = job_open_device(&work);
    }
    if (status == STATUS_DONE && !(is_loaded && run(&work, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    job_clear(&work);
    settings_clear(&given);
    return cli_finish(status);
}
