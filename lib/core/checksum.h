/* The CRC-32 of gzip and PNG, on several threads. */
#ifndef CORE_CHECKSUM_H
#define CORE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint32_t checksum_of(const void *data, size_t bytes, size_t thread_limit);

#endif
