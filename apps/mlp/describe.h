/* What a model holds: its shape, its columns and its learning curve. */
#ifndef MLP_DESCRIBE_H
#define MLP_DESCRIBE_H

#include "common/json_line.h"
#include "mlp/job.h"

bool describe_write(const job *work, text_file *file, clml_error *error);
/* The losses by epoch, as SVG. */
bool describe_write_curve(const job *work, text_file *file, clml_error *error);

/* The widths, such as "10-16-3". The caller frees it with g_free. */
char *describe_shape(const clml_mlp_info *info);
/* The task, the widths and the epochs. */
json_t *describe_network(const clml_mlp_info *info);

#endif
