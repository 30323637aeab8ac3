/* Makes OpenCL calls and allocations fail, and counts what they hand out. driver.c stands in for
 * OpenCL, and heap.c for the C library's malloc. */
#ifndef TESTS_FAULTS_INJECT_H
#define TESTS_FAULTS_INJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A site is a call with the whole chain of its callers, so threads may come in any order. */
typedef struct inject_plan {
    int repeats;     /* How many of a site's calls in a run take their turn. */
    int stride;      /* One site in so many takes part. */
    bool is_dying;   /* Only launches fail, and not until they run. */
    bool is_lasting; /* Once a call has failed, so do all of its sort, OpenCL or allocation. */
} inject_plan;

typedef enum inject_sort {
    INJECT_DRIVER,
    INJECT_HEAP,
    INJECT_DEATH,
} inject_sort;

/* From here on, the first call that has not had its turn fails. */
void inject_start(inject_plan wanted);
/* The name of the call that failed, or NULL if all have had their turn. */
const char *inject_stop(void);
/* Lets every call have a turn again. */
void inject_forget(void);
/* For the stand-ins: 0 if this call is to succeed, and otherwise the number of the turn. */
unsigned inject_turn(inject_sort sort, const char *name);
/* Writes the failed call's site to standard error, as offsets for addr2line. */
void inject_print_site(void);
bool inject_is_own_code(const void *address);

/* Counts the blocks of the program's own code and of GLib, which never fail, or of all code. Then
 * the large allocations of other libraries fail too. */
void heap_watch(bool is_all_code);
typedef struct heap_use {
    size_t blocks;
    size_t bytes;
} heap_use;
heap_use heap_in_use(void);

/* Has devices say that they do not share the host's memory, so that transfers are staged. */
void driver_pose_as_discrete(void);
/* Whether a launch has died and its event has yet to be asked about. */
bool driver_hides_a_death(void);
/* OpenCL objects and mappings. */
long driver_objects(void);
/* Whether a transfer that has not been waited for starts in this range. */
bool driver_is_using(uintptr_t first, uintptr_t end);

#endif
