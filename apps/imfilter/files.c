#include "imfilter/files.h"

#include <clml/array.h>
#include <clml/file_list.h>

#include "common/extension.h"
#include "common/message.h"
#include "common/path.h"
#include "common/picture_file.h"

enum {
    MAX_EXTENSIONS = 12, /* With the NULL that ends them. */
};

static const struct {
    clml_image_codec codec;
    int bits;
    const char *name;
    const char *extensions[MAX_EXTENSIONS];
} FORMATS[] = {
    [FORMAT_AUTO] = {CLML_CODEC_AUTO, 0, NULL, {PICTURE_WRITTEN_EXTENSIONS, ".npy"}},
    [FORMAT_PNG] = {CLML_CODEC_PNG, 16, "PNG", {".png"}},
    [FORMAT_JPEG] = {CLML_CODEC_JPEG, 8, "JPEG", {".jpg", ".jpeg"}},
    [FORMAT_WEBP] = {CLML_CODEC_WEBP, 8, "WebP", {".webp"}},
    [FORMAT_TIFF] = {CLML_CODEC_TIFF, 16, "TIFF", {".tif", ".tiff"}},
    [FORMAT_HEIC] = {CLML_CODEC_HEIC, 10, "HEIC", {".heic", ".heif", ".hif"}},
    [FORMAT_AVIF] = {CLML_CODEC_AVIF, 12, "AVIF", {".avif"}},
    [FORMAT_NPY] = {CLML_CODEC_AUTO, 0, NULL, {".npy"}},
};
static const char *const READ_EXTENSIONS[] = {PICTURE_READ_EXTENSIONS, ".npy", ".gz", NULL};

static bool is_input(const char *path)
{
    return extension_is_one_of(path, FORMATS[FORMAT_NPY].extensions) ||
           g_str_has_suffix(path, ".npy.gz") || clml_file_is_picture(path);
}

const input_kind TENSOR_INPUTS = {PICTURE_FORMATS ", PPM or .npy", is_input, NULL};

output_kind files_output_kind(file_format format)
{
    return (output_kind){FORMATS[format].extensions, READ_EXTENSIONS};
}

file_format files_choose_format(const settings *given, const char *path,
                                const clml_tensor_file *origin)
{
    for (file_format format = FORMAT_PNG; format <= FORMAT_NPY; format++) {
        if (given->format ? given->format == format
                          : extension_is_one_of(path, FORMATS[format].extensions)) {
            return format;
        }
    }
    if (!origin->picture) {
        return given->levels.is_set ? FORMAT_PNG : FORMAT_NPY;
    }
    for (file_format format = FORMAT_PNG; format < FORMAT_NPY; format++) {
        if (FORMATS[format].codec == origin->picture->codec && given->command < COMMAND_TEMPLATE) {
            return format;
        }
    }
    return FORMAT_PNG;
}

bool files_read(const char *path, const clml_tensor_file_options *options, clml_tensor_file **out,
                clml_error *error)
{
    if (!OK(path_is_standard(path)
                ? clml_tensor_file_read(path_name(path), stdin, options, out, error)
                : clml_tensor_file_load(path, options, out, error))) {
        return false;
    }
    const clml_picture *picture = (*out)->picture;
    if (picture && !picture_file_check_single(path, picture, error)) {
        g_clear_pointer(out, clml_tensor_file_free);
        return false;
    }
    if ((*out)->has_more) {
        message_warning("%s: only its first array is read", path_name(path));
    }
    if (picture && picture->is_deep && (*out)->tensor.dtype == CLML_DTYPE_UINT8) {
        message_warning("%s: its samples are reduced to 8 bits", path_name(path));
    }
    return true;
}

static size_t count_bytes(clml_dtype dtype, const clml_shape *shape)
{
    size_t bytes = clml_dtype_bytes(dtype);
    for (size_t i = 0; i < shape->rank; i++) {
        bytes *= shape->sides[i];
    }
    return bytes;
}

/* A cast wraps integers, which would make noise of a 16-bit picture. Floats saturate. */
static bool check_range(const clml_host_tensor *from, clml_dtype dtype, clml_error *error)
{
    if (from->dtype >= CLML_DTYPE_FLOAT16 || dtype >= CLML_DTYPE_FLOAT16) {
        return true;
    }
    const double least = dtype == CLML_DTYPE_INT16 ? INT16_MIN : 0;
    const double most = least + (dtype == CLML_DTYPE_UINT8 ? UINT8_MAX : UINT16_MAX);
    const size_t count = count_bytes(CLML_DTYPE_UINT8, &from->shape);
    for (size_t i = 0; i < count; i++) {
        const double value = clml_host_tensor_get(from, i);
        if (value < least || value > most) {
            return CLI_FAIL(error,
                            "%s cannot hold the value %.0f, and --type does not scale; --levels "
                            "LOW,HIGH scales a result to 8 bits",
                            clml_dtype_name(dtype), value);
        }
    }
    return true;
}

bool files_upload(clml_tensor_engine *engine, const clml_host_tensor *from, clml_dtype dtype,
                  clml_tensor **out, clml_error *error)
{
    if (dtype == CLML_DTYPE_DEFAULT || dtype == from->dtype) {
        return OK(clml_tensor_create(engine, from->dtype, &from->shape, from->data, out, error));
    }
    g_autoptr(clml_tensor) stored = NULL;
    return check_range(from, dtype, error) &&
           OK(clml_tensor_create(engine, from->dtype, &from->shape, from->data, &stored, error)) &&
           OK(clml_tensor_cast(stored, dtype, out, error));
}

bool files_allocate(clml_dtype dtype, const clml_shape *shape, owned_tensor *out, clml_error *error)
{
    const size_t bytes = count_bytes(dtype, shape);
    void *memory = g_try_malloc(MAX(bytes, 1));
    *out = (owned_tensor){{dtype, *shape, memory}, memory};
    return memory || CLI_FAIL(error, "out of memory for a result of %zu bytes", bytes);
}

bool files_download(clml_tensor *tensor, owned_tensor *out, clml_error *error)
{
    const clml_tensor_info *info = clml_tensor_get_info(tensor);
    return files_allocate(info->dtype, &info->shape, out, error) &&
           OK(clml_tensor_read(tensor, out->memory, count_bytes(info->dtype, &info->shape), error));
}

static void describe(json_t *line, const char *path, const clml_host_tensor *tensor)
{
    json_t *shape = json_array();
    for (size_t i = 0; i < tensor->shape.rank; i++) {
        json_array_append_new(shape, json_integer((json_int_t)tensor->shape.sides[i]));
    }
    json_line_set_file(line, "output", path);
    json_object_set_new(line, "shape", shape);
    json_object_set_new(line, "dtype", json_string(clml_dtype_name(tensor->dtype)));
}

/* Gives `tensor` itself if the format can hold it, and otherwise 8 bits in `narrow`. */
static bool fit_to_format(const output_file *file, const clml_host_tensor *tensor,
                          owned_tensor *narrow, clml_error *error)
{
    levels range = file->levels;
    const bool is_deep = tensor->dtype == CLML_DTYPE_UINT16;
    const int bits = FORMATS[file->format].bits;
    if (!range.is_set && is_deep && bits < 16) {
        message_warning("%s: %s holds %d bits of the 16; PNG, TIFF and .npy keep them all",
                        file->path, FORMATS[file->format].name, bits);
        range = (levels){bits == 8, 0, UINT16_MAX};
    }
    if (!range.is_set) {
        narrow->view = *tensor;
        return is_deep || tensor->dtype == CLML_DTYPE_UINT8 ||
               CLI_FAIL(error,
                        "a picture cannot hold %s: write .npy, or say which values are black and "
                        "white, as with --levels 0,1 or --levels auto",
                        clml_dtype_name(tensor->dtype));
    }
    return files_allocate(CLML_DTYPE_UINT8, &tensor->shape, narrow, error) &&
           OK(clml_host_tensor_quantize(tensor, range.black, range.white, narrow->memory, error));
}

static bool write_picture(const output_file *file, const clml_host_tensor *tensor, json_t *line,
                          clml_error *error)
{
    clml_encode_options options =
        picture_file_encoding(file->path, FORMATS[file->format].codec, file->origin);
    options.jpeg_quality = file->quality ? file->quality : options.jpeg_quality;
    owned_tensor fitted = {0};
    clml_bytes *bytes = NULL;
    clml_error cause;
    const bool is_written =
        ((fit_to_format(file, tensor, &fitted, &cause) &&
          OK(clml_host_tensor_encode_picture(&fitted.view, &options, &bytes, &cause))) ||
         CLI_FAIL(error, "cannot write %s: %s", file->path, cause.message)) &&
        OK(clml_output_save(file->path, bytes->data, bytes->size, error));
    if (is_written && file->format == FORMAT_JPEG && tensor->shape.rank == 3 &&
        tensor->shape.sides[2] % 2 == 0) {
        message_warning("%s: JPEG has no alpha, so that is left out", file->path);
    }
    if (is_written) {
        describe(line, file->path, &fitted.view);
    }
    clml_bytes_free(bytes);
    g_free(fitted.memory);
    return is_written;
}

bool files_write(const output_file *file, const clml_host_tensor *tensor, json_t *line,
                 clml_error *error)
{
    if (!outputs_prepare(file->path, error)) {
        return false;
    }
    if (file->format != FORMAT_NPY) {
        return write_picture(file, tensor, line, error);
    }
    describe(line, file->path, tensor);
    clml_output *output = NULL;
    return OK(clml_output_create(file->path, 0, &output, error)) &&
           OK(clml_output_finish(output, clml_host_tensor_write(tensor, output, error), error));
}
