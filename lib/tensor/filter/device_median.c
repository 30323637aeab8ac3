/* The median on a device. One output of the product is a block of pixels below each other, whose
 * windows share most of their work. */
#include "core/error.h"
#include "tensor/filter/device.h"

enum {
    MAX_NETWORK_SIDE = 7,
    MAX_NETWORK_CELLS = 56, /* What a block's windows cover; the engine unrolls that many. */
    HISTOGRAM_ROWS = 128
};

/* ---- Small windows: a network of comparisons ---- */

/* Elements of the hook's array `v`, in the order of their values. */
typedef struct sorted_cells {
    int count;
    int cells[MAX_NETWORK_CELLS];
} sorted_cells;

/* Each comparison writes two new elements, so a sorted list can be merged with several others. The
 * compiler drops those that no median depends on. */
typedef struct network {
    GString *text;
    int side;
    int next_cell;
    sorted_cells rows[MAX_NETWORK_SIDE + 1];
} network;

static void append_compared(network *net, int a, int b, sorted_cells *to)
{
    g_string_append_printf(net->text, "SORT(%d,%d,%d)", net->next_cell, a, b);
    to->cells[to->count++] = net->next_cell++;
    to->cells[to->count++] = net->next_cell++;
}

static sorted_cells slice(const sorted_cells *list, int first, int end, int step)
{
    sorted_cells part = {0};
    for (int i = first; i < end; i += step) {
        part.cells[part.count++] = list->cells[i];
    }
    return part;
}

/* Batcher's odd-even merge, for lists of any length. */
static sorted_cells merge(network *net, sorted_cells a, sorted_cells b) /* NOLINT: it recurses. */
{
    sorted_cells all = {0};
    if (a.count == 0 || b.count == 0) {
        return a.count ? a : b;
    }
    if (a.count + b.count == 2) {
        append_compared(net, a.cells[0], b.cells[0], &all);
        return all;
    }
    const sorted_cells even = merge(net, slice(&a, 0, a.count, 2), slice(&b, 0, b.count, 2));
    const sorted_cells odd = merge(net, slice(&a, 1, a.count, 2), slice(&b, 1, b.count, 2));
    all.cells[all.count++] = even.cells[0];
    for (int i = 0; all.count < a.count + b.count; i++) {
        if (i < odd.count && i + 1 < even.count) {
            append_compared(net, odd.cells[i], even.cells[i + 1], &all);
        } else {
            all.cells[all.count++] = i < odd.count ? odd.cells[i] : even.cells[i + 1];
        }
    }
    return all;
}

/* Merges `count` lists, in pairs. */
static sorted_cells merge_all(network *net, const sorted_cells *lists, int count) /* NOLINT */
{
    if (count <= 1) {
        return count ? lists[0] : (sorted_cells){0};
    }
    const sorted_cells first = merge_all(net, lists, count / 2);
    return merge(net, first, merge_all(net, lists + count / 2, count - count / 2));
}

/* Adds `count` rows from `first` on to the candidates for a median, when `missing` rows are still
 * to come. Only the middle ones, one more than the missing cells, can then be the median. */
static sorted_cells add_rows(network *net, sorted_cells candidates, int first, int count,
                             int missing)
{
    const sorted_cells all = merge(net, candidates, merge_all(net, net->rows + first, count));
    const int dropped = MAX(all.count - missing * net->side - 1, 0) / 2;
    return slice(&all, dropped, all.count - dropped, 1);
}

/* Sets `count` outputs from `first` on. The candidates stand for the rows that all of them see. */
static void select_medians(network *net, sorted_cells candidates, int first, int count) /* NOLINT */
{
    const int half = count / 2;
    if (count == 1) {
        g_string_append_printf(net->text, "out[%d] = to_pixel(v[%d]);", first, candidates.cells[0]);
        return;
    }
    select_medians(net, add_rows(net, candidates, first + half - 1, half, half - 1), first, half);
    select_medians(net, add_rows(net, candidates, first + net->side, half, half - 1), first + half,
                   half);
}

/* The hook `post`, for a block of `rows` pixels: a power of two. */
static char *write_network(int side, int rows)
{
    const int cells = (side + rows - 1) * side;
    network net = {.text = g_string_new(NULL), .side = side, .next_cell = cells};
    for (int y = 0; y < side + rows - 1; y++) {
        sorted_cells singles[MAX_NETWORK_SIDE];
        for (int x = 0; x < side; x++) {
            singles[x] = (sorted_cells){1, {y * side + x}};
            g_string_append_printf(net.text, "v[%d]=cells[%d];", y * side + x, y * side + x);
        }
        net.rows[y] = merge_all(&net, singles, side);
    }
    select_medians(&net, add_rows(&net, (sorted_cells){0}, rows - 1, side - rows + 1, rows - 1), 0,
                   rows);
    g_autofree char *body = g_string_free(net.text, false);
    return g_strdup_printf("vcell v[%d]; %s", net.next_cell, body);
}

static int block_rows(int64_t side)
{
    return side > MAX_NETWORK_SIDE ? HISTOGRAM_ROWS : side == 5 ? 4 : 2;
}

/* The texts are kept, since writing one takes as long as a GPU needs for a 4K picture. */
static const char *network_of_side(int side)
{
    static char *texts[MAX_NETWORK_SIDE + 1];
    if (g_once_init_enter(&texts[side])) {
        g_once_init_leave(&texts[side], write_network(side, block_rows(side)));
    }
    return texts[side];
}

static void describe_network(const filter_job *job, GString *functions, clml_inner_product *product)
{
    const int64_t side = job->sides[FILTER_X];
    /* A GPU's registers have 32 bits, and narrower integers only cost it conversions. */
    const bool widens =
        job->image->info.engine->scheduler->max_group_items > 1 && !dtype_is_float(job->dtype);
    const clml_dtype cell = widens ? CLML_DTYPE_INT32 : job->dtype;
    g_string_printf(functions,
                    "#define vcell v%s\n#define to_pixel to_%s\n"
                    "#define SORT(to, a, b) v[to] = v[a] < v[b] ? v[a] : v[b]; "
                    "v[to + 1] = v[a] > v[b] ? v[a] : v[b];\n",
                    dtype_kernel_name(cell), dtype_kernel_name(job->dtype));
    product->inputs[0].dtype = cell;
    product->strategy.state[0] = (clml_variable){"cells", cell, product->sizes[WINDOW_Y] * side};
    /* The compiler knows a counter at each step, and so keeps the cells in registers. An index
     * input depends on the kernel's arguments. */
    product->strategy.state[1] = (clml_variable){"count", CLML_DTYPE_UINT8, 0};
    product->strategy.functions = functions->str;
    product->strategy.loop = "cells[first_lane(count)] = pixel; count += (vuchar)1;";
    product->strategy.post = network_of_side((int)side);
}

/* ---- Large windows: a histogram that slides down (Huang, Yang and Tang, 1979) ---- */

static const char HISTOGRAM_LOOP[] =
    "counts[pixel]++;"
    "below += pixel < median;"
    "if (row >= side) {"
    "    counts[leaving]--;"
    "    below -= leaving < median;"
    "}"
    "if (column == side - 1 && row >= side - 1) {"
    "    while (below > side * side / 2) below -= counts[--median];"
    "    while (below + counts[median] <= side * side / 2) below += counts[median++];"
    "    medians[row - side + 1] = median;"
    "}";

static void describe_histogram(const filter_job *job, clml_inner_product *product)
{
    const int64_t side = job->sides[FILTER_X];
    clml_operand *inputs = product->inputs;
    inputs[1] = inputs[0];
    inputs[1].name = "leaving";
    inputs[1].index[FILTER_Y].offset -= side;
    inputs[2] = (clml_operand){.name = "row", .index[0].strides[WINDOW_Y] = 1};
    inputs[3] = (clml_operand){.name = "column", .index[0].strides[WINDOW_X] = 1};
    inputs[2].dtype = inputs[3].dtype = CLML_DTYPE_INT32;
    product->constants[0] = (clml_constant){"side", CLML_DTYPE_INT32, 0, side};
    product->constants[1] = (clml_constant){"rows", CLML_DTYPE_INT32, 0, HISTOGRAM_ROWS};
    product->strategy = (clml_strategy){
        .state = {{"counts", CLML_DTYPE_UINT16, UINT8_MAX + 1},
                  {"medians", CLML_DTYPE_UINT8, HISTOGRAM_ROWS},
                  {"median", CLML_DTYPE_INT32, 0},
                  {"below", CLML_DTYPE_INT32, 0}},
        .loop = HISTOGRAM_LOOP,
        .post = "for (int i = 0; i < rows; i++) out[i] = medians[i];",
    };
}

clml_status filter_device_median(const filter_job *job, clml_tensor **out, clml_error *error)
{
    clml_tensor_engine *engine = job->image->info.engine;
    const int64_t side = job->sides[FILTER_X];
    const int rows = block_rows(side);
    clml_shape padded = job->image->info.shape;
    padded.sides[FILTER_Y] = size_round_up(padded.sides[FILTER_Y], rows);
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(engine, job->dtype, &padded, &result, error));

    clml_shape blocks = padded;
    tensor_layout layout = result->layout;
    blocks.sides[FILTER_Y] /= rows;
    blocks.sides[blocks.rank] = rows;
    layout.strides[blocks.rank++] = layout.strides[FILTER_Y];
    layout.strides[FILTER_Y] *= rows;
    g_autoptr(clml_tensor) view = NULL;
    TRY(tensor_view(result, job->dtype, &blocks, &layout, &view, error));

    clml_inner_product product = filter_product(&blocks, (int64_t[]){side + rows - 1, side});
    product.inputs[0] = filter_window_input(job, job->image, "pixel");
    product.inputs[0].index[FILTER_Y].strides[FILTER_Y] = rows;
    product.results[0] = (clml_result){.name = "out", .dtype = job->dtype, .block = {rows}};
    g_autoptr(GString) functions = g_string_new(NULL);
    if (side > MAX_NETWORK_SIDE) {
        describe_histogram(job, &product);
    } else {
        describe_network(job, functions, &product);
    }
    TRY(ranged_run_into(engine, &product, &view, "tensor.median", error));
    return tensor_view(result, job->dtype, &job->image->info.shape, &result->layout, out, error);
}
