/* A pair's matches as COLMAP's match list, as a table and as a picture. */
#include <string.h>

#include "core/error.h"
#include "core/output.h"
#include "core/output_number.h"
#include "image/draw.h"
#include "image/pixels.h"
#include "match/model/pair_list.h"

enum {
    COORDINATE_DECIMALS = 4,
    DISTANCE_DECIMALS = 3,
    RGB_BYTES = 3,
    END_RADIUS = 3, /* Of the circles at a line's ends, in line widths. */
};

static const uint8_t GREEN[RGB_BYTES] = {60, 255, 60};
static const uint8_t RED[RGB_BYTES] = {255, 40, 40};

/* A flag for each match, or NULL if the pair is not verified. */
static const bool *inliers_of(const clml_matched_pair *pair)
{
    if (pair->fundamental) {
        return pair->fundamental->inliers;
    }
    return pair->homography ? pair->homography->inliers : NULL;
}

clml_status clml_pair_list_check_colmap(const clml_pair_list *list, clml_error *error)
{
    REQUIRE(list, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->names->len; i++) {
        char *name = list->names->pdata[i];
        if (list->uses[i] > 0 && strpbrk(name, " \t\n\v\f\r")) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "COLMAP stops reading a match list at a name with a space, such as '%s'; "
                        "rename the file, or ask for JSON",
                        name);
        }
        if (!g_hash_table_add(seen, name)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "two inputs would both be called %s in the match list", name);
        }
    }
    return CLML_OK;
}

static void put_indices(const clml_match *match, clml_output *output)
{
    char *at = output_reserve(output, (size_t)2 * INTEGER_BYTES);
    if (at) {
        at = format_integer(at, match->a);
        *at++ = ' ';
        at = format_integer(at, match->b);
        *at++ = '\n';
        output_advance(output, at);
    }
}

clml_status clml_match_write_colmap(const clml_matched_pair *pair, clml_output *output,
                                    clml_error *error)
{
    REQUIRE(pair, error);
    const bool *inliers = inliers_of(pair);
    clml_output_printf(output, "%s %s\n", pair->name_a, pair->name_b);
    for (size_t i = 0; i < pair->matches->count; i++) {
        if (!inliers || inliers[i]) {
            put_indices(&pair->matches->matches[i], output);
        }
    }
    clml_output_put(output, "\n");
    return clml_output_status(output, error);
}

static void put_columns(const clml_match *match, clml_point_pair at, clml_output *output)
{
    const float coordinates[] = {at.xa, at.ya, at.xb, at.yb};
    clml_output_put_integer(output, match->a);
    clml_output_put(output, "\t");
    clml_output_put_integer(output, match->b);
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        clml_output_put(output, "\t");
        clml_output_put_fixed(output, coordinates[i], COORDINATE_DECIMALS);
    }
    clml_output_put(output, "\t");
    clml_output_put_fixed(output, match->distance, DISTANCE_DECIMALS);
}

static void put_matrix(const double matrix[3][3], clml_output *output)
{
    for (size_t i = 0; i < 3; i++) {
        clml_output_printf(output, "# %.9g %.9g %.9g\n", matrix[i][0], matrix[i][1], matrix[i][2]);
    }
}

static void put_homography(const clml_homography *fit, clml_output *output)
{
    if (fit->outcome != CLML_HOMOGRAPHY_FOUND) {
        clml_output_printf(output, "# no homography: %s\n",
                           clml_homography_outcome_string(fit->outcome));
        return;
    }
    clml_output_printf(output, "# homography from A to B, with %zu inliers of %zu matches\n",
                       fit->inlier_count, fit->pair_count);
    put_matrix(fit->matrix, output);
}

static void put_fundamental(const clml_fundamental *fit, clml_output *output)
{
    if (fit->outcome != CLML_FUNDAMENTAL_FOUND) {
        clml_output_printf(output, "# no fundamental matrix: %s\n",
                           clml_fundamental_outcome_string(fit->outcome));
        return;
    }
    clml_output_printf(output,
                       "# fundamental matrix, b' F a = 0, with %zu inliers of %zu matches%s\n",
                       fit->inlier_count, fit->pair_count,
                       fit->is_planar ? "; they show no parallax, so it is one of many" : "");
    put_matrix(fit->matrix, output);
}

clml_status clml_match_write_table(const clml_matched_pair *pair, clml_output *output,
                                   clml_error *error)
{
    REQUIRE(pair, error);
    const bool *inliers = inliers_of(pair);
    clml_output_printf(output, "a\tb\txa\tya\txb\tyb\tdistance%s\n", inliers ? "\tinlier" : "");
    for (size_t i = 0; i < pair->matches->count; i++) {
        put_columns(&pair->matches->matches[i], pair->points[i], output);
        clml_output_put(output, !inliers ? "\n" : inliers[i] ? "\t1\n" : "\t0\n");
    }
    if (pair->homography) {
        put_homography(pair->homography, output);
    }
    if (pair->fundamental) {
        put_fundamental(pair->fundamental, output);
    }
    return clml_output_status(output, error);
}

static void draw_match(const canvas *target, clml_point_pair at, double left_of_b,
                       const uint8_t *colour)
{
    const int64_t width = draw_line_width(target);
    const point a = {at.xa, at.ya};
    const point b = {at.xb + left_of_b, at.yb};
    draw_line(target, a, b, width, colour);
    draw_circle(target, a, (double)(END_RADIUS * width), width, colour);
    draw_circle(target, b, (double)(END_RADIUS * width), width, colour);
}

clml_status clml_match_draw(const clml_matched_pair *pair, const clml_image *a, const clml_image *b,
                            clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(pair, error);
    REQUIRE(a, error);
    REQUIRE(b, error);
    clml_image left;
    clml_image right;
    TRY(pixels_check(a, &left, error));
    TRY(pixels_check(b, &right, error));
    if (left.width > UINT32_MAX - right.width) {
        return FAIL(error, CLML_ERROR_LIMIT, "the two images together are too wide to draw");
    }
    TRY(pixels_create_picture(left.width + right.width, MAX(left.height, right.height),
                              CLML_PIXEL_RGB, out, error));
    const canvas target = canvas_of_picture(*out);
    pixels_convert(&left, CLML_PIXEL_RGB, target.samples, target.stride_bytes);
    pixels_convert(&right, CLML_PIXEL_RGB, target.samples + (size_t)left.width * RGB_BYTES,
                   target.stride_bytes);
    const bool *inliers = inliers_of(pair);
    for (size_t i = 0; i < pair->matches->count; i++) {
        if (!inliers || !inliers[i]) {
            draw_match(&target, pair->points[i], left.width, inliers ? RED : draw_palette(i));
        }
    }
    for (size_t i = 0; i < pair->matches->count; i++) { /* Inliers go on top. */
        if (inliers && inliers[i]) {
            draw_match(&target, pair->points[i], left.width, GREEN);
        }
    }
    return CLML_OK;
}
