#include <math.h>
#include <string.h>

#include "face/train/boost.h"
#include "selftest/workload.h"

static clml_status generate(workload_input *input, clml_error *error)
{
    TRY(workload_generate_image(input, error));
    if (input->work->face.cascade.stages == 0) {
        return clml_cascade_load_default(&input->cascade, error);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *xml = generate_cascade(input->work->face.cascade, random);
    return clml_cascade_decode(xml, strlen(xml), &input->cascade, error);
}

static clml_status open_detector(workload_handles *handles, clml_context *context,
                                 clml_error *error)
{
    return clml_face_detector_create(context, handles->input->cascade, &handles->detector, error);
}

static clml_status detect(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.scale_factor = handles->input->work->face.scale_factor;
    options.min_neighbors = handles->input->work->face.min_neighbors;
    clml_faces *found;
    TRY(clml_face_detect(handles->detector, &handles->input->image, &options, &found, error));
    if (answer) {
        g_byte_array_append(answer, (const guint8 *)found->faces, found->count * sizeof(clml_face));
    }
    clml_faces_free(found);
    return CLML_OK;
}

static char *describe_box(const void *item)
{
    const clml_face *box = item;
    return g_strdup_printf("%ux%u at (%u, %u) with %u neighbours and score %.9g", box->width,
                           box->height, box->x, box->y, box->neighbors, box->score);
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(clml_face), "box", describe_box, error);
}

const workload_ops FACE_OPS = {"face", generate, open_detector, detect, compare};

/* ---- The network ---- */

/* In pixels and degrees, and in thousandths of a score. */
static const float NETWORK_TOLERANCE = 0.05F;

static clml_status open_network(workload_handles *handles, clml_context *context, clml_error *error)
{
    return clml_face_detector_create_network(context, NULL, &handles->detector, error);
}

/* The answer is floats: each face's pose, and its score in thousandths. */
static clml_status detect_poses(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    clml_faces *found;
    TRY(clml_face_detect(handles->detector, &handles->input->image, NULL, &found, error));
    for (size_t i = 0; answer && i < found->count; i++) {
        const float score = 1000 * found->faces[i].score;
        g_byte_array_append(answer, (const guint8 *)&found->poses[i], sizeof(clml_face_pose));
        g_byte_array_append(answer, (const guint8 *)&score, sizeof score);
    }
    clml_faces_free(found);
    return CLML_OK;
}

static clml_status compare_poses(const GByteArray *got, const GByteArray *expected,
                                 clml_error *error)
{
    const size_t face_bytes = sizeof(clml_face_pose) + sizeof(float);
    if (got->len != expected->len) {
        return FAIL(error, CLML_ERROR_DEVICE, "the face count is %zu, not %zu",
                    got->len / face_bytes, expected->len / face_bytes);
    }
    for (size_t at = 0; at < got->len; at += sizeof(float)) {
        float values[2];
        memcpy(&values[0], got->data + at, sizeof(float));
        memcpy(&values[1], expected->data + at, sizeof(float));
        if (!(fabsf(values[0] - values[1]) <= NETWORK_TOLERANCE)) {
            return FAIL(error, CLML_ERROR_DEVICE, "a number of face %zu is %g, not %g",
                        at / face_bytes + 1, values[0], values[1]);
        }
    }
    return CLML_OK;
}

const workload_ops FACE_NETWORK_OPS = {"face", workload_generate_image, open_network, detect_poses,
                                       compare_poses};

/* ---- Training a stage ---- */

enum {
    BOOST_TREES = 12
};

/* The answer has one for each node. */
typedef struct node_record {
    float leaves[2];
    float threshold;
    uint32_t lbp_set[CASCADE_LBP_WORDS];
    cascade_rect rect;
} node_record;

static clml_status open_booster(workload_handles *handles, clml_context *context,
                                G_GNUC_UNUSED clml_error *error)
{
    handles->context = context;
    return CLML_OK;
}

/* The windows are runs of the photo's bytes, and the first third of them are the positives. */
static clml_status train_stage(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    const clml_image *image = &handles->input->image;
    const cascade_shape shape = handles->input->work->face.cascade;
    const size_t count = (size_t)image->width * image->height / shape.width / shape.height;
    const boost_samples samples = {image->data, count / 3, count - count / 3};
    const boost_goal goal = {0.99, 0.5, BOOST_TREES, BOOST_TREES, 1};
    g_autoptr(booster) boost = NULL;
    boost_stage stage;
    TRY(booster_create(handles->context, shape.lbp ? CLML_CASCADE_LBP : CLML_CASCADE_HAAR,
                       shape.width, shape.height, &boost, error));
    TRY(booster_train_stage(boost, &samples, &goal, NULL, NULL, &stage, error));
    for (size_t i = 0; answer && i < stage.nodes.count; i++) {
        const cascade_node *node = (const cascade_node *)stage.nodes.items + i;
        node_record record = {
            {node->value[0], node->value[1]}, node->threshold, {0}, node->rects[0]};
        memcpy(record.lbp_set, node->lbp_set, sizeof record.lbp_set);
        g_byte_array_append(answer, (const guint8 *)&record, sizeof record);
    }
    array_free(&stage.nodes);
    return CLML_OK;
}

static char *describe_node(const void *item)
{
    const node_record *node = item;
    return g_strdup_printf("%ux%u at (%u, %u) with leaves %.9g and %.9g", node->rect.width,
                           node->rect.height, node->rect.x, node->rect.y, node->leaves[0],
                           node->leaves[1]);
}

static clml_status compare_nodes(const GByteArray *got, const GByteArray *expected,
                                 clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(node_record), "node", describe_node,
                                    error);
}

const workload_ops FACE_BOOST_OPS = {"face", workload_generate_image, open_booster, train_stage,
                                     compare_nodes};
