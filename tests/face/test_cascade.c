#include <float.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "core/sizes.h"
#include "face/model/cascade.h"
#include "support/commas.h"
#include "support/support.h"

TestSuite(cascade, .timeout = 120);

static const char HAAR[] =
    "<?xml version=\"1.0\"?>\n"
    "<opencv_storage><cascade>\n"
    "<stageType>BOOST</stageType><featureType>HAAR</featureType>\n"
    "<height>10</height><width>12</width>\n"
    "<featureParams><maxCatCount>0</maxCatCount></featureParams>\n"
    "<stages><_><stageThreshold>-1.5</stageThreshold><weakClassifiers>\n"
    "<_><internalNodes>0 1 0 4.3e-003 -1 -2 1 0.25</internalNodes>\n"
    "<leafValues>0.5 -1. 2.</leafValues></_>\n"
    "</weakClassifiers></_></stages><features>\n"
    "<_><rects><_>0 0 12 10 -1.</_><_>1 2 3 4 2.</_></rects></_>\n"
    "<_><rects><_>4 0 6 4 -1.</_><_>4 1 2 2 3.</_></rects><tilted>1</tilted></_>\n"
    "</features></cascade></opencv_storage>";

/* The same cascade. */
static const char OLD[] =
    "<opencv_storage><any type_id=\"opencv-haar-classifier\"><size>12 10</size>\n"
    "<stages><_><trees><_>\n"
    "<_><feature><rects><_>0 0 12 10 -1.</_><_>1 2 3 4 2.</_></rects><tilted>0</tilted></feature>\n"
    "<threshold>4.3e-003</threshold><left_val>0.5</left_val><right_node>1</right_node></_>\n"
    "<_><feature><rects><_>4 0 6 4 -1.</_><_>4 1 2 2 3.</_></rects><tilted>1</tilted></feature>\n"
    "<threshold>0.25</threshold><left_val>-1.</left_val><right_val>2.</right_val></_>\n"
    "</_></trees><stage_threshold>-1.5</stage_threshold><parent>-1</parent></_></stages>\n"
    "</any></opencv_storage>";

static const char LBP[] =
    "<opencv_storage><cascade><stageType>BOOST</stageType><featureType>LBP</featureType>\n"
    "<height>10</height><width>12</width>\n"
    "<stages><_><stageThreshold>0</stageThreshold><weakClassifiers><_>\n"
    "<internalNodes>0 -1 0 -2147483648 2147483647 -1 3 4 5 6 7</internalNodes>\n"
    "<leafValues>-1 1</leafValues></_></weakClassifiers></_></stages>\n"
    "<features><_><rect>3 1 3 3</rect></_></features></cascade></opencv_storage>";

static const char *replaced(const char *text, const char *from, const char *to)
{
    g_auto(GStrv) parts = g_strsplit(text, from, -1);
    cr_assert_gt(g_strv_length(parts), 1, "no \"%s\" to replace", from);
    g_autofree char *joined = g_strjoinv(to, parts);
    return test_format("%s", joined);
}

static clml_cascade *decode(const char *xml)
{
    clml_cascade *cascade = NULL;
    ASSERT_OK(clml_cascade_decode(xml, strlen(xml), &cascade, &test_error));
    return cascade;
}

static clml_cascade *load(const char *path)
{
    clml_cascade *cascade = NULL;
    ASSERT_OK(clml_cascade_load(path, &cascade, &test_error));
    return cascade;
}

static void assert_refused(const char *xml, clml_status status, const char *text)
{
    clml_cascade *cascade = NULL;
    ASSERT_FAILS(clml_cascade_decode(xml, strlen(xml), &cascade, &test_error), status, text);
    cr_assert_null(cascade);
}

/* Destroys both. */
static void assert_same(clml_cascade *a, clml_cascade *b)
{
    const struct {
        const void *a, *b;
        size_t bytes;
    } parts[] = {
        {&a->info, &b->info, sizeof a->info},
        {a->stages, b->stages, a->info.stage_count * sizeof *a->stages},
        {a->tree_roots, b->tree_roots, (a->info.tree_count + 1) * sizeof *a->tree_roots},
        {a->nodes, b->nodes, a->info.node_count * sizeof *a->nodes},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        cr_assert(memcmp(parts[i].a, parts[i].b, parts[i].bytes) == 0, "part %zu differs", i);
    }
    clml_cascade_destroy(a);
    clml_cascade_destroy(b);
}

static bool reads_inside_window(const clml_cascade_info *info, const cascade_node *node)
{
    bool is_inside = node->rect_count >= 1 && node->rect_count <= CASCADE_MAX_RECTS;
    for (size_t i = 0; i < CASCADE_MAX_RECTS; i++) {
        const cascade_rect r = node->rects[i];
        const uint32_t cells = info->kind == CLML_CASCADE_LBP ? 3 : 1;
        is_inside &= r.x + cells * r.width <= info->window_width &&
                     r.y + cells * r.height + node->tilted * r.width <= info->window_height &&
                     r.x >= node->tilted * r.height;
    }
    return is_inside;
}

static void assert_invariants(const clml_cascade *cascade)
{
    const uint32_t *roots = cascade->tree_roots;
    uint32_t tree = 0;
    for (uint32_t s = 0; s < cascade->info.stage_count; s++) {
        const cascade_stage *stage = &cascade->stages[s];
        bool holds = stage->first_tree == tree && stage->tree_count > 0;
        double sum = 0;
        for (; tree < stage->first_tree + stage->tree_count; tree++) {
            double largest = 0;
            for (uint32_t i = roots[tree]; i < roots[tree + 1]; i++) {
                const cascade_node *node = &cascade->nodes[i];
                holds &= reads_inside_window(&cascade->info, node) && isfinite(node->threshold);
                for (int side = 0; side < 2; side++) {
                    const double units = ldexp(node->value[side], -stage->unit_exponent);
                    largest = fmax(largest, fabs(units));
                    holds &= units == rint(units) && node->next[side] > i &&
                             node->next[side] <= roots[tree + 1];
                }
            }
            sum += largest;
        }
        cr_assert(holds && sum <= 0x1p52 && (sum > 0x1p51 || stage->unit_exponent == -149),
                  "stage %u", s);
    }
    cr_assert(tree == cascade->info.tree_count && roots[tree] == cascade->info.node_count);
}

Test(cascade, all_stock_cascades_load)
{
    size_t count = 0;
    const char *const families[] = {"haar", "lbp"};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        g_autofree char *folder = g_path_get_dirname(test_cascade_path(families[i]));
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; (name = g_dir_read_name(listing)); count++) {
            clml_cascade *cascade = load(test_cascade_path(name));
            cr_assert_eq(cascade->info.kind, i == 0 ? CLML_CASCADE_HAAR : CLML_CASCADE_LBP);
            assert_invariants(cascade);
            clml_cascade_destroy(cascade);
        }
    }
    cr_assert_geq(count, 22);
}

Test(cascade, the_default_is_alt2)
{
    clml_cascade *cascade = NULL;
    ASSERT_OK(clml_cascade_load_default(&cascade, &test_error));
    const clml_cascade_info *info = clml_cascade_get_info(cascade);
    cr_assert(info->window_width == 20 && info->window_height == 20 && info->stage_count == 20);
    cr_assert(info->tree_count == 1047 && info->node_count == 2094 && !info->has_tilted_features);
    assert_same(cascade, load(test_source_path("data/cascades/haarcascade_frontalface_alt2.xml")));
}

Test(cascade, old_format_alt2_equals_the_new)
{
    const char *old = test_data_path("faces/oldformat_frontalface_alt2.xml");
    assert_same(load(old),
                load(test_source_path("data/cascades/haarcascade_frontalface_alt2.xml")));
}

Test(cascade, haar_values_arrive_in_both_formats)
{
    clml_cascade *cascade = decode(HAAR);
    const cascade_node *nodes = cascade->nodes;
    cr_assert(cascade->info.window_width == 12 && cascade->info.has_tilted_features);
    cr_assert(cascade->stages[0].threshold == -1.5f - 0.00001f);
    cr_assert(nodes[0].threshold == 4.3e-3f && nodes[0].rect_count == 2 && !nodes[0].tilted);
    const cascade_rect r = nodes[0].rects[1];
    cr_assert(r.x == 1 && r.y == 2 && r.width == 3 && r.height == 4 && r.weight == 2);
    cr_assert(nodes[0].value[0] == 0.5f && nodes[0].next[0] == 2);
    cr_assert(nodes[0].value[1] == 0 && nodes[0].next[1] == 1);
    cr_assert(nodes[1].value[0] == -1 && nodes[1].value[1] == 2 && nodes[1].tilted);
    assert_same(cascade, decode(OLD));
}

Test(cascade, lbp_masks_are_signed_words)
{
    clml_cascade *cascade = decode(LBP);
    const uint32_t expected[] = {0x80000000, 0x7fffffff, 0xffffffff, 3, 4, 5, 6, 7};
    cr_assert_arr_eq(cascade->nodes[0].lbp_set, expected, sizeof expected);
    clml_cascade_destroy(cascade);
}

Test(cascade, leaves_are_rounded_to_the_smallest_unit)
{
    const struct {
        const char *leaves;
        int unit_exponent;
        float first;
    } cases[] = {{"3e-16 2 0", -51, 0x1p-51f}, {"3e-16 3 0", -50, 0}, {"0 0 0", -149, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        clml_cascade *cascade = decode(replaced(HAAR, "0.5 -1. 2.", cases[i].leaves));
        cr_assert_eq(cascade->stages[0].unit_exponent, cases[i].unit_exponent);
        cr_assert_eq(cascade->nodes[0].value[0], cases[i].first);
        clml_cascade_destroy(cascade);
    }
}

Test(cascade, spelling_does_not_matter)
{
    const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"<?xml", "\xef\xbb\xbf<?xml"},
        {"0.5 -1. 2.", "\n\t+.5<!-- a comment -->-1E0\n0000000000000000002 "},
        {">HAAR<", "> \"HAAR\"\n<"},
        {"<stages>", "<stageNum>7</stageNum><stages>"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_same(decode(HAAR), decode(replaced(HAAR, edits[i][0], edits[i][1])));
    }
    size_t size = 0;
    g_autofree char *wide = g_convert(HAAR, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_same(decode(HAAR), load(test_temp_file("wide.xml", wide, size)));
}

/* XML forbids these, but OpenCV 4.14 loads each. */
Test(cascade, what_opencvs_parser_takes_is_taken)
{
    const char *const edits[][2] = {
        {"<opencv_storage>", "<!-------\n a -- b <c> & d\n------->\n<opencv_storage>"},
        {"<stages>", "<!-- Castrill\xf3n, \xd6\xd0\xce\xc4 ---><stages>"},
        {"0.5 -1.", "0.5<!-->--->-1."},
        {"version=\"1.0\"", "version=\"1.0\" encoding=\"GB2312\""},
        {"version=\"1.0\"", "version=\"1.0\" encoding=\"UTF-16\""},
        {"version=\"1.0\"", "encoding='ansi' author=\"me\""},
        {"<stages>", "<owner>\"\xa9 &copy; 2010\"</owner><stages>"},
        {"<cascade>", "<cascade by=\"R&D <a/>\" by='\"'\n>"},
        {"</opencv_storage>", "</opencv_storage>\n<!-- -- -->\n<!-- never closed"},
        {"</opencv_storage>", "</opencv_storage>\n<opencv_storage><a>1</a></opencv_storage>"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_same(decode(HAAR), decode(replaced(HAAR, edits[i][0], edits[i][1])));
    }
    assert_same(decode(HAAR), load(test_temp_file("padded.xml", HAAR, sizeof HAAR)));
    assert_refused(test_format("%s\n%s", HAAR, HAAR), CLML_ERROR_MALFORMED, "line 13: invalid XML");
    assert_refused(replaced(HAAR, "<width>12", "<!--\n--\n--><width>1\xb2"), CLML_ERROR_MALFORMED,
                   "line 6: width is \"1?\"");
}

Test(cascade, thresholds_may_be_as_large_as_opencv_writes_them)
{
    const char *const spellings[] = {"-3.40282347e+38", "-3.4028234663852886e+038", "-.Inf"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        clml_cascade *cascade = decode(replaced(HAAR, "0.25", spellings[i]));
        cr_assert_eq(cascade->nodes[1].threshold, -FLT_MAX);
        clml_cascade_destroy(cascade);
    }
}

Test(cascade, the_locale_does_not_matter)
{
    const char *commas = test_comma_locale();
    if (!commas) {
        cr_skip_test("missing locale: de_DE cannot be compiled");
    }
    cr_assert(setlocale(LC_NUMERIC, commas));
    clml_cascade *cascade = decode(HAAR);
    setlocale(LC_NUMERIC, "C");
    assert_same(cascade, decode(HAAR));
}

Test(cascade, each_fault_has_its_message)
{
    const clml_status bad = CLML_ERROR_MALFORMED;
    const struct {
        const char *xml, *from, *to;
        clml_status status;
        const char *message;
    } faults[] = {
        {HAAR, "HAAR", "HOG", CLML_ERROR_UNSUPPORTED, "line 3: featureType HOG is not supported"},
        {HAAR, "BOOST", "SVM", CLML_ERROR_UNSUPPORTED, "line 3: stageType SVM is not supported"},
        {HAAR, "opencv_storage", "svg", bad, "line 2: not a cascade: the XML starts with <svg>"},
        {HAAR, "stages>", "data>", bad, "line 2: not a cascade: <cascade> has no <stages>"},
        {HAAR, "</width>", "</w>", bad, "line 4: invalid XML: mismatched tag"},
        {HAAR, "</opencv_storage>", "", bad, "line 12: the file is cut short"},
        {HAAR, "<height>10</height>", "", bad, "line 2: <cascade> has no <height>"},
        {HAAR, "<height>", "<width>9</width><height>", bad, "line 4: <width> is given twice"},
        {HAAR, ">12<", ">2<", bad, "line 4: the window is 2x10, but must be at least 3x3"},
        {HAAR, ">12<", ">257<", CLML_ERROR_LIMIT, "line 4: the window is 257x10"},
        {OLD, ">12 10<", ">161 160<", CLML_ERROR_LIMIT, "line 1: the window is 161x160"},
        {HAAR, ">12<", ">12.5<", bad, "line 4: width is 12.5, but must be a whole number"},
        {HAAR, "Count>0", "Count>256", bad, "line 5: maxCatCount is 256"},
        {HAAR, "<stages>", "<stages><_/>", bad, "line 6: <_> has no <stageThreshold>"},
        {HAAR, "-1.5", "-1,5", bad, "line 6: stageThreshold is \"-1,5\", which is not a finite"},
        {HAAR, "0.25", "nan", bad, "line 7: a threshold is \"nan\""},
        {HAAR, "0.25", "1e39", CLML_ERROR_LIMIT, "line 7: a threshold is 1e+39"},
        {HAAR, " 0.25", "", bad, "line 7: <internalNodes> has 7 numbers, not 8"},
        {HAAR, "0 1 0 4.3e-003 -1 -2 1 0.25", "", bad, "line 7: a tree has no nodes"},
        {HAAR, "-1 -2 1", "-1 -2 2", bad, "line 7: a feature index is 2"},
        {HAAR, "-1 -2 1", "-1 -3 1", bad, "line 7: a child or leaf index is -3"},
        {HAAR, "-1 -2 1", "-1 2 1", bad, "line 7: a child or leaf index is 2"},
        {HAAR, "-1 -2 1", "-1 1 1", bad, "line 7: node 1 has child 1, which is not a later"},
        {HAAR, "0.5 -1.", "0.5", bad, "line 8: <leafValues> has 2 numbers, not 3"},
        {HAAR, "0.5 -1.", "0.5 -2e9", CLML_ERROR_LIMIT, "line 8: a leaf is -2e+09"},
        {HAAR, "3 4 2.", "3 4 2e9", CLML_ERROR_LIMIT, "line 10: a weight is 2e+09"},
        {HAAR, "0 0 12", "-1 0 12", bad, "line 10: a rectangle's x is -1"},
        {HAAR, "0 0 12", "1 0 12", bad, "line 10: the feature at 1 0 12 10 reaches outside"},
        {HAAR, "0 0 12", "0 1 12", bad, "outside the 12x10 window"},
        {HAAR, "4 0 6 4", "3 0 6 4", bad, "line 11: the tilted feature at 3 0 6 4"},
        {HAAR, "4 0 6 4", "4 1 6 4", bad, "line 11: the tilted feature at 4 1 6 4"},
        {HAAR, "<rects>", "<rects><_/><_/>", CLML_ERROR_LIMIT, "<rects> has 4 items"},
        {HAAR, "<_>0 0 12 10 -1.</_><_>1 2 3 4 2.</_>", "", bad, "line 10: <rects> is empty"},
        {LBP, "3 1 3 3", "4 1 3 3", bad, "line 6: the feature at 4 1 3 3 reaches outside"},
        {LBP, "3 1 3 3", "3 2 3 3", bad, "line 6: the feature at 3 2 3 3 reaches outside"},
        {LBP, "2147483647", "2147483648", bad, "line 4: an LBP mask is 2147483648"},
        {OLD, "node>1", "node>0", bad, "line 3: node 0 has child 0"},
        {OLD, "node>1", "node>2", bad, "line 3: node 0 has child 2"},
        {OLD, "<left_val>0.5</left_val>", "", bad, "needs either <left_val> or <left_node>"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_refused(replaced(faults[i].xml, faults[i].from, faults[i].to), faults[i].status,
                       faults[i].message);
    }
}

Test(cascade, other_files_are_named_for_what_they_are)
{
    assert_refused(" \n", CLML_ERROR_MALFORMED, "the file is empty");
    assert_refused("\n\n<!DOCTYPE html>\n<html lang=\"en\">", CLML_ERROR_MALFORMED, "an HTML page");
    assert_refused("<HTML><BODY>", CLML_ERROR_MALFORMED, "an HTML page");
    assert_refused("404: Not Found", CLML_ERROR_MALFORMED, "the file is not XML");
    assert_refused("%YAML:1.0\n", CLML_ERROR_UNSUPPORTED, "YAML");
    assert_refused("\x1f\x8b\x08", CLML_ERROR_MALFORMED, "gzip");
    assert_refused("<opencv_storage/>", CLML_ERROR_MALFORMED, "not a cascade");

    clml_cascade *cascade = NULL;
    ASSERT_FAILS(clml_cascade_load(test_temp_file("a.xml", "", 0), &cascade, &test_error),
                 CLML_ERROR_MALFORMED, "a.xml: the file is empty");
    ASSERT_FAILS(clml_cascade_load(test_temp_path("b.xml"), &cascade, &test_error), CLML_ERROR_IO,
                 "b.xml: No such file");
    ASSERT_FAILS(clml_cascade_load(NULL, &cascade, &test_error), CLML_ERROR_ARGUMENT, "path");
}

/* `before`, then `count` times `item`; with a number and `after` behind each if that is given. */
static const char *repeated(const char *before, const char *item, const char *after, int count)
{
    g_autoptr(GString) text = g_string_new(before);
    for (int i = 0; i < count; i++) {
        g_string_append(text, item);
        if (after) {
            g_string_append_printf(text, "%d%s", i, after);
        }
    }
    return test_format("%s", text->str);
}

Test(cascade, costly_xml_is_refused)
{
    const char *root = "<opencv_storage>";
    assert_refused("<!DOCTYPE a [<!ENTITY b \"c\"><!ENTITY d \"&b;&b;\">]><opencv_storage>&d;",
                   CLML_ERROR_MALFORMED, "DOCTYPE");
    assert_refused(repeated(root, "<a>", NULL, 1000), CLML_ERROR_LIMIT, "nesting");
    assert_refused(repeated(root, "<a", "/>", 1000), CLML_ERROR_LIMIT, "element names");
    assert_refused(repeated("<opencv_storage", " a", "=''", 200000), CLML_ERROR_LIMIT, "one tag");
    assert_refused(repeated(root, "<a/>", NULL, 1 << 22), CLML_ERROR_LIMIT, "elements");
    const char *nodes = repeated("<internalNodes>", "0 0 0 0 ", NULL, CASCADE_MAX_NODES);
    assert_refused(replaced(HAAR, "<internalNodes>", nodes), CLML_ERROR_LIMIT, "262144 nodes");

    char *huge = g_malloc0(CASCADE_MAX_FILE_BYTES + 1);
    clml_cascade *cascade = NULL;
    ASSERT_FAILS(clml_cascade_decode(huge, CASCADE_MAX_FILE_BYTES + 1, &cascade, &test_error),
                 CLML_ERROR_LIMIT, "the limit of 67108864");
    g_free(huge);
}

Test(cascade, damaged_files_are_refused_or_sound)
{
    static const char alphabet[] = "0123456789-. e<>/_&\0\xff";
    const char *const samples[] = {HAAR, OLD, LBP};
    size_t loaded = 0;
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        const int size = (int)strlen(samples[s]);
        clml_cascade *cascade = NULL;
        for (int cut = 0; cut < size; cut++) {
            cr_assert_eq(clml_cascade_decode(samples[s], cut, &cascade, NULL),
                         CLML_ERROR_MALFORMED);
        }
        for (int round = 0; round < 10000; round++) {
            g_autofree char *xml = g_strdup(samples[s]);
            for (int edits = 1 + round % 2; edits > 0; edits--) {
                const int at = g_rand_int_range(test_random(), 0, size);
                xml[at] = alphabet[g_rand_int_range(test_random(), 0, sizeof alphabet - 1)];
            }
            if (clml_cascade_decode(xml, size, &cascade, &test_error) == CLML_OK) {
                assert_invariants(cascade);
                clml_cascade_destroy(cascade);
                loaded++;
            }
        }
    }
    cr_assert_gt(loaded, 0);
}
