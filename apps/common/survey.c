#include "common/survey.h"

#include <math.h>
#include <sys/stat.h>

#include "common/stream.h"

enum {
    MAX_INPUTS = 64,
    MAX_PIXELS = 8 << 20, /* One thread decodes them in about a tenth of a second. */
};

bool survey_suits(const inputs *sources)
{
    const GPtrArray *paths = sources->paths;
    bool suits = paths->len <= MAX_INPUTS;
    for (size_t i = 0; suits && paths->len > 1 && i < paths->len; i++) {
        struct stat info;
        suits = !stream_is_standard(paths->pdata[i]) &&
                (stat(paths->pdata[i], &info) != 0 || S_ISREG(info.st_mode));
    }
    return suits;
}

bool survey_goes_on(survey *self, const inputs *sources, size_t index, const clml_picture *picture)
{
    self->pixels += picture ? (uint64_t)picture->image.width * picture->image.height : 0;
    if (self->pixels > MAX_PIXELS && index + 1 < sources->paths->len) {
        self->job.seconds = INFINITY;
    }
    return self->job.seconds < CLML_LONG_JOB_SECONDS;
}
