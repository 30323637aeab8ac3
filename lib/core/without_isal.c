/* Stands in for gzip_member.c in a build without the feature `isal`. */
#include "core/gzip_member.h"

int gzip_member_inflate(gzip_member *member)
{
    return inflate(&member->stream, Z_NO_FLUSH);
}
