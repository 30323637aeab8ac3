/* Writes a model as one C99 file: tables, and code that computes as forward.c does. Users' names
 * go only into string literals. */
#include <inttypes.h>
#include <string.h>

#include "mlp/io/export.h"
#include "mlp/model/forward.h"

enum {
    NUMBERS_PER_LINE = 5
};

/* In these, @ stands for the export's name. */
static const char INTERFACE[] =
    "/* A neural network exported by libclml. It needs C99 and -lm, allocates nothing, and may be\n"
    " * called from any number of threads. */\n"
    "#include <math.h>\n"
    "#include <stddef.h>\n"
    "#include <string.h>\n"
    "\n"
    "extern const int @_column_count;\n"
    "extern const int @_output_count;\n"
    "extern const char *const @_column_names[];\n"
    "extern const char *const @_output_names[]; /* The classes, or the targets. */\n"
    "\n"
    "/* The value to give for a category's text; -1 if the column has no such category. */\n"
    "int @_category(int column, const char *text);\n"
    "\n"
    "/* Takes an unscaled value for each column, NAN where it is missing. Fills `outputs` with "
    "the\n"
    " * classes' probabilities and returns the likeliest, or with the targets and returns 0.\n"
    " * A date is in seconds from 1970 in UTC, and a time of day in seconds from midnight. */\n"
    "int @_predict(const double *values, double *outputs);\n"
    "\n"
    "/* A number is one input, (value - mean) * factor. A category is one input for each value.\n"
    " * A date is such a number, kept from first to last, and a sine and cosine for each wave. */\n"
    "struct @_column {\n"
    "    double mean, factor, fill;\n"
    "    int categories, first_category;\n"
    "    int is_date, waves; /* A bit for each of the periods. */\n"
    "    double first, last;\n"
    "};\n\n";

static const char NETWORK[] =
    "int @_category(int column, const char *text)\n"
    "{\n"
    "    if (text && column >= 0 && column < @_column_count) {\n"
    "        for (int k = 0; k < @_columns[column].categories; k++) {\n"
    "            if (strcmp(text, @_categories[@_columns[column].first_category + k]) == 0) {\n"
    "                return k;\n"
    "            }\n"
    "        }\n"
    "    }\n"
    "    return -1;\n"
    "}\n"
    "\n"
    "static double @_saturate(double x)\n"
    "{\n"
    "    return fmax(fmin(x, @_limit), -@_limit);\n"
    "}\n"
    "\n"
    "static void @_encode(const double *values, double *inputs)\n"
    "{\n"
    "    for (int c = 0; c < @_column_count; c++) {\n"
    "        const struct @_column *column = &@_columns[c];\n"
    "        if (column->is_date) {\n"
    "            const int known = isfinite(values[c]) != 0;\n"
    "            const double t = known ? values[c] : column->mean;\n"
    "            const double kept = fmin(fmax(t, column->first), column->last);\n"
    "            *inputs++ = (float)@_saturate(known * (kept - column->mean) * column->factor);\n"
    "            for (int w = 0; column->waves >> w; w++) {\n"
    "                if (column->waves >> w & 1) {\n"
    "                    const double turns = t / @_periods[w];\n"
    "                    const double phase = 6.283185307179586 * (turns - floor(turns));\n"
    "                    *inputs++ = (float)(known * sin(phase));\n"
    "                    *inputs++ = (float)(known * cos(phase));\n"
    "                }\n"
    "            }\n"
    "        } else if (column->categories == 0) {\n"
    "            const double value = isnan(values[c]) ? column->fill : values[c];\n"
    "            *inputs++ = (float)@_saturate((value - column->mean) * column->factor);\n"
    "        }\n"
    "        for (int k = 0; k < column->categories; k++) {\n"
    "            *inputs++ = values[c] == k;\n"
    "        }\n"
    "    }\n"
    "}\n"
    "\n"
    "int @_predict(const double *values, double *outputs)\n"
    "{\n"
    "    double units[2][@_widest];\n"
    "    const float *weights = @_weights;\n"
    "    @_encode(values, units[0]);\n"
    "    for (int l = 0; l < @_layers; l++) {\n"
    "        const double *in = units[l % 2];\n"
    "        double *out = units[(l + 1) % 2];\n"
    "        const int width = @_widths[l + 1];\n"
    "        memset(out, 0, (size_t)width * sizeof *out);\n"
    "        for (int i = 0; i < @_widths[l]; i++) {\n"
    "            for (int j = 0; j < width; j++) {\n"
    "                out[j] += in[i] * *weights++;\n"
    "            }\n"
    "        }\n"
    "        for (int j = 0; j < width; j++) {\n"
    "            const double sum = out[j] + *weights++;\n"
    "            out[j] = @_saturate(l + 1 < @_layers ? @_activate(sum) : sum);\n"
    "        }\n"
    "    }\n"
    "    const double *last = units[@_layers % 2];\n";

static const char SOFTMAX[] = "    int best = 0;\n"
                              "    double total = 0;\n"
                              "    for (int j = 1; j < @_output_count; j++) {\n"
                              "        best = last[j] > last[best] ? j : best;\n"
                              "    }\n"
                              "    for (int j = 0; j < @_output_count; j++) {\n"
                              "        outputs[j] = exp(last[j] - last[best]);\n"
                              "        total += outputs[j];\n"
                              "    }\n"
                              "    for (int j = 0; j < @_output_count; j++) {\n"
                              "        outputs[j] /= total;\n"
                              "    }\n"
                              "    return best;\n"
                              "}\n";

static const char UNSCALE[] =
    "    for (int j = 0; j < @_output_count; j++) {\n"
    "        outputs[j] = last[j] / @_targets[j].factor + @_targets[j].mean;\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static void write_code(clml_output *text, const char *name, const char *code)
{
    for (const char *mark; (mark = strchr(code, '@')); code = mark + 1) {
        clml_output_printf(text, "%.*s%s", (int)(mark - code), code, name);
    }
    clml_output_put(text, code);
}

/* NULL ends the list, so that it is never empty. */
static void write_names(clml_output *text, const char *name, const char *declaration,
                        const string_list *names)
{
    write_code(text, name, declaration);
    clml_output_put(text, "[] = {\n");
    for (size_t i = 0; i < strings_count(names); i++) {
        clml_output_put(text, "    ");
        mlp_put_quoted(text, strings_get(names, i), true);
        clml_output_put(text, ",\n");
    }
    clml_output_put(text, "    NULL,\n};\n\n");
}

static void write_columns(clml_output *text, const char *name, const char *table,
                          const array *columns)
{
    clml_output_printf(text, "static const struct %s_column %s_%s[] = {\n", name, name, table);
    uint64_t first_category = 0;
    for (size_t c = 0; c < columns->count; c++) {
        const mlp_column *column = column_at(columns, c);
        clml_output_put(text, "    {");
        clml_output_put_exact(text, column->mean);
        clml_output_put(text, ", ");
        clml_output_put_exact(text, column->factor);
        clml_output_put(text, ", ");
        clml_output_put_exact(text, column->fill);
        clml_output_printf(text, ", %" PRIu64 ", %" PRIu64 ", %d, %" PRIu64 ", ",
                           column->category_count, first_category, column->date.kind != MLP_NO_DATE,
                           column->date.waves);
        clml_output_put_exact(text, column->date.first);
        clml_output_put(text, ", ");
        clml_output_put_exact(text, column->date.last);
        clml_output_put(text, "},\n");
        first_category += column->category_count;
    }
    clml_output_put(text, "};\n\n");
}

static void write_layers(clml_output *text, const char *name, const clml_mlp_model *model)
{
    static const char *const ACTIVATIONS[] = {"tanh(x)", "1 / (1 + exp(-x))", "x > 0 ? x : 0", "x"};
    clml_output_printf(text, "enum { %s_layers = %" PRIu32 ", %s_widest = %zu };\n", name,
                       model->info.layer_count, name, model_widest(model));
    clml_output_printf(text, "static const double %s_limit = ", name);
    clml_output_put_exact(text, MLP_SATURATION);
    clml_output_printf(text, ";\nstatic const int %s_widths[] = {", name);
    for (uint32_t l = 0; l <= model->info.layer_count; l++) {
        clml_output_printf(text, "%s%" PRIu32, l > 0 ? ", " : "", model->info.widths[l]);
    }
    write_code(text, name,
               "};\n\n/* Layer by layer: a row for each input, and then the biases. */\n"
               "static const float @_weights[] = {");
    const size_t count = model_weights(model);
    for (size_t i = 0; i < count; i++) {
        clml_output_printf(text, "%s" MLP_FLOAT_FORMAT "f,", i % NUMBERS_PER_LINE ? " " : "\n    ",
                           model->weights[i]);
    }
    clml_output_printf(text,
                       "\n};\n\nstatic double %s_activate(double x)\n{\n    return %s;\n}\n\n",
                       name, ACTIVATIONS[model->activation]);
}

void mlp_export_c(const clml_mlp_model *model, const char *name, clml_output *text)
{
    const mlp_encoding *encoding = &model->encoding;
    const bool classifies = model_classifies(model);
    write_code(text, name, INTERFACE);
    clml_output_printf(text,
                       "const int %s_column_count = %zu;\nconst int %s_output_count = %zu;\n\n",
                       name, encoding->columns.count, name, model_outputs(model));
    write_names(text, name, "const char *const @_column_names", &encoding->column_names);
    write_names(text, name, "const char *const @_output_names",
                classifies ? &encoding->labels : &encoding->target_names);
    write_names(text, name, "static const char *const @_categories", &encoding->categories);
    write_columns(text, name, "columns", &encoding->columns);
    if (!classifies) {
        write_columns(text, name, "targets", &encoding->targets);
    }
    write_code(text, name, "static const double @_periods[] = {");
    for (size_t w = 0; w < MLP_WAVE_COUNT; w++) {
        clml_output_put_exact(text, mlp_wave_period(w));
        clml_output_put(text, w + 1 < MLP_WAVE_COUNT ? ", " : "};\n\n");
    }
    write_layers(text, name, model);
    write_code(text, name, NETWORK);
    write_code(text, name, classifies ? SOFTMAX : UNSCALE);
}
