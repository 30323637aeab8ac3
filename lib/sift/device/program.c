#include "sift/device/program.h"

#include <glib.h>

#include "core/error.h"
#include "core/sizes.h"

extern const unsigned char sift_blur_cl[];
extern const unsigned char sift_copy_cl[];
extern const unsigned char sift_search_cl[];
extern const unsigned char sift_refine_cl[];
extern const unsigned char sift_orient_cl[];
extern const unsigned char sift_sort_cl[];
extern const unsigned char sift_describe_cl[];

enum {
    /* In a launch for a photo of a megapixel or two. With fewer, teams widen when it runs. */
    TYPICAL_KEYPOINTS = 5000,
    TYPICAL_ROW = 1024,
    LARGEST_LIMITED_RADIUS = 13, /* A larger blur needs more than SIFT_BLUR_REGISTERS. */
    SERIAL_SPAN = 512,           /* A block of it stays in a CPU's first-level cache. */
};

static clml_status build_blur(sift_program *program, clml_error *error)
{
    const sift_scales *scales = program->scales;
    bool is_listed[SIFT_MAX_RADIUS + 1] = {0};
    uint32_t largest = scales->radii[0];
    g_autoptr(GString) source = g_string_new("#define FOR_EACH_BLUR(action)");
    g_string_append_printf(source,
                           " action(%u, SIFT_FROM_IMAGE) action(%u, SIFT_FROM_HALVED_PLANE)",
                           scales->radii[0], scales->radii[1]);
    for (uint32_t i = 1; i < scales->planes; i++) {
        if (!is_listed[scales->radii[i]]) {
            g_string_append_printf(source, " action(%u, SIFT_FROM_PLANE)", scales->radii[i]);
        }
        is_listed[scales->radii[i]] = true;
        largest = size_max(largest, scales->radii[i]);
    }

    /* A GPU's work-item has one column. At most half of a span is halo. */
    const sched *scheduler = &program->scheduler;
    const uint32_t items = scheduler->max_group_items;
    const size_t span =
        size_max(items == 1 ? SERIAL_SPAN : items * scheduler->vector,
                 size_ceil_pow2(4 * size_round_up(size_max(largest, 1), SIFT_BLUR_BLOCK)));
    g_string_append_printf(source, "\n#define LARGEST_RADIUS %u\n#define SPAN %zu\n%s", largest,
                           span, sift_blur_cl);
    program->blur.tile =
        sched_plan_memory(scheduler, sift_blur_words(span, largest) * sizeof(float), 0);
    program->blur.tile.columns = span;
    const bool is_limited = scheduler->ptx_level > 0 && largest <= LARGEST_LIMITED_RADIUS;
    g_autofree char *defines =
        is_limited ? g_strdup_printf("-cl-nv-maxrregcount=%d", SIFT_BLUR_REGISTERS) : g_strdup("");
    return sched_tiled_build(scheduler, &(rt_program){"SIFT blurring", source->str, defines},
                             "sift_blur", (sched_shape){SCHED_GROUP, items, items}, &program->blur,
                             error);
}

static clml_status build_detection(sift_program *program, clml_error *error)
{
    g_autofree char *defines = g_strdup_printf("-DLAYERS=%d", program->scales->setup.layers);
    const rt_program search = {"SIFT search", (const char *)sift_search_cl, defines};
    const rt_program refine = {"SIFT refinement", (const char *)sift_refine_cl, defines};
    const sched_shape shape = sched_item_shape(&program->scheduler);
    TRY(sched_build(&program->scheduler, &search, "sift_search",
                    sched_independent_shape(&program->scheduler), NULL, &program->search, error));
    TRY(sched_build(&program->scheduler,
                    &(rt_program){"SIFT sorting", (const char *)sift_sort_cl, ""}, "sift_sort",
                    shape, NULL, &program->sort, error));
    return sched_build(&program->scheduler, &refine, "sift_refine", shape, NULL, &program->refine,
                       error);
}

/* `side` is the width of the patch that a keypoint reads, in units of its scale. */
static clml_status build_histograms(sift_program *program, const rt_program *source,
                                    const char *name, float side, size_t team_words,
                                    sched_tiled *step, clml_error *error)
{
    /* Most keypoints are in an octave's lower layers, at about 1.4 sigma. */
    const float pixels = side * 1.4F * program->scales->setup.sigma;
    const sched_shape shape = sched_choose(
        &program->scheduler, (sched_work){TYPICAL_KEYPOINTS, (size_t)(pixels * pixels), false});
    step->tile = sched_plan_teams(&program->scheduler, shape, team_words * sizeof(uint32_t), 0);
    return sched_tiled_build(&program->scheduler, source, name, shape, step, error);
}

clml_status sift_program_create(sift_program *program, rt_device *device, const sift_scales *scales,
                                clml_error *error)
{
    program->scales = scales;
    TRY(sched_init(&program->scheduler, device, "sift", error));
    TRY(build_blur(program, error));
    TRY(build_detection(program, error));
    TRY(build_histograms(
        program, &(rt_program){"SIFT orientation", (const char *)sift_orient_cl, ""}, "sift_orient",
        2 * SIFT_ORIENT_RADIUS, SIFT_ORIENT_WORDS, &program->orient, error));
    return build_histograms(program,
                            &(rt_program){"SIFT description", (const char *)sift_describe_cl, ""},
                            "sift_describe", (SIFT_CELLS + 1) * SIFT_CELL_WIDTH,
                            SIFT_DESCRIBE_WORDS, &program->describe, error);
}

clml_status sift_program_add_copy(sift_program *program, clml_error *error)
{
    const sched_work row = {.parts = TYPICAL_ROW, .needs_group = true};
    return sched_build(&program->scheduler,
                       &(rt_program){"SIFT copying", (const char *)sift_copy_cl, ""}, "sift_copy",
                       sched_choose(&program->scheduler, row), NULL, &program->copy, error);
}

void sift_program_destroy(sift_program *program)
{
    sched_tiled_destroy(&program->blur);
    sched_tiled_destroy(&program->orient);
    sched_tiled_destroy(&program->describe);
    rt_kernel_destroy(program->search.kernel);
    rt_kernel_destroy(program->refine.kernel);
    rt_kernel_destroy(program->sort.kernel);
    rt_kernel_destroy(program->copy.kernel);
}
