#include "support/device.h"

const char *const TEST_SCHEDULES[] = {
    "",
    "group=64,cache=on,local=32,bundle=2,sync=barrier",
    "granularity=item,group=32,bundle=1,cache=off,vendor=off",
    "granularity=team,queue=off,cache=on,local=16,bundle=1",
    "granularity=group,group=4,bundle=3,vector=8,sync=launch",
};
const size_t TEST_SCHEDULE_COUNT = G_N_ELEMENTS(TEST_SCHEDULES);

clml_context *test_context(const char *device, const char *schedule)
{
    return test_limited_context(device, schedule, 0);
}

clml_context *test_limited_context(const char *device, const char *schedule, uint64_t memory_limit)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = device;
    options.memory_limit = memory_limit;
    options.schedule = schedule;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    return context;
}

clml_context *test_reference_context(size_t threads)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    options.threads = threads;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    return context;
}

const char *test_two_devices(void)
{
    if (g_str_equal(test_device(), "gpu")) {
        return "gpu,cpu";
    }
    g_setenv("POCL_DEVICES", "pthread pthread", TRUE);
    clml_device_list *list;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    const size_t count = list->count;
    clml_device_list_free(list);
    return count > 1 ? "all" : "cpu:1/2,cpu:2/2";
}

clml_stats test_stats(clml_context *context)
{
    clml_stats *stats;
    ASSERT_OK(clml_context_get_stats(context, &stats, &test_error));
    const clml_stats copy = *stats;
    clml_stats_free(stats);
    return copy;
}

uint64_t test_stage_calls(clml_context *context, const char *stage)
{
    clml_stats *stats;
    ASSERT_OK(clml_context_get_stats(context, &stats, &test_error));
    uint64_t count = 0;
    for (size_t i = 0; i < stats->stage_count; i++) {
        count += g_str_equal(stats->stages[i].name, stage) ? stats->stages[i].calls : 0;
    }
    clml_stats_free(stats);
    return count;
}

static void release_buffer(gpointer buffer)
{
    rt_buffer_release(buffer);
}

test_rig test_rig_open(const char *schedule)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = schedule;
    return test_rig_open_with(&options);
}

test_rig test_rig_open_with(const clml_context_options *options)
{
    test_rig rig = {.buffers = g_ptr_array_new_with_free_func(release_buffer)};
    ASSERT_OK(clml_context_create(options, &rig.context, &test_error));
    ASSERT_OK(sched_init(&rig.scheduler, rt_context_device(rig.context), NULL, &test_error));
    ASSERT_OK(rt_stream_create(rig.scheduler.device, &rig.stream, &test_error));
    return rig;
}

void test_rig_close(test_rig *rig)
{
    rt_stream_destroy(rig->stream);
    g_ptr_array_unref(rig->buffers);
    clml_context_destroy(rig->context);
}

rt_buffer *test_rig_buffer(test_rig *rig, const void *data, size_t bytes)
{
    void *zeros = data ? NULL : g_malloc0(bytes);
    rt_buffer *buffer = NULL;
    ASSERT_OK(
        rt_upload_table(rig->stream, &buffer, data ? data : zeros, bytes, "a test", &test_error));
    g_free(zeros);
    g_ptr_array_add(rig->buffers, buffer);
    return buffer;
}

void test_rig_read(test_rig *rig, rt_buffer *buffer, void *data, size_t bytes)
{
    ASSERT_OK(rt_download(rig->stream, buffer, 0, data, bytes, &test_error));
    ASSERT_OK(rt_finish(rig->stream, &test_error));
}
