/* Contexts and device buffers for tests. */
#ifndef TESTS_SUPPORT_DEVICE_H
#define TESTS_SUPPORT_DEVICE_H

#include "sched/sched.h"
#include "support/support.h"

/* What the device chooses, a GPU's schedule on any device, and each mechanism forced or off. */
extern const char *const TEST_SCHEDULES[];
extern const size_t TEST_SCHEDULE_COUNT;

/* A context on test_device() or on "ref". A NULL schedule leaves it to $CLML_SCHEDULE. */
clml_context *test_context(const char *device, const char *schedule);
clml_context *test_limited_context(const char *device, const char *schedule, uint64_t memory_limit);
clml_context *test_reference_context(size_t threads);

/* Names two devices for a context, and is called before the test's first use of OpenCL: the device
 * under test and PoCL beside it, or else twin PoCL devices, or without PoCL the halves of the CPU.
 * Small jobs need "split=even" or "split=shifting" to be divided. */
const char *test_two_devices(void);

/* Without the stages. */
clml_stats test_stats(clml_context *context);
/* How often a context with CLML_CONTEXT_PROFILE has run the stage. */
uint64_t test_stage_calls(clml_context *context, const char *stage);

/* A scheduler and a stream on the device under test, with buffers that end with them. */
typedef struct test_rig {
    clml_context *context;
    sched scheduler;
    rt_stream *stream;
    GPtrArray *buffers;
} test_rig;

test_rig test_rig_open(const char *schedule);
test_rig test_rig_open_with(const clml_context_options *options);
void test_rig_close(test_rig *rig);
/* A buffer that holds `data` or, if that is NULL, zeros. */
rt_buffer *test_rig_buffer(test_rig *rig, const void *data, size_t bytes);
void test_rig_read(test_rig *rig, rt_buffer *buffer, void *data, size_t bytes);

#endif
