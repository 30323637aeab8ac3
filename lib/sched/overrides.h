/* A schedule string, as CLML_SCHEDULE and a stored tuning hold it. */
#ifndef SCHED_OVERRIDES_H
#define SCHED_OVERRIDES_H

#include <clml/base.h>

enum {
    SCHED_UNSET,
    SCHED_ON,
    SCHED_OFF,
};

/* How work is divided between several devices. */
typedef enum sched_split_rule {
    SCHED_SPLIT_UNSET, /* The same as the next. */
    SCHED_SPLIT_SPEED,
    SCHED_SPLIT_EVEN,     /* Equally, over all of them. */
    SCHED_SPLIT_SHIFTING, /* Over all of them, and differently in every round. */
} sched_split_rule;

/* A field is 0 if no entry sets it. */
typedef struct sched_overrides {
    uint32_t granularity; /* A sched_granularity. */
    uint32_t split;       /* A sched_split_rule. */
    uint32_t cache;       /* These eight are SCHED_ON or SCHED_OFF. */
    uint32_t banks;
    uint32_t queue;
    uint32_t fuse;
    uint32_t barrier;
    uint32_t vendor;
    uint32_t watchdog;
    uint32_t vectors;
    uint32_t group_items;
    uint32_t bundle;
    uint32_t waves_percent;
    uint32_t local_kib;
    uint32_t buffer_mib;
    uint32_t gigabytes_per_second;
    uint32_t gigaflops;
    uint32_t launch_nanoseconds;
} sched_overrides;

/* Later entries replace earlier ones. An entry such as "face:group=64" holds only if `module` is
 * "face", but is checked in any case. `module` may be NULL. */
clml_status sched_overrides_read(const char *schedule, const char *module, sched_overrides *out,
                                 clml_error *error);

#endif
