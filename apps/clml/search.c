#include "clml/search.h"

#include <string.h>

#include "clml/candidates.h"
#include "clml/entries.h"
#include "clml/target.h"
#include "common/message.h"

enum {
    TRIAL_ROUNDS = 7,
    /* Confirming a winner takes about as long as this many trials. */
    CONFIRMING_TRIALS = 2,
};

static void add_trial(search *s, const char *entries)
{
    const search_trial trial = {.entries = g_strdup(entries)};
    g_array_append_val(s->trials, trial);
}

static void clear_trial(void *trial)
{
    g_free(((search_trial *)trial)->entries);
}

search *search_new(const char *job, const clml_device_info *device, const clml_ceilings *ceilings,
                   const char *stored)
{
    search *s = g_new(search, 1);
    *s = (search){.job = job,
                  .ceilings = ceilings,
                  .ground = {.device = device},
                  .trials = g_array_new(FALSE, FALSE, sizeof(search_trial)),
                  .base = g_strdup(""),
                  .winners = g_strdup("")};
    g_array_set_clear_func(s->trials, clear_trial);
    g_autofree char *measured =
        g_strdup_printf("bandwidth=%u,gflops=%u,launch=%u", ceilings->gigabytes_per_second,
                        ceilings->gflops, ceilings->launch_nanoseconds);
    add_trial(s, measured);
    g_autofree char *own = entries_of_job(job, stored);
    g_autofree char *former = entries_without(own, measured);
    if (*former) {
        add_trial(s, former);
    }
    g_auto(GStrv) candidates = candidates_list(job, device->type);
    for (char **each = candidates; *each; each++) {
        if (strcmp(*each, former) != 0) {
            add_trial(s, *each);
        }
    }
    return s;
}

void search_free(void *data)
{
    search *s = data;
    for (size_t i = 0; i < s->ground.count; i++) {
        s->ground.works[i]->steps->discard(s->ground.inputs[i]);
    }
    g_array_unref(s->trials);
    g_free(s->base);
    g_free(s->winners);
    g_free(s);
}

bool search_has_result(const search *s)
{
    return s->tried > 0 && !s->has_failed;
}

char *search_entries(const search *s)
{
    return entries_merge(s->base, s->winners);
}

const char *search_verdict_name(duel_verdict verdict)
{
    static const char *const NAMES[] = {"same", "faster", "slower", "wrong", "failed"};
    return NAMES[verdict];
}

static void replace(char **text, char *with)
{
    g_free(*text);
    *text = with;
}

static void give_up(search *s, const clml_error *problem)
{
    message_error("cannot tune %s: %s", s->job, problem->message);
    s->has_failed = true;
}

static void make_inputs(search *s)
{
    duel_ground *ground = &s->ground;
    for (const workload *work = WORKLOAD_TIMED; work->job && !s->has_failed; work++) {
        if (strcmp(work->job, s->job) != 0) {
            continue;
        }
        g_assert(ground->count < DUEL_MAX_WORKLOADS);
        const size_t size = workload_size_for(work, s->ceilings);
        clml_error error;
        void *input = work->steps->make(work->settings, size, &error);
        if (input) {
            ground->works[ground->count] = work;
            ground->sizes[ground->count] = size;
            ground->inputs[ground->count++] = input;
        } else {
            give_up(s, &error);
        }
    }
}

static duel_result fight(search *s, duel_terms terms, const char *label, bool is_verbose)
{
    const duel_result result = duel_fight(&s->ground, terms);
    if (result.verdict == DUEL_BROKEN) {
        give_up(s, &result.problem);
    } else if (result.verdict == DUEL_WRONG) {
        message_warning("%s with %s is left out: %s", s->job, label, result.problem.message);
    }
    for (size_t i = 0; is_verbose && i < s->ground.count && result.times[i].holder > 0; i++) {
        message_note("%s/%s with %s: %.3f ms against %.3f", s->job, s->ground.works[i]->name, label,
                     1e3 * result.times[i].challenger, 1e3 * result.times[i].holder);
    }
    return result;
}

static duel_verdict try_ceilings(search *s, const char *entries, bool is_verbose)
{
    const duel_result result =
        fight(s, (duel_terms){"", entries, TRIAL_ROUNDS, true}, entries, is_verbose);
    const bool holds = result.verdict < DUEL_SLOWER;
    replace(&s->base, g_strdup(holds ? entries : ""));
    for (size_t i = 0; i < s->ground.count; i++) {
        const duel_times times = result.times[i];
        s->times[i] = (duel_times){times.holder, holds ? times.challenger : times.holder};
    }
    return result.verdict;
}

static duel_verdict try_candidate(search *s, const char *entries, bool is_verbose)
{
    g_autofree char *best = search_entries(s);
    g_autofree char *changed = entries_merge(best, entries);
    const duel_result result =
        fight(s, (duel_terms){best, changed, TRIAL_ROUNDS, false}, entries, is_verbose);
    if (result.verdict == DUEL_FASTER) {
        replace(&s->winners, entries_merge(s->winners, entries));
    }
    return result.verdict;
}

static void take_turn(search *s, bool is_verbose)
{
    const gint64 start = g_get_monotonic_time();
    if (s->tried == 0) {
        make_inputs(s);
    }
    if (!s->has_failed) {
        search_trial *trial = &g_array_index(s->trials, search_trial, s->tried);
        trial->verdict =
            (s->tried == 0 ? try_ceilings : try_candidate)(s, trial->entries, is_verbose);
        s->tried++;
    }
    s->seconds += (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static bool passes_checks(const search *s, const char *entries, clml_error *error)
{
    clml_context *context = target_reopen(s->ground.device, entries, error);
    bool has_passed = context != NULL;
    for (const workload *work = WORKLOAD_CHECKS; has_passed && work->job; work++) {
        has_passed = strcmp(work->job, s->job) != 0 || workload_check(work, context, error);
    }
    clml_context_destroy(context);
    return has_passed;
}

/* Of many trials some win by luck, which a second, longer duel does not repeat. */
static bool confirm(search *s, bool is_verbose)
{
    g_autofree char *best = search_entries(s);
    const duel_result result =
        fight(s, (duel_terms){"", best, DUEL_MAX_ROUNDS, false}, s->winners, is_verbose);
    if (result.verdict != DUEL_FASTER) {
        return false;
    }
    clml_error error;
    if (!passes_checks(s, best, &error)) {
        message_warning("%s with %s is left out: %s; run 'clml selftest'", s->job, s->winners,
                        error.message);
        return false;
    }
    memcpy(s->times, result.times, sizeof s->times);
    return true;
}

static double trial_seconds(const search *s)
{
    return s->tried > 0 ? s->seconds / (double)s->tried : 0;
}

/* The search that has had the least time, of those whose next trial should fit; or NULL. */
static search *choose_next(const GPtrArray *searches, gint64 deadline)
{
    double left = (double)(deadline - g_get_monotonic_time()) / G_USEC_PER_SEC;
    for (size_t i = 0; i < searches->len; i++) {
        const search *s = searches->pdata[i];
        left -= *s->winners ? CONFIRMING_TRIALS * trial_seconds(s) : 0;
    }
    search *next = NULL;
    for (size_t i = 0; i < searches->len; i++) {
        search *s = searches->pdata[i];
        if (!s->has_failed && s->tried < s->trials->len && trial_seconds(s) < left &&
            (!next || s->seconds < next->seconds)) {
            next = s;
        }
    }
    return next;
}

void search_run(GPtrArray *searches, gint64 deadline, bool is_verbose)
{
    const gint64 start = g_get_monotonic_time();
    const gint64 total = MAX(deadline - start, 0) / G_USEC_PER_SEC + 1;
    /* However short the time, something is measured. */
    search *next = searches->pdata[0];
    do {
        progress_show((g_get_monotonic_time() - start) / G_USEC_PER_SEC, total, "seconds");
        take_turn(next, is_verbose);
        next = choose_next(searches, deadline);
    } while (next);
    for (size_t i = 0; i < searches->len; i++) {
        search *s = searches->pdata[i];
        if (*s->winners && (s->has_failed || !confirm(s, is_verbose))) {
            replace(&s->winners, g_strdup(""));
        }
    }
    progress_hide();
}
