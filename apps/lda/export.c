/* lda export, lda infer and lda report: each writes formats of clml_lda_export. */
#include <unistd.h>

#include "common/mpi_job.h"
#include "common/stream.h"
#include "lda/job.h"

static clml_status print_export(const job *work, clml_output *output, const void *format,
                                clml_error *error)
{
    const settings *given = work->given;
    const typed_options *typed = &given->typed;
    clml_lda_export_options options = given->exporting;
    options.corpus = work->corpus;
    options.ranks = mpi_job_ranks();
    g_autofree char *title = NULL;
    if (typed->command == COMMAND_INFER) {
        options.flags = CLML_LDA_EXPORT_ALWAYS_INFER;
    } else if (typed->command == COMMAND_REPORT) {
        g_autofree char *name = g_path_get_basename(stream_name(given->model_path));
        title = g_strconcat("Topics of ", name, NULL);
        options.title = typed->title ? typed->title : title;
        options.flags = typed->id_column ? CLML_LDA_EXPORT_CORPUS_IDS : 0;
    }
    /* A progress bar would mix with rows that go to the same terminal. */
    options.progress = isatty(clml_output_descriptor(output)) ? NULL : job_show_progress;
    options.progress_user = "documents";
    return clml_lda_export(work->model, *(const clml_lda_export_format *)format, &options, output,
                           error);
}

bool job_export(const job *work, const char *path, clml_lda_export_format format, clml_error *error)
{
    return !path || job_print(work, path, print_export, &format, error);
}

static clml_lda_export_format documents_format(const job *work)
{
    return work->given->typed.common.json ? CLML_LDA_DOCUMENTS_JSONL : CLML_LDA_DOCUMENTS_CSV;
}

bool run_export(job *work, clml_error *error)
{
    const clml_lda_export_format format = work->given->export_format;
    return job_export(work, work->given->output,
                      format == CLML_LDA_DOCUMENTS_CSV ? documents_format(work) : format, error);
}

bool run_infer(job *work, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    const char *table = typed->doc_topics ? typed->output : work->given->output;
    return job_export(work, table, documents_format(work), error) &&
           job_export(work, typed->doc_topics, CLML_LDA_MALLET_DOC_TOPICS, error);
}

bool run_report(job *work, clml_error *error)
{
    return job_export(work, work->given->output, CLML_LDA_REPORT_HTML, error);
}
