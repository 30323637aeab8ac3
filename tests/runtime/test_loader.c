/* The tools on a machine without an OpenCL loader. An empty file that comes first in the library
 * path hides the real one. */
#include <string.h>

#include "apps/shell.h"

TestSuite(loader, .timeout = 120, .init = shell_make_photos);

static const char *without_loader(const char *command)
{
    return test_format("mkdir -p hide; : > hide/libOpenCL.so.1; "
                       "LD_LIBRARY_PATH=$PWD/hide:$LD_LIBRARY_PATH %s",
                       command);
}

Test(loader, no_program_is_linked_to_it)
{
    const shell_result got = shell_run("for tool in clml facedetect lda mlp sift; do "
                                       "ldd \"$(command -v $tool)\"; done");
    cr_assert(strstr(got.out, "libclml") && !strstr(got.out, "OpenCL"), "%s", got.out);
}

Test(loader, the_reference_works_without_it)
{
    shell_expect(without_loader("facedetect --device ref face.png"), 0, FACE_BOX "\n", NULL);
}

Test(loader, auto_takes_the_reference_and_says_why)
{
    const shell_result got = shell_run(without_loader("sift extract --device auto astronaut.jpg "
                                                      "astronaut.jpg --json > /dev/null"));
    cr_assert(got.status == 0 && strstr(got.err, "(C reference). The OpenCL loader does not load"),
              "%s", got.err);
}

Test(loader, a_named_device_fails_and_says_what_to_install)
{
    shell_expect(without_loader("facedetect --device gpu face.png"), 1, "", "ocl-icd-libopencl1");
    shell_expect(without_loader("clml devices | grep -c 'The OpenCL loader does not load'"), 0,
                 "1\n", NULL);
}

Test(loader, a_file_in_the_working_folder_is_not_taken_for_it)
{
    shell_expect("echo \"dlname='other.so'\" > libOpenCL.so.1.la; echo text > libOpenCL.so.1; "
                 "facedetect --device 0 face.png",
                 0, FACE_BOX "\n", NULL);
}
