/* ISA-L unpacks more than twice as fast as zlib. zlib still reads the headers, so that the same
 * ones are refused in every build, wherever the input is cut. */
#include "core/gzip_member.h"

#include <isa-l/igzip_lib.h>
#include <stdbool.h>
#include <stdlib.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    AT_BLOCK_START = 128 /* In a z_stream's data_type. */
};

typedef struct gzip_body {
    bool has_started;
    bool is_damaged;
    struct inflate_state state;
} gzip_body;

#ifdef __x86_64__
__attribute__((target("avx"))) static void clear_upper_halves(void)
{
    _mm256_zeroupper();
}
#endif

/* ISA-L 2.30 returns with the upper halves of the vector registers in use. Until they are cleared,
 * an Intel core runs SSE code, such as libm's, up to 16 times as slowly. */
static int unpack(struct inflate_state *state)
{
    const int code = isal_inflate(state);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) {
        clear_upper_halves();
    }
#endif
    return code;
}

static int read_header(z_stream *stream, gzip_body *body)
{
    const int code = inflate(stream, Z_BLOCK);
    if (code == Z_OK && stream->data_type & AT_BLOCK_START) {
        isal_inflate_init(&body->state);
        body->state.crc_flag = ISAL_GZIP_NO_HDR_VER; /* It verifies the trailer. */
        body->has_started = true;
    }
    return code;
}

static int read_body(z_stream *stream, gzip_body *body)
{
    struct inflate_state *state = &body->state;
    state->next_in = (uint8_t *)stream->next_in;
    state->avail_in = stream->avail_in;
    state->next_out = stream->next_out;
    state->avail_out = stream->avail_out;
    body->is_damaged = body->is_damaged || unpack(state) != ISAL_DECOMP_OK;
    if (body->is_damaged) {
        return Z_DATA_ERROR;
    }
    const bool has_moved =
        state->avail_in != stream->avail_in || state->avail_out != stream->avail_out;
    stream->next_in = state->next_in;
    stream->avail_in = state->avail_in;
    stream->next_out = state->next_out;
    stream->avail_out = state->avail_out;
    body->has_started = state->block_state != ISAL_BLOCK_FINISH;
    return !body->has_started ? Z_STREAM_END : has_moved ? Z_OK : Z_BUF_ERROR;
}

int gzip_member_inflate(gzip_member *member)
{
    gzip_body *body = member->body = member->body ? member->body : calloc(1, sizeof *body);
    if (!body) {
        return Z_MEM_ERROR;
    }
    return (body->has_started ? read_body : read_header)(&member->stream, body);
}
