/* mlp export: writes the network for another program, and describes its inputs and outputs. */
#include "common/path.h"
#include "mlp/commands.h"

static clml_status write_notes(const job *work, clml_output *output, clml_error *error)
{
    const settings *given = work->given;
    clml_bytes *notes = NULL;
    const clml_status status =
        clml_mlp_model_describe_export(work->model, given->export_format, &notes, error);
    if (notes && given->typed.common.json) {
        json_t *line = json_pack("{ss so}", "format", given->typed.export_format, "notes",
                                 json_line_text((const char *)notes->data));
        json_line_set_file(line, "output", given->output);
        json_line_write(output, line);
    } else if (notes) {
        clml_output_put(output, (const char *)notes->data);
    }
    clml_bytes_free(notes);
    return status;
}

bool export_run(const job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_bytes *network = NULL;
    const bool is_saved =
        clml_mlp_model_export(work->model, given->export_format, given->typed.name, &network,
                              error) == CLML_OK &&
        clml_output_save(given->output, network->data, network->size, error) == CLML_OK;
    clml_bytes_free(network);
    return is_saved && job_write(work, path_is_standard(given->output) ? "/dev/stderr" : "-",
                                 write_notes, error);
}
