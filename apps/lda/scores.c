/* A classifier's scores, as a table or as JSON. */
#include <inttypes.h>
#include <math.h>

#include "common/json_line.h"
#include "lda/job.h"

static void put_ratio(clml_output *out, double ratio)
{
    if (isnan(ratio)) {
        clml_output_printf(out, "  %9s", "-");
    } else {
        clml_output_printf(out, "  %9.3f", ratio);
    }
}

void scores_put(const clml_lda_model *model, const clml_lda_scores *scores, clml_output *out)
{
    clml_output_printf(out,
                       "%saccuracy %.1f%% on %" PRIu64
                       " labelled documents; the commonest class has %.1f%%\n",
                       scores == clml_lda_model_held_out(model) ? "held-out " : "",
                       100 * scores->accuracy, scores->documents, 100 * scores->majority_share);
    clml_output_put(out, "documents  precision     recall         F1  class\n");
    for (size_t c = 0; c < scores->class_count; c++) {
        const clml_lda_class_score *own = &scores->classes[c];
        clml_output_printf(out, "%9" PRIu64, own->documents);
        put_ratio(out, own->precision);
        put_ratio(out, own->recall);
        put_ratio(out, own->f1);
        clml_output_put(out, "  ");
        clml_output_put_escaped(out, clml_lda_model_class(model, c), CLML_ESCAPE_LINE);
        clml_output_put(out, "\n");
    }
}

void scores_note(const clml_lda_model *model, const clml_lda_scores *scores)
{
    clml_output *out = NULL;
    clml_bytes *text = NULL;
    clml_output_create_memory(0, &out, NULL);
    scores_put(model, scores, out);
    if (clml_output_take_bytes(out, &text, NULL) == CLML_OK) {
        g_auto(GStrv) lines = g_strsplit((const char *)text->data, "\n", -1);
        for (char **line = lines; **line; line++) {
            message_note("%s", *line);
        }
    }
    clml_bytes_free(text);
    clml_output_destroy(out);
}

json_t *scores_as_json(const clml_lda_model *model, const clml_lda_scores *scores)
{
    json_t *classes = json_array();
    for (size_t c = 0; c < scores->class_count; c++) {
        const clml_lda_class_score *own = &scores->classes[c];
        json_array_append_new(
            classes,
            json_pack("{ss sI so so so}", "class", clml_lda_model_class(model, c), "documents",
                      (json_int_t)own->documents, "precision", json_line_real(own->precision),
                      "recall", json_line_real(own->recall), "f1", json_line_real(own->f1)));
    }
    return json_pack("{sI sf sf so}", "documents", (json_int_t)scores->documents, "accuracy",
                     scores->accuracy, "majority_share", scores->majority_share, "classes",
                     classes);
}
