/* lda similar: the documents nearest to one, as CSV or as lines of JSON. */
#include <clml/lda_similar.h>

#include "common/json_line.h"
#include "lda/job.h"

enum {
    DISTANCE_DIGITS = 4
};

static void put_table(const clml_corpus *corpus, const clml_lda_neighbors *found,
                      clml_output *output)
{
    const size_t columns = clml_corpus_get_info(corpus)->column_count;
    clml_output_csv_text(output, "id");
    clml_output_csv_text(output, "distance");
    for (size_t c = 0; c < columns; c++) {
        clml_output_csv_text(output, clml_corpus_column_name(corpus, c));
    }
    clml_output_csv_end_row(output);
    for (size_t i = 0; i < found->count; i++) {
        const clml_lda_neighbor *neighbor = &found->neighbors[i];
        clml_output_csv_text(output, clml_corpus_id(corpus, neighbor->document));
        clml_output_csv_real(output, neighbor->distance, DISTANCE_DIGITS);
        for (size_t c = 0; c < columns; c++) {
            clml_output_csv_text(output, clml_corpus_cell(corpus, neighbor->document, c));
        }
        clml_output_csv_end_row(output);
    }
}

static void put_json(const clml_corpus *corpus, const clml_lda_neighbors *found,
                     clml_output *output)
{
    for (size_t i = 0; i < found->count; i++) {
        const clml_lda_neighbor *neighbor = &found->neighbors[i];
        json_t *kept = json_object();
        for (size_t c = 0; c < clml_corpus_get_info(corpus)->column_count; c++) {
            json_object_set_new(kept, clml_corpus_column_name(corpus, c),
                                json_line_text(clml_corpus_cell(corpus, neighbor->document, c)));
        }
        json_line_write(output,
                        json_pack("{so sf so}", "id",
                                  json_line_text(clml_corpus_id(corpus, neighbor->document)),
                                  "distance", neighbor->distance, "kept", kept));
    }
}

bool run_similar(job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_lda_infer_options options = given->inference;
    options.context = work->context;
    options.progress = job_show_progress;
    options.progress_user = "documents";
    clml_lda_neighbors *found = NULL;
    clml_output *output = NULL;
    const bool is_open =
        clml_lda_find_similar(work->model, work->corpus, given->typed.to, given->neighbor_count,
                              &options, &found, error) == CLML_OK &&
        job_open_output(work, given->output, &output, error);
    if (is_open) {
        (given->typed.common.json ? put_json : put_table)(work->corpus, found, output);
    }
    clml_lda_neighbors_free(found);
    return is_open && job_finish_output(output, CLML_OK, error);
}
