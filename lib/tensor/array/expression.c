#include "tensor/array/expression.h"

#include "core/error.h"

void expression_discard(clml_tensor *tensor)
{
    tensor->expression = NULL;
}

clml_status clml_tensor_evaluate(clml_tensor *tensor, clml_error *error)
{
    REQUIRE(tensor, error);
    return CLML_OK;
}
