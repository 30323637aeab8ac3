#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/container.h"
#include "support/support.h"

TestSuite(container, .timeout = 30);

static const container_format FIRST = {"TEST", "a test", 1};
static const container_format SECOND = {"TEST", "a test", 2};
static const container_field SHORTS = {"shorts", 2, 2};
static const container_field LONG_NAME = {"sixteen_letters_", 1, 1};
static const uint16_t NUMBERS[] = {0x0102, 0x0304, 0x0506};
static const container_section SECTIONS[] = {
    {&SHORTS, NUMBERS, 3}, {&LONG_NAME, "a\0\0bc", 6}, {&SHORTS, NULL, 0}};

static clml_bytes *encode(const container_format *format, size_t first, size_t count)
{
    clml_bytes *bytes = NULL;
    ASSERT_OK(container_encode(format, SECTIONS + first, count, 1, &bytes, &test_error));
    return bytes;
}

Test(container, the_layout_is_the_documented_one)
{
    static const char expected[] = "\x89"
                                   "CLML\r\n\x1A"
                                   "TEST\1\0\0\0\x3C\0\0\0\0\0\0\0"
                                   "shorts\0\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0"
                                   "\2\1\4\3\6\5\0\0";
    const size_t size = sizeof expected - 1;
    clml_bytes *bytes = encode(&FIRST, 0, 1);
    cr_assert_eq(bytes->size, size + 4);
    cr_assert_arr_eq(bytes->data, expected, size);
    const uint32_t checksum = GUINT32_TO_LE(crc32(0, (const Bytef *)expected, size));
    cr_assert_arr_eq(bytes->data + size, &checksum, 4);
    clml_bytes_free(bytes);
}

Test(container, sections_are_found_by_name_in_a_file_of_an_older_version)
{
    clml_bytes *bytes = encode(&FIRST, 0, 2);
    container file;
    ASSERT_OK(container_open(&SECOND, bytes->data, bytes->size, 1, &file, &test_error));
    cr_assert_eq(file.version, 1);
    string_list list = {0};
    ASSERT_OK(container_read_strings(&file, &LONG_NAME, &list, &test_error));
    cr_assert_eq(strings_count(&list), 3);
    cr_assert_str_eq(strings_get(&list, 1), "");
    cr_assert_str_eq(strings_get(&list, 2), "bc");
    void *items = NULL;
    ASSERT_OK(container_read(&file, &SHORTS, 3, &items, &test_error));
    cr_assert_arr_eq(items, NUMBERS, sizeof NUMBERS);
    free(items);

    ASSERT_FAILS(container_read(&file, &SHORTS, 4, &items, &test_error), CLML_ERROR_MALFORMED,
                 "3 items, not 4");
    ASSERT_FAILS(container_read(&file, &(container_field){"short", 2, 2}, 3, &items, &test_error),
                 CLML_ERROR_MALFORMED, "\"short\" is missing");
    ASSERT_FAILS(container_read(&file, &(container_field){"shorts", 4, 4}, 1, &items, &test_error),
                 CLML_ERROR_MALFORMED, "inside an item");
    ASSERT_FAILS(container_read_strings(&file, &SHORTS, &list, &test_error), CLML_ERROR_MALFORMED,
                 "inside a string");
    strings_free(&list);
    clml_bytes_free(bytes);
}

Test(container, a_repeated_section_is_refused)
{
    clml_bytes *bytes = encode(&FIRST, 0, 3);
    container file;
    void *items = NULL;
    ASSERT_OK(container_open(&FIRST, bytes->data, bytes->size, 1, &file, &test_error));
    ASSERT_FAILS(container_read(&file, &SHORTS, 3, &items, &test_error), CLML_ERROR_MALFORMED,
                 "repeated");
    clml_bytes_free(bytes);
}

Test(container, each_wrong_file_is_named_for_what_it_is)
{
    clml_bytes *bytes = encode(&SECOND, 0, 2);
    container file;
    ASSERT_FAILS(container_open(&FIRST, bytes->data, bytes->size, 1, &file, &test_error),
                 CLML_ERROR_UNSUPPORTED, "a test in format version 2");
    ASSERT_FAILS(container_open(&(container_format){"NET ", "a network", 2}, bytes->data,
                                bytes->size, 1, &file, &test_error),
                 CLML_ERROR_MALFORMED, "another kind, not a network");
    ASSERT_FAILS(container_open(&FIRST, "id,text", 7, 1, &file, &test_error), CLML_ERROR_MALFORMED,
                 "not a libclml model");
    for (size_t size = 0; size < bytes->size; size++) {
        ASSERT_FAILS(container_open(&SECOND, bytes->data, size, 1, &file, &test_error),
                     CLML_ERROR_MALFORMED, size > 0 ? "cut short" : "empty");
    }
    for (size_t bit = 0; bit < 8 * bytes->size; bit++) {
        bytes->data[bit / 8] ^= 1U << bit % 8;
        ASSERT_FAILS(container_open(&SECOND, bytes->data, bytes->size, 1, &file, &test_error),
                     CLML_ERROR_MALFORMED, "");
        bytes->data[bit / 8] ^= 1U << bit % 8;
    }
    clml_bytes_free(bytes);
}
