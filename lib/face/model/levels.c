/* The precision of each operation here is OpenCV's: a float where it has one, and rounding to the
 * nearest even. Any other choice moves boxes. */
#include "face/model/levels.h"

#include <math.h>

#include "core/error.h"
#include "face/layout.h"

enum {
    STRIPE_COLUMNS = 32
};

static uint32_t windows_along(uint32_t pixels, uint32_t window, uint32_t step)
{
    return pixels < window ? 0 : (pixels - window) / step + 1;
}

static face_level level_at(const clml_cascade_info *cascade, uint32_t width, uint32_t height,
                           float scale)
{
    face_level level = {
        .scale = scale,
        .width = lrintf((float)width / scale),
        .height = lrintf((float)height / scale),
        .box_width = lrintf((float)cascade->window_width * scale),
        .box_height = lrintf((float)cascade->window_height * scale),
        .step = scale < 2 ? 2 : 1,
    };
    level.columns = windows_along(level.width, cascade->window_width, level.step);
    level.rows = windows_along(level.height, cascade->window_height, level.step);
    return level;
}

static clml_status list_all(const clml_cascade_info *cascade, uint32_t width, uint32_t height,
                            double scale_factor, array *levels, clml_error *error)
{
    double scale = 1;
    while (rint(cascade->window_width * scale) <= width &&
           rint(cascade->window_height * scale) <= height) {
        if (levels->count == FACE_MAX_LEVELS) {
            return FAIL(
                error, CLML_ERROR_LIMIT,
                "the scale factor is so near 1 that it gives more than the limit of %d sizes",
                FACE_MAX_LEVELS);
        }
        face_level *level = array_append(levels, 1, sizeof *level);
        if (!level) {
            return FAIL_MEMORY(error, "the pyramid");
        }
        *level = level_at(cascade, width, height, (float)scale);
        scale *= scale_factor;
    }
    return CLML_OK;
}

static double distance_to_minimum(const face_level *level, const clml_face_options *options)
{
    const double dx = (double)level->box_width - options->min_width;
    const double dy = (double)level->box_height - options->min_height;
    return dx * dx + dy * dy;
}

static void keep_within_limits(array *levels, uint32_t width, uint32_t height,
                               const clml_face_options *options)
{
    const bool has_maximum = options->max_width > 0 && options->max_height > 0;
    const uint32_t max_width = has_maximum ? options->max_width : width;
    const uint32_t max_height = has_maximum ? options->max_height : height;
    face_level *all = levels->items;
    face_level nearest = all[0];
    size_t kept = 0;
    for (size_t i = 0; i < levels->count; i++) {
        const face_level level = all[i];
        if (distance_to_minimum(&level, options) < distance_to_minimum(&nearest, options)) {
            nearest = level;
        }
        if (level.box_width >= options->min_width && level.box_height >= options->min_height &&
            level.box_width <= max_width && level.box_height <= max_height) {
            all[kept++] = level;
        }
    }
    if (kept == 0) {
        all[kept++] = nearest;
    }
    levels->count = kept;
}

/* OpenCV divides each level into as many stripes as the first has blocks of 32 columns. If the rows
 * divide evenly at step 2, no stripe gets the last row, so that row is dropped here too. So are
 * levels without a window. */
static void drop_unscanned(array *levels, const clml_cascade_info *cascade)
{
    face_level *all = levels->items;
    const size_t stripes =
        size_div_up(windows_along(all[0].width, cascade->window_width, 1), STRIPE_COLUMNS);
    size_t kept = 0;
    for (size_t i = 0; i < levels->count; i++) {
        face_level level = all[i];
        if (level.columns == 0 || level.rows == 0) {
            continue;
        }
        const size_t last_y = level.height - cascade->window_height;
        if (level.step == 2 && last_y > 0 && stripes > 0 && last_y % (2 * stripes) == 0) {
            level.rows--;
        }
        all[kept++] = level;
    }
    levels->count = kept;
}

/* A maximum of 0 would be no limit, so a side is 1 at least. */
static void apply_percent(double percent, double image_side, uint32_t *width, uint32_t *height)
{
    if (percent > 0) {
        *width = *height = (uint32_t)fmin(fmax(image_side * percent / 100, 1), INT32_MAX);
    }
}

clml_status face_levels_list(const clml_cascade_info *cascade, uint32_t width, uint32_t height,
                             const clml_face_options *options, array *levels, clml_error *error)
{
    levels->count = 0;
    if (!(options->scale_factor > 1 && isfinite(options->scale_factor))) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the scale factor is %g; it must be a number above 1", options->scale_factor);
    }
    if (width > FACE_MAX_SIDE || height > FACE_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; the limit is %d pixels a side",
                    width, height, FACE_MAX_SIDE);
    }
    TRY(list_all(cascade, width, height, options->scale_factor, levels, error));
    if (levels->count > 0) {
        clml_face_options limits = *options;
        const double side = sqrt((double)width * height);
        apply_percent(options->min_percent, side, &limits.min_width, &limits.min_height);
        apply_percent(options->max_percent, side, &limits.max_width, &limits.max_height);
        keep_within_limits(levels, width, height, &limits);
        drop_unscanned(levels, cascade);
    }
    return CLML_OK;
}

double face_levels_windows(const array *levels)
{
    const face_level *all = levels->items;
    double windows = 0;
    for (size_t i = 0; i < levels->count; i++) {
        windows += (double)all[i].columns * all[i].rows;
    }
    return windows;
}

void face_axis_fill(uint32_t source, uint32_t target, uint32_t *entries)
{
    const double ratio = 1 / ((double)target / source);
    for (uint32_t i = 0; i < target; i++) {
        const double position = ratio * (i + 0.5) - 0.5;
        const double inside = position < 0 ? 0 : position > source - 1 ? source - 1 : position;
        const uint32_t pixel = size_min((size_t)inside, source - 2);
        const uint32_t weight = lrint(FACE_AXIS_ONE * (inside - pixel));
        entries[i] = pixel << FACE_AXIS_SHIFT | weight;
    }
}
