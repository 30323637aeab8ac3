/* Stands in for export_onnx.c in a build without the feature `onnx`. */
#include "mlp/io/export.h"

clml_status mlp_export_onnx(const clml_mlp_model *model, const char *name, clml_bytes **out,
                            clml_error *error)
{
    (void)model;
    (void)name;
    (void)out;
    return FAIL_WITHOUT_FEATURE(error, "onnx", "protobuf-c with its compiler, and Jansson");
}
