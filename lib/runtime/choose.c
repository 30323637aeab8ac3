/* Parsing the option `device`, and opening the devices that it names. */
#include "runtime/internal.h"

/* A device of the list, or one of its equal parts. */
typedef struct pick {
    size_t index;
    uint32_t part; /* From 0. */
    uint32_t parts;
} pick;

typedef struct picks {
    size_t count;
    pick items[CLML_MAX_DEVICES];
} picks;

static bool is_same_class(const rt_description *a, const rt_description *b)
{
    return a->info.type == b->info.type &&
           !((a->info.flags ^ b->info.flags) & CLML_DEVICE_RASTERISER) &&
           a->traits.shares_host_memory == b->traits.shares_host_memory;
}

/* Gives the ranks on a machine the best devices of a type, round-robin. Returns the list's length
 * if it has no device of that type. */
static size_t index_for_rank(size_t local_rank, const GPtrArray *devices, clml_device_type type)
{
    size_t first = 0;
    while (first < devices->len && rt_description_at(devices, first)->info.type != type) {
        first++;
    }
    size_t end = first + 1;
    while (end < devices->len &&
           is_same_class(rt_description_at(devices, first), rt_description_at(devices, end))) {
        end++;
    }
    return first + local_rank % (end - first);
}

/* Takes the next device that can be opened, or else leaves the context on the reference. */
static void open_next(clml_context *context, const GPtrArray *devices)
{
    while (context->root->auto_position < devices->len && context->device_count == 0) {
        /* The rank's own device comes first, and then the others in the list's order. */
        const size_t own = index_for_rank(context->ranks.local_rank, devices,
                                          rt_description_at(devices, 0)->info.type);
        const size_t position = context->root->auto_position++;
        const rt_description *next =
            rt_description_at(devices, position == 0 ? own : position - (position <= own));
        clml_error error;
        if (next->info.flags & CLML_DEVICE_RASTERISER) {
            log_message(&context->log, CLML_LOG_INFO, "auto skips %s, a software rasteriser",
                        next->info.name);
        } else if (rt_device_open(context, next, 0, 1, &error) != CLML_OK) {
            log_message(&context->log, CLML_LOG_WARNING, "%s", error.message);
        }
    }
}

clml_status rt_choose_next_device(clml_context *fallback, clml_error *error)
{
    g_autoptr(GPtrArray) devices = NULL;
    TRY(rt_discover(&devices, error));
    open_next(fallback, devices);
    return CLML_OK;
}

void rt_job_add(clml_job *job, double seconds)
{
    job->seconds += seconds;
    job->kind = 1;
}

/* A short job loads no driver at all. */
static clml_status open_auto(clml_context *context, clml_error *error)
{
    const bool is_short = context->job.kind != 0 && context->job.seconds < CLML_SHORT_JOB_SECONDS;
    log_message(&context->log, CLML_LOG_INFO,
                "auto takes %s: the job is %s to take less than %g s on the reference",
                is_short ? "the reference" : "the best device",
                is_short ? "expected" : "not expected", CLML_SHORT_JOB_SECONDS);
    if (is_short) {
        return CLML_OK;
    }
    g_autoptr(GPtrArray) devices = NULL;
    TRY(rt_discover(&devices, error));
    open_next(context, devices);
    const clml_device_info *chosen = clml_context_device(context, 0);
    g_autofree char *advice = chosen->type == CLML_DEVICE_GPU ? NULL : rt_advice(devices);
    if (advice) {
        log_message(&context->log, CLML_LOG_WARNING, "running on the CPU (%s). %s", chosen->name,
                    advice);
    }
    return CLML_OK;
}

static bool read_number(const char *text, uint32_t least, uint32_t most, uint32_t *out)
{
    guint64 number = 0;
    const bool is_valid = g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL);
    *out = number;
    return is_valid;
}

/* Reads DEVICE or DEVICE:PART/PARTS. An index past the list's end is left to the caller. */
static bool read_pick(size_t local_rank, const char *text, const GPtrArray *devices, pick *out)
{
    g_auto(GStrv) halves = g_strsplit(text, ":", 2);
    g_auto(GStrv) fraction = g_strsplit(*text && halves[1] ? halves[1] : "1/1", "/", 2);
    if (!*text || g_strv_length(fraction) != 2 ||
        !read_number(fraction[1], 1, INT32_MAX, &out->parts) ||
        !read_number(fraction[0], 1, out->parts, &out->part)) {
        return false;
    }
    out->part--;
    const bool wants_gpu = g_ascii_strcasecmp(halves[0], "gpu") == 0;
    if (wants_gpu || g_ascii_strcasecmp(halves[0], "cpu") == 0) {
        out->index =
            index_for_rank(local_rank, devices, wants_gpu ? CLML_DEVICE_GPU : CLML_DEVICE_CPU);
        return true;
    }
    uint32_t index;
    const bool is_valid = read_number(halves[0], 0, INT32_MAX, &index);
    out->index = index;
    return is_valid;
}

static clml_status add_pick(picks *list, pick added, const char *text, const GPtrArray *devices,
                            clml_error *error)
{
    if (added.index >= devices->len) {
        g_autofree char *advice = rt_advice(devices);
        return FAIL(error, CLML_ERROR_NO_DEVICE, "there is no OpenCL device \"%s\". %s", text,
                    advice ? advice : "`clml devices` lists the devices.");
    }
    for (const pick *p = list->items; p < list->items + list->count; p++) {
        if (p->index == added.index && (p->parts != added.parts || p->part == added.part)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "the list of devices names \"%s\" twice", text);
        }
    }
    if (list->count == CLML_MAX_DEVICES) {
        return FAIL(error, CLML_ERROR_LIMIT, "a context has at most %d devices", CLML_MAX_DEVICES);
    }
    list->items[list->count++] = added;
    return CLML_OK;
}

/* Lists the devices and picks those that are named. "auto" and "ref" name none, and load no driver.
 */
static clml_status read_picks(size_t local_rank, const char *name, GPtrArray **listed, picks *out,
                              clml_error *error)
{
    if (g_ascii_strcasecmp(name, "auto") == 0 || g_ascii_strcasecmp(name, "ref") == 0) {
        return CLML_OK;
    }
    TRY(rt_discover(listed, error));
    const GPtrArray *devices = *listed;
    if (g_ascii_strcasecmp(name, "all") == 0) {
        for (size_t i = 0; i < size_max(devices->len, 1); i++) {
            TRY(add_pick(out, (pick){i, 0, 1}, name, devices, error));
        }
        return CLML_OK;
    }
    g_auto(GStrv) entries = g_strsplit(name, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        pick one;
        if (!read_pick(local_rank, g_strstrip(*entry), devices, &one)) {
            return FAIL(
                error, CLML_ERROR_ARGUMENT,
                "unknown device \"%s\": use auto, gpu, cpu, ref, all, an index, a list such "
                "as 0,1, or a part such as cpu:1/2",
                name);
        }
        TRY(add_pick(out, one, *entry, devices, error));
    }
    return CLML_OK;
}

static const char *name_or_default(const char *given)
{
    const char *name = given ? given : g_getenv("CLML_DEVICE");
    return name && *name ? name : "auto";
}

clml_status rt_choose_devices(clml_context *context, const char *given, clml_error *error)
{
    const char *name = name_or_default(given);
    context->is_device_named = g_ascii_strcasecmp(name, "auto") != 0;
    if (!context->is_device_named) {
        return open_auto(context, error);
    }
    g_autoptr(GPtrArray) devices = NULL;
    picks list = {0};
    TRY(read_picks(context->ranks.local_rank, name, &devices, &list, error));
    for (const pick *p = list.items; p < list.items + list.count; p++) {
        TRY(rt_device_open(context, rt_description_at(devices, p->index), p->part, p->parts,
                           error));
    }
    return CLML_OK;
}

clml_status clml_check_device(const char *device, clml_error *error)
{
    g_autoptr(GPtrArray) devices = NULL;
    return read_picks(0, name_or_default(device), &devices, &(picks){0}, error);
}
