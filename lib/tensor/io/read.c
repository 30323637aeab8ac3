/* From a file of any format to elements in C order. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/file_type.h"
#include "core/options.h"
#include "image/stored.h"
#include "tensor/io/io.h"
#include "tensor/io/npy.h"
#include "tensor/strided_copy.h"
#include "tensor/tensor.h"

OPTIONS_DEFINE(clml_tensor_file_options, CLML_TENSOR_FILE_OPTIONS_INIT, max_pixels);

static const uint64_t KNOWN_FLAGS = 2 * CLML_TENSOR_FILE_TABLES - 1;
static const char ZIP_MARK[] = "PK\3\4";

enum {
    SNIFFED_BYTES = 64
};

typedef struct file_block {
    clml_tensor_file result;
    array memory; /* Holds the elements, unless the picture does. */
    clml_picture *picture;
} file_block;

static void swap_bytes(uint8_t *items, size_t bytes, size_t element_bytes)
{
    for (uint8_t *item = items; item < items + bytes; item += element_bytes) {
        for (size_t low = 0, high = element_bytes - 1; low < high; low++, high--) {
            const uint8_t byte = item[low];
            item[low] = item[high];
            item[high] = byte;
        }
    }
}

static clml_status turn_to_c_order(file_block *block, clml_error *error)
{
    clml_host_tensor *tensor = &block->result.tensor;
    array turned = {0};
    if (!array_extend(&turned, block->result.bytes, 1)) {
        return FAIL_MEMORY(error, "the array");
    }
    const tensor_layout packed = layout_in_c_order(&tensor->shape);
    strided_copy copy = {
        turned.items, tensor->data, clml_dtype_bytes(tensor->dtype), tensor->shape.rank, {{0}}};
    int64_t stride = 1;
    for (size_t i = 0; i < copy.rank; i++) {
        copy.axes[i] = (strided_axis){(int64_t)tensor->shape.sides[i], packed.strides[i], stride};
        stride *= copy.axes[i].size;
    }
    strided_copy_run(&copy, 1);
    array_free(&block->memory);
    block->memory = turned;
    tensor->data = turned.items;
    return CLML_OK;
}

/* A stream's size is unknown, so its buffer grows only as the bytes arrive. */
static clml_status read_items(input_file *file, const npy_array *header, clml_error *error)
{
    const size_t end = size_add(header->header_bytes, header->item_bytes);
    const size_t limit = input_limit(file);
    if (input_known_size(file) >= header->header_bytes) {
        TRY(npy_check_size(header, input_known_size(file), error));
    }
    if (end > limit) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "%s of shape %s takes %zu bytes, which is past the limit of %zu (--max-bytes)",
                    clml_dtype_name(header->dtype), shape_to_text(&header->shape).text, end, limit);
    }
    TRY(input_fill(file, size_add(end, 1), error));
    return npy_check_size(header, file->buffer.count, error);
}

static clml_status read_npy(input_file *file, file_block *block, clml_error *error)
{
    size_t header_bytes = 0;
    npy_array header;
    TRY(npy_measure_header(file->buffer.items, file->buffer.count, &header_bytes, error));
    TRY(input_fill(file, header_bytes, error));
    TRY(npy_parse_header(file->buffer.items, file->buffer.count, &header, error));
    TRY(read_items(file, &header, error));
    block->memory = file->buffer;
    file->buffer = (array){0};

    const size_t element_bytes = clml_dtype_bytes(header.dtype);
    uint8_t *items = (uint8_t *)block->memory.items + header_bytes;
    if (header_bytes % element_bytes != 0) {
        items = memmove(block->memory.items, items, header.item_bytes);
    }
    if (element_bytes > 1 && header.is_big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN)) {
        swap_bytes(items, header.item_bytes, element_bytes);
    }
    for (size_t i = 0; header.dtype == CLML_DTYPE_BOOL && i < header.item_bytes; i++) {
        items[i] = items[i] != 0;
    }
    block->result = (clml_tensor_file){
        .tensor = {header.dtype, header.shape, items},
        .bytes = header.item_bytes,
        .has_more = block->memory.count > header_bytes + header.item_bytes,
    };
    return header.is_fortran_order && header.item_bytes > 0 ? turn_to_c_order(block, error)
                                                            : CLML_OK;
}

static clml_status read_picture(input_file *file, const clml_tensor_file_options *options,
                                file_block *block, clml_error *error)
{
    clml_picture_options decoding = CLML_PICTURE_OPTIONS_INIT;
    if (!(options->flags & CLML_TENSOR_FILE_GRAY8)) {
        decoding.format =
            options->flags & CLML_TENSOR_FILE_NO_ALPHA ? PIXEL_STORED_OPAQUE : PIXEL_STORED;
    }
    decoding.ignore_orientation = options->flags & CLML_TENSOR_FILE_IGNORE_ORIENTATION;
    decoding.max_pixels = options->max_pixels;
    TRY(stored_read(file, &decoding, &block->picture, error));
    const clml_image *image = &block->picture->image;
    const size_t channels = stored_channels(image->format);
    block->result = (clml_tensor_file){
        .tensor = {stored_is_deep(image->format) ? CLML_DTYPE_UINT16 : CLML_DTYPE_UINT8,
                   {channels > 1 ? 3 : 2,
                    {image->height, image->width, channels > 1 ? channels : 0}},
                   image->data},
        .bytes = image->stride_bytes * image->height,
        .picture = block->picture,
        .has_more = block->picture->has_more_pictures,
    };
    return CLML_OK;
}

static clml_status read_table(input_file *file, file_block *block, clml_error *error)
{
    clml_tensor_file *result = &block->result;
    TRY(number_table_read(file, &block->memory, &result->tensor.shape, error));
    result->tensor.dtype = CLML_DTYPE_FLOAT64;
    result->tensor.data = block->memory.items;
    result->bytes = block->memory.count * sizeof(double);
    return CLML_OK;
}

static clml_status read_any(input_source source, const clml_tensor_file_options *options,
                            file_block *block, clml_error *error)
{
    g_auto(input_file) file = {0};
    source.max_bytes = options->max_bytes;
    TRY(input_open(&file, source, error));
    TRY(input_fill(&file, SNIFFED_BYTES, error));
    const uint8_t *start = file.buffer.items;
    const size_t size = file.buffer.count;
    const bool takes_pictures = options->flags & CLML_TENSOR_FILE_PICTURES;
    clml_image_codec codec;
    if (size == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the file is empty");
    }
    if (npy_has_mark(start, size)) {
        return read_npy(&file, block, error);
    }
    if (takes_pictures && sniff_image(start, size, &codec, NULL) != CLML_ERROR_MALFORMED) {
        return read_picture(&file, options, block, error);
    }
    if (size >= strlen(ZIP_MARK) && memcmp(start, ZIP_MARK, strlen(ZIP_MARK)) == 0) {
        return FAIL(
            error, CLML_ERROR_UNSUPPORTED,
            "this is a zip archive, such as an .npz or a spreadsheet: unpack or export one array");
    }
    if (options->flags & CLML_TENSOR_FILE_TABLES) {
        return read_table(&file, block, error);
    }
    if (sniff_image(start, size, &codec, NULL) == CLML_OK) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "not a .npy file; to read a picture, set CLML_TENSOR_FILE_PICTURES");
    }
    return FAIL(error, CLML_ERROR_MALFORMED, "not a %s.npy file",
                takes_pictures ? "PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM, PPM or " : "");
}

static clml_status load(input_source source, const clml_tensor_file_options *given,
                        clml_tensor_file **out, clml_error *error)
{
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    TRY(options_read(&options, given, "clml_tensor_file_options", error));
    if (options.flags & ~KNOWN_FLAGS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags %#jx", (uintmax_t)options.flags);
    }
    file_block *block = calloc(1, sizeof *block);
    if (!block) {
        return FAIL_MEMORY(error, "the array");
    }
    *out = &block->result;
    const clml_status status = read_any(source, &options, block, error);
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_tensor_file_free);
    }
    return error_in_file(source.path, status, error);
}

clml_status clml_tensor_file_load(const char *path, const clml_tensor_file_options *options,
                                  clml_tensor_file **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return load((input_source){.path = path}, options, out, error);
}

clml_status clml_tensor_file_decode(const void *data, size_t size,
                                    const clml_tensor_file_options *options, clml_tensor_file **out,
                                    clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    return load((input_source){.data = data, .size = size}, options, out, error);
}

clml_status clml_tensor_file_read(const char *name, FILE *stream,
                                  const clml_tensor_file_options *options, clml_tensor_file **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(stream, error);
    return load((input_source){.stream = stream, .path = name}, options, out, error);
}

void clml_tensor_file_free(clml_tensor_file *file)
{
    file_block *block = (file_block *)file;
    if (block) {
        free(block->memory.items);
        clml_picture_free(block->picture);
        free(block);
    }
}

clml_status clml_tensor_load(clml_tensor_engine *engine, const char *path,
                             const clml_tensor_file_options *options, clml_tensor **out,
                             clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(engine, error);
    clml_tensor_file *file;
    TRY(clml_tensor_file_load(path, options, &file, error));
    const clml_host_tensor *read = &file->tensor;
    const clml_status status =
        clml_tensor_create(engine, read->dtype, &read->shape, read->data, out, error);
    clml_tensor_file_free(file);
    return error_in_file(path, status, error);
}
