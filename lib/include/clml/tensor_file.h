/* Tensors in files: NumPy's .npy, pictures, and small tables of numbers. Reading needs no device,
 * so a file's shape can go into the estimate for the device "auto". Calls without a clml_tensor may
 * run on several threads at once. */
#ifndef CLML_TENSOR_FILE_H
#define CLML_TENSOR_FILE_H

#include <clml/image.h>
#include <clml/output.h>
#include <clml/tensor.h>
#include <stdio.h>

CLML_BEGIN_DECLS

/* A borrowed view of elements in host memory, in C order and the host's byte order. Fixed. */
typedef struct clml_host_tensor {
    clml_dtype dtype;
    clml_shape shape;
    const void *data;
} clml_host_tensor;

/* Element `index` in C order, which must exist. Integers past 2^53 lose bits. */
CLML_API double clml_host_tensor_get(const clml_host_tensor *tensor, size_t index);

/* ---- Reading ----
 * Formats are told apart by content, and gzip is unpacked. A .npy file may have any clml_dtype,
 * byte order and axis order, and the versions 1 to 3. Other elements, such as objects, complex
 * numbers and records, give CLML_ERROR_UNSUPPORTED. */

/* Also reads the formats of <clml/image.h>, with the file's own channels and depth. Grey has the
 * shape (height, width). Grey with alpha, RGB and RGBA have a third side of 2, 3 and 4. The type is
 * UINT8, or UINT16 for more than 8 bits; samples are scaled to its whole range. */
#define CLML_TENSOR_FILE_PICTURES UINT64_C(1)
/* The next three change how CLML_TENSOR_FILE_PICTURES reads. This leaves alpha out. */
#define CLML_TENSOR_FILE_NO_ALPHA UINT64_C(2)
/* Reads a picture as CLML_PIXEL_GRAY8. */
#define CLML_TENSOR_FILE_GRAY8 UINT64_C(4)
/* Keeps a picture as it is stored, instead of turning it upright. */
#define CLML_TENSOR_FILE_IGNORE_ORIENTATION UINT64_C(8)
/* Also reads text with a row of numbers on each line and no header, as FLOAT64 of shape (rows,
 * columns). Blanks, tabs, commas, semicolons or bars separate them. A number may be a fraction such
 * as 1/9, and a comma within one is its decimal mark. Lists in brackets, as Python and MATLAB write
 * them, are read too, and so is one line such as "1 2; 3 4". "# " starts a comment. It needs the
 * feature `text`. */
#define CLML_TENSOR_FILE_TABLES UINT64_C(16)

typedef struct clml_tensor_file_options {
    size_t size;
    uint64_t flags;      /* CLML_TENSOR_FILE_... bits. */
    size_t max_bytes;    /* Of the file, unpacked. 0 is as for CLML_DEFAULT_MAX_BYTES. */
    uint64_t max_pixels; /* Of a picture. */
} clml_tensor_file_options;

#define CLML_TENSOR_FILE_OPTIONS_INIT                                   \
    {                                                                   \
        sizeof(clml_tensor_file_options), 0, 0, CLML_DEFAULT_MAX_PIXELS \
    }
CLML_API void clml_tensor_file_options_init(clml_tensor_file_options *options, size_t size);

typedef struct clml_tensor_file {
    clml_host_tensor tensor;
    size_t bytes; /* Of its elements. */
    /* NULL unless the file is a picture. Read its metadata here, but not its pixels. */
    const clml_picture *picture;
    bool has_more; /* Other arrays or pictures follow the first, which alone was read. */
} clml_tensor_file;

/* A header that promises more than the file or the limit holds is refused before any memory is
 * taken for it. */
CLML_API clml_status clml_tensor_file_load(const char *path,
                                           const clml_tensor_file_options *options,
                                           clml_tensor_file **out, clml_error *error);
CLML_API clml_status clml_tensor_file_decode(const void *data, size_t size,
                                             const clml_tensor_file_options *options,
                                             clml_tensor_file **out, clml_error *error);
/* From where the stream stands. It stays open, and messages call it `name`. */
CLML_API clml_status clml_tensor_file_read(const char *name, FILE *stream,
                                           const clml_tensor_file_options *options,
                                           clml_tensor_file **out, clml_error *error);
CLML_API void clml_tensor_file_free(clml_tensor_file *file);

/* clml_tensor_file_load, and then clml_tensor_create. */
CLML_API clml_status clml_tensor_load(clml_tensor_engine *engine, const char *path,
                                      const clml_tensor_file_options *options, clml_tensor **out,
                                      clml_error *error);

/* ---- Writing ---- */

/* These write .npy, as numpy.save does. A file appears whole or not at all. */
CLML_API clml_status clml_tensor_save(clml_tensor *tensor, const char *path, clml_error *error);
CLML_API clml_status clml_host_tensor_write(const clml_host_tensor *tensor, clml_output *output,
                                            clml_error *error);

/* Encodes a tensor that is shaped as CLML_TENSOR_FILE_PICTURES says, or has a third side of 1. PNG
 * and TIFF take UINT8 and UINT16. So do HEIC and AVIF, which keep 10 and 12 bits. WebP and JPEG
 * take UINT8, and JPEG drops alpha. */
CLML_API clml_status clml_host_tensor_encode_picture(const clml_host_tensor *tensor,
                                                     const clml_encode_options *options,
                                                     clml_bytes **out, clml_error *error);

/* Makes any tensor visible: sets a byte of `levels` for each element, from 0 at `black` to 255 at
 * `white`. Values beyond are clamped, and NaN becomes 0. If `black` equals `white`, the least and
 * the greatest finite element take their places. */
CLML_API clml_status clml_host_tensor_quantize(const clml_host_tensor *tensor, double black,
                                               double white, uint8_t *levels, clml_error *error);

/* Draws the shifts of clml_tensor_block_motion as an RGB picture of the frames' size. A still block
 * is white, and the longest shift has full colour: red to the right, yellow-green downwards, cyan
 * to the left and violet upwards. */
CLML_API clml_status clml_motion_draw(const clml_host_tensor *shifts, uint32_t block_size,
                                      uint32_t width, uint32_t height, clml_picture **out,
                                      clml_error *error);

CLML_END_DECLS

#endif
