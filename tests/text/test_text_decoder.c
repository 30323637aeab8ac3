/* What the decoder must not leave to ICU. */
#include <string.h>
#include <sys/mman.h>

#include "support/support.h"
#include "text/text.h"

TestSuite(text_decoder, .timeout = 30);

Test(text_decoder, plain_text_is_not_taken_for_a_mark)
{
    static const char TEXT[] = "+/v8 a+b";
    clml_bytes *text;
    ASSERT_OK(text_decode(TEXT, strlen(TEXT), NULL, SIZE_MAX, &text, &test_error));
    cr_expect_str_eq((const char *)text->data, TEXT);
    clml_bytes_free(text);
}

/* Pages that are never touched cost nothing, and the limit ends the reading early. */
Test(text_decoder, more_than_two_gigabytes_are_decoded)
{
    enum {
        WRITTEN_BYTES = 2 << 20
    };
    const size_t size = (size_t)INT32_MAX + 2;
    char *data = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    cr_assert_neq(data, MAP_FAILED);
    memset(data, 'a', WRITTEN_BYTES);
    clml_bytes *text;
    ASSERT_FAILS(text_decode(data, size, "latin1", WRITTEN_BYTES / 2, &text, &test_error),
                 CLML_ERROR_LIMIT, "longer than the limit");
    munmap(data, size);
}
