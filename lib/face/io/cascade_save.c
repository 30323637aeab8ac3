/* Writing a cascade in OpenCV's new XML. Each node has a feature of its own, of the same number.
 * Nine digits give a float back exactly. */
#include <clml/output.h>
#include <math.h>

#include "core/error.h"
#include "core/file.h"
#include "core/input.h"
#include "face/model/cascade.h"

enum {
    LBP_CODES = 256
};

/* The number from which a reader, by taking the slack off, gets the stage's threshold. */
static float stored_threshold(float threshold)
{
    const float near = threshold + CASCADE_STAGE_SLACK;
    const float others[] = {near, nextafterf(near, -INFINITY), nextafterf(near, INFINITY)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const float read = others[i] - CASCADE_STAGE_SLACK;
        if (read == threshold) {
            return others[i];
        }
    }
    return near;
}

static clml_status write_tree(clml_output *out, const clml_cascade *cascade, uint32_t tree,
                              clml_error *error)
{
    const uint32_t root = cascade->tree_roots[tree];
    const uint32_t end = cascade->tree_roots[tree + 1];
    const bool is_lbp = cascade->info.kind == CLML_CASCADE_LBP;
    int leaves = 0;
    clml_output_put(out, "        <_>\n          <internalNodes>");
    for (uint32_t i = root; i < end; i++) {
        const cascade_node *node = &cascade->nodes[i];
        for (int side = 0; side < 2; side++) {
            const uint32_t next = node->next[side];
            clml_output_printf(out, " %d", next < end ? (int)(next - root) : -leaves++);
        }
        clml_output_printf(out, " %u", i);
        for (size_t word = 0; is_lbp && word < CASCADE_LBP_WORDS; word++) {
            clml_output_printf(out, " %d", (int32_t)node->lbp_set[word]);
        }
        if (!is_lbp) {
            clml_output_printf(out, " %.8e", (double)node->threshold);
        }
    }
    if (leaves != (int)(end - root) + 1) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "tree %u cannot be saved: its nodes do not each have one parent", tree);
    }
    clml_output_put(out, "</internalNodes>\n          <leafValues>");
    for (uint32_t i = root; i < end; i++) {
        for (int side = 0; side < 2; side++) {
            if (cascade->nodes[i].next[side] >= end) {
                clml_output_printf(out, " %.8e", (double)cascade->nodes[i].value[side]);
            }
        }
    }
    clml_output_put(out, "</leafValues></_>\n");
    return CLML_OK;
}

static void write_feature(clml_output *out, const cascade_node *node, bool is_lbp)
{
    const cascade_rect *rect = node->rects;
    if (is_lbp) {
        clml_output_printf(out, "    <_><rect>%d %d %d %d</rect></_>\n", rect->x, rect->y,
                           rect->width, rect->height);
        return;
    }
    clml_output_put(out, "    <_><rects>");
    for (; rect < node->rects + node->rect_count; rect++) {
        clml_output_printf(out, "<_>%d %d %d %d %.9g</_>", rect->x, rect->y, rect->width,
                           rect->height, (double)rect->weight);
    }
    clml_output_printf(out, "</rects><tilted>%d</tilted></_>\n", node->tilted);
}

static clml_status write_cascade(clml_output *out, const clml_cascade *cascade, clml_error *error)
{
    const clml_cascade_info *info = &cascade->info;
    const bool is_lbp = info->kind == CLML_CASCADE_LBP;
    uint32_t most_trees = 0;
    for (uint32_t i = 0; i < info->stage_count; i++) {
        most_trees = MAX(most_trees, cascade->stages[i].tree_count);
    }
    clml_output_printf(out,
                       "<?xml version=\"1.0\"?>\n<opencv_storage>\n"
                       "<cascade type_id=\"opencv-cascade-classifier\">\n"
                       "  <stageType>BOOST</stageType>\n  <featureType>%s</featureType>\n"
                       "  <height>%u</height>\n  <width>%u</width>\n"
                       "  <stageParams><maxWeakCount>%u</maxWeakCount></stageParams>\n"
                       "  <featureParams><maxCatCount>%d</maxCatCount></featureParams>\n"
                       "  <stageNum>%u</stageNum>\n  <stages>\n",
                       is_lbp ? "LBP" : "HAAR", info->window_height, info->window_width, most_trees,
                       is_lbp ? LBP_CODES : 0, info->stage_count);
    for (uint32_t i = 0; i < info->stage_count; i++) {
        const cascade_stage *stage = &cascade->stages[i];
        clml_output_printf(out,
                           "    <_>\n      <maxWeakCount>%u</maxWeakCount>\n"
                           "      <stageThreshold>%.8e</stageThreshold>\n      <weakClassifiers>\n",
                           stage->tree_count, (double)stored_threshold(stage->threshold));
        for (uint32_t tree = 0; tree < stage->tree_count; tree++) {
            TRY(write_tree(out, cascade, stage->first_tree + tree, error));
        }
        clml_output_put(out, "      </weakClassifiers></_>\n");
    }
    clml_output_put(out, "  </stages>\n  <features>\n");
    for (uint32_t i = 0; i < info->node_count; i++) {
        write_feature(out, &cascade->nodes[i], is_lbp);
    }
    clml_output_put(out, "  </features>\n</cascade>\n</opencv_storage>\n");
    return CLML_OK;
}

clml_status clml_cascade_encode(const clml_cascade *cascade, clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(cascade, error);
    clml_output *output = NULL;
    TRY(clml_output_create_memory(0, &output, error));
    clml_status status = write_cascade(output, cascade, error);
    if (status == CLML_OK) {
        status = clml_output_take_bytes(output, out, error);
    }
    clml_output_destroy(output);
    return status;
}

clml_status clml_cascade_save(const clml_cascade *cascade, const char *path, clml_error *error)
{
    REQUIRE(path, error);
    g_autoptr(clml_bytes) xml = NULL;
    TRY(clml_cascade_encode(cascade, &xml, error));
    return file_write(path, xml->data, xml->size, error);
}
