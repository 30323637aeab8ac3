/* imfilter: filters and compares pictures and arrays. man/imfilter.1.scd is the manual. */
#include "common/heap.h"
#include "imfilter/options.h"

int main(int argc, char **argv)
{
    settings given;
    options_parse(argc, argv, &given);
    heap_reuse_freed_memory();
    return cli_finish(given.command < COMMAND_TEMPLATE ? filter_run(&given) : compare_run(&given));
}
