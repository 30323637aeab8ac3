/* Lists of devices, parts of one, and the devices of local ranks. */
#include "runtime/internal.h"
#include "support/device.h"

/* The indices of the first two PoCL devices, after any GPU. */
static int first;
static int second;
static clml_device_list *listed;

static void make_twins(void)
{
    g_setenv("POCL_DEVICES", "pthread pthread", TRUE);
    g_setenv("POCL_MAX_PTHREAD_COUNT", "2", TRUE);
    ASSERT_OK(clml_list_devices(&listed, &test_error));
    while ((size_t)first < listed->count && listed->devices[first]->type != CLML_DEVICE_CPU) {
        first++;
    }
    second = first + 1;
    if ((size_t)second >= listed->count) {
        cr_skip_test("needs PoCL");
    }
}

static void free_list(void)
{
    clml_device_list_free(listed);
}

TestSuite(choose, .init = make_twins, .fini = free_list, .timeout = 60);

/* The devices of a context as "INDEX/UNITS ...", or else its error. */
static const char *chosen(const char *name, size_t local_rank)
{
    clml_ranks ranks = CLML_RANKS_INIT;
    ranks.local_rank = local_rank;
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = name;
    options.ranks = &ranks;
    clml_context *context;
    if (clml_context_create(&options, &context, &test_error) != CLML_OK) {
        return test_format("%s", test_error.message);
    }
    const char *text = "";
    const clml_device_info *device;
    for (size_t i = 0; (device = clml_context_device(context, i)); i++) {
        text = test_format("%s%s%d/%u", text, i ? " " : "", device->index, device->compute_units);
    }
    clml_context_destroy(context);
    return text;
}

static void expect_error(const char *name, const char *text)
{
    const char *got = chosen(name, 0);
    cr_assert(g_strrstr(got, text), "%s gives %s", name, got);
}

Test(choose, a_list_keeps_its_order_and_all_takes_every_device)
{
    cr_assert_str_eq(chosen(test_format("%d, %d", second, first), 0),
                     test_format("%d/2 %d/2", second, first));
    clml_context *context = test_context("ALL", NULL);
    for (size_t i = 0; i < listed->count; i++) {
        cr_assert_eq(clml_context_device(context, i)->index, (int32_t)i);
    }
    cr_assert_null(clml_context_device(context, listed->count));
    clml_context_destroy(context);
}

Test(choose, parts_share_a_device)
{
    cr_assert_str_eq(chosen("cpu:1/2,cpu:2/2", 0), test_format("%d/1 %d/1", first, first));
    cr_assert_str_eq(chosen("cpu:1/1", 0), test_format("%d/2", first));
    expect_error("cpu:1/3", "2 compute units cannot be cut into 3 parts");
}

Test(choose, a_wrong_list_is_refused_whole)
{
    static const char *const malformed[] = {
        "0,",   ",0",    "0;1",     "0 1",     "0-1",     "all,0",     "ref,0", "auto,0",
        "cpu:", "cpu:1", "cpu:0/2", "cpu:3/2", "cpu:1/0", "cpu:1/2/3", ":1/2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++) {
        expect_error(malformed[i], "unknown device");
    }
    expect_error("0,99", "there is no OpenCL device \"99\"");
    expect_error(test_format("cpu,%d", first), "twice");
    expect_error("cpu:1/2,cpu:1/2", "twice");
    expect_error("cpu,cpu:2/2", "twice");
}

Test(choose, local_ranks_take_turns_unless_an_index_is_named)
{
    cr_assert_str_eq(chosen("cpu", 0), test_format("%d/2", first));
    cr_assert_str_eq(chosen("cpu", 1), test_format("%d/2", second));
    cr_assert_str_eq(chosen("cpu", listed->count - first), test_format("%d/2", first));
    cr_assert_str_eq(chosen(test_format("%d", first), 1), test_format("%d/2", first));
    if (first == 0) {
        cr_assert_str_eq(chosen("auto", 1), "1/2");
    }
}

Test(choose, a_device_must_compute_as_the_kernels_expect)
{
    const cl_bool order = G_BYTE_ORDER == G_LITTLE_ENDIAN;
    const cl_device_fp_config ieee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    const struct {
        rt_arithmetic arithmetic;
        bool suits;
    } cases[] = {
        {{order, ieee, "FULL_PROFILE", ""}, true},
        {{!order, ieee, "FULL_PROFILE", ""}, false},
        {{order, ieee, "EMBEDDED_PROFILE", "cl_khr_icd cles_khr_int64"}, true},
        {{order, ieee, "EMBEDDED_PROFILE", "cl_khr_icd"}, false},
        {{order, CL_FP_ROUND_TO_ZERO | CL_FP_INF_NAN, "EMBEDDED_PROFILE", "cles_khr_int64"}, false},
        {{order, CL_FP_ROUND_TO_NEAREST, "EMBEDDED_PROFILE", "cles_khr_int64"}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_expect_eq(rt_suits_kernels(&cases[i].arithmetic), cases[i].suits, "case %zu", i);
    }
}

static rt_description card(clml_device_type type, rt_unit unit, uint32_t units, uint32_t megahertz)
{
    return (rt_description){.info = {.type = type, .compute_units = units},
                            .traits = {.compute_units = units,
                                       .unit = unit,
                                       .megahertz = megahertz,
                                       .items_are_serial = type == CLML_DEVICE_CPU}};
}

Test(choose, devices_rank_by_arithmetic_and_not_by_their_count_of_units)
{
    rt_description order[] = {
        card(CLML_DEVICE_GPU, (rt_unit){.lanes = 128}, 76, 2500),
        card(CLML_DEVICE_GPU, (rt_unit){.lanes = 64}, 104, 1700),
        card(CLML_DEVICE_GPU, (rt_unit){.lanes = 8}, 128, 2400),
        card(CLML_DEVICE_CPU, (rt_unit){.lanes = 16}, 8, 2000),
        card(CLML_DEVICE_CPU, (rt_unit){.lanes = 32}, 8, 3000),
        card(CLML_DEVICE_CPU, (rt_unit){.lanes = 32}, 64, 3000),
    };
    order[3].is_pocl_cpu = true;
    order[5].info.flags = CLML_DEVICE_RASTERISER;
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(order); i++) {
        cr_expect(rt_ranks_before(&order[i], &order[i + 1]), "%zu", i);
        cr_expect_not(rt_ranks_before(&order[i + 1], &order[i]), "%zu", i);
    }
}
