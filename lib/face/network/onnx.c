/* Reading a YuNet from ONNX. Each node that fits the family gives its output a meaning. Others,
 * such as those that compute shapes, give none, and the twelve outputs must all have theirs. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/input.h"
#include "face/network/model.h"
#include "face/network/protobuf.h"

extern const unsigned char face_default_network[];
extern const size_t face_default_network_bytes;

/* ONNX's field numbers. */
enum {
    MODEL_GRAPH = 7,
    GRAPH_NODE = 1,
    GRAPH_INITIALIZER = 5,
    GRAPH_INPUT = 11,
    INPUT_NAME = 1,
    NODE_INPUT = 1,
    NODE_OUTPUT = 2,
    NODE_OPERATOR = 4,
    NODE_ATTRIBUTE = 5,
    ATTRIBUTE_NAME = 1,
    ATTRIBUTE_STRING = 4,
    ATTRIBUTE_INTEGERS = 8,
    TENSOR_SIDES = 1,
    TENSOR_FLOATS = 4,
    TENSOR_NAME = 8,
    TENSOR_RAW = 9,
};

enum {
    MAX_FILE_BYTES = 16 << 20,
    MAX_NAMES = 1 << 14,
};

typedef enum meaning {
    UNKNOWN,
    CONSTANT,
    PICTURE,
    RAW_STEM, /* Before its ReLU. */
    STEM,
    POINTWISE, /* The first half of a unit. */
    BRANCH,    /* A unit before its ReLU, or without one. */
    FEATURES,
    UPSAMPLED,
    CELLS, /* A branch with its channels last. */
    PROBABILITIES,
} meaning;

typedef struct constant {
    proto_bytes floats;
    uint64_t sides[4];
} constant;

typedef struct symbol {
    meaning is;
    uint32_t value; /* That it is, or that its unit reads. */
    uint32_t channels;
    uint32_t stride;
    constant parts[4]; /* A unit's weights and biases, in the order of network_step. */
} symbol;

typedef struct reader {
    clml_face_network *network;
    GHashTable *symbols; /* By GBytes. */
    bool is_finite;
} reader;

static symbol look_up(const reader *r, proto_bytes name)
{
    g_autoptr(GBytes) key = g_bytes_new_static(name.data, name.size);
    const symbol *found = g_hash_table_lookup(r->symbols, key);
    return found ? *found : (symbol){0};
}

static clml_status define(reader *r, proto_bytes name, symbol meant, clml_error *error)
{
    if (g_hash_table_size(r->symbols) == MAX_NAMES) {
        return FAIL(error, CLML_ERROR_LIMIT, "the network has more than %d tensors", MAX_NAMES);
    }
    g_hash_table_insert(r->symbols, g_bytes_new_static(name.data, name.size),
                        g_memdup2(&meant, sizeof meant));
    return CLML_OK;
}

static proto_bytes attribute(proto_bytes node, const char *name)
{
    for (proto_bytes field; proto_next(&node, NODE_ATTRIBUTE, &field);) {
        if (proto_equals(proto_find(field, ATTRIBUTE_NAME), name)) {
            return field;
        }
    }
    return (proto_bytes){0};
}

/* Whether every integer of an attribute is `wanted`. */
static bool has_all(proto_bytes node, const char *name, uint64_t if_absent, uint64_t wanted)
{
    uint64_t values[4] = {if_absent};
    const size_t count = proto_integers(attribute(node, name), ATTRIBUTE_INTEGERS, values, 4);
    return count <= 4 && values[0] == wanted &&
           (count == 0 || memcmp(values, values + 1, (count - 1) * sizeof *values) == 0);
}

static bool has_window(proto_bytes node, uint64_t stride, uint64_t padding)
{
    return has_all(node, "strides", 1, stride) && has_all(node, "pads", 0, padding) &&
           has_all(node, "dilations", 1, 1);
}

/* ---- Steps ---- */

/* Stores [channel][term] weights as [term][channel], in rows of `pitch`. */
static void transpose(reader *r, const constant *from, size_t start, size_t pitch)
{
    float *to = (float *)r->network->weights.items + start;
    const size_t terms = from->floats.size / sizeof(float) / from->sides[0];
    for (size_t i = 0; i < from->sides[0] * terms; i++) {
        const uint32_t bits =
            read_unsigned(from->floats.data + i * sizeof bits, sizeof bits, false);
        float *weight = memcpy(&to[i % terms * pitch + i / terms], &bits, sizeof bits);
        r->is_finite &= isfinite(*weight) != 0;
    }
}

/* Gives the unit's weights to the last step, from one of its channels on. */
static void store_unit(reader *r, const symbol *unit, uint32_t first_channel)
{
    const network_step *step = &r->network->steps[r->network->step_count - 1];
    const size_t rows[] = {0, step->inputs, step->inputs + 1, step->inputs + 10};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        transpose(r, &unit->parts[i], step->weights + rows[i] * step->outputs + first_channel,
                  step->outputs);
    }
}

/* Adds a step that reads the symbol's value, which then becomes the step's own. */
static clml_status add_step(reader *r, network_step_kind kind, symbol *s, uint32_t coarser,
                            clml_error *error)
{
    clml_face_network *network = r->network;
    const uint32_t index = network->step_count;
    if (index == NETWORK_MAX_STEPS) {
        return FAIL(error, CLML_ERROR_LIMIT, "the network has more than %u layers", index);
    }
    const network_step *source = &network->steps[s->value / 2];
    const network_step step = {
        .kind = index == 0 ? STEP_FIRST : kind,
        .source = s->value,
        .coarser = coarser,
        .stride = s->stride,
        .inputs = index == 0 ? NETWORK_PLANE : source->outputs,
        .outputs = size_round_up(s->channels, NETWORK_PLANE),
        .weights = network->weights.count,
        .reach = s->stride + MAX(MAX(source->reach, network->steps[coarser / 2].reach), 1),
    };
    const size_t floats = kind == STEP_SUM ? 0 : (size_t)(step.inputs + 11) * step.outputs;
    if (floats && !array_append(&network->weights, floats, sizeof(float))) {
        return FAIL_MEMORY(error, "the network");
    }
    network->last_use[step.source] = network->last_use[coarser] = index;
    network->halo = size_max(network->halo, size_round_up(step.reach, NETWORK_COARSEST));
    network->steps[network->step_count++] = step;
    s->value = 2 * index;
    return CLML_OK;
}

/* ---- Nodes ---- */

static bool has_shape(const constant *c, uint64_t outputs, uint64_t inputs, uint64_t window)
{
    const uint64_t sides[] = {outputs, inputs, window, window};
    return outputs > 0 && outputs <= NETWORK_MAX_CHANNELS &&
           memcmp(c->sides, sides, sizeof sides) == 0 &&
           c->floats.size == outputs * inputs * window * window * sizeof(float);
}

static meaning read_convolution(reader *r, proto_bytes node, symbol *s, const symbol *operands)
{
    const constant *weights = operands[0].parts;
    const constant *bias = operands[1].parts;
    const uint64_t outputs = weights->sides[0];
    const bool is_first = r->network->step_count == 0;
    if (operands[0].is != CONSTANT || operands[1].is != CONSTANT ||
        !has_shape(bias, outputs, 1, 1)) {
        return UNKNOWN;
    }
    if (s->is == PICTURE && is_first && has_shape(weights, NETWORK_PLANE, 3, 3) &&
        has_window(node, 2, 1)) {
        transpose(r, weights, 0, NETWORK_PLANE);
        transpose(r, bias, (size_t)NETWORK_STEM_TERMS * NETWORK_PLANE, NETWORK_PLANE);
        *s = (symbol){.channels = NETWORK_PLANE, .stride = 2};
        return RAW_STEM;
    }
    const bool is_pointwise = (s->is == STEM || s->is == FEATURES) && has_window(node, 1, 0) &&
                              has_shape(weights, outputs, s->channels, 1);
    const bool is_depthwise =
        s->is == POINTWISE && has_window(node, 1, 1) && has_shape(weights, s->channels, 1, 3);
    if (s->is == STEM && (!is_first || outputs != NETWORK_PLANE)) {
        return UNKNOWN;
    }
    s->parts[is_pointwise ? 0 : 2] = *weights;
    s->parts[is_pointwise ? 1 : 3] = *bias;
    s->channels = outputs;
    return is_pointwise ? POINTWISE : is_depthwise ? BRANCH : UNKNOWN;
}

/* For the nodes that make no step. */
static meaning read_passive(proto_bytes node, proto_bytes type, symbol *s)
{
    static const uint64_t CHANNELS_LAST[] = {0, 2, 3, 1};
    uint64_t axes[4] = {0};
    proto_integers(attribute(node, "perm"), ATTRIBUTE_INTEGERS, axes, 4);
    const proto_bytes mode = proto_find(attribute(node, "mode"), ATTRIBUTE_STRING);
    if (proto_equals(type, "MaxPool") && s->is == FEATURES && s->value % 2 == 0 &&
        s->stride < NETWORK_COARSEST && has_all(node, "kernel_shape", 0, 2) &&
        has_window(node, 2, 0)) {
        s->value++;
        s->stride *= 2;
        return FEATURES;
    }
    if (proto_equals(type, "Resize") && s->is == FEATURES) {
        return mode.size == 0 || proto_equals(mode, "nearest") ? UPSAMPLED : UNKNOWN;
    }
    if (proto_equals(type, "Transpose") && s->is == BRANCH) {
        return memcmp(axes, CHANNELS_LAST, sizeof axes) == 0 ? CELLS : UNKNOWN;
    }
    return proto_equals(type, "Relu") && s->is == RAW_STEM   ? STEM
           : proto_equals(type, "Reshape") && s->is == CELLS ? CELLS
           : proto_equals(type, "Sigmoid") && s->is == CELLS ? PROBABILITIES
                                                             : UNKNOWN;
}

static clml_status read_node(reader *r, proto_bytes node, clml_error *error)
{
    symbol inputs[3] = {{0}};
    proto_bytes rest = node;
    proto_bytes name;
    for (size_t i = 0; i < COUNT_OF(inputs) && proto_next(&rest, NODE_INPUT, &name); i++) {
        inputs[i] = look_up(r, name);
    }
    const proto_bytes type = proto_find(node, NODE_OPERATOR);
    const network_step *steps = r->network->steps;
    symbol s = inputs[0];
    if (proto_equals(type, "Conv")) {
        s.is = read_convolution(r, node, &s, inputs + 1);
    } else if (proto_equals(type, "Relu") && s.is == BRANCH) {
        TRY(add_step(r, STEP_UNIT, &s, s.value, error));
        store_unit(r, &s, 0);
        s.is = FEATURES;
    } else if (proto_equals(type, "Add") && s.is == FEATURES && inputs[1].is == UPSAMPLED &&
               inputs[1].channels == s.channels && inputs[1].stride == 2 * s.stride) {
        TRY(add_step(r, STEP_SUM, &s, inputs[1].value, error));
    } else {
        s.is = read_passive(node, type, &s);
        const bool pools_a_sum = s.value % 2 == 1 && steps[s.value / 2].kind == STEP_SUM;
        s.is = pools_a_sum ? UNKNOWN : s.is;
    }
    return define(r, proto_find(node, NODE_OUTPUT), s, error);
}

static clml_status read_head(reader *r, uint32_t stride, clml_error *error)
{
    static const char *const NAMES[] = {"cls", "obj", "bbox", "kps"};
    static const uint32_t STARTS[] = {HEAD_CLASS, HEAD_OBJECT, HEAD_BOX, HEAD_LANDMARKS,
                                      NETWORK_PLANE};
    uint32_t source = 0;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        g_autofree char *name = g_strdup_printf("%s_%u", NAMES[i], stride);
        symbol s = look_up(r, (proto_bytes){(const uint8_t *)name, strlen(name)});
        if (s.is != (STARTS[i] < HEAD_BOX ? PROBABILITIES : CELLS) || s.stride != stride ||
            s.channels != STARTS[i + 1] - STARTS[i] || (i > 0 && s.value != source)) {
            return FAIL(error, CLML_ERROR_UNSUPPORTED,
                        "not a YuNet of 2023 or later with float32 weights: it has no output %s "
                        "that YuNet's layers compute",
                        name);
        }
        if (i == 0) {
            source = s.value;
            TRY(add_step(r, STEP_HEAD, &s, source, error));
        }
        store_unit(r, &s, STARTS[i]);
    }
    return CLML_OK;
}

static clml_status read_graph(reader *r, proto_bytes graph, clml_error *error)
{
    proto_bytes field;
    TRY(define(r, proto_find(proto_find(graph, GRAPH_INPUT), INPUT_NAME), (symbol){.is = PICTURE},
               error));
    for (proto_bytes rest = graph; proto_next(&rest, GRAPH_INITIALIZER, &field);) {
        const proto_bytes raw = proto_find(field, TENSOR_RAW);
        symbol s = {CONSTANT,
                    .parts = {{raw.size ? raw : proto_find(field, TENSOR_FLOATS), {1, 1, 1, 1}}}};
        proto_integers(field, TENSOR_SIDES, s.parts[0].sides, 4);
        TRY(define(r, proto_find(field, TENSOR_NAME), s, error));
    }
    while (proto_next(&graph, GRAPH_NODE, &field)) {
        TRY(read_node(r, field, error));
    }
    for (uint32_t i = 1; i <= NETWORK_HEADS; i++) {
        TRY(read_head(r, NETWORK_COARSEST >> (NETWORK_HEADS - i), error));
    }
    return r->is_finite ? CLML_OK
                        : FAIL(error, CLML_ERROR_MALFORMED, "a weight is infinite or not a number");
}

static clml_status load(input_source source, clml_face_network **out, clml_error *error)
{
    source.max_bytes = MAX_FILE_BYTES;
    g_autoptr(clml_bytes) file = NULL;
    TRY(input_load(source, &file, error));
    const proto_bytes graph =
        proto_find((proto_bytes){(const uint8_t *)file->data, file->size}, MODEL_GRAPH);
    if (graph.size == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not an ONNX file, or one that was cut short");
    }
    g_autoptr(clml_face_network) network = g_new0(clml_face_network, 1);
    if (!array_append(&network->weights, (size_t)(NETWORK_STEM_TERMS + 1) * NETWORK_PLANE,
                      sizeof(float))) {
        return FAIL_MEMORY(error, "the network");
    }
    g_autoptr(GHashTable) symbols =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    TRY(read_graph(&(reader){network, symbols, true}, graph, error));
    *out = g_steal_pointer(&network);
    return CLML_OK;
}

clml_status clml_face_network_decode(const void *onnx, size_t size, clml_face_network **out,
                                     clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    onnx = size ? onnx : "";
    REQUIRE(onnx, error);
    return load((input_source){.data = onnx, .size = size}, out, error);
}

clml_status clml_face_network_load(const char *path, clml_face_network **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return error_in_file(path, load((input_source){.path = path}, out, error), error);
}

clml_status clml_face_network_load_default(clml_face_network **out, clml_error *error)
{
    REQUIRE(out, error);
    return clml_face_network_decode(face_default_network, face_default_network_bytes, out, error);
}

void clml_face_network_destroy(clml_face_network *network)
{
    if (network) {
        array_free(&network->weights);
        g_free(network);
    }
}
