#include "core/error.h"
#include "tensor/ranged/ranged.h"
clml_status ranged_run(clml_tensor_engine *engine, const clml_inner_product *product,
                       clml_tensor **out, const char *stage, clml_error *error)
{
    (void)engine;
    (void)product;
    (void)out;
    return FAIL(error, CLML_ERROR_UNSUPPORTED, "%s: not landed yet", stage);
}
clml_status ranged_run_into(clml_tensor_engine *engine, const clml_inner_product *product,
                            clml_tensor *const *out, const char *stage, clml_error *error)
{
    (void)engine;
    (void)product;
    (void)out;
    return FAIL(error, CLML_ERROR_UNSUPPORTED, "%s: not landed yet", stage);
}
