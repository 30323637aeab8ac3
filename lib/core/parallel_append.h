/* Parallel tasks that each find an unknown number of items. */
#ifndef CORE_PARALLEL_APPEND_H
#define CORE_PARALLEL_APPEND_H

#include <clml/base.h>

#include "core/sizes.h"

/* Appends the task's items to `found`, which starts empty. */
typedef clml_status parallel_append_task(size_t task, void *user, array *found, clml_error *error);

/* As parallel_try. It appends the items to `out` in the order of the tasks. */
clml_status parallel_append(size_t count, size_t thread_limit, parallel_append_task *run,
                            void *user, size_t item_bytes, array *out, clml_error *error);

#endif
