#include "face/device/unroll.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/sizes.h"

enum {
    /* A node is about 250 bytes of code. Twice as many overflow a GPU's instruction cache. */
    MAX_NODES = 200,
    /* A corner stays in its register for the next use if that comes within so many trees. */
    REUSE_TREES = 8,
    EXACT_FLOAT_LIMIT = 1 << 24,
};

uint32_t face_unrolled_stages(const face_program *program)
{
    const clml_cascade *cascade = program->cascade;
    const sched *scheduler = &program->scheduler;
    if (cascade->info.kind != CLML_CASCADE_HAAR ||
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

/* The variable that holds a cell. */
typedef struct cached_cell {
    uint32_t variable;
    uint32_t until_tree; /* From this tree on, the cell must be loaded again. */
} cached_cell;

typedef struct writer {
    GString *text;
    const clml_cascade *cascade;
    face_planes planes;
    cached_cell *cells;  /* One for each cell of the planes. */
    uint32_t tree_count; /* Counts the trees written. */
    uint32_t variables;
} writer;

/* Writes one of the operations of kernels/face/unrolled.cl, and gives the variable that it sets. */
static uint32_t write_operation(writer *w, const char *name, const uint32_t *operands, size_t count)
{
    g_string_append_printf(w->text, "FACE_%s(v%u", name, w->variables);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(w->text, ", v%u", operands[i]);
    }
    g_string_append(w->text, ") ");
    return w->variables++;
}

#define WRITE(w, name, ...) \
    write_operation(w, name, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

/* Writes the float's bits, which no locale or rounding can change. */
static uint32_t write_float(writer *w, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    g_string_append_printf(w->text, "FACE_FLOAT(v%u, %08x) ", w->variables, bits);
    return w->variables++;
}

static uint32_t load_cell(writer *w, uint16_t cell)
{
    cached_cell *cached = &w->cells[cell];
    if (cached->until_tree <= w->tree_count) {
        cached->variable = w->variables++;
        g_string_append_printf(w->text, "FACE_LOAD(v%u, %u) ", cached->variable, cell);
    }
    cached->until_tree = w->tree_count + 1 + REUSE_TREES;
    return cached->variable;
}

/* If the product is exact, a fused multiply-add equals a multiplication and an addition. */
static bool product_is_exact(cascade_rect rect)
{
    const float most_pixels = 2.0F * (float)rect.width * (float)rect.height; /* If tilted. */
    return rect.weight == rintf(rect.weight) &&
           fabsf(rect.weight) * most_pixels * UINT8_MAX < EXACT_FLOAT_LIMIT;
}

/* Differences are taken along the side that rectangles share, so that the compiler can reuse one.
 */
static uint32_t write_rectangle(writer *w, const uint16_t corners[4], bool is_side_by_side)
{
    uint32_t c[4];
    for (size_t i = 0; i < COUNT_OF(c); i++) {
        c[i] = load_cell(w, corners[i]);
    }
    const uint32_t first = WRITE(w, "SUBTRACT", c[0], c[is_side_by_side ? 2 : 1]);
    const uint32_t second = WRITE(w, "SUBTRACT", c[is_side_by_side ? 1 : 2], c[3]);
    return WRITE(w, "SUBTRACT", first, second);
}

/* The node's weighted sum of rectangles. */
static uint32_t write_feature(writer *w, const cascade_node *node)
{
    const face_haar_node packed = face_pack_haar(node, w->planes);
    uint32_t sum = 0;
    for (size_t i = 0; i < node->rect_count; i++) {
        const cascade_rect rect = node->rects[i];
        uint32_t area = write_rectangle(w, packed.corners + 4 * i,
                                        node->rects[0].height == node->rects[1].height);
        /* The sign is written separately: NVIDIA's compiler drops a product with 1 but not with -1,
         * the first weight of every stock feature. */
        area = rect.weight < 0 ? WRITE(w, "NEGATE", area) : area;
        const uint32_t weight = write_float(w, fabsf(rect.weight));
        if (i > 0 && product_is_exact(rect)) {
            sum = WRITE(w, "FMA", area, weight, sum);
        } else {
            const uint32_t product = WRITE(w, "MULTIPLY", area, weight);
            sum = i > 0 ? WRITE(w, "ADD", product, sum) : product;
        }
    }
    return sum;
}

/* A tree's last node has only leaves. */
static float last_leaf(const clml_cascade *cascade, uint32_t tree)
{
    return cascade->nodes[cascade->tree_roots[tree + 1] - 1].value[1];
}

/* The tree's leaf less its last leaf, so that one choice is a zero and takes no register. */
static uint32_t write_tree(writer *w, uint32_t tree)
{
    const uint32_t root = w->cascade->tree_roots[tree];
    const uint32_t end = w->cascade->tree_roots[tree + 1];
    uint32_t outcomes[MAX_NODES] = {0};
    for (uint32_t index = end; index-- > root;) {
        const cascade_node *node = &w->cascade->nodes[index];
        const uint32_t feature = write_feature(w, node);
        const uint32_t normalised = WRITE(w, "NORMALISE", feature);
        const uint32_t threshold = write_float(w, node->threshold);
        uint32_t sides[2];
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            sides[i] = node->next[i] == end
                           ? write_float(w, node->value[i] - last_leaf(w->cascade, tree))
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
    uint32_t sum = write_float(w, (float)last_leaves);
    for (uint32_t count = stage->tree_count; count > 0; count--) {
        uint32_t best = 0;
        uint32_t most = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cached = cached_corners(w, left[i]);
            best = cached > most ? i : best;
            most = MAX(cached, most);
        }
        const uint32_t leaf = write_tree(w, left[best]);
        sum = WRITE(w, "ADD", sum, leaf);
        left[best] = left[count - 1];
    }
    g_string_append_printf(w->text, ", v%u", sum);
    /* Variables end with their stage. */
    w->tree_count += REUSE_TREES;
}

char *face_unroll(const face_program *program, const char *source)
{
    cached_cell *cells = g_new0(cached_cell, FACE_MAX_CELLS);
    writer w = {.text = g_string_new(""), .cascade = program->cascade, .cells = cells};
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
