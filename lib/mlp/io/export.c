/* Choosing an exporter, and describing an export's inputs and outputs. */
#include "mlp/io/export.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "mlp/model/validate.h"

/* If a column's mean is this many standard deviations, rounding an input to a float moves it by up
 * to 1e-5 standard deviations. */
#define FLOAT_OFFSET_LIMIT 170

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_output, clml_output_destroy)

static clml_status check_export(const clml_mlp_model *model, clml_mlp_format format,
                                clml_error *error)
{
    if ((unsigned)format > CLML_MLP_FORMAT_C) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "export format %d is unknown", (int)format);
    }
    if (model->info.is_imported) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "a network imported from FANN cannot be exported, only one trained here");
    }
    return mlp_refuse_diverged(model, false, error);
}

clml_status clml_mlp_model_export(const clml_mlp_model *model, clml_mlp_format format,
                                  const char *name, clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    TRY(check_export(model, format, error));
    name = name ? name : "model";
    if (!g_ascii_isalpha(*name) ||
        strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_") < strlen(name)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the name \"%s\" is not a letter followed by letters, digits and underscores",
                    name);
    }
    if (format == CLML_MLP_FORMAT_ONNX) {
        return mlp_export_onnx(model, name, out, error);
    }
    g_autoptr(clml_output) text = NULL;
    TRY(clml_output_create_memory(0, &text, error));
    if (format == CLML_MLP_FORMAT_FANN) {
        TRY(mlp_export_fann(model, text, error));
    } else {
        mlp_export_c(model, name, text);
    }
    return clml_output_take_bytes(text, out, error);
}

void mlp_put_quoted(clml_output *text, const char *name, bool for_c)
{
    clml_output_put(text, "\"");
    for (const char *at = name, *next; *at; at = next) {
        next = g_utf8_find_next_char(at, NULL);
        if (*at == '"' || *at == '\\' || (for_c && *at == '?')) {
            clml_output_put(text, "\\");
        }
        if (for_c ? g_ascii_isprint(*at) : !g_unichar_iscntrl(g_utf8_get_char(at))) {
            clml_output_write_text(text, at, (size_t)(next - at));
            continue;
        }
        for (; at < next; at++) {
            clml_output_printf(text, "\\%03o", (unsigned char)*at);
        }
    }
    clml_output_put(text, "\"");
}

static void start_line(clml_output *text, const char *side, size_t index, const string_list *names,
                       size_t name)
{
    clml_output_printf(text, "%s %zu: ", side, index);
    mlp_put_quoted(text, strings_get(names, name), false);
}

static const char *time_origin(const mlp_column *column)
{
    return column->date.kind == MLP_CLOCK ? "midnight" : "1970-01-01 UTC";
}

static void describe_date_input(const mlp_column *column, size_t input, clml_output *text)
{
    if (input > 0) {
        clml_output_printf(text, ", %s(2 * pi * t / ", input % 2 ? "sin" : "cos");
        clml_output_put_exact(text, mlp_date_period(&column->date, input));
        clml_output_put(text, "); if missing, give 0\n");
        return;
    }
    const char *const words[] = {", (min(max(t, ", "), ", ") - ", ") * "};
    const double numbers[] = {column->date.first, column->date.last, column->mean, column->factor};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        clml_output_put(text, words[i]);
        clml_output_put_exact(text, numbers[i]);
    }
    clml_output_printf(text, ", for t in seconds from %s; if missing, give 0\n",
                       time_origin(column));
}

static void describe_float_inputs(const mlp_encoding *encoding, clml_output *text)
{
    size_t input = 0;
    size_t category = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        for (size_t k = 0; k < column_width(column); k++) {
            start_line(text, "input", input++, &encoding->column_names, c);
            if (column->date.kind) {
                describe_date_input(column, k, text);
                continue;
            }
            if (column->category_count) {
                clml_output_put(text, ", 1 if it is ");
                mlp_put_quoted(text, strings_get(&encoding->categories, category++), false);
                clml_output_put(text, ", else 0\n");
                continue;
            }
            clml_output_put(text, ", unscaled; if missing, give ");
            clml_output_put_exact(text, column->fill);
            clml_output_put(text, fabs(column->mean * column->factor) > FLOAT_OFFSET_LIMIT
                                      ? " (it varies little for its size, so floats may round it)\n"
                                      : "\n");
        }
    }
}

static void describe_c_inputs(const mlp_encoding *encoding, clml_output *text)
{
    size_t category = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        start_line(text, "input", c, &encoding->column_names, c);
        if (column->date.kind) {
            clml_output_printf(text, ", in seconds from %s; if missing, give NAN\n",
                               time_origin(column));
            continue;
        }
        for (size_t k = 0; k < column->category_count; k++) {
            clml_output_printf(text, ", %zu for ", k);
            mlp_put_quoted(text, strings_get(&encoding->categories, category++), false);
        }
        clml_output_put(text, column->category_count ? ", -1 for any other\n"
                                                     : ", unscaled; if missing, give NAN\n");
    }
}

clml_status clml_mlp_model_describe_export(const clml_mlp_model *model, clml_mlp_format format,
                                           clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    TRY(check_export(model, format, error));
    const mlp_encoding *encoding = &model->encoding;
    g_autoptr(clml_output) text = NULL;
    TRY(clml_output_create_memory(0, &text, error));
    if (format == CLML_MLP_FORMAT_C) {
        describe_c_inputs(encoding, text);
    } else {
        describe_float_inputs(encoding, text);
    }
    const bool classifies = model_classifies(model);
    const char *meaning = format == CLML_MLP_FORMAT_FANN
                              ? "its logit (a softmax gives probabilities)"
                              : "its probability";
    for (size_t j = 0; j < model_outputs(model); j++) {
        start_line(text, "output", j, classifies ? &encoding->labels : &encoding->target_names, j);
        clml_output_printf(text, ", %s\n", classifies ? meaning : "in its original units");
    }
    return clml_output_take_bytes(text, out, error);
}
