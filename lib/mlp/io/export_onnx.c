/* Writes an ONNX model: Sub and Mul, a Gemm and an activation for each layer, and Softmax for
 * classes. No node needs an attribute. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/file.h"
#include "core/input.h"
#include "mlp/io/export.h"
#include "mlp/onnx.pb-c.h"

enum {
    IR_VERSION = 7,
    OPSET = 13,
    ELEMENT_FLOAT = 1,
    MAX_NODES = 2 * CLML_MLP_MAX_LAYERS + 2,
    MAX_OPERANDS = 3,
    NAME_BYTES = 32,
};

/* A protobuf message only points to its parts. These structs keep each message with its parts. */
typedef struct held_node {
    Clml__Onnx__Node message;
    char *operands[MAX_OPERANDS];
    char name[NAME_BYTES];
} held_node;

typedef struct held_tensor {
    Clml__Onnx__Tensor message;
    int64_t dims[2];
    char name[NAME_BYTES];
} held_tensor;

typedef struct held_value {
    Clml__Onnx__ValueInfo message;
    Clml__Onnx__Type type;
    Clml__Onnx__TensorType tensor;
    Clml__Onnx__Shape shape;
    Clml__Onnx__Dimension dims[2];
    Clml__Onnx__Dimension *dim_list[2];
} held_value;

typedef struct held_graph {
    Clml__Onnx__Graph message;
    held_value input;
    held_value output;
    held_node nodes[MAX_NODES];
    held_tensor tensors[MAX_NODES];
    Clml__Onnx__Node *node_list[MAX_NODES];
    Clml__Onnx__Tensor *tensor_list[MAX_NODES];
} held_graph;

/* Describes a tensor with any number of rows of `width` floats. */
static Clml__Onnx__ValueInfo *describe_value(held_value *value, char *name, size_t width)
{
    clml__onnx__value_info__init(&value->message);
    clml__onnx__type__init(&value->type);
    clml__onnx__tensor_type__init(&value->tensor);
    clml__onnx__shape__init(&value->shape);
    for (size_t d = 0; d < COUNT_OF(value->dims); d++) {
        clml__onnx__dimension__init(&value->dims[d]);
        value->dim_list[d] = &value->dims[d];
    }
    value->dims[0].symbol = "N";
    value->dims[1].has_size = true;
    value->dims[1].size = (int64_t)width;
    value->shape.n_dim = COUNT_OF(value->dims);
    value->shape.dim = value->dim_list;
    value->tensor.elem_type = ELEMENT_FLOAT;
    value->tensor.shape = &value->shape;
    value->type.tensor_type = &value->tensor;
    value->message.name = name;
    value->message.type = &value->type;
    return &value->message;
}

/* The new node's first operand is the previous node's result. */
static void add_node(held_graph *graph, char *operation)
{
    const size_t index = graph->message.n_node++;
    held_node *node = &graph->nodes[index];
    clml__onnx__node__init(&node->message);
    snprintf(node->name, sizeof node->name, "step_%zu", index);
    node->operands[0] = index > 0 ? graph->nodes[index - 1].name : graph->input.message.name;
    node->message.op_type = operation;
    node->message.n_input = 1;
    node->message.input = node->operands;
    node->message.output = node->name;
    graph->node_list[index] = &node->message;
}

/* Adds a constant operand to the last node: a matrix or, if `rows` is 0, a vector. */
static void add_operand(held_graph *graph, float *values, size_t rows, size_t columns)
{
    const size_t index = graph->message.n_initializer++;
    held_tensor *tensor = &graph->tensors[index];
    clml__onnx__tensor__init(&tensor->message);
    snprintf(tensor->name, sizeof tensor->name, "constant_%zu", index);
    tensor->dims[0] = (int64_t)rows;
    tensor->dims[1] = (int64_t)columns;
    tensor->message.n_dims = rows > 0 ? 2 : 1;
    tensor->message.dims = tensor->dims + (rows == 0);
    tensor->message.data_type = ELEMENT_FLOAT;
    tensor->message.n_float_data = size_max(rows, 1) * columns;
    tensor->message.float_data = values;
    tensor->message.name = tensor->name;
    graph->tensor_list[index] = &tensor->message;
    held_node *node = &graph->nodes[graph->message.n_node - 1];
    node->operands[node->message.n_input++] = tensor->name;
}

static void build_graph(const clml_mlp_model *model, const folded_network *folded,
                        held_graph *graph)
{
    static char *const ACTIVATIONS[] = {"Tanh", "Sigmoid", "Relu", "Identity"};
    const clml_mlp_info *info = &model->info;
    char *output_name = model_classifies(model) ? "probabilities" : "targets";
    clml__onnx__graph__init(&graph->message);
    graph->message.node = graph->node_list;
    graph->message.initializer = graph->tensor_list;
    graph->message.input = describe_value(&graph->input, "inputs", model_inputs(model));
    graph->message.output = describe_value(&graph->output, output_name, model_outputs(model));
    add_node(graph, "Sub");
    add_operand(graph, folded->centres, 0, model_inputs(model));
    add_node(graph, "Mul");
    add_operand(graph, folded->units, 0, model_inputs(model));
    float *weights = folded->weights;
    for (uint32_t l = 0; l < info->layer_count; l++) {
        const size_t units = info->widths[l + 1];
        float *biases = weights + info->widths[l] * units;
        add_node(graph, "Gemm");
        add_operand(graph, weights, info->widths[l], units);
        add_operand(graph, biases, 0, units);
        weights = biases + units;
        if (l + 1 < info->layer_count) {
            add_node(graph, ACTIVATIONS[model->activation]);
        } else if (model_classifies(model)) {
            add_node(graph, "Softmax");
        }
    }
    graph->nodes[graph->message.n_node - 1].message.output = output_name;
}

/* Frees the list. Returns its JSON for free(), or NULL if lack of memory left it short of `count`.
 */
static char *dump_list(json_t *list, size_t count)
{
    char *text = json_array_size(list) == count ? json_dumps(list, 0) : NULL;
    json_decref(list);
    return text;
}

static char *inputs_as_json(const clml_mlp_model *model)
{
    const mlp_encoding *encoding = &model->encoding;
    json_t *list = json_array();
    size_t category = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        const char *name = strings_get(&encoding->column_names, c);
        for (size_t k = 0; column->date.kind && k < column_width(column); k++) {
            json_array_append_new(
                list, k == 0 ? json_pack("{ss s{sfsfsfsf}}", "column", name, "trend", "first",
                                         column->date.first, "last", column->date.last, "mean",
                                         column->mean, "factor", column->factor)
                             : json_pack("{sssf}", "column", name, k % 2 ? "sin" : "cos",
                                         mlp_date_period(&column->date, k)));
        }
        if (column_is_number(column)) {
            json_array_append_new(list, json_pack("{sssf}", "column", name, "fill", column->fill));
        }
        for (size_t k = 0; k < column->category_count; k++) {
            json_array_append_new(list, json_pack("{ssss}", "column", name, "category",
                                                  strings_get(&encoding->categories, category++)));
        }
    }
    return dump_list(list, model_inputs(model));
}

static char *outputs_as_json(const clml_mlp_model *model)
{
    const string_list *names =
        model_classifies(model) ? &model->encoding.labels : &model->encoding.target_names;
    json_t *list = json_array();
    for (size_t j = 0; j < strings_count(names); j++) {
        json_array_append_new(list, json_string(strings_get(names, j)));
    }
    return dump_list(list, model_outputs(model));
}

clml_status mlp_export_onnx(const clml_mlp_model *model, const char *name, clml_bytes **out,
                            clml_error *error)
{
    g_auto(arena) memory = {0};
    folded_network folded;
    TRY(mlp_fold_scaling(model, true, &memory, &folded, error));
    g_autoptr(clml_bytes) description = NULL;
    TRY(clml_mlp_model_describe_export(model, CLML_MLP_FORMAT_ONNX, &description, error));
    held_graph *graph = arena_alloc(&memory, 1, sizeof *graph);
    g_autofree char *inputs_json = inputs_as_json(model);
    g_autofree char *outputs_json = outputs_as_json(model);
    if (!graph || !inputs_json || !outputs_json) {
        return FAIL_MEMORY(error, "the export");
    }
    build_graph(model, &folded, graph);
    graph->message.name = (char *)name;
    Clml__Onnx__Property inputs = CLML__ONNX__PROPERTY__INIT;
    inputs.key = "clml.inputs";
    inputs.value = inputs_json;
    Clml__Onnx__Property outputs = CLML__ONNX__PROPERTY__INIT;
    outputs.key = "clml.outputs";
    outputs.value = outputs_json;
    Clml__Onnx__Property *properties[] = {&inputs, &outputs};
    Clml__Onnx__OperatorSet operators = CLML__ONNX__OPERATOR_SET__INIT;
    operators.version = OPSET;
    Clml__Onnx__Model message = CLML__ONNX__MODEL__INIT;
    message.ir_version = IR_VERSION;
    message.producer_name = "libclml";
    message.producer_version = (char *)clml_version();
    message.doc_string = (char *)description->data;
    message.graph = &graph->message;
    message.opset_import = &operators;
    message.n_metadata_props = 2;
    message.metadata_props = properties;
    uint8_t *data = malloc(clml__onnx__model__get_packed_size(&message));
    return data ? bytes_adopt(data, clml__onnx__model__pack(&message, data), out, error)
                : FAIL_MEMORY(error, "the export");
}
