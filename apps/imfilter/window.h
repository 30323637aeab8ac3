/* The filter that the command line asks for. */
#ifndef IMFILTER_WINDOW_H
#define IMFILTER_WINDOW_H

#include <clml/context.h>

#include "imfilter/options.h"

typedef struct window {
    const settings *given;
    size_t width;
    size_t height;
    double *weights; /* Those of --kernel, or NULL; */
    uint8_t *mask;   /* and which of them are not 0. */
} window;

/* Reads --kernel. Clear the window even if this fails. */
bool window_start(window *self, const settings *given, clml_error *error);
void window_clear(window *self);

void window_estimate(const window *self, const clml_tensor_file *file, clml_job *sum);
/* `is_picture` tells that a second or a fourth channel is alpha. */
bool window_apply(const window *self, clml_tensor *image, bool is_picture, clml_tensor **out,
                  clml_error *error);

#endif
