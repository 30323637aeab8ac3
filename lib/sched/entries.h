/* Editing a schedule as text: entries such as "group=64" or "face:group=64", joined by commas.
 * Free the results with g_free. */
#ifndef SCHED_ENTRIES_H
#define SCHED_ENTRIES_H

/* The entries of `base` whose keys `changes` does not set, and then `changes`. */
char *sched_entries_merge(const char *base, const char *changes);

/* Each of the entries, limited to the module. */
char *sched_entries_scope(const char *module, const char *entries);

/* The entries that are limited to the module, without its name. It leaves out the keys that
 * `except` sets. */
char *sched_entries_of(const char *module, const char *schedule, const char *except);

#endif
