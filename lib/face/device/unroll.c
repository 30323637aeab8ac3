#include "face/device/unroll.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/sizes.h"

enum {
    /* A node is about 250 bytes of code. Twice as many overflow a GPU's instruction cache. */
    MAX_NODES = 200,
    MAX_VARIABLES = 64 * MAX_NODES, /* Of a stage. */
    /* A corner stays in its register for the next use if that comes within so many trees. */
    REUSE_TREES = 8,
    EXACT_FLOAT_LIMIT = 1 << 24,
};

uint32_t face_unrolled_stages(const face_program *program)
{
    const clml_cascade *cascade = program->cascade;
    const sched *scheduler = &program->scheduler;
    if (cascade->info.kind != CLML_CASCADE_HAAR || cascade->is_growing ||
        cascade->info.node_count < FACE_MIN_UNROLLED_CASCADE_NODES ||
        !sched_has_bank_lists(scheduler, &program->tile)) {
        return 0;
    }
    uint32_t stages = 0;
    while (stages + 1 < cascade->info.stage_count &&
           cascade->tree_roots[cascade->stages[stages + 1].first_tree] <= MAX_NODES) {
        stages++;
    }
    return stages;
}

/* A variable's number, or the bits of a float, which no locale or rounding can change. */
typedef struct operand {
    bool is_float;
    uint32_t bits;
} operand;

/* The variable that holds a cell. */
typedef struct cached_cell {
    operand variable;
    uint32_t until_tree; /* From this tree on, the cell must be loaded again. */
} cached_cell;

typedef struct writer {
    GString *text;
    const clml_cascade *cascade;
    face_planes planes;
    cached_cell *cells;      /* One for each cell of the planes. */
    GHashTable *differences; /* From two variables to the one that holds their difference. */
    uint32_t tree_count;     /* Counts the trees written. */
    uint32_t variables;      /* Of this stage. */
} writer;

static operand float_operand(float value)
{
    operand made = {.is_float = true};
    memcpy(&made.bits, &value, sizeof value);
    return made;
}

/* Writes one of the operations of kernels/face/unrolled.cl, and gives the variable that it sets. */
static operand write_operation(writer *w, const char *name, const operand *operands, size_t count)
{
    g_string_append_printf(w->text, "FACE_%s(v%u", name, w->variables);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(w->text, operands[i].is_float ? ", FACE_FLOAT(%08x)" : ", v%u",
                               operands[i].bits);
    }
    g_string_append(w->text, ") ");
    return (operand){.bits = w->variables++};
}

#define WRITE(w, name, ...) \
    write_operation(w, name, (operand[]){__VA_ARGS__}, COUNT_OF(((operand[]){__VA_ARGS__})))

static operand load_cell(writer *w, uint16_t cell)
{
    cached_cell *cached = &w->cells[cell];
    if (cached->until_tree <= w->tree_count) {
        cached->variable = (operand){.bits = w->variables++};
        g_string_append_printf(w->text, "FACE_LOAD(v%u, %u) ", cached->variable.bits, cell);
    }
    cached->until_tree = w->tree_count + 1 + REUSE_TREES;
    return cached->variable;
}

static operand subtract(writer *w, operand a, operand b)
{
    void *key = GUINT_TO_POINTER(a.bits * MAX_VARIABLES + b.bits);
    void *known;
    if (!g_hash_table_lookup_extended(w->differences, key, NULL, &known)) {
        known = GUINT_TO_POINTER(WRITE(w, "SUBTRACT", a, b).bits);
        g_hash_table_insert(w->differences, key, known);
    }
    return (operand){.bits = GPOINTER_TO_UINT(known)};
}

/* If the product is exact, a fused multiply-add equals a multiplication and an addition. */
static bool product_is_exact(cascade_rect rect)
{
    const float most_pixels = 2.0F * (float)rect.width * (float)rect.height; /* If tilted. */
    return rect.weight == rintf(rect.weight) &&
           fabsf(rect.weight) * most_pixels * UINT8_MAX < EXACT_FLOAT_LIMIT;
}

/* Differences are taken along the side that rectangles share, so that one can be used twice. */
static operand write_rectangle(writer *w, const uint16_t corners[4], bool is_side_by_side)
{
    operand c[4];
    for (size_t i = 0; i < COUNT_OF(c); i++) {
        c[i] = load_cell(w, corners[i]);
    }
    const operand first = subtract(w, c[0], c[is_side_by_side ? 2 : 1]);
    const operand second = subtract(w, c[is_side_by_side ? 1 : 2], c[3]);
    return subtract(w, first, second);
}

/* The node's weighted sum of rectangles. */
static operand write_feature(writer *w, const cascade_node *node)
{
    const face_haar_node packed = face_pack_haar(node, w->planes);
    operand sum = {0};
    for (size_t i = 0; i < node->rect_count; i++) {
        const cascade_rect rect = node->rects[i];
        const operand weight = float_operand(rect.weight);
        const operand area = write_rectangle(w, packed.corners + 4 * i,
                                             node->rects[0].height == node->rects[1].height);
        if (i > 0 && product_is_exact(rect)) {
            sum = WRITE(w, "FMA", area, weight, sum);
            continue;
        }
        /* NVIDIA's compiler keeps a product with -1, the first weight of every stock feature. */
        const operand product =
            rect.weight == -1 ? WRITE(w, "NEGATE", area) : WRITE(w, "MULTIPLY", area, weight);
        sum = i > 0 ? WRITE(w, "ADD", product, sum) : product;
    }
    return sum;
}

/* A tree's last node has only leaves. */
static float last_leaf(const clml_cascade *cascade, uint32_t tree)
{
    return cascade->nodes[cascade->tree_roots[tree + 1] - 1].value[1];
}

/* The tree's leaf less its last leaf, so that one choice is a zero and takes no register. */
static operand write_tree(writer *w, uint32_t tree)
{
    const uint32_t root = w->cascade->tree_roots[tree];
    const uint32_t end = w->cascade->tree_roots[tree + 1];
    operand outcomes[MAX_NODES] = {0};
    for (uint32_t index = end; index-- > root;) {
        const cascade_node *node = &w->cascade->nodes[index];
        const operand feature = write_feature(w, node);
        const operand normalised = WRITE(w, "NORMALISE", feature);
        const operand threshold = float_operand(node->threshold);
        operand sides[2];
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            sides[i] = node->next[i] == end
                           ? float_operand(node->value[i] - last_leaf(w->cascade, tree))
                           : outcomes[node->next[i]];
        }
        outcomes[index] = WRITE(w, "IF_LESS", normalised, threshold, sides[0], sides[1]);
    }
    g_string_append(w->text, "\\\n");
    w->tree_count++;
    return outcomes[root];
}

static uint32_t cached_corners(const writer *w, uint32_t tree)
{
    uint32_t count = 0;
    for (uint32_t i = w->cascade->tree_roots[tree]; i < w->cascade->tree_roots[tree + 1]; i++) {
        const cascade_node *node = &w->cascade->nodes[i];
        const face_haar_node packed = face_pack_haar(node, w->planes);
        for (size_t j = 0; j < 4 * (size_t)node->rect_count; j++) {
            count += w->cells[packed.corners[j]].until_tree > w->tree_count;
        }
    }
    return count;
}

/* The trees may be summed in any order, so the one with the most corners in registers goes next. */
static void write_stage(writer *w, const cascade_stage *stage)
{
    uint32_t left[MAX_NODES];
    double last_leaves = 0;
    for (uint32_t i = 0; i < stage->tree_count; i++) {
        left[i] = stage->first_tree + i;
        last_leaves += last_leaf(w->cascade, left[i]);
    }
    operand sum = float_operand((float)last_leaves);
    for (uint32_t count = stage->tree_count; count > 0; count--) {
        uint32_t best = 0;
        uint32_t most = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cached = cached_corners(w, left[i]);
            best = cached > most ? i : best;
            most = MAX(cached, most);
        }
        const operand leaf = write_tree(w, left[best]);
        sum = WRITE(w, "ADD", sum, leaf);
        left[best] = left[count - 1];
    }
    g_string_append_printf(w->text, ", %u, v%u", w->variables, sum.bits);
    /* Variables end with their stage. */
    w->variables = 0;
    g_hash_table_remove_all(w->differences);
    w->tree_count += REUSE_TREES;
}

char *face_unroll(const face_program *program, const char *source)
{
    cached_cell *cells = g_new0(cached_cell, FACE_MAX_CELLS);
    g_autoptr(GHashTable) differences = g_hash_table_new(NULL, NULL);
    writer w = {.text = g_string_new(""),
                .cascade = program->cascade,
                .cells = cells,
                .differences = differences};
    g_string_printf(w.text,
                    "#define FACE_TREE_PARALLEL_NODES %u\n#define FACE_UNROLLED_STAGES %u\n"
                    "#define FACE_UNROLLED_CASES \\\n",
                    program->tree_parallel_nodes, program->unrolled_stages);
    for (face_layout layout = FACE_LAYOUT_STEP_1; layout <= FACE_LAYOUT_STEP_2; layout++) {
        w.planes = program->planes[layout];
        for (uint32_t i = 0; i < program->unrolled_stages; i++) {
            g_string_append_printf(w.text, "case FACE_CASE(%u, %u): FACE_STAGE(", w.planes.step, i);
            write_stage(&w, &program->cascade->stages[i]);
            g_string_append(w.text, ") \\\n");
        }
    }
    g_string_append_printf(w.text, "\n%s", source);
    g_free(cells);
    return g_string_free(w.text, FALSE);
}
