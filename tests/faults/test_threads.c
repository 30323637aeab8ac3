/* Eight threads get the results of one: see thread_probe.c. The check of .ci/long called threads
 * runs the same under ThreadSanitizer. */
#include "apps/shell.h"

TestSuite(eight_threads, .timeout = 600);

Test(eight_threads, share_a_context_or_make_their_first_at_once)
{
    static const char *const OWNERS[] = {"shared", "own"};
    for (size_t i = 0; i < G_N_ELEMENTS(OWNERS); i++) {
        shell_expect(
            test_format("CLML_DEVICE=%s '%s' '%s' %s face sift match match-pairs lda-dense mlp "
                        "cascade-train",
                        test_device(), test_build_path("tests/faults/thread-probe"),
                        test_source_path("data/samples"), OWNERS[i]),
            0, "", NULL);
    }
}
