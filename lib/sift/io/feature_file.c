/* The public calls: choosing the format, and what all formats share. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/file.h"
#include "core/options.h"
#include "sift/io/formats.h"
#include "sift/model/features.h"

OPTIONS_DEFINE(clml_feature_write_options, CLML_FEATURE_WRITE_OPTIONS_INIT, image_path);
OPTIONS_DEFINE(clml_feature_read_options, CLML_FEATURE_READ_OPTIONS_INIT, flags);

static const char ZIP_MARK[] = "PK";

static bool has_extension(const char *path, const char *list)
{
    return span_has_listed_suffix(span_of(path), list);
}

const char *clml_feature_format_extension(clml_feature_format format)
{
    static const char *const extensions[] = {"", ".tsv", ".key", ".txt", ".sift", ".npz"};
    return (unsigned)format < COUNT_OF(extensions) ? extensions[format] : "";
}

clml_feature_format clml_feature_format_of_path(const char *path)
{
    for (clml_feature_format f = CLML_FEATURES_TSV; path && f <= CLML_FEATURES_NPZ; f++) {
        if (f != CLML_FEATURES_COLMAP && has_extension(path, clml_feature_format_extension(f))) {
            return f;
        }
    }
    return CLML_FEATURES_AUTO;
}

bool clml_file_is_features(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot) {
        return false;
    }
    g_autofree char *stem = g_strndup(path, dot - path);
    return has_extension(path, ".txt")
               ? file_has_picture_extension(stem)
               : clml_feature_format_of_path(has_extension(path, ".gz") ? stem : path) !=
                     CLML_FEATURES_AUTO;
}

static clml_status check_choices(clml_feature_format format, clml_sift_doubling doubling,
                                 clml_error *error)
{
    if ((unsigned)format > CLML_FEATURES_NPZ) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no feature format %d", (int)format);
    }
    if ((unsigned)doubling > CLML_SIFT_DOUBLING_NONE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no doubling %d", (int)doubling);
    }
    return CLML_OK;
}

static bool is_valid(const clml_keypoint *point)
{
    return isfinite(point->x) && isfinite(point->y) && isfinite(point->size) && point->size >= 0 &&
           isfinite(point->angle) && isfinite(point->response);
}

static clml_status encode(const clml_features *features, const clml_feature_write_options *given,
                          const char *path, clml_bytes **out, clml_error *error)
{
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    TRY(options_read(&options, given, "clml_feature_write_options", error));
    TRY(check_choices(options.format, features->doubling, error));
    if (options.flags != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags %#x", options.flags);
    }
    for (size_t i = 0; i < features->count; i++) {
        if (!is_valid(&features->keypoints[i])) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "keypoint %zu has a negative size or a number that is not finite", i);
        }
    }
    const clml_feature_format format =
        options.format == CLML_FEATURES_AUTO ? clml_feature_format_of_path(path) : options.format;
    if (format == CLML_FEATURES_NPZ) {
        return npz_write(features, out, error);
    }
    clml_output *text;
    TRY(clml_output_create_memory(0, &text, error));
    if (format == CLML_FEATURES_AUTO || format == CLML_FEATURES_TSV) {
        tsv_write(features, options.image_path, text);
    } else {
        frames_write(features, format, text);
    }
    const clml_status status = clml_output_take_bytes(text, out, error);
    clml_output_destroy(text);
    return status;
}

clml_status clml_features_encode(const clml_features *features,
                                 const clml_feature_write_options *options, clml_bytes **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(features, error);
    return encode(features, options, NULL, out, error);
}

clml_status clml_features_save(const clml_features *features, const char *path,
                               const clml_feature_write_options *options, clml_error *error)
{
    REQUIRE(features, error);
    REQUIRE(path, error);
    g_autoptr(clml_bytes) bytes = NULL;
    TRY(encode(features, options, path, &bytes, error));
    return file_write(path, bytes->data, bytes->size, error);
}

clml_status keypoint_accept(clml_keypoint *point, clml_error *error)
{
    if (!is_valid(point)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the keypoint has a negative size or a number that is not finite");
    }
    float angle = fmodf(point->angle, 360);
    angle += angle <= 0 ? 360 : 0; /* By way of 360, so that -0 becomes 0. */
    point->angle = angle < 360 ? angle : 0;
    return CLML_OK;
}

clml_status feature_list_add(feature_list *list, const feature *found, clml_error *error)
{
    feature accepted = *found;
    TRY(keypoint_accept(&accepted.keypoint, error));
    return array_add(&list->features, &accepted, 1, sizeof accepted)
               ? CLML_OK
               : FAIL_MEMORY(error, "the features");
}

static clml_status read_lines(input_file *file, clml_feature_read_options options, const char *path,
                              feature_list *list, clml_error *error)
{
    g_autoptr(clml_bytes) text = NULL;
    TRY(text_read(file, options.encoding, 0, &text, error));
    text_lines lines = {.next = (const char *)text->data};
    if (options.format == CLML_FEATURES_AUTO) {
        if (text->size == 0 && !has_extension(path, ".sift|.sift.gz")) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "it is empty; if it is VLFeat's file for no keypoints, end its name in "
                        ".sift or give the format");
        }
        options.format = frames_recognise(lines, has_extension(path, ".key|.key.gz"));
    }
    const bool is_table =
        options.format == CLML_FEATURES_AUTO || options.format == CLML_FEATURES_TSV;
    const clml_status status = (is_table ? tsv_read : frames_read)(&lines, &options, list, error);
    if (status != CLML_OK) {
        error_prefix(error, "line %zu", size_max(lines.number, 1));
    }
    return status;
}

static clml_status make_result(const feature_list *list, clml_features **out, clml_error *error)
{
    features_block *block = NULL;
    TRY(features_create(NULL, list->features.count, &block, error));
    const feature *found = list->features.items;
    for (size_t i = 0; i < list->features.count; i++) {
        block->keypoints[i] = found[i].keypoint;
        memcpy(block->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, found[i].descriptor,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    block->result.image_width = list->image_width;
    block->result.image_height = list->image_height;
    block->result.doubling = list->doubling;
    *out = &block->result;
    return CLML_OK;
}

static clml_status read_text(input_file *file, const clml_feature_read_options *options,
                             const char *path, clml_features **out, clml_error *error)
{
    feature_list list = {.doubling = options->doubling};
    clml_status status = read_lines(file, *options, path, &list, error);
    if (status == CLML_OK) {
        status = make_result(&list, out, error);
    }
    array_free(&list.features);
    return status;
}

static clml_status decode(input_source source, const clml_feature_read_options *options,
                          clml_features **out, clml_error *error)
{
    const char *path = source.path ? source.path : "";
    source.max_bytes = size_max(options->max_bytes, 1);
    g_auto(input_file) file = {0};
    TRY(input_open(&file, source, error));
    TRY(input_fill(&file, strlen(ZIP_MARK), error));
    const bool looks_like_npz =
        has_extension(path, ".npz") || (file.buffer.count >= strlen(ZIP_MARK) &&
                                        memcmp(file.buffer.items, ZIP_MARK, strlen(ZIP_MARK)) == 0);
    if (options->format == CLML_FEATURES_AUTO ? !looks_like_npz
                                              : options->format != CLML_FEATURES_NPZ) {
        return read_text(&file, options, path, out, error);
    }
    TRY(input_fill(&file, SIZE_MAX, error));
    return npz_read(file.buffer.items, file.buffer.count, options, out, error);
}

static clml_status read_features(input_source source, const clml_feature_read_options *given,
                                 clml_features **out, clml_error *error)
{
    clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
    TRY(options_read(&options, given, "clml_feature_read_options", error));
    options.max_bytes = MIN(options.max_bytes, PTRDIFF_MAX);
    if (options.flags & ~CLML_FEATURES_LAYER_BY_SCALE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags %#jx", (uintmax_t)options.flags);
    }
    TRY(check_choices(options.format, options.doubling, error));
    return error_in_file(source.path, decode(source, &options, out, error), error);
}

clml_status clml_features_decode(const void *data, size_t size,
                                 const clml_feature_read_options *options, clml_features **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    return read_features((input_source){.data = data, .size = size}, options, out, error);
}

clml_status clml_features_load(const char *path, const clml_feature_read_options *options,
                               clml_features **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return read_features((input_source){.path = path}, options, out, error);
}
