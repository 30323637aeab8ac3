/* Reads a FANN network. Its keys are found by name, since files of one version differ in them. */
#include <float.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/arena.h"
#include "mlp/model/dataset.h"
#include "mlp/model/fann.h"
#include "mlp/model/model.h"
#include "text/text.h"

#define FAIL_NETWORK(error, ...) \
    FAIL(error, CLML_ERROR_MALFORMED, "the FANN network is damaged: " __VA_ARGS__)
#define FAIL_KIND(error, kind)          \
    FAIL(error, CLML_ERROR_UNSUPPORTED, \
         "it is %s; only layered, fully connected networks in format FANN_FLO_2 are read", kind)

enum {
    MAX_NUMBER_BYTES = 128,
    MIN_CONNECTION_BYTES = sizeof "(0,0)" - 1,
};

/* The unread part of a key's value. rest.start is NULL if the file lacks the key. */
typedef struct entry {
    const char *key;
    text_span rest;
} entry;

/* A key ends at "=", or at the names of its fields in brackets. */
static clml_status find_optional(const char *text, const char *key, entry *out, clml_error *error)
{
    *out = (entry){.key = key};
    text_lines lines = {.next = text};
    for (text_span line; text_next_line(&lines, &line);) {
        const char *equals = memchr(line.start, '=', span_length(line));
        if (!equals) {
            continue;
        }
        const char *bracket = memchr(line.start, '(', (size_t)(equals - line.start));
        const text_span name = span_trim((text_span){line.start, bracket ? bracket : equals});
        if (!span_equal(name, span_of(key))) {
            continue;
        }
        if (out->rest.start) {
            return FAIL_NETWORK(error, "line %zu gives %s again", lines.number, key);
        }
        out->rest = span_trim((text_span){equals + 1, line.end});
    }
    return CLML_OK;
}

static clml_status find(const char *text, const char *key, entry *out, clml_error *error)
{
    TRY(find_optional(text, key, out, error));
    return out->rest.start ? CLML_OK : FAIL_NETWORK(error, "it has no %s", key);
}

/* Takes what comes before the next blank or one of `ends`. */
static clml_status take_number(entry *from, const char *ends, double *value, clml_error *error)
{
    const char *at = from->rest.start;
    while (at < from->rest.end && strchr(" \t(),", *at)) {
        at++;
    }
    char word[MAX_NUMBER_BYTES];
    size_t length = 0;
    for (; at < from->rest.end && !g_ascii_isspace(*at) && !strchr(ends, *at); at++) {
        if (length + 1 == sizeof word) {
            return FAIL_NETWORK(error, "%s has a number of over %zu bytes", from->key, length);
        }
        /* Older versions of FANN write the locale's decimal comma. */
        word[length++] = *at == ',' ? '.' : *at;
    }
    word[length] = '\0';
    from->rest.start = at;
    if (length == 0) {
        return FAIL_NETWORK(error, "%s ends early", from->key);
    }
    char *end = NULL;
    *value = g_ascii_strtod(word, &end);
    if (*end != '\0' || !(fabs(*value) <= FLT_MAX)) {
        return FAIL_NETWORK(error, "%s has \"%s\", which is not a finite number", from->key, word);
    }
    return CLML_OK;
}

static clml_status take_real(entry *from, double *value, clml_error *error)
{
    return take_number(from, ")", value, error);
}

static clml_status take_whole(entry *from, uint32_t *value, clml_error *error)
{
    double number = 0;
    TRY(take_number(from, ",)", &number, error));
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        return FAIL_NETWORK(error, "%s has a count that is negative, fractional or too large",
                            from->key);
    }
    *value = (uint32_t)number;
    return CLML_OK;
}

/* Takes a tuple's last field. A file cut inside it would otherwise give another number. */
static clml_status take_last(entry *from, float *value, clml_error *error)
{
    double number = 0;
    TRY(take_real(from, &number, error));
    from->rest = span_trim(from->rest);
    if (span_length(from->rest) == 0 || *from->rest.start != ')') {
        return FAIL_NETWORK(error, "%s lacks a closing bracket", from->key);
    }
    from->rest.start++;
    *value = (float)number;
    return CLML_OK;
}

static clml_status finish(const entry *from, clml_error *error)
{
    return span_length(from->rest) ? FAIL_NETWORK(error, "%s is too long", from->key) : CLML_OK;
}

/* Leaves `value` alone if the key is absent. */
static clml_status read_setting(const char *text, const char *key, double *value, clml_error *error)
{
    entry setting;
    TRY(find_optional(text, key, &setting, error));
    return setting.rest.start ? take_real(&setting, value, error) : CLML_OK;
}

static clml_status check_kind(const char *text, clml_error *error)
{
    if (g_str_has_prefix(text, "FANN_FIX")) {
        return FAIL_KIND(error, "a fixed-point FANN network");
    }
    if (!g_str_has_prefix(text, "FANN_FLO_2.")) {
        return FAIL_KIND(error, "a FANN network of another version");
    }
    double type = 0;
    double rate = 1;
    TRY(read_setting(text, "network_type", &type, error));
    TRY(read_setting(text, "connection_rate", &rate, error));
    if (type != 0) {
        return FAIL_KIND(error, "a shortcut or cascade FANN network");
    }
    return rate < 1 ? FAIL_KIND(error, "a sparse FANN network") : CLML_OK;
}

static clml_status read_widths(const char *text, clml_mlp_model *model, clml_error *error)
{
    entry list;
    uint32_t count = 0;
    TRY(find(text, "num_layers", &list, error));
    TRY(take_whole(&list, &count, error));
    if (count < 2 || count > CLML_MLP_MAX_LAYERS + 1) {
        return FAIL(error, count < 2 ? CLML_ERROR_MALFORMED : CLML_ERROR_LIMIT,
                    "num_layers is %" PRIu32 ", but must be 2 to %d", count,
                    CLML_MLP_MAX_LAYERS + 1);
    }
    uint32_t *widths = model->widths;
    model->info.widths = widths;
    model->info.layer_count = count - 1;
    TRY(find(text, "layer_sizes", &list, error));
    for (uint32_t l = 0; l < count; l++) {
        TRY(take_whole(&list, &widths[l], error));
        if (widths[l] < 2) {
            return FAIL_NETWORK(error, "layer %" PRIu32 " has no neuron but its bias", l + 1);
        }
        widths[l]--;
    }
    if (model_weights(model) > CLML_MLP_MAX_WEIGHTS) {
        return FAIL(error, CLML_ERROR_LIMIT, "it has %zu weights, but the limit is %" PRIu32,
                    model_weights(model), CLML_MLP_MAX_WEIGHTS);
    }
    return finish(&list, error);
}

static clml_status read_connections(const char *text, clml_mlp_model *model, clml_error *error)
{
    entry list;
    TRY(find(text, "connections", &list, error));
    if (model_weights(model) > span_length(list.rest) / MIN_CONNECTION_BYTES) {
        return FAIL_NETWORK(error, "connections ends early");
    }
    float *layer = model->weights = calloc(size_max(model_weights(model), 1), sizeof *layer);
    if (!layer) {
        return FAIL_MEMORY(error, "the network");
    }
    size_t first_source = 0;
    for (uint32_t l = 0; l < model->info.layer_count; l++) {
        const size_t sources = (size_t)model->info.widths[l] + 1;
        const size_t units = model->info.widths[l + 1];
        for (size_t i = 0; i < sources * units; i++) {
            uint32_t source = 0;
            TRY(take_whole(&list, &source, error));
            if (source != first_source + i % sources) {
                return FAIL_NETWORK(error, "a connection is from neuron %" PRIu32 ", not %zu",
                                    source, first_source + i % sources);
            }
            TRY(take_last(&list, &layer[i % sources * units + i / sources], error));
        }
        first_source += sources;
        layer += sources * units;
    }
    return finish(&list, error);
}

static clml_status read_neurons(const char *text, clml_mlp_model *model, clml_error *error)
{
    entry list;
    TRY(find(text, "neurons", &list, error));
    mlp_neuron *next = model->neurons = calloc(size_max(model_neurons(model), 1), sizeof *next);
    if (!next) {
        return FAIL_MEMORY(error, "the network");
    }
    const uint32_t *widths = model->info.widths;
    for (uint32_t l = 0; l <= model->info.layer_count; l++) {
        for (uint32_t unit = 0; unit <= widths[l]; unit++) {
            uint32_t sources = 0;
            mlp_neuron neuron = {0};
            TRY(take_whole(&list, &sources, error));
            TRY(take_whole(&list, &neuron.function, error));
            TRY(take_last(&list, &neuron.steepness, error));
            const bool computes = l > 0 && unit < widths[l];
            if (sources != (computes ? widths[l - 1] + 1 : 0)) {
                return FAIL_NETWORK(error, "a neuron of layer %" PRIu32 " has %" PRIu32 " inputs",
                                    l + 1, sources);
            }
            if (!computes) {
                continue;
            }
            if (neuron.function >= NEURON_FUNCTIONS) {
                return FAIL(error, CLML_ERROR_UNSUPPORTED,
                            "FANN's activation function %" PRIu32 " is unknown", neuron.function);
            }
            *next++ = neuron;
        }
    }
    return finish(&list, error);
}

/* The columns are those of a dataset made from unscaled arrays. */
static clml_status name_columns(clml_mlp_model *model, clml_error *error)
{
    g_auto(arena) memory = {0};
    const float *zeros = arena_alloc(&memory, model_widest(model), sizeof *zeros);
    TRY(arena_check(&memory, "the network", error));
    const clml_dataset_arrays arrays = {
        .size = sizeof arrays,
        .row_count = 1,
        .input_count = model_inputs(model),
        .output_count = model_outputs(model),
        .inputs = zeros,
        .targets = zeros,
        .flags = CLML_DATASET_UNSCALED,
    };
    clml_dataset *dataset = NULL;
    TRY(clml_dataset_create(&arrays, &dataset, error));
    const clml_status status = mlp_encoding_copy(&model->encoding, &dataset->encoding, error);
    clml_dataset_destroy(dataset);
    return status;
}

enum {
    MEAN,
    DEVIATION,
    NEW_MIN,
    FACTOR,
    SCALE_LISTS
};

/* FANN scales x to ((x - mean) / deviation + 1) * factor + new_min. Without a deviation, an input
 * is left as it is, and an output is always its mean. */
static mlp_column make_column(const double given[SCALE_LISTS], bool is_input)
{
    if (fabs(given[DEVIATION]) < FLT_MIN) {
        return is_input ? (mlp_column){.factor = 1, .fill = given[MEAN]}
                        : (mlp_column){.mean = given[MEAN], .factor = DBL_MAX, .fill = given[MEAN]};
    }
    const double factor = given[FACTOR] / given[DEVIATION];
    return (mlp_column){
        .mean = given[MEAN] - (given[FACTOR] + given[NEW_MIN]) / factor,
        .factor = factor,
        .fill = given[MEAN],
    };
}

static clml_status read_scaling(const char *text, const char *const keys[SCALE_LISTS],
                                bool is_input, array *columns, clml_error *error)
{
    entry lists[SCALE_LISTS];
    for (size_t k = 0; k < SCALE_LISTS; k++) {
        TRY(find(text, keys[k], &lists[k], error));
    }
    for (size_t c = 0; c < columns->count; c++) {
        double given[SCALE_LISTS];
        for (size_t k = 0; k < SCALE_LISTS; k++) {
            TRY(take_real(&lists[k], &given[k], error));
        }
        if (fabs(given[FACTOR]) < FLT_MIN) {
            return FAIL_NETWORK(error, "%s is 0 for column %zu, so it cannot be scaled",
                                keys[FACTOR], c + 1);
        }
        ((mlp_column *)columns->items)[c] = make_column(given, is_input);
    }
    for (size_t k = 0; k < SCALE_LISTS; k++) {
        TRY(finish(&lists[k], error));
    }
    return CLML_OK;
}

bool mlp_is_fann(const char *text)
{
    return g_str_has_prefix(span_trim(span_of(text)).start, "FANN_");
}

clml_status mlp_fann_read(const char *text, clml_mlp_model *model, clml_error *error)
{
    static const char *const INPUT_KEYS[] = {"scale_mean_in", "scale_deviation_in",
                                             "scale_new_min_in", "scale_factor_in"};
    static const char *const OUTPUT_KEYS[] = {"scale_mean_out", "scale_deviation_out",
                                              "scale_new_min_out", "scale_factor_out"};
    model->info.task = CLML_TASK_REGRESS;
    model->info.is_imported = true;
    TRY(check_kind(span_trim(span_of(text)).start, error));
    TRY(read_widths(text, model, error));
    /* The weights are read first. The text's length bounds their number, which bounds all other
     * allocations. */
    TRY(read_connections(text, model, error));
    TRY(read_neurons(text, model, error));
    TRY(name_columns(model, error));
    double is_scaled = 0;
    TRY(read_setting(text, "scale_included", &is_scaled, error));
    if (is_scaled == 0) {
        return CLML_OK;
    }
    TRY(read_scaling(text, INPUT_KEYS, true, &model->encoding.columns, error));
    return read_scaling(text, OUTPUT_KEYS, false, &model->encoding.targets, error);
}
