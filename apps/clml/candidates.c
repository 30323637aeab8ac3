#include "clml/candidates.h"

#include <glib.h>
#include <string.h>

/* Separated by spaces. `waves` comes early because it compiles nothing. */
static const struct {
    const char *job;
    const char *on_gpu;
    const char *on_cpu;
} CANDIDATES[] = {
    {"face", "bundle=4 group=128 waves=200 local=32 bundle=1 group=512 waves=50 cache=off",
     "bundle=8 waves=400 bundle=2 waves=25 cache=on"},
    {"sift", "group=128 waves=200 sync=launch waves=50 local=32 group=512 group=64",
     "waves=400 waves=25 cache=on bundle=8"},
    {"match", "group=128 waves=200 waves=50 group=64 vendor=off cache=off",
     "waves=400 waves=25 cache=on"},
    {"lda", "group=128 waves=200 waves=50 sync=launch group=512 granularity=item group=64",
     "waves=25 waves=400 cache=on"},
    {"mlp", "group=128 waves=200 group=512 local=32 sync=launch waves=50 fuse=off",
     "waves=400 waves=25 cache=on fuse=off"},
};

char **candidates_list(const char *job, clml_device_type type)
{
    const char *list = "";
    for (size_t i = 0; i < G_N_ELEMENTS(CANDIDATES); i++) {
        if (strcmp(CANDIDATES[i].job, job) == 0) {
            list = type == CLML_DEVICE_CPU ? CANDIDATES[i].on_cpu : CANDIDATES[i].on_gpu;
        }
    }
    return g_strsplit(list, " ", -1);
}
