/* The weights and masks that OpenCV derives from a filter's parameters. Arrays are for g_free. */
#ifndef TENSOR_FILTER_WINDOWS_H
#define TENSOR_FILTER_WINDOWS_H

#include <clml/filter.h>

/* The side that a Gaussian gets if none is given. */
double window_gaussian_side(double sigma, clml_dtype dtype);
/* The weights along one axis. They add up to 256 for UINT8, and otherwise to 1. */
double *window_gaussian(size_t side, double sigma, clml_dtype dtype);

/* exp(-r^2 / 2 sigma^2) on a square of 2 radius + 1 cells, and 0 outside the disc. */
double *window_disc(int64_t radius, double sigma);

/* The mask of a cross or an ellipse. Both pairs are y, then x. */
uint8_t *window_element(clml_element_shape shape, const int64_t sides[2], const int64_t anchors[2]);

#endif
