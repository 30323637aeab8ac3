/* From elements to a .npy file or a picture file. */
#include <stdlib.h>

#include "core/error.h"
#include "image/stored.h"
#include "tensor/io/io.h"
#include "tensor/io/npy.h"
#include "tensor/tensor.h"

clml_status host_tensor_check(const clml_host_tensor *tensor, size_t *count, clml_error *error)
{
    REQUIRE(tensor, error);
    if (!clml_dtype_name(tensor->dtype)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not an element type", (int)tensor->dtype);
    }
    TRY(shape_count_elements(&tensor->shape, count, error));
    return *count > 0 && !tensor->data
               ? FAIL(error, CLML_ERROR_ARGUMENT, "the tensor's data is NULL")
               : CLML_OK;
}

clml_status clml_host_tensor_write(const clml_host_tensor *tensor, clml_output *output,
                                   clml_error *error)
{
    REQUIRE(output, error);
    size_t count = 0;
    TRY(host_tensor_check(tensor, &count, error));
    char header[NPY_MAX_WRITTEN_HEADER_BYTES];
    TRY(clml_output_write(output, header, npy_write_header(tensor->dtype, &tensor->shape, header),
                          error));
    return count > 0 ? clml_output_write(output, tensor->data,
                                         count * clml_dtype_bytes(tensor->dtype), error)
                     : CLML_OK;
}

clml_status clml_tensor_save(clml_tensor *tensor, const char *path, clml_error *error)
{
    REQUIRE(tensor, error);
    REQUIRE(path, error);
    const clml_tensor_info *info = &tensor->info;
    const size_t bytes = size_mul(info->count, clml_dtype_bytes(info->dtype));
    g_auto(array) elements = {0};
    if (!array_extend(&elements, size_max(bytes, 1), 1)) {
        return FAIL_MEMORY(error, "the array");
    }
    TRY(clml_tensor_read(tensor, elements.items, bytes, error));
    clml_output *output;
    /* To the _save calls, "-" is an ordinary name. */
    TRY(clml_output_create(g_str_equal(path, "-") ? "./-" : path, 0, &output, error));
    const clml_host_tensor read = {info->dtype, info->shape, elements.items};
    return clml_output_finish(output, clml_host_tensor_write(&read, output, error), error);
}

clml_status clml_host_tensor_encode_picture(const clml_host_tensor *tensor,
                                            const clml_encode_options *options, clml_bytes **out,
                                            clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    size_t count = 0;
    TRY(host_tensor_check(tensor, &count, error));
    const size_t *sides = tensor->shape.sides;
    const size_t channels = tensor->shape.rank == 3 ? sides[2] : 1;
    if (tensor->shape.rank < 2 || tensor->shape.rank > 3 || count == 0 ||
        channels > STORED_MAX_CHANNELS || size_max(sides[0], sides[1]) > INT32_MAX) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a picture's shape is (height, width), or that and 1 to 4 channels; not %s",
                    shape_to_text(&tensor->shape).text);
    }
    if (tensor->dtype != CLML_DTYPE_UINT8 && tensor->dtype != CLML_DTYPE_UINT16) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a picture holds uint8 or uint16, not %s",
                    clml_dtype_name(tensor->dtype));
    }
    const clml_pixel_format format = stored_format(channels, tensor->dtype == CLML_DTYPE_UINT16);
    const clml_image image = {tensor->data, (uint32_t)sides[1], (uint32_t)sides[0],
                              sides[1] * stored_pixel_bytes(format), format};
    return stored_encode(&image, options, out, error);
}
