#include "tensor/filter/windows.h"

#include <math.h>

#include "tensor/filter/backend.h"

/* Without a sigma, sides 1 to 9 have these weights in 256ths, from the centre outwards. */
static const uint16_t SMALL_GAUSSIANS[][5] = {
    {256}, {128, 64}, {96, 64, 16}, {72, 56, 28, 8}, {60, 51, 30, 13, 4},
};

double window_gaussian_side(double sigma, clml_dtype dtype)
{
    const double side = rint(sigma * (dtype == CLML_DTYPE_UINT8 ? 6 : 8) + 1);
    return fmod(side, 2) == 0 ? side + 1 : side;
}

/* Makes the weights whole and their sum `total`. Each rounding's error is carried inwards. */
static void make_whole(double *weights, size_t side, double total)
{
    double carried = 0;
    double left = total;
    for (size_t i = 0; i < side / 2; i++) {
        const double wanted = weights[i] * total + carried;
        weights[i] = weights[side - 1 - i] = rint(wanted);
        carried = wanted - weights[i];
        left -= 2 * weights[i];
    }
    weights[side / 2] = left;
}

static void scale_weights(double *weights, size_t side, double factor)
{
    for (size_t i = 0; i < side; i++) {
        weights[i] *= factor;
    }
}

double *window_gaussian(size_t side, double sigma, clml_dtype dtype)
{
    const size_t radius = side / 2;
    const bool is_listed = sigma <= 0 && radius < COUNT_OF(SMALL_GAUSSIANS);
    sigma = sigma > 0 ? sigma : 0.3 * ((double)radius - 1) + 0.8;
    double *weights = g_new0(double, side);
    double sum = 0;
    for (size_t i = 0; i < side; i++) {
        const size_t distance = i < radius ? radius - i : i - radius;
        const double sigmas = (double)distance / sigma;
        weights[i] = is_listed ? SMALL_GAUSSIANS[radius][distance] : exp(-0.5 * sigmas * sigmas);
        sum += weights[i];
    }
    scale_weights(weights, side, 1 / sum);
    if (dtype == CLML_DTYPE_UINT8) {
        make_whole(weights, side, 0x1p8);
    } else if (dtype == CLML_DTYPE_UINT16) { /* OpenCV works in fixed point here too. */
        make_whole(weights, side, 0x1p16);
        scale_weights(weights, side, 0x1p-16);
    }
    return weights;
}

double *window_disc(int64_t radius, double sigma)
{
    const int64_t side = 2 * radius + 1;
    double *weights = g_new(double, (size_t)(side * side));
    for (int64_t y = -radius; y <= radius; y++) {
        for (int64_t x = -radius; x <= radius; x++) {
            const int64_t square = y * y + x * x;
            weights[(y + radius) * side + x + radius] =
                square <= radius * radius ? exp(-0.5 * (double)square / (sigma * sigma)) : 0;
        }
    }
    return weights;
}

/* How far row `y` of an ellipse reaches to each side of its centre. */
static int64_t ellipse_reach(const int64_t sides[2], int64_t y)
{
    const int64_t radius_y = sides[FILTER_Y] / 2;
    const int64_t radius_x = sides[FILTER_X] / 2;
    const double inverse = radius_y > 0 ? 1 / (double)(radius_y * radius_y) : 0;
    return llrint((double)radius_x * sqrt((double)(y * (2 * radius_y - y)) * inverse));
}

uint8_t *window_element(clml_element_shape shape, const int64_t sides[2], const int64_t anchors[2])
{
    const int64_t width = sides[FILTER_X];
    uint8_t *mask = g_malloc(sides[FILTER_Y] * width);
    for (int64_t y = 0; y < sides[FILTER_Y]; y++) {
        const int64_t reach = ellipse_reach(sides, y);
        for (int64_t x = 0; x < width; x++) {
            mask[y * width + x] = shape == CLML_ELEMENT_CROSS
                                      ? y == anchors[FILTER_Y] || x == anchors[FILTER_X]
                                      : llabs(x - width / 2) <= reach;
        }
    }
    return mask;
}
