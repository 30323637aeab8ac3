/* Element-wise results that are not computed yet. */
#ifndef TENSOR_ARRAY_EXPRESSION_H
#define TENSOR_ARRAY_EXPRESSION_H

#include "tensor/tensor.h"

/* Ends the tensor's expression, if it has one, without computing it. */
void expression_discard(clml_tensor *tensor);

#endif
