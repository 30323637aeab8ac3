/* From bytes to text, and the public calls of <clml/input.h>. */
#include <string.h>
#include <zlib.h>

#include "support/support.h"
#include "text/text.h"

TestSuite(text_reader, .timeout = 30);

static clml_status decode(const void *data, size_t size, const char *encoding, clml_bytes **out)
{
    return text_load((input_source){.data = data, .size = size}, encoding, out, &test_error);
}

static void expect_text(const void *data, size_t size, const char *encoding, const char *expected)
{
    clml_bytes *text;
    ASSERT_OK(decode(data, size, encoding, &text));
    cr_expect_eq(text->size, strlen(expected));
    cr_expect(strcmp((const char *)text->data, expected) == 0, "%.80s", text->data);
    clml_bytes_free(text);
}

Test(text_reader, plain_text_is_not_taken_for_a_mark)
{
    expect_text("+/v8 a+b", 8, NULL, "+/v8 a+b");
    expect_text(NULL, 0, NULL, "");
    expect_text("\x1F", 1, NULL, "\x1F");
}

Test(text_reader, characters_may_cross_chunks_and_grow)
{
    g_autofree char *padding = g_strnfill(TEXT_BLOCK_BYTES - 1, 'a');
    const char *text = test_format("%s😀\xEF\xBB\xBF", padding);
    expect_text(text, strlen(text), NULL, text);
    clml_bytes *refused;
    ASSERT_FAILS(decode(text, TEXT_BLOCK_BYTES, NULL, &refused), CLML_ERROR_MALFORMED, "not UTF-8");

    g_autofree char *euros = g_strnfill((size_t)2 * TEXT_BLOCK_BYTES, '\x80');
    g_autofree char *expected = g_convert(euros, -1, "UTF-8", "windows-1252", NULL, NULL, NULL);
    expect_text(euros, strlen(euros), "windows-1252", expected);
}

/* zlib's gzread would give only the first member of these files, and report success. */
Test(text_reader, a_damaged_later_gzip_member_is_an_error)
{
    const char *path = test_temp_path("two.gz");
    size_t second = 0;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    for (int member = 0; member < 2; member++) {
        gzFile file = gzopen(path, "ab");
        cr_assert(gzputs(file, "row\n") > 0 && gzclose(file) == Z_OK);
        second = size;
        g_free(bytes);
        cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    }
    expect_text(bytes, size, NULL, "row\nrow\n");
    clml_bytes *text;
    for (size_t cut = second + 1; cut < size; cut++) {
        ASSERT_FAILS(decode(bytes, cut, NULL, &text), CLML_ERROR_MALFORMED, "cut short");
    }
    bytes[second] ^= 1;
    ASSERT_FAILS(decode(bytes, size, NULL, &text), CLML_ERROR_MALFORMED, "damaged");
}

/* With a name, so that the header has a part of variable length. */
static void append_member(GByteArray *packed, const GString *text, int level)
{
    z_stream stream = {.next_in = (Bytef *)text->str, .avail_in = text->len};
    cr_assert_eq(deflateInit2(&stream, level, Z_DEFLATED, 16 + MAX_WBITS, 8, 0), Z_OK);
    gz_header header = {.name = (Bytef *)"rows.csv", .hcrc = 1};
    deflateSetHeader(&stream, &header);
    const size_t start = packed->len;
    stream.avail_out = deflateBound(&stream, text->len);
    stream.next_out = g_byte_array_set_size(packed, start + stream.avail_out)->data + start;
    cr_assert_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    g_byte_array_set_size(packed, start + stream.total_out);
    deflateEnd(&stream);
}

static GString *random_numbers(GRand *random, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%d\n", g_rand_int_range(random, 0, 300));
    }
    return text;
}

/* The file is read 64 KiB at a time, and zeros between members are padding. */
Test(text_reader, a_gzip_member_may_cross_chunks_anywhere)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = random_numbers(random, 30);
    g_autoptr(GByteArray) member = g_byte_array_new();
    append_member(member, text, 6);
    const char *expected = test_format("%s%s%s", text->str, text->str, text->str);
    const size_t chunk_end = (1 << 16) + 2; /* The magic number is read apart. */
    for (size_t before = 0; before < member->len + 3; before++) {
        const size_t second = chunk_end - before;
        const size_t size = second + 2 * (size_t)member->len;
        g_autofree uint8_t *packed = g_malloc0(size);
        memcpy(packed, member->data, member->len);
        memcpy(packed + second, member->data, member->len);
        memcpy(packed + second + member->len, member->data, member->len);
        expect_text(packed, size, NULL, expected);
    }
}

Test(text_reader, a_changed_bit_of_gzip_never_gives_another_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = random_numbers(random, 300);
    for (int level = 0; level < 10; level += 9) {
        g_autoptr(GByteArray) packed = g_byte_array_new();
        append_member(packed, text, level);
        for (size_t bit = 16; bit < 8 * (size_t)packed->len; bit++) {
            packed->data[bit / 8] ^= 1 << bit % 8;
            clml_bytes *got;
            const bool is_right = decode(packed->data, packed->len, NULL, &got) == CLML_OK
                                      ? strcmp((const char *)got->data, text->str) == 0
                                      : strstr(test_error.message, "gzip data is damaged") != NULL;
            if (!is_right) {
                cr_assert_fail("level %d, bit %zu: %s", level, bit, test_error.message);
            }
            clml_bytes_free(got);
            packed->data[bit / 8] ^= 1 << bit % 8;
        }
    }
}

Test(text_reader, an_input_is_read_whole_up_to_the_limit)
{
    const char *path = test_temp_file("packed", "\x1F\x8B\0ab", 5);
    clml_bytes *bytes;
    ASSERT_FAILS(clml_input_read(path, NULL, 4, &bytes, &test_error), CLML_ERROR_LIMIT,
                 "packed: it is longer than the limit of 4 bytes");
    ASSERT_OK(clml_input_read(path, NULL, 5, &bytes, &test_error));
    cr_expect(bytes->size == 5 && memcmp(bytes->data, "\x1F\x8B\0ab", 5) == 0);
    clml_bytes_free(bytes);

    FILE *stream = fopen(path, "rb");
    cr_assert(stream && getc(stream) == 0x1F);
    ASSERT_OK(clml_input_read("a name", stream, 0, &bytes, &test_error));
    cr_expect(bytes->size == 4 && memcmp(bytes->data, "\x8B\0ab", 4) == 0);
    clml_bytes_free(bytes);
    cr_expect_eq(fclose(stream), 0);
}

#define BYTES(literal) ((text_span){literal, &(literal)[sizeof(literal) - 1]})

static void expect_names(text_span list, const char *encoding, bool is_null_separated,
                         text_span expected)
{
    clml_bytes *names;
    ASSERT_OK(clml_input_read_names(test_temp_file("list", list.start, span_length(list)), encoding,
                                    is_null_separated, &names, &test_error));
    cr_expect(names->size == span_length(expected) &&
                  memcmp(names->data, expected.start, names->size) == 0,
              "%s", list.start);
    clml_bytes_free(names);
}

Test(text_reader, lists_of_names_are_converted_only_from_a_known_encoding)
{
    expect_names(BYTES("\xEF\xBB\xBFx y \r\n\n\xE9\rz"), NULL, false, BYTES("x y\0\xE9\0z\0"));
    expect_names(BYTES("\xE9\n"), "latin1", false, BYTES("é\0"));
    expect_names(BYTES("x \n\0\0y"), NULL, true, BYTES("x \n\0y\0"));
    expect_names(BYTES("\xFF\xFEx\0\0\0\xE9\0"), NULL, true, BYTES("x\0é\0"));
    clml_bytes *names;
    ASSERT_FAILS(
        clml_input_read_names(test_temp_file("list", "x\0y", 3), NULL, false, &names, &test_error),
        CLML_ERROR_MALFORMED, "list: the list holds NUL bytes");
}
