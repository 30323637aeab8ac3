/* Image filters with OpenCV's parameters, borders and pixels.
 *
 * An image is a tensor of shape (height, width) or (height, width, channels), of type UINT8,
 * UINT16, INT16, FLOAT32 or FLOAT64. A result has the image's shape. A window may be larger than
 * the image.
 *
 * Nothing is flipped: cell (i, j) of the window of pixel (y, x) lies on pixel
 * (y + i - anchor_y, x + j - anchor_x). An anchor of -1 is the centre, which is side / 2. Integer
 * results are rounded to the nearest, with ties to even, and saturated.
 *
 * "Exact" below means the pixels of OpenCV without Intel's IPP, on every device and in the
 * reference. Other weighted sums are taken in float32, or in float64 if the image or the result is.
 * They differ from OpenCV's, and between devices, by that rounding: about 1e-6 of the sum of the
 * terms' sizes in float32. So an integer result that is nearly a tie may differ by 1. */
#ifndef CLML_FILTER_H
#define CLML_FILTER_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* The longest side of a window, and of a median's. */
#define CLML_MAX_FILTER_SIDE 4095
#define CLML_MAX_MEDIAN_SIDE 255
/* The most iterations of an erosion or a dilation. */
#define CLML_MAX_FILTER_ITERATIONS 4095

/* ---- Weighted sums ---- */

typedef struct clml_filter_options {
    size_t size;
    int32_t anchor_x;
    int32_t anchor_y;
    clml_border border; /* CLML_BORDER_CONSTANT gives 0. */
    clml_dtype dtype;   /* Of the result: any type of image. The default is the image's. */
    double delta;       /* Added to each result before it is rounded. */
} clml_filter_options;

#define CLML_FILTER_OPTIONS_INIT                                                            \
    {                                                                                       \
        sizeof(clml_filter_options), -1, -1, CLML_BORDER_REFLECT_101, CLML_DTYPE_DEFAULT, 0 \
    }
CLML_API void clml_filter_options_init(clml_filter_options *options, size_t size);

/* OpenCV's filter2D. `weights` has `height` rows of `width`, and the time grows with their number.
 * It adds in OpenCV's order, with fused multiply-adds. So UINT8 is exact on a device that has them,
 * except at near ties where OpenCV takes a Fourier transform (from 130 weights on) or does not fuse
 * (at the end of a row). */
CLML_API clml_status clml_tensor_filter_2d(clml_tensor *image, const double *weights, size_t width,
                                           size_t height, const clml_filter_options *options,
                                           clml_tensor **out, clml_error *error);

/* OpenCV's sepFilter2D: the weight of cell (i, j) is y_weights[i] * x_weights[j]. */
CLML_API clml_status clml_tensor_separable_filter(clml_tensor *image, const double *x_weights,
                                                  size_t width, const double *y_weights,
                                                  size_t height, const clml_filter_options *options,
                                                  clml_tensor **out, clml_error *error);

/* OpenCV's boxFilter and blur: the window's mean if `normalize`, and otherwise its sum. Integers
 * are added without rounding. The mean of UINT8 is exact for odd sides up to 127; with an even
 * side, OpenCV's may differ by 1. */
CLML_API clml_status clml_tensor_box_filter(clml_tensor *image, size_t width, size_t height,
                                            bool normalize, const clml_filter_options *options,
                                            clml_tensor **out, clml_error *error);

/* OpenCV's GaussianBlur; exact for UINT8. Sides are odd. A side of 0 follows from its sigma, and a
 * sigma of 0 or less from its side, except that such a `sigma_y` is first replaced by `sigma_x`. */
CLML_API clml_status clml_tensor_gaussian_blur(clml_tensor *image, size_t width, size_t height,
                                               double sigma_x, double sigma_y, clml_border border,
                                               clml_tensor **out, clml_error *error);

/* ---- Filters that keep edges ---- */

/* OpenCV's medianBlur, over a square with an odd side and CLML_BORDER_REPLICATE; exact. A side
 * above 5 needs UINT8. A window that holds a NaN gives an unspecified value. */
CLML_API clml_status clml_tensor_median_blur(clml_tensor *image, size_t side, clml_tensor **out,
                                             clml_error *error);

/* OpenCV's bilateralFilter, for UINT8 or FLOAT32 with 1 or 3 channels. The window is a disc whose
 * radius is diameter / 2, or 1.5 sigma_space if `diameter` is 0, and 1 at least. A sigma of 1e-6 or
 * less copies the image, and a NaN spreads.
 *
 * UINT8 is exact but for a few pixels in a million, which differ by 1, as they do between OpenCV's
 * own builds. FLOAT32 is within 1e-5 of the pixels' range, since OpenCV interpolates its weights.
 */
CLML_API clml_status clml_tensor_bilateral_filter(clml_tensor *image, size_t diameter,
                                                  double sigma_color, double sigma_space,
                                                  clml_border border, clml_tensor **out,
                                                  clml_error *error);

/* ---- Morphology ---- */

/* The structuring elements of OpenCV's getStructuringElement, with its numbers. */
typedef enum clml_element_shape {
    CLML_ELEMENT_RECTANGLE = 0,
    CLML_ELEMENT_CROSS = 1, /* The anchor's row and column. */
    CLML_ELEMENT_ELLIPSE = 2,
} clml_element_shape;

/* Sets the `height` rows of `width` bytes in `mask` to 1 within the element, and 0 outside. */
CLML_API clml_status clml_structuring_element(clml_element_shape shape, size_t width, size_t height,
                                              int32_t anchor_x, int32_t anchor_y, uint8_t *mask,
                                              clml_error *error);

typedef struct clml_morphology_options {
    size_t size;
    /* The element, as rows of bytes in which 0 leaves a cell out. NULL takes `shape`. */
    const uint8_t *mask;
    clml_element_shape shape;
    uint32_t iterations; /* 0 copies the image. */
    int32_t anchor_x;
    int32_t anchor_y;
    clml_border border;
    /* Without a value, CLML_BORDER_CONSTANT leaves the pixels outside the image out. */
    bool has_border_value;
    double border_value; /* For all channels. */
} clml_morphology_options;

#define CLML_MORPHOLOGY_OPTIONS_INIT                                              \
    {                                                                             \
        sizeof(clml_morphology_options), NULL, CLML_ELEMENT_RECTANGLE, 1, -1, -1, \
            CLML_BORDER_CONSTANT, false, 0                                        \
    }
CLML_API void clml_morphology_options_init(clml_morphology_options *options, size_t size);

/* OpenCV's erode and dilate: the least or the greatest pixel under an element of this size; exact.
 * A window that holds a NaN gives an unspecified value. */
CLML_API clml_status clml_tensor_erode(clml_tensor *image, size_t width, size_t height,
                                       const clml_morphology_options *options, clml_tensor **out,
                                       clml_error *error);
CLML_API clml_status clml_tensor_dilate(clml_tensor *image, size_t width, size_t height,
                                        const clml_morphology_options *options, clml_tensor **out,
                                        clml_error *error);

CLML_END_DECLS

#endif
