/* Saving and loading a model. docs/formats.md describes the sections. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/container.h"
#include "core/error.h"
#include "core/file.h"
#include "mlp/model/fann.h"
#include "mlp/model/model.h"
#include "mlp/model/validate.h"
#include "text/text.h"

#define MAX_FANN_BYTES ((size_t)1 << 30)

typedef struct stored_summary {
    uint32_t task;
    uint32_t layers;
    uint32_t activation;
    uint32_t epochs;
    uint32_t kept_epoch;
    uint32_t has_validation;
} stored_summary;

typedef struct stored_column {
    double mean;
    double factor;
    double fill;
    uint64_t category_count;
} stored_column;

typedef struct stored_date {
    uint64_t column;
    mlp_date date;
} stored_date;

static const container_format FORMAT = {"MLP ", "a neural network", 2};

static const container_field SUMMARY = {"summary", sizeof(stored_summary), sizeof(uint32_t)};
static const container_field WIDTHS = {"widths", sizeof(uint32_t), sizeof(uint32_t)};
static const container_field WEIGHTS = {"weights", sizeof(float), sizeof(float)};
static const container_field RECORDS = {"records", sizeof(clml_mlp_record), sizeof(float)};
static const container_field COLUMNS = {"columns", sizeof(stored_column), sizeof(double)};
static const container_field TARGETS = {"targets", sizeof(stored_column), sizeof(double)};
static const container_field DATES = {"dates", sizeof(stored_date), sizeof(double)};
static const container_field COLUMN_NAMES = {"column_names", 1, 1};
static const container_field CATEGORIES = {"categories", 1, 1};
static const container_field TARGET_NAMES = {"target_names", 1, 1};
static const container_field LABELS = {"labels", 1, 1};
static const container_field READING = {"reading", 1, 1};
static const container_field KEEP_CASE = {"keep_case", sizeof(uint32_t), sizeof(uint32_t)};
static const container_field RULES = {"rules", sizeof(uint32_t), sizeof(uint32_t)};
static const container_field MISSING = {"missing", 1, 1};
static const container_field SOURCE = {"source", sizeof(mlp_source), sizeof(uint64_t)};
static const container_field TEXT_ENCODING = {"text_encoding", 1, 1};
static const container_field NEURONS = {"neurons", sizeof(mlp_neuron), sizeof(uint32_t)};
static const container_field SETTINGS = {"settings", sizeof(mlp_settings), sizeof(uint32_t)};
static const container_field STOPPING = {"watch", sizeof(mlp_early_stopping), sizeof(uint32_t)};
static const container_field PRECISION = {"precision", sizeof(uint32_t), sizeof(uint32_t)};
static const container_field DATA_HASH = {"data_hash", sizeof(uint64_t), sizeof(uint64_t)};
static const container_field CLASS_WEIGHTS = {"class_weights", sizeof(float), sizeof(float)};
static const container_field STATE = {"state", sizeof(float), sizeof(float)};

enum {
    CHECKPOINT_SECTIONS = 6,
    FIRST_RULES = 1,
    LATEST_RULES = 2,
};

static clml_status store_columns(const array *columns, array *stored, array *dates,
                                 clml_error *error)
{
    for (size_t c = 0; c < columns->count; c++) {
        const mlp_column *from = column_at(columns, c);
        const stored_column column = {from->mean, from->factor, from->fill, from->category_count};
        const stored_date date = {c, from->date};
        if (!array_add(stored, &column, 1, sizeof column) ||
            (from->date.kind && !array_add(dates, &date, 1, sizeof date))) {
            return FAIL_MEMORY(error, "the columns");
        }
    }
    return CLML_OK;
}

clml_status clml_mlp_model_encode(const clml_mlp_model *model, uint64_t flags, clml_bytes **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    const clml_mlp_info *info = &model->info;
    if (flags & ~CLML_MLP_SAVE_CHECKPOINT) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags in 0x%" PRIx64, flags);
    }
    const bool with_checkpoint = flags & CLML_MLP_SAVE_CHECKPOINT;
    if (with_checkpoint && !info->is_checkpoint) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the model is not a checkpoint");
    }
    TRY(mlp_refuse_diverged(model, with_checkpoint, error));
    const stored_summary summary = {info->task,   info->layer_count, model->activation,
                                    info->epochs, info->kept_epoch,  info->has_validation};
    const mlp_encoding *encoding = &model->encoding;
    const mlp_checkpoint *checkpoint = &model->checkpoint;
    const uint32_t keeps_case = encoding->keeps_case;
    const uint32_t rules = encoding->has_first_rules ? FIRST_RULES : LATEST_RULES;
    g_auto(array) columns = {0};
    g_auto(array) targets = {0};
    g_auto(array) dates = {0};
    TRY(store_columns(&encoding->columns, &columns, &dates, error));
    TRY(store_columns(&encoding->targets, &targets, &dates, error));
    const container_section sections[] = {
        {&DATES, dates.items, dates.count}, /* Only in version 2. */
        {&SUMMARY, &summary, 1},
        {&WIDTHS, info->widths, (size_t)info->layer_count + 1},
        {&WEIGHTS, model->weights, model_weights(model)},
        {&RECORDS, info->records, info->epochs},
        {&COLUMNS, columns.items, columns.count},
        {&TARGETS, targets.items, targets.count},
        container_strings(&COLUMN_NAMES, &encoding->column_names),
        container_strings(&CATEGORIES, &encoding->categories),
        container_strings(&TARGET_NAMES, &encoding->target_names),
        container_strings(&LABELS, &encoding->labels),
        container_strings(&READING, &encoding->reading),
        {&KEEP_CASE, &keeps_case, 1},
        {&RULES, &rules, 1},
        container_strings(&MISSING, &encoding->missing),
        {&SOURCE, &encoding->source, 1},
        container_strings(&TEXT_ENCODING, &encoding->text_encoding),
        {&NEURONS, model->neurons, info->is_imported ? model_neurons(model) : 0},
        /* A checkpoint's sections come last, since they may be left out. */
        {&SETTINGS, &checkpoint->settings, 1},
        {&STOPPING, &checkpoint->stopping, 1},
        {&DATA_HASH, &checkpoint->data_hash, 1},
        {&CLASS_WEIGHTS, checkpoint->class_weights, model_outputs(model)},
        {&STATE, checkpoint->arrays, model_weights(model) * MLP_ARRAYS},
        {&PRECISION, &checkpoint->precision, 1}, /* Unless it is the default. */
    };
    const size_t left_out =
        with_checkpoint ? checkpoint->precision == CLML_MLP_FLOAT32 : CHECKPOINT_SECTIONS;
    /* Release 0.1.0 can read a model without dates. */
    const size_t first = dates.count == 0;
    container_format format = FORMAT;
    format.version = dates.count > 0 ? FORMAT.version : 1;
    const size_t count = COUNT_OF(sections) - first - left_out;
    return container_encode(&format, sections + first, count, 1, out, error);
}

clml_status clml_mlp_model_save(const clml_mlp_model *model, const char *path, uint64_t flags,
                                clml_error *error)
{
    REQUIRE(path, error);
    g_autoptr(clml_bytes) file = NULL;
    TRY(clml_mlp_model_encode(model, flags, &file, error));
    return file_write(path, file->data, file->size, error);
}

/* Copies a section that must have `count` items. */
static clml_status read_into(const container *file, const container_field *field, size_t count,
                             void *items, clml_error *error)
{
    g_autofree void *copy = NULL;
    TRY(container_read(file, field, count, &copy, error));
    memcpy(items, copy, count * field->item_bytes);
    return CLML_OK;
}

static clml_status read_columns(const container *file, const container_field *field, array *columns,
                                clml_error *error)
{
    g_auto(array) stored = {0};
    TRY(container_read_all(file, field, &stored.items, &stored.count, error));
    for (size_t c = 0; c < stored.count; c++) {
        const stored_column *from = (const stored_column *)stored.items + c;
        const mlp_column column = {from->mean, from->factor, from->fill, from->category_count, {0}};
        TRY(array_add(columns, &column, 1, sizeof column) ? CLML_OK
                                                          : FAIL_MEMORY(error, "the columns"));
    }
    return CLML_OK;
}

static clml_status read_dates(const container *file, array *columns, clml_error *error)
{
    g_auto(array) stored = {0};
    TRY(container_read_all(file, &DATES, &stored.items, &stored.count, error));
    for (size_t d = 0; d < stored.count; d++) {
        const stored_date *from = (const stored_date *)stored.items + d;
        if (from->column >= columns->count) {
            return FAIL_DAMAGED(error, "a date is none of its columns");
        }
        ((mlp_column *)columns->items)[from->column].date = from->date;
    }
    return CLML_OK;
}

/* Release 0.1.0 wrote none of these sections. */
static clml_status read_rules(const container *file, mlp_encoding *encoding, clml_error *error)
{
    uint32_t rules = FIRST_RULES;
    if (container_has(file, &RULES)) {
        TRY(read_into(file, &RULES, 1, &rules, error));
        TRY(container_read_strings(file, &MISSING, &encoding->missing, error));
        TRY(read_into(file, &SOURCE, 1, &encoding->source, error));
        TRY(container_read_strings(file, &TEXT_ENCODING, &encoding->text_encoding, error));
    }
    const mlp_source *source = &encoding->source;
    if (rules < FIRST_RULES || rules > LATEST_RULES || source->format > CLML_DATASET_JSONL ||
        (source->validation_fraction != CLML_DATASET_AUTO_VALIDATION &&
         !(source->validation_fraction >= 0 && source->validation_fraction < 1))) {
        return FAIL_DAMAGED(error, "its rules for reading are out of range");
    }
    encoding->has_first_rules = rules == FIRST_RULES;
    return CLML_OK;
}

static clml_status read_encoding(const container *file, mlp_encoding *encoding, clml_error *error)
{
    TRY(read_columns(file, &COLUMNS, &encoding->columns, error));
    TRY(container_has(file, &DATES) ? read_dates(file, &encoding->columns, error) : CLML_OK);
    TRY(read_rules(file, encoding, error));
    TRY(read_columns(file, &TARGETS, &encoding->targets, error));
    TRY(container_read_strings(file, &COLUMN_NAMES, &encoding->column_names, error));
    TRY(container_read_strings(file, &CATEGORIES, &encoding->categories, error));
    TRY(container_read_strings(file, &TARGET_NAMES, &encoding->target_names, error));
    TRY(container_read_strings(file, &LABELS, &encoding->labels, error));
    uint32_t keeps_case = 0;
    TRY(container_has(file, &KEEP_CASE) ? read_into(file, &KEEP_CASE, 1, &keeps_case, error)
                                        : CLML_OK);
    encoding->keeps_case = keeps_case != 0;
    return container_read_strings(file, &READING, &encoding->reading, error);
}

static clml_status read_summary(const container *file, clml_mlp_model *model, clml_error *error)
{
    stored_summary summary = {0};
    TRY(read_into(file, &SUMMARY, 1, &summary, error));
    if ((summary.task != CLML_TASK_CLASSIFY && summary.task != CLML_TASK_REGRESS) ||
        summary.layers < 1 || summary.layers > CLML_MLP_MAX_LAYERS ||
        summary.activation > CLML_ACTIVATION_LINEAR || summary.kept_epoch > summary.epochs ||
        summary.has_validation > 1) {
        return FAIL_DAMAGED(error, "its summary is out of range");
    }
    model->activation = (clml_activation)summary.activation;
    model->encoding.task = (clml_task)summary.task;
    model->info = (clml_mlp_info){
        .task = (clml_task)summary.task,
        .layer_count = summary.layers,
        .widths = model->widths,
        .epochs = summary.epochs,
        .kept_epoch = summary.kept_epoch,
        .has_validation = summary.has_validation,
        .is_checkpoint = container_has(file, &STATE),
    };
    return CLML_OK;
}

static clml_status read_checkpoint(const container *file, clml_mlp_model *model, clml_error *error)
{
    mlp_checkpoint *checkpoint = &model->checkpoint;
    TRY(read_into(file, &SETTINGS, 1, &checkpoint->settings, error));
    TRY(read_into(file, &STOPPING, 1, &checkpoint->stopping, error));
    if (container_has(file, &PRECISION)) {
        TRY(read_into(file, &PRECISION, 1, &checkpoint->precision, error));
    }
    TRY(read_into(file, &DATA_HASH, 1, &checkpoint->data_hash, error));
    void *items = NULL;
    TRY(container_read(file, &CLASS_WEIGHTS, model_outputs(model), &items, error));
    checkpoint->class_weights = items;
    TRY(container_read(file, &STATE, model_weights(model) * MLP_ARRAYS, &items, error));
    checkpoint->arrays = items;
    return CLML_OK;
}

static clml_status read_container(const container *file, clml_mlp_model *model, clml_error *error)
{
    clml_mlp_info *info = &model->info;
    TRY(read_summary(file, model, error));
    TRY(read_into(file, &WIDTHS, (size_t)info->layer_count + 1, model->widths, error));
    TRY(mlp_validate_widths(model, error));
    void *items = NULL;
    TRY(container_read(file, &WEIGHTS, model_weights(model), &items, error));
    model->weights = items;
    TRY(container_read(file, &RECORDS, info->epochs, &items, error));
    info->records = items;
    size_t neurons = 0;
    TRY(container_read_all(file, &NEURONS, &items, &neurons, error));
    model->neurons = items;
    info->is_imported = neurons > 0;
    if (info->is_imported && neurons != model_neurons(model)) {
        return FAIL_DAMAGED(error, "it describes %zu of its %zu neurons", neurons,
                            model_neurons(model));
    }
    TRY(read_encoding(file, &model->encoding, error));
    if (info->is_checkpoint) {
        TRY(read_checkpoint(file, model, error));
    }
    TRY(mlp_validate_model(model, error));
    return mlp_encoding_index(&model->encoding, error);
}

static clml_status read_model(input_source source, clml_mlp_model *model, clml_error *error)
{
    g_auto(input_file) input = {0};
    TRY(input_open(&input, source, error));
    container file;
    clml_error refusal;
    clml_status status = container_load(&input, &refusal);
    if (status == CLML_OK) {
        TRY(container_open(&FORMAT, input.buffer.items, input.buffer.count, 1, &file, error));
        return read_container(&file, model, error);
    }
    if (status != CLML_ERROR_MALFORMED ||
        container_has_magic(input.buffer.items, input.buffer.count)) {
        return FAIL(error, status, "%s", refusal.message);
    }
    g_autoptr(clml_bytes) text = NULL;
    clml_error text_refusal;
    input.source.max_bytes = MAX_FANN_BYTES;
    status = text_read(&input, NULL, 0, &text, &text_refusal);
    if (status == CLML_OK && mlp_is_fann((const char *)text->data)) {
        return mlp_fann_read((const char *)text->data, model, error);
    }
    const bool may_be_fann = status == CLML_ERROR_LIMIT || status == CLML_ERROR_MEMORY ||
                             text_check_feature(NULL) != CLML_OK;
    const clml_error *cause = may_be_fann ? &text_refusal : &refusal;
    return FAIL(error, cause->status, "%s", cause->message);
}

static clml_status load(input_source source, clml_mlp_model **out, clml_error *error)
{
    g_autoptr(clml_mlp_model) model = NULL;
    TRY(mlp_model_create(&model, error));
    TRY(read_model(source, model, error));
    *out = g_steal_pointer(&model);
    return CLML_OK;
}

clml_status clml_mlp_model_decode(const void *data, size_t size, clml_mlp_model **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    return load((input_source){.data = data, .size = size}, out, error);
}

clml_status clml_mlp_model_load(const char *path, clml_mlp_model **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return error_in_file(path, load((input_source){.path = path}, out, error), error);
}
