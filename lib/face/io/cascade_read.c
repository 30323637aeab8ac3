/* The new format lists features apart from the trees, whose nodes are rows of numbers. The old one
 * (opencv-haar-classifier) has an element for each node, with its feature inside. The lengths of
 * lists are trusted, and the counts stated beside them ignored. */
#include "face/io/cascade_read.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_SIDE = 3, /* Haar normalises inside a 1-pixel border, and LBP needs 3x3 cells. */
    LBP_CELLS_PER_SIDE = 3,
    LBP_CODES = 256,
    RECT_NUMBERS = 4,
    NODE_LINK_NUMBERS = 3, /* Left, right, feature. */
};

typedef struct cascade_reader {
    clml_cascade_info *info;
    bool is_old_format;
    array features;   /* cascade_node, with only its feature set. New format only. */
    array stages;     /* cascade_stage */
    array tree_roots; /* uint32_t */
    array nodes;      /* cascade_node */
    array leaves;     /* float: those of the tree being read. New format only. */
    clml_error *error;
} cascade_reader;

static bool rect_is_inside(const clml_cascade_info *info, const cascade_rect *rect, bool tilted)
{
    const uint32_t cells = info->kind == CLML_CASCADE_LBP ? LBP_CELLS_PER_SIDE : 1;
    const uint32_t right = rect->x + cells * rect->width;
    const uint32_t bottom = rect->y + cells * rect->height + (tilted ? rect->width : 0);
    return right <= info->window_width && bottom <= info->window_height &&
           (!tilted || rect->x >= rect->height);
}

/* Adds a rectangle to the node's feature. */
static clml_status read_rect(const cascade_reader *reader, const xml_element *element,
                             cascade_node *node)
{
    static const char *const names[RECT_NUMBERS] = {"a rectangle's x", "a rectangle's y",
                                                    "a rectangle's width", "a rectangle's height"};
    const clml_cascade_info *info = reader->info;
    const bool has_weight = info->kind == CLML_CASCADE_HAAR;
    xml_numbers numbers;
    TRY(xml_numbers_open(element, RECT_NUMBERS + has_weight, &numbers, reader->error));
    int64_t values[RECT_NUMBERS];
    for (size_t i = 0; i < RECT_NUMBERS; i++) {
        TRY(xml_read_integer(&numbers, names[i], 0, UINT16_MAX, &values[i], reader->error));
    }
    cascade_rect *rect = &node->rects[node->rect_count++];
    *rect = (cascade_rect){values[0], values[1], values[2], values[3], 0};
    if (has_weight) {
        TRY(xml_read_float(&numbers, "a weight", CASCADE_MAX_VALUE, &rect->weight, reader->error));
    }
    if (!rect_is_inside(info, rect, node->tilted)) {
        return FAIL_AT(element, reader->error, CLML_ERROR_MALFORMED,
                       "the %sfeature at %d %d %d %d reaches outside the %ux%u window",
                       node->tilted ? "tilted " : "", rect->x, rect->y, rect->width, rect->height,
                       info->window_width, info->window_height);
    }
    return CLML_OK;
}

/* Finds a list that must have 1 to `max_count` items. */
static clml_status require_list(const xml_element *parent, const char *name, size_t max_count,
                                const xml_element **out, clml_error *error)
{
    TRY(xml_require(parent, name, out, error));
    const size_t count = xml_child_count(*out);
    if (count == 0) {
        return FAIL_AT(*out, error, CLML_ERROR_MALFORMED, "<%s> is empty", name);
    }
    if (count > max_count) {
        return FAIL_AT(*out, error, CLML_ERROR_LIMIT, "<%s> has %zu items; the limit is %zu", name,
                       count, max_count);
    }
    return CLML_OK;
}

static clml_status read_feature(const cascade_reader *reader, const xml_element *feature,
                                cascade_node *node)
{
    const xml_element *rects = NULL;
    if (reader->info->kind == CLML_CASCADE_LBP) {
        TRY(xml_require(feature, "rect", &rects, reader->error));
        return read_rect(reader, rects, node);
    }
    if (xml_find(feature, "tilted")) {
        int64_t tilted = 0;
        TRY(xml_child_integer(feature, "tilted", 0, 1, &tilted, reader->error));
        node->tilted = tilted;
    }
    TRY(require_list(feature, "rects", CASCADE_MAX_RECTS, &rects, reader->error));
    XML_FOR_EACH(rect, rects)
    {
        TRY(read_rect(reader, rect, node));
    }
    return CLML_OK;
}

/* The tree being read. Its nodes are the last of the reader's. */
typedef struct tree_view {
    cascade_node *nodes;
    uint32_t root;
    uint32_t node_count;
} tree_view;

static clml_status add_tree(cascade_reader *reader, const xml_element *element, size_t node_count,
                            tree_view *out)
{
    const size_t first = reader->nodes.count;
    if (node_count == 0) {
        return FAIL_AT(element, reader->error, CLML_ERROR_MALFORMED, "a tree has no nodes");
    }
    if (node_count > CASCADE_MAX_NODES - first) {
        return FAIL_AT(element, reader->error, CLML_ERROR_LIMIT,
                       "the cascade has more than the limit of %d nodes", CASCADE_MAX_NODES);
    }
    uint32_t *root = array_append(&reader->tree_roots, 1, sizeof *root);
    cascade_node *nodes = array_append(&reader->nodes, node_count, sizeof *nodes);
    if (!root || !nodes) {
        return FAIL_MEMORY(reader->error, "the cascade");
    }
    *root = (uint32_t)first;
    *out = (tree_view){.nodes = nodes, .root = *root, .node_count = (uint32_t)node_count};
    return CLML_OK;
}

static void link_leaf(const tree_view *tree, uint32_t index, int side, float value)
{
    tree->nodes[index].value[side] = value;
    tree->nodes[index].next[side] = tree->root + tree->node_count;
}

static clml_status link_child(const tree_view *tree, uint32_t index, int side, int64_t child,
                              const xml_element *element, clml_error *error)
{
    if (child <= index || child >= tree->node_count) {
        return FAIL_AT(element, error, CLML_ERROR_MALFORMED,
                       "node %u has child %" PRId64 ", which is not a later node of its tree of %u",
                       index, child, tree->node_count);
    }
    tree->nodes[index].next[side] = tree->root + (uint32_t)child;
    return CLML_OK;
}

static clml_status read_old_node(const cascade_reader *reader, const xml_element *element,
                                 const tree_view *tree, uint32_t index)
{
    static const char *const leaf_names[] = {"left_val", "right_val"};
    static const char *const child_names[] = {"left_node", "right_node"};
    clml_error *error = reader->error;
    const xml_element *feature = NULL;
    TRY(xml_require(element, "feature", &feature, error));
    TRY(read_feature(reader, feature, &tree->nodes[index]));
    TRY(xml_child_float(element, "threshold", FLT_MAX, &tree->nodes[index].threshold, error));
    for (int side = 0; side < 2; side++) {
        const bool is_leaf = xml_find(element, leaf_names[side]) != NULL;
        if (is_leaf == (xml_find(element, child_names[side]) != NULL)) {
            return FAIL_AT(element, error, CLML_ERROR_MALFORMED, "a node needs either <%s> or <%s>",
                           leaf_names[side], child_names[side]);
        }
        if (is_leaf) {
            float value = 0;
            TRY(xml_child_float(element, leaf_names[side], CASCADE_MAX_VALUE, &value, error));
            link_leaf(tree, index, side, value);
        } else {
            int64_t child = 0;
            TRY(xml_child_integer(element, child_names[side], 0, INT32_MAX, &child, error));
            TRY(link_child(tree, index, side, child, element, error));
        }
    }
    return CLML_OK;
}

static clml_status read_old_tree(cascade_reader *reader, const xml_element *element)
{
    tree_view tree;
    TRY(add_tree(reader, element, xml_child_count(element), &tree));
    uint32_t index = 0;
    XML_FOR_EACH(node, element)
    {
        TRY(read_old_node(reader, node, &tree, index++));
    }
    return CLML_OK;
}

static clml_status read_new_node(const cascade_reader *reader, xml_numbers *numbers,
                                 const tree_view *tree, uint32_t index)
{
    clml_error *error = reader->error;
    int64_t children[2];
    int64_t feature = 0;
    for (int side = 0; side < 2; side++) {
        TRY(xml_read_integer(numbers, "a child or leaf index", -(int64_t)tree->node_count,
                             tree->node_count - 1, &children[side], error));
    }
    TRY(xml_read_integer(numbers, "a feature index", 0, (int64_t)reader->features.count - 1,
                         &feature, error));
    cascade_node *node = &tree->nodes[index];
    *node = ((const cascade_node *)reader->features.items)[feature];
    for (int side = 0; side < 2; side++) {
        if (children[side] > 0) {
            TRY(link_child(tree, index, side, children[side], numbers->element, error));
        } else {
            link_leaf(tree, index, side, ((const float *)reader->leaves.items)[-children[side]]);
        }
    }
    if (reader->info->kind == CLML_CASCADE_HAAR) {
        return xml_read_float(numbers, "a threshold", FLT_MAX, &node->threshold, error);
    }
    for (size_t i = 0; i < CASCADE_LBP_WORDS; i++) {
        int64_t word = 0;
        TRY(xml_read_integer(numbers, "an LBP mask", INT32_MIN, INT32_MAX, &word, error));
        node->lbp_set[i] = (uint32_t)word;
    }
    return CLML_OK;
}

static clml_status read_leaves(cascade_reader *reader, const xml_element *tree, size_t count)
{
    const xml_element *element = NULL;
    xml_numbers numbers;
    TRY(xml_require(tree, "leafValues", &element, reader->error));
    TRY(xml_numbers_open(element, count, &numbers, reader->error));
    reader->leaves.count = 0;
    float *leaves = array_append(&reader->leaves, count, sizeof *leaves);
    if (!leaves) {
        return FAIL_MEMORY(reader->error, "the cascade");
    }
    for (size_t i = 0; i < count; i++) {
        TRY(xml_read_float(&numbers, "a leaf", CASCADE_MAX_VALUE, &leaves[i], reader->error));
    }
    return CLML_OK;
}

static clml_status read_new_tree(cascade_reader *reader, const xml_element *element)
{
    const xml_element *nodes = NULL;
    TRY(xml_require(element, "internalNodes", &nodes, reader->error));
    const size_t per_node =
        NODE_LINK_NUMBERS + (reader->info->kind == CLML_CASCADE_LBP ? CASCADE_LBP_WORDS : 1);
    const size_t node_count = size_div_up(xml_number_count(nodes), per_node);
    xml_numbers numbers;
    tree_view tree;
    TRY(xml_numbers_open(nodes, node_count * per_node, &numbers, reader->error));
    TRY(add_tree(reader, nodes, node_count, &tree));
    TRY(read_leaves(reader, element, node_count + 1));
    for (uint32_t i = 0; i < tree.node_count; i++) {
        TRY(read_new_node(reader, &numbers, &tree, i));
    }
    return CLML_OK;
}

static clml_status read_stage(cascade_reader *reader, const xml_element *element)
{
    const bool is_old = reader->is_old_format;
    cascade_stage *stage = array_append(&reader->stages, 1, sizeof *stage);
    if (!stage) {
        return FAIL_MEMORY(reader->error, "the cascade");
    }
    TRY(xml_child_float(element, is_old ? "stage_threshold" : "stageThreshold", FLT_MAX,
                        &stage->threshold, reader->error));
    stage->threshold -= CASCADE_STAGE_SLACK;
    stage->first_tree = (uint32_t)reader->tree_roots.count;
    const xml_element *trees = NULL;
    TRY(require_list(element, is_old ? "trees" : "weakClassifiers", CASCADE_MAX_NODES, &trees,
                     reader->error));
    XML_FOR_EACH(tree, trees)
    {
        TRY(is_old ? read_old_tree(reader, tree) : read_new_tree(reader, tree));
        stage->tree_count++;
    }
    return CLML_OK;
}

static clml_status read_window(const cascade_reader *reader, const xml_element *top)
{
    clml_error *error = reader->error;
    const xml_element *element = xml_find(top, reader->is_old_format ? "size" : "width");
    int64_t width = 0;
    int64_t height = 0;
    if (reader->is_old_format) {
        xml_numbers numbers;
        TRY(xml_numbers_open(element, 2, &numbers, error));
        TRY(xml_read_integer(&numbers, "width", 0, INT32_MAX, &width, error));
        TRY(xml_read_integer(&numbers, "height", 0, INT32_MAX, &height, error));
    } else {
        TRY(xml_child_integer(top, "width", 0, INT32_MAX, &width, error));
        TRY(xml_child_integer(top, "height", 0, INT32_MAX, &height, error));
    }
    if (width < MIN_SIDE || height < MIN_SIDE) {
        return FAIL_AT(element, error, CLML_ERROR_MALFORMED,
                       "the window is %dx%d, but must be at least %dx%d", (int)width, (int)height,
                       MIN_SIDE, MIN_SIDE);
    }
    if (width > CASCADE_MAX_SIDE || height > CASCADE_MAX_SIDE ||
        width * height > CASCADE_MAX_AREA) {
        return FAIL_AT(element, error, CLML_ERROR_LIMIT,
                       "the window is %dx%d; the limits are %d pixels a side and %d in all",
                       (int)width, (int)height, CASCADE_MAX_SIDE, CASCADE_MAX_AREA);
    }
    reader->info->window_width = (uint32_t)width;
    reader->info->window_height = (uint32_t)height;
    return CLML_OK;
}

/* FileStorage may write a string in quotes. */
static bool text_is(const xml_element *element, const char *word)
{
    const bool is_quoted = element->text[0] == '"';
    const char *text = element->text + is_quoted;
    return strncmp(text, word, strlen(word)) == 0 &&
           strcmp(text + strlen(word), is_quoted ? "\"" : "") == 0;
}

static clml_status refuse_kind(const xml_element *element, const char *supported, clml_error *error)
{
    enum {
        MAX_QUOTED_CHARS = 40
    };
    return FAIL_AT(element, error, CLML_ERROR_UNSUPPORTED, "%s %.*s is not supported, only %s",
                   element->name, (int)size_min(strcspn(element->text, "\r\n"), MAX_QUOTED_CHARS),
                   element->text, supported);
}

static clml_status read_kind(const cascade_reader *reader, const xml_element *top)
{
    clml_error *error = reader->error;
    const xml_element *type = NULL;
    TRY(xml_require(top, "stageType", &type, error));
    if (!text_is(type, "BOOST")) {
        return refuse_kind(type, "BOOST", error);
    }
    TRY(xml_require(top, "featureType", &type, error));
    const bool is_lbp = text_is(type, "LBP");
    if (!is_lbp && !text_is(type, "HAAR")) {
        return refuse_kind(type, "HAAR and LBP", error);
    }
    reader->info->kind = is_lbp ? CLML_CASCADE_LBP : CLML_CASCADE_HAAR;

    const xml_element *parameters = xml_find(top, "featureParams");
    if (parameters && xml_find(parameters, "maxCatCount")) {
        const int64_t expected = is_lbp ? LBP_CODES : 0;
        int64_t categories = 0;
        TRY(xml_child_integer(parameters, "maxCatCount", expected, expected, &categories, error));
    }
    return CLML_OK;
}

static clml_status read_features(cascade_reader *reader, const xml_element *top)
{
    const xml_element *features = NULL;
    TRY(require_list(top, "features", CASCADE_MAX_NODES, &features, reader->error));
    cascade_node *node = array_append(&reader->features, xml_child_count(features), sizeof *node);
    if (!node) {
        return FAIL_MEMORY(reader->error, "the cascade");
    }
    XML_FOR_EACH(feature, features)
    {
        TRY(read_feature(reader, feature, node++));
    }
    return CLML_OK;
}

static clml_status read_storage(cascade_reader *reader, const xml_element *storage)
{
    const xml_element *top = xml_next(storage, NULL);
    if (!top || !xml_find(top, "stages")) {
        top = top ? top : storage;
        return FAIL_AT(top, reader->error, CLML_ERROR_MALFORMED,
                       "not a cascade: <%.40s> has no <stages>", top->name);
    }
    reader->is_old_format = xml_find(top, "size") && !xml_find(top, "stageType");
    if (reader->is_old_format) {
        TRY(read_window(reader, top));
    } else {
        TRY(read_kind(reader, top));
        TRY(read_window(reader, top));
        TRY(read_features(reader, top));
    }
    const xml_element *stages = NULL;
    TRY(require_list(top, "stages", CASCADE_MAX_NODES, &stages, reader->error));
    XML_FOR_EACH(stage, stages)
    {
        TRY(read_stage(reader, stage));
    }
    reader->info->stage_count = (uint32_t)reader->stages.count;
    reader->info->tree_count = (uint32_t)reader->tree_roots.count;
    reader->info->node_count = (uint32_t)reader->nodes.count;
    uint32_t *end = array_append(&reader->tree_roots, 1, sizeof *end);
    if (!end) {
        return FAIL_MEMORY(reader->error, "the cascade");
    }
    *end = reader->info->node_count;
    return CLML_OK;
}

clml_status cascade_read(const xml_element *storage, clml_cascade *cascade, clml_error *error)
{
    cascade_reader reader = {.info = &cascade->info, .error = error};
    const clml_status status = read_storage(&reader, storage);
    free(reader.features.items);
    free(reader.leaves.items);
    cascade->stages = reader.stages.items;
    cascade->tree_roots = reader.tree_roots.items;
    cascade->nodes = reader.nodes.items;
    for (size_t i = 0; i < reader.nodes.count; i++) {
        cascade->info.has_tilted_features |= cascade->nodes[i].tilted;
    }
    return status;
}
