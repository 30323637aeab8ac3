/* lda sweep: prints the results of clml_lda_compare, a row for each number of topics. */
#include <inttypes.h>

#include "common/json_line.h"
#include "lda/job.h"

typedef struct table {
    clml_output *output;
    bool is_json;
    size_t rows;
    progress_start start;
} table;

static bool show_progress(const clml_progress *progress, void *user)
{
    const table *out = user;
    progress_show_timed(&out->start, progress->done, progress->total, "sweeps");
    return true;
}

static void put_row(const clml_lda_comparison *row, void *user)
{
    table *out = user;
    if (out->rows++ == 0) {
        message_note("documents held out: %" PRIu64 "; perplexity is by document completion",
                     row->held_out_documents);
        clml_output_put(out->output,
                        out->is_json ? "" : "k\tperplexity\tspread\tnpmi\tumass\tstability\n");
    }
    if (out->is_json) {
        json_line_write(out->output,
                        json_pack("{sI so so so so so sI}", "k", (json_int_t)row->topic_count,
                                  "perplexity", json_line_real(row->perplexity), "spread",
                                  json_line_real(row->perplexity_range), "npmi",
                                  json_line_real(row->coherence.npmi), "umass",
                                  json_line_real(row->coherence.umass), "stability",
                                  json_line_real(row->stability), "held_out_documents",
                                  (json_int_t)row->held_out_documents));
    } else {
        clml_output_printf(out->output, "%" PRIu64 "\t%.1f\t%.1f\t%.4f\t%.2f\t%.3f\n",
                           row->topic_count, row->perplexity, row->perplexity_range,
                           row->coherence.npmi, row->coherence.umass, row->stability);
    }
    progress_hide();
    clml_output_flush(out->output, NULL);
}

bool run_sweep(job *work, clml_error *error)
{
    const settings *given = work->given;
    table out = {NULL, given->typed.common.json, 0, {0, g_get_monotonic_time()}};
    if (!job_open_output(work, given->output, &out.output, error)) {
        return false;
    }
    clml_lda_compare_options options = given->comparing;
    options.training = &given->training;
    options.inference = &given->inference;
    options.sweeps = given->sweeps;
    options.top_words = given->exporting.coherence_words;
    options.progress = show_progress;
    options.on_result = put_row;
    options.user = &out;
    const cli_counts counts = given->topic_counts;
    g_autofree clml_lda_comparison *results = g_new(clml_lda_comparison, counts.count);
    const clml_status status = clml_lda_compare(work->context, work->corpus, counts.items,
                                                counts.count, &options, results, error);
    return job_finish_output(out.output, status, error);
}
