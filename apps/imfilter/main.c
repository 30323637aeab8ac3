/* imfilter: filters and compares pictures and arrays. man/imfilter.1.scd is the manual. */
#include "imfilter/options.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MAX_REUSED_BYTES = 32 << 20, /* The most that glibc allows. */
    MAX_IDLE_BYTES = 256 << 20,
};

/* glibc would give each picture's memory back, and take a fault for every page of the next. */
static void reuse_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, MAX_REUSED_BYTES);
    mallopt(M_TRIM_THRESHOLD, MAX_IDLE_BYTES);
#endif
}

int main(int argc, char **argv)
{
    settings given;
    options_parse(argc, argv, &given);
    reuse_freed_memory();
    return cli_finish(given.command < COMMAND_TEMPLATE ? filter_run(&given) : compare_run(&given));
}
