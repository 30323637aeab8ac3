#include <zlib.h>

#include "core/checksum.h"
#include "support/support.h"

TestSuite(checksum, .timeout = 60);

Test(checksum, any_number_of_threads_gives_zlibs_crc)
{
    const size_t sizes[] = {0, 1, 1 << 20, (1 << 20) + 1, (5 << 20) - 3};
    g_autofree uint32_t *data = g_new(uint32_t, 5 << 18);
    for (size_t i = 0; i < 5 << 18; i++) {
        data[i] = g_rand_int(test_random());
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const uint32_t expected = crc32_z(0, (const Bytef *)data, sizes[i]);
        cr_assert_eq(checksum_of(data, sizes[i], 1), expected);
        cr_assert_eq(checksum_of(data, sizes[i], 4), expected);
    }
}
