/* lda export, lda infer and lda report: each writes formats of clml_lda_export. */
#include <unistd.h>

#include "common/mpi_job.h"
#include "common/path.h"
#include "lda/job.h"

bool job_export(const job *work, const char *path, clml_lda_export_format format, clml_error *error)
{
    if (!path) {
        return true;
    }
    clml_output *output;
    if (!job_open_output(work, path, &output, error)) {
        return false;
    }
    const settings *given = work->given;
    const typed_options *typed = &given->typed;
    clml_lda_export_options options = given->exporting;
    clml_lda_infer_options inference = given->inference;
    inference.context = work->context;
    options.inference = &inference;
    options.corpus = work->corpus;
    options.ranks = mpi_job_ranks();
    g_autofree char *title = NULL;
    if (typed->command == COMMAND_INFER) {
        options.flags = CLML_LDA_EXPORT_ALWAYS_INFER;
    } else if (typed->command == COMMAND_REPORT) {
        g_autofree char *name = g_path_get_basename(path_name(given->model_path));
        title = g_strconcat("Topics of ", name, NULL);
        options.title = typed->title ? typed->title : title;
        options.flags = typed->id_column ? CLML_LDA_EXPORT_CORPUS_IDS : 0;
    }
    /* A progress bar would mix with rows that go to the same terminal. */
    options.progress = isatty(clml_output_descriptor(output)) ? NULL : job_show_progress;
    options.progress_user = "documents";
    return job_finish_output(output, clml_lda_export(work->model, format, &options, output, error),
                             error);
}

bool run_export(job *work, clml_error *error)
{
    return job_export(work, work->given->output, work->given->export_format, error);
}

bool run_infer(job *work, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    const char *table = typed->doc_topics ? typed->output : work->given->output;
    return job_export(work, table, work->given->export_format, error) &&
           job_export(work, typed->doc_topics, CLML_LDA_MALLET_DOC_TOPICS, error);
}
