/* Reading fields from Protocol Buffers' wire format. The built-in network needs this in every
 * build, so it cannot use protobuf-c, which is optional. */
#ifndef FACE_NETWORK_PROTOBUF_H
#define FACE_NETWORK_PROTOBUF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A message, a string or a number, as it is stored. */
typedef struct proto_bytes {
    const uint8_t *data;
    size_t size;
} proto_bytes;

/* Takes fields from `rest`, up to the next with this number. False if there is none; `rest` is then
 * empty, unless the message is damaged. */
bool proto_next(proto_bytes *rest, uint64_t number, proto_bytes *field);
/* The first such field, which is empty if there is none. */
proto_bytes proto_find(proto_bytes message, uint64_t number);
/* Gives the count of a repeated integer, packed or not, and stores up to `capacity` of them. */
size_t proto_integers(proto_bytes message, uint64_t number, uint64_t *values, size_t capacity);
bool proto_equals(proto_bytes string, const char *text);

#endif
