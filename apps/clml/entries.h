/* Schedules as text: entries such as "group=64" or "face:group=64", joined by commas. Every result
 * is freed with g_free. */
#ifndef CLML_TOOL_ENTRIES_H
#define CLML_TOOL_ENTRIES_H

/* `base` without the keys that `changes` sets, and then `changes`. */
char *entries_merge(const char *base, const char *changes);

/* Each entry limited to the job. */
char *entries_scope(const char *job, const char *entries);

/* The entries that are limited to the job, without its name. `schedule` may be NULL. */
char *entries_of_job(const char *job, const char *schedule);

/* `base` without the keys that `others` sets. */
char *entries_without(const char *base, const char *others);

#endif
