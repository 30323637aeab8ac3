/* Copies between ordinary memory and a stream's pinned block. One core copies several times more
 * slowly than a GPU's link moves the data, so a copy of many megabytes uses several threads. */
#ifndef RUNTIME_HOST_COPY_H
#define RUNTIME_HOST_COPY_H

#include <stddef.h>

void host_copy(void *to, const void *from, size_t bytes, size_t thread_limit);
/* For data that a device reads next. */
void host_copy_for_device(void *to, const void *from, size_t bytes, size_t thread_limit);

#endif
