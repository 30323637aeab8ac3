#include "tensor/strided_copy.h"

#include <string.h>

#include "core/parallel.h"
#include "core/sizes.h"

enum {
    TASK_ELEMENTS = 1 << 19
};

static inline void copy_each(char *to, const char *from, strided_axis run, int64_t bytes)
{
    for (int64_t i = 0; i < run.size; i++) {
        memcpy(to + i * run.to_stride * bytes, from + i * run.from_stride * bytes, bytes);
    }
}

/* Each size has its own loop, in which the compiler makes memcpy one move. */
static void copy_run(char *to, const char *from, strided_axis run, size_t bytes)
{
    if (run.to_stride == 1 && run.from_stride == 1) {
        memcpy(to, from, run.size * bytes);
    } else if (bytes == 1) {
        copy_each(to, from, run, 1);
    } else if (bytes == 2) {
        copy_each(to, from, run, 2);
    } else if (bytes == 4) {
        copy_each(to, from, run, 4);
    } else {
        copy_each(to, from, run, 8);
    }
}

static int64_t count_elements(const strided_copy *copy)
{
    int64_t count = 1;
    for (size_t i = 0; i < copy->rank; i++) {
        count *= copy->axes[i].size;
    }
    return count;
}

static void copy_task(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const strided_copy *copy = user;
    const int64_t bytes = (int64_t)copy->element_bytes;
    const int64_t end = MIN((int64_t)(task + 1) * TASK_ELEMENTS, count_elements(copy));
    for (int64_t at = (int64_t)task * TASK_ELEMENTS; at < end;) {
        int64_t to = 0;
        int64_t from = 0;
        int64_t rest = at;
        for (size_t i = copy->rank; i-- > 0; rest /= copy->axes[i].size) {
            to += rest % copy->axes[i].size * copy->axes[i].to_stride;
            from += rest % copy->axes[i].size * copy->axes[i].from_stride;
        }
        strided_axis run = copy->axes[copy->rank - 1];
        run.size = MIN(run.size - at % run.size, end - at);
        copy_run((char *)copy->to + to * bytes, (const char *)copy->from + from * bytes, run,
                 bytes);
        at += run.size;
    }
}

void strided_copy_run(const strided_copy *copy, size_t thread_limit)
{
    /* Axes that continue each other in both layouts become one. */
    strided_copy joined = {copy->to, copy->from, copy->element_bytes, 1, {{1, 1, 1}}};
    for (const strided_axis *axis = copy->axes; axis < copy->axes + copy->rank; axis++) {
        strided_axis *last = &joined.axes[joined.rank - 1];
        if (axis->size == 1) {
            continue;
        }
        if (last->size == 1 || (last->to_stride == axis->size * axis->to_stride &&
                                last->from_stride == axis->size * axis->from_stride)) {
            *last = (strided_axis){last->size * axis->size, axis->to_stride, axis->from_stride};
        } else {
            joined.axes[joined.rank++] = *axis;
        }
    }
    parallel_for(size_div_up(count_elements(&joined), TASK_ELEMENTS), thread_limit, copy_task,
                 &joined);
}
