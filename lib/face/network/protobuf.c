#include "face/network/protobuf.h"

#include <string.h>

enum {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_BYTES = 2,
    WIRE_FIXED32 = 5,
};

static bool take_varint(proto_bytes *rest, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 64 && rest->size > 0; shift += 7) {
        const uint8_t byte = *rest->data++;
        rest->size--;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

/* Takes a field's length if it has one, and gives the size of what follows. */
static bool take_size(proto_bytes *rest, uint64_t wire_type, uint64_t *size)
{
    if (wire_type == WIRE_VARINT) {
        proto_bytes after = *rest;
        const bool is_whole = take_varint(&after, size);
        *size = rest->size - after.size;
        return is_whole;
    }
    *size = wire_type == WIRE_FIXED64 ? 8 : 4;
    return wire_type == WIRE_BYTES ? take_varint(rest, size)
                                   : wire_type == WIRE_FIXED64 || wire_type == WIRE_FIXED32;
}

bool proto_next(proto_bytes *rest, uint64_t number, proto_bytes *field)
{
    proto_bytes at = *rest;
    uint64_t key;
    uint64_t size;
    while (take_varint(&at, &key) && take_size(&at, key & 7, &size) && size <= at.size) {
        const proto_bytes found = {at.data, size};
        *rest = at = (proto_bytes){at.data + size, at.size - size};
        if (key >> 3 == number) {
            *field = found;
            return true;
        }
    }
    return false;
}

proto_bytes proto_find(proto_bytes message, uint64_t number)
{
    proto_bytes field = {(const uint8_t *)"", 0};
    proto_next(&message, number, &field);
    return field;
}

size_t proto_integers(proto_bytes message, uint64_t number, uint64_t *values, size_t capacity)
{
    size_t count = 0;
    for (proto_bytes field; proto_next(&message, number, &field);) {
        for (uint64_t value; take_varint(&field, &value); count++) {
            if (count < capacity) {
                values[count] = value;
            }
        }
    }
    return count;
}

bool proto_equals(proto_bytes string, const char *text)
{
    return string.size == strlen(text) && memcmp(string.data, text, string.size) == 0;
}
