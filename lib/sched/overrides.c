#include "sched/overrides.h"

#include <glib.h>
#include <stddef.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

/* Its value is a number from 1 to `max`, or one of `words`, which count from 1. */
typedef struct key {
    const char *name;
    size_t offset;
    const char *words;
    uint32_t max;
} key;

#define FIELD(name) offsetof(sched_overrides, name)

static const key KEYS[] = {
    {"granularity", FIELD(granularity), "item|team|group", 0},
    {"split", FIELD(split), "speed|even|shifting", 0},
    {"cache", FIELD(cache), "on|off", 0},
    {"banks", FIELD(banks), "on|off", 0},
    {"queue", FIELD(queue), "on|off", 0},
    {"fuse", FIELD(fuse), "on|off", 0},
    {"sync", FIELD(barrier), "barrier|launch", 0},
    {"vendor", FIELD(vendor), "on|off", 0},
    {"watchdog", FIELD(watchdog), "on|off", 0},
    {"vector", FIELD(vectors), "8|1", 0},
    {"group", FIELD(group_items), NULL, 1024},
    {"bundle", FIELD(bundle), NULL, 16},
    {"waves", FIELD(waves_percent), NULL, 1600},
    {"local", FIELD(local_kib), NULL, 1024},
    {"buffer", FIELD(buffer_mib), NULL, UINT32_MAX},
    {"bandwidth", FIELD(gigabytes_per_second), NULL, 1000000},
    {"gflops", FIELD(gigaflops), NULL, 100000000},
    {"launch", FIELD(launch_nanoseconds), NULL, 100000000},
};

/* The word's position from 1, or 0 if it is not listed. */
static uint32_t find_word(const char *words, const char *word)
{
    g_auto(GStrv) list = g_strsplit(words, "|", -1);
    for (uint32_t i = 0; list[i]; i++) {
        if (strcmp(list[i], word) == 0) {
            return i + 1;
        }
    }
    return 0;
}

/* Returns 0 if the key does not accept the text. */
static uint32_t read_value(const key *k, const char *text)
{
    guint64 number = 0;
    if (k->words) {
        return find_word(k->words, text);
    }
    return g_ascii_string_to_unsigned(text, 10, 1, k->max, &number, NULL) ? number : 0;
}

static bool apply_entry(const char *entry, const char *module, sched_overrides *out)
{
    g_auto(GStrv) scoped = g_strsplit(entry, ":", 2);
    const char *scope = scoped[1] ? g_strstrip(scoped[0]) : NULL;
    g_auto(GStrv) pair = g_strsplit(scoped[1] ? scoped[1] : entry, "=", 2);
    if (g_strv_length(pair) != 2 || (scope && !find_word(CLML_MODULES, scope))) {
        return false;
    }
    for (const key *k = KEYS; k < KEYS + COUNT_OF(KEYS); k++) {
        if (strcmp(g_strstrip(pair[0]), k->name) == 0) {
            const uint32_t value = read_value(k, g_strstrip(pair[1]));
            if (!scope || g_strcmp0(scope, module) == 0) {
                memcpy((char *)out + k->offset, &value, sizeof value);
            }
            return value != 0;
        }
    }
    return false;
}

static clml_status refuse(const char *entry, clml_error *error)
{
    g_autoptr(GString) help = g_string_new(NULL);
    for (const key *k = KEYS; k < KEYS + COUNT_OF(KEYS); k++) {
        if (k->words) {
            g_string_append_printf(help, "%s=%s, ", k->name, k->words);
        } else {
            g_string_append_printf(help, "%s=1..%u, ", k->name, k->max);
        }
    }
    return FAIL(error, CLML_ERROR_ARGUMENT,
                "the schedule (CLML_SCHEDULE) has \"%s\": use %seach alone or after %s and a colon",
                entry, help->str, CLML_MODULES);
}

clml_status sched_overrides_read(const char *schedule, const char *module, sched_overrides *out,
                                 clml_error *error)
{
    *out = (sched_overrides){0};
    g_auto(GStrv) entries = g_strsplit(schedule, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        if (*g_strstrip(*entry) && !apply_entry(*entry, module, out)) {
            return refuse(*entry, error);
        }
    }
    return CLML_OK;
}
