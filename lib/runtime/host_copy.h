/* Copies between ordinary memory and a stream's pinned block. One core copies several times more
 * slowly than a GPU's link moves the data, so a copy of many megabytes uses several threads. */
#ifndef RUNTIME_HOST_COPY_H
#define RUNTIME_HOST_COPY_H

#include <stdbool.h>
#include <stddef.h>

/* `is_for_device` says that a device reads the copy next. */
void host_copy(void *to, const void *from, size_t bytes, bool is_for_device, size_t thread_limit);

#endif
