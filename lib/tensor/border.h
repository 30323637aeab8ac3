/* Borders on the host. */
#ifndef TENSOR_BORDER_H
#define TENSOR_BORDER_H

#include <clml/tensor.h>

typedef int64_t tensor_index;
#include "tensor/border_rules.h"

/* The index that `at` reads on a side of `size` elements; -1 if it reads the constant. */
static inline int64_t border_index(clml_border border, int64_t at, int64_t size)
{
    switch (border) {
    case CLML_BORDER_REPLICATE:
        return border_replicate(at, size);
    case CLML_BORDER_REFLECT:
        return border_reflect(at, size);
    case CLML_BORDER_WRAP:
        return border_wrap(at, size);
    case CLML_BORDER_REFLECT_101:
        return border_reflect_101(at, size);
    default:
        return at >= 0 && at < size ? at : -1;
    }
}

#endif
