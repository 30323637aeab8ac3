#include "selftest/generate.h"

static int between(GRand *random, int low, int high)
{
    return g_rand_int_range(random, low, high + 1);
}

static void add_haar_feature(GString *xml, cascade_shape shape, GRand *random)
{
    const int columns = (int)shape.width;
    const int rows = (int)shape.height;
    const bool tilted = shape.tilted && between(random, 0, 1);
    const int side = MIN(columns, rows) / 2;
    const int width = between(random, 1, tilted ? side : columns);
    const int height = between(random, 1, tilted ? side : rows);
    const int count = between(random, 2, 3);
    g_string_append(xml, "<_><rects>");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(
            xml, "<_>%d %d %d %d %s</_>", between(random, tilted ? height : 0, columns - width),
            between(random, 0, rows - height - (tilted ? width : 0)), width, height,
            i > 0        ? "0.7"
            : count == 2 ? "-0.7"
                         : "-1.4");
    }
    g_string_append_printf(xml, "</rects><tilted>%d</tilted></_>", tilted);
}

static void add_lbp_feature(GString *xml, cascade_shape shape, GRand *random)
{
    const int width = between(random, 1, (int)shape.width / 3);
    const int height = between(random, 1, (int)shape.height / 3);
    g_string_append_printf(xml, "<_><rect>%d %d %d %d</rect></_>",
                           between(random, 0, (int)shape.width - 3 * width),
                           between(random, 0, (int)shape.height - 3 * height), width, height);
}

/* Each node but the last has a leaf on a random side and the next node on the other. */
static void add_tree(GString *xml, cascade_shape shape, GRand *random, int first_feature)
{
    const int nodes = (int)shape.tree_nodes;
    g_string_append(xml, "<_><internalNodes>");
    for (int i = 0; i < nodes; i++) {
        const int children[] = {-i, i + 1 < nodes ? i + 1 : -nodes};
        const int side = between(random, 0, 1);
        g_string_append_printf(xml, " %d %d %d", children[side], children[!side],
                               first_feature + i);
        for (int word = 0; shape.lbp && word < 8; word++) {
            g_string_append_printf(xml, " %d", (int32_t)g_rand_int(random));
        }
        if (!shape.lbp) {
            g_string_append_printf(xml, " %de-4", between(random, -100, 100));
        }
    }
    g_string_append(xml, "</internalNodes><leafValues>");
    for (int i = 0; i <= nodes; i++) {
        g_string_append_printf(xml, " %de-6", between(random, 500000, 1000000) * (i % 2 ? 1 : -1));
    }
    g_string_append(xml, "</leafValues></_>");
}

char *generate_cascade(cascade_shape shape, GRand *random)
{
    g_autoptr(GString) stages = g_string_new("");
    g_autoptr(GString) features = g_string_new("");
    int feature_count = 0;
    for (uint32_t stage = 0; stage < shape.stages; stage++) {
        const uint32_t trees = 3 + 4 * stage;
        g_string_append_printf(stages,
                               "<_><stageThreshold>-%ue-1</stageThreshold><weakClassifiers>",
                               shape.tree_nodes > 1 ? 2 * trees : 1);
        for (uint32_t tree = 0; tree < trees; tree++) {
            add_tree(stages, shape, random, feature_count);
            for (uint32_t i = 0; i < shape.tree_nodes; i++, feature_count++) {
                (shape.lbp ? add_lbp_feature : add_haar_feature)(features, shape, random);
            }
        }
        g_string_append(stages, "</weakClassifiers></_>");
    }
    return generate_cascade_around(shape, stages->str, features->str);
}

char *generate_cascade_around(cascade_shape shape, const char *stages, const char *features)
{
    return g_strdup_printf(
        "<opencv_storage><cascade><stageType>BOOST</stageType><featureType>%s</featureType>"
        "<width>%u</width><height>%u</height><featureParams><maxCatCount>%d</maxCatCount>"
        "</featureParams><stages>%s</stages><features>%s</features></cascade></opencv_storage>",
        shape.lbp ? "LBP" : "HAAR", shape.width, shape.height, shape.lbp ? 256 : 0, stages,
        features);
}
