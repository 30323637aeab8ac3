/* Face networks in ONNX. One that is accepted searches a small image. */
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    WIDTH = 9,
    HEIGHT = 7,
};

static void search(const clml_face_network *network)
{
    uint8_t pixels[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * i * 37);
    }
    const clml_image image = {pixels, WIDTH, HEIGHT, 0, CLML_PIXEL_GRAY8};
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_score = 0.1;
    clml_face_detector *detector = NULL;
    clml_faces *found = NULL;
    MUST_WORK(clml_face_detector_create_network(fuzz_reference(), network, &detector, &fuzz_error));
    MUST_WORK(clml_face_detect(detector, &image, &options, &found, &fuzz_error));
    for (size_t i = 0; i < found->count; i++) {
        const clml_face *face = &found->faces[i];
        MUST(face->x + face->width <= WIDTH && face->y + face->height <= HEIGHT);
        MUST(face->score >= 0 && face->score <= 1);
    }
    clml_faces_free(found);
    clml_face_detector_destroy(detector);
}

static bool run(fuzz_input input)
{
    clml_face_network *network = NULL;
    if (!fuzz_accepted(clml_face_network_decode(input.data, input.size, &network, &fuzz_error))) {
        return false;
    }
    search(network);
    clml_face_network_destroy(network);
    return true;
}

/* Appends a protobuf field of under 16 KiB. The numbers below are ONNX's. */
static void put(GString *message, int number, const char *data, size_t size)
{
    g_string_append_c(message, (char)(number << 3 | 2));
    if (size > 0x7F) {
        g_string_append_c(message, (char)(size | 0x80));
    }
    g_string_append_c(message, (char)(size > 0x7F ? size >> 7 : size));
    g_string_append_len(message, data, (gssize)size);
}

static void put_constant(GString *graph, char name, uint8_t outputs, uint8_t inputs, uint8_t window)
{
    g_autoptr(GString) floats = g_string_new(NULL);
    for (int i = 0; i < outputs * inputs * window * window; i++) {
        g_string_append_len(floats, i % 3 ? "\0\0\0\x3D" : "\0\0\0\xBD", 4); /* 1/32, -1/32 */
    }
    g_autoptr(GString) tensor = g_string_new(NULL);
    put(tensor, 1, (const char *)(uint8_t[]){outputs, inputs, window, window}, 4);
    put(tensor, 8, &name, 1);
    put(tensor, 9, floats->str, floats->len);
    put(graph, 5, tensor->str, tensor->len);
}

/* Each letter of `inputs` is a name. */
static void put_node(GString *graph, const char *type, const char *inputs, const char *output,
                     const char *attributes, size_t size)
{
    g_autoptr(GString) node = g_string_new_len(attributes, (gssize)size);
    for (; *inputs; inputs++) {
        put(node, 1, inputs, 1);
    }
    put(node, 2, output, strlen(output));
    put(node, 4, type, strlen(type));
    put(graph, 1, node->str, node->len);
}

#define NODE(graph, type, inputs, output, attributes) \
    put_node(graph, type, inputs, output, attributes, sizeof(attributes) - 1)
#define PADS "*\x08\n\4pads@\1"
#define STRIDES "*\x0B\n\7strides@\2"
#define KERNEL "*\x10\n\x0Ckernel_shape@\2"
#define CHANNELS_LAST "*\x0C\n\4permB\4\0\2\3\1"

/* A unit without its ReLU, into "x". `weights` names the pointwise and depthwise ones and a bias.
 */
static void put_branch(GString *graph, char input, const char *weights)
{
    NODE(graph, "Conv", ((char[]){input, weights[0], weights[2], 0}), "x", "");
    NODE(graph, "Conv", ((char[]){'x', weights[1], weights[2], 0}), "x", PADS);
}

static void put_head(GString *graph, char input, int stride)
{
    static const char *const BRANCHES[][2] = {
        {"cls", "DEF"}, {"obj", "DEF"}, {"bbox", "GHI"}, {"kps", "JKL"}};
    for (size_t i = 0; i < G_N_ELEMENTS(BRANCHES); i++) {
        g_autofree char *name = g_strdup_printf("%s_%d", BRANCHES[i][0], stride);
        put_branch(graph, input, BRANCHES[i][1]);
        NODE(graph, "Transpose", "x", "x", CHANNELS_LAST);
        NODE(graph, i < 2 ? "Sigmoid" : "Reshape", "x", name, "");
    }
}

/* The built-in network is thirty times too large. This one's layers share their weights. */
static void add_seeds(GPtrArray *seeds, G_GNUC_UNUSED const char *source)
{
    static const uint8_t OUTPUTS[] = {16, 1, 4, 10};
    g_autoptr(GString) graph = g_string_new(NULL);
    put(graph, 11, "\n\1x", 3);
    put_constant(graph, 'S', 16, 3, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(OUTPUTS); i++) {
        put_constant(graph, (char)('A' + 3 * i), OUTPUTS[i], 16, 1);
        put_constant(graph, (char)('B' + 3 * i), OUTPUTS[i], 1, 3);
        put_constant(graph, (char)('C' + 3 * i), OUTPUTS[i], 1, 1);
    }
    NODE(graph, "Conv", "xSC", "x", STRIDES PADS);
    NODE(graph, "Relu", "x", "x", "");
    for (char level[] = "1"; *level <= '5'; ++*level) {
        put_branch(graph, 'x', "ABC");
        NODE(graph, "Relu", "x", level, "");
        NODE(graph, "MaxPool", level, "x", KERNEL STRIDES);
    }
    NODE(graph, "Resize", "5", "x", "");
    NODE(graph, "Add", "4x", "4", "");
    for (int i = 3; i <= 5; i++) {
        put_head(graph, (char)('0' + i), 1 << i);
    }
    g_autoptr(GString) model = g_string_new(NULL);
    put(model, 7, graph->str, graph->len);
    seed_add(seeds, model->str, model->len, 0);
}

const fuzz_target FUZZ_NETWORK = {"network", run, add_seeds};
