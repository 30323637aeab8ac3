/* The search for one job's schedule. It starts from none, takes the measured ceilings unless they
 * slow the job, and then keeps each candidate that beats the best so far. */
#ifndef CLML_TOOL_SEARCH_H
#define CLML_TOOL_SEARCH_H

#include "clml/duel.h"

typedef struct search_trial {
    char *entries;
    duel_verdict verdict;
} search_trial;

typedef struct search {
    const char *job;
    const clml_ceilings *ceilings;
    duel_ground ground;
    GArray *trials; /* search_trial, in order; the first `tried` have a verdict. */
    size_t tried;
    double seconds;                       /* Spent on the trials. */
    char *base;                           /* The ceilings' entries, or "" if they did not hold. */
    char *winners;                        /* The entries that go on top of those. */
    duel_times times[DUEL_MAX_WORKLOADS]; /* Untuned as the holder, and tuned. */
    bool has_failed;                      /* Even untuned; a message has said why. */
} search;

/* `stored` is the device's tuning, or NULL. Its winners are the first candidate. */
search *search_new(const char *job, const clml_device_info *device, const clml_ceilings *ceilings,
                   const char *stored);
void search_free(void *data);

/* Takes turns at the searches' candidates, sharing the time evenly, so as to end near `deadline` on
 * the monotonic clock. A winner then has to win again and pass the self-test's checks. */
void search_run(GPtrArray *searches, gint64 deadline, bool is_verbose);

/* Whether it has a schedule to store, even an empty one. */
bool search_has_result(const search *s);
/* That schedule, not yet limited to the job. Free it with g_free. */
char *search_entries(const search *s);

const char *search_verdict_name(duel_verdict verdict);

#endif
