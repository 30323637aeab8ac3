#include "tensor/engine.h"

#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "tensor/constants.h"
#include "tensor/storage.h"

OPTIONS_DEFINE(clml_tensor_options, CLML_TENSOR_OPTIONS_INIT, flags);

static clml_status open_devices(clml_tensor_engine *engine, clml_error *error)
{
    sched_partition *partition = &engine->partition;
    TRY(sched_partition_start(partition, engine->context, "tensor", SCHED_IMAGE_BATCH, error));
    engine->scheduler = &partition->workers[0].scheduler;
    engine->stream = partition->workers[0].stream;
    rt_stream_keep_failure(engine->stream);
    for (size_t i = 0; i < partition->count; i++) {
        engine->has_doubles &=
            rt_device_traits(partition->workers[i].scheduler.device)->has_doubles;
    }
    return CLML_OK;
}

clml_status clml_tensor_engine_create(clml_context *context, const clml_tensor_options *options,
                                      clml_tensor_engine **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    clml_tensor_options chosen = CLML_TENSOR_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_tensor_options", error));
    if (chosen.flags & ~(CLML_TENSOR_TF32 | CLML_TENSOR_NO_DOUBLES)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_tensor_options.flags has unknown bits");
    }
    TRY(rt_context_for(context, "tensor", &context, error));

    clml_tensor_engine *engine = g_new0(clml_tensor_engine, 1);
    engine->context = context;
    engine->thread_limit = rt_context_thread_limit(context);
    engine->has_doubles = !(chosen.flags & CLML_TENSOR_NO_DOUBLES);
    engine->allows_tf32 = chosen.flags & CLML_TENSOR_TF32;
    const clml_status status = rt_context_device(context) ? open_devices(engine, error) : CLML_OK;
    if (status != CLML_OK) {
        clml_tensor_engine_destroy(engine);
        return status;
    }
    *out = engine;
    return CLML_OK;
}

void clml_tensor_engine_destroy(clml_tensor_engine *engine)
{
    if (!engine) {
        return;
    }
    tensor_release_constants(engine);
    storage_release_spares(engine, NULL);
    sched_partition_end(&engine->partition);
    rt_host_release(&engine->staging);
    for (size_t i = 0; i < engine->partition.count; i++) {
        kernel_cache_clear(&engine->kernels[i]);
    }
    g_free(engine);
}

bool clml_tensor_engine_has_doubles(const clml_tensor_engine *engine)
{
    return engine && engine->has_doubles;
}

clml_status clml_tensor_engine_finish(clml_tensor_engine *engine, clml_error *error)
{
    REQUIRE(engine, error);
    return sched_partition_finish(&engine->partition, error);
}

clml_status engine_kernel(clml_tensor_engine *engine, const rt_program *program, const char *name,
                          sched_shape shape, const sched_tile *tile, sched_kernel *out,
                          clml_error *error)
{
    const int64_t numbers[] = {
        (int64_t)(intptr_t)program->source, shape.group_items,      shape.team_items,
        tile ? tile->is_cached : -1,        tile ? tile->bytes : 0,
    };
    g_autoptr(GString) key = g_string_new(name);
    g_string_append_len(key, program->defines, (gssize)strlen(program->defines) + 1);
    g_string_append_len(key, (const char *)numbers, sizeof numbers);
    const cached_kernel *found = kernel_cache_find(&engine->kernels[0], key);
    if (found) {
        *out = found->kernel;
        return CLML_OK;
    }
    TRY(sched_build(engine->scheduler, program, name, shape, tile, out, error));
    kernel_cache_add(&engine->kernels[0], key, *out, NULL);
    return CLML_OK;
}
