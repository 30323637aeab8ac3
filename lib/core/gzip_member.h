/* Unpacks gzip data, one member after another: by ISA-L, or by zlib in a build without it. */
#ifndef CORE_GZIP_MEMBER_H
#define CORE_GZIP_MEMBER_H

#include <zlib.h>

/* Start it as {0}, and open `stream` for gzip. End it with inflateEnd and free(body). */
typedef struct gzip_member {
    z_stream stream;
    struct gzip_body *body;
} gzip_member;

/* As zlib's inflate. After Z_STREAM_END and inflateReset it goes on with the next member. */
int gzip_member_inflate(gzip_member *member);

#endif
