#include "core/ranks.h"

#include "core/options.h"

OPTIONS_DEFINE(clml_ranks, CLML_RANKS_INIT, user);

static const char PURPOSE[] = "an exchange between ranks";

clml_status ranks_read(const clml_ranks *given, clml_ranks *out, clml_error *error)
{
    *out = (clml_ranks)CLML_RANKS_INIT;
    TRY(options_read(out, given, "clml_ranks", error));
    if (out->rank >= out->count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no rank %zu among %zu", out->rank,
                    out->count);
    }
    if (out->count > 1 && (!out->sum || !out->gather)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "several ranks need both `sum` and `gather`");
    }
    return CLML_OK;
}

static clml_status check(const clml_ranks *ranks, bool has_worked, clml_error *error)
{
    return has_worked ? CLML_OK
                      : FAIL(error, CLML_ERROR_RANKS, "rank %zu of %zu cannot reach the others",
                             ranks->rank, ranks->count);
}

clml_status ranks_sum(const clml_ranks *ranks, void *values, size_t count, clml_number_type type,
                      clml_error *error)
{
    return check(ranks,
                 ranks->count == 1 || count == 0 || ranks->sum(values, count, type, ranks->user),
                 error);
}

clml_status ranks_list_all(const clml_ranks *ranks, uint64_t own, arena *memory, uint64_t **out,
                           clml_error *error)
{
    *out = arena_alloc(memory, ranks->count, sizeof **out);
    TRY(arena_check(memory, PURPOSE, error));
    (*out)[ranks->rank] = own;
    return ranks_sum(ranks, *out, ranks->count, CLML_UINT64, error);
}

clml_status ranks_scan(const clml_ranks *ranks, uint64_t own, uint64_t *before, uint64_t *total,
                       clml_error *error)
{
    g_auto(arena) scratch = {0};
    uint64_t *all;
    TRY(ranks_list_all(ranks, own, &scratch, &all, error));
    *before = *total = 0;
    for (size_t rank = 0; rank < ranks->count; rank++) {
        *before += rank < ranks->rank ? all[rank] : 0;
        *total += all[rank];
    }
    return CLML_OK;
}

clml_status ranks_check_same(const clml_ranks *ranks, uint64_t value, const char *what,
                             clml_error *error)
{
    g_auto(arena) scratch = {0};
    uint64_t *all;
    TRY(ranks_list_all(ranks, value, &scratch, &all, error));
    for (size_t rank = 1; rank < ranks->count; rank++) {
        if (all[rank] != all[0]) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "ranks 0 and %zu differ in %s", rank, what);
        }
    }
    return CLML_OK;
}

clml_status ranks_share_cancel(const clml_ranks *ranks, clml_status reported, clml_error *error)
{
    uint32_t cancelled = reported != CLML_OK;
    TRY(ranks_sum(ranks, &cancelled, 1, CLML_UINT32, error));
    return reported == CLML_OK && cancelled > 0
               ? FAIL(error, CLML_CANCELLED, "cancelled on another rank")
               : reported;
}

clml_status ranks_gather(const clml_ranks *ranks, const void *own, size_t bytes, bool is_for_all,
                         array *joined, clml_error *error)
{
    *joined = (array){0};
    if (ranks->count == 1) {
        return array_add(joined, own, bytes, 1) ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
    }
    g_auto(arena) scratch = {0};
    uint64_t *sizes;
    TRY(ranks_list_all(ranks, bytes, &scratch, &sizes, error));
    size_t total = 0;
    for (size_t rank = 0; rank < ranks->count; rank++) {
        total = size_add(total, sizes[rank]);
    }
    if ((is_for_all || ranks->rank == 0) && !array_extend(joined, total, 1)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    return check(ranks,
                 total == 0 || ranks->gather(own, sizes, joined->items, is_for_all, ranks->user),
                 error);
}

clml_status ranks_gather_strings(const clml_ranks *ranks, const string_list *own, bool is_for_all,
                                 string_list *joined, clml_error *error)
{
    g_auto(array) all = {0};
    TRY(ranks_gather(ranks, own->text.items, own->text.count, is_for_all, &all, error));
    return strings_add_packed(joined, all.items, all.count, error);
}

clml_status ranks_share_failure(const clml_ranks *ranks, clml_status status, clml_error *error)
{
    if (ranks->count == 1) {
        return status;
    }
    clml_error own = {.status = status};
    if (status != CLML_OK && error) {
        error_record(&own, status, "%s", error->message);
    }
    g_auto(array) failures = {0};
    TRY(ranks_gather(ranks, &own, status == CLML_OK ? 0 : sizeof own, true, &failures, error));
    const clml_error *first = failures.items;
    return failures.count > 0 ? FAIL(error, first->status, "%s", first->message) : CLML_OK;
}

typedef struct change {
    uint32_t index;
    uint32_t value;
} change;

/* `own` is the number of values that are not 0. */
static clml_status exchange_changes(const clml_ranks *ranks, uint32_t *values, size_t count,
                                    size_t own, clml_error *error)
{
    g_auto(arena) scratch = {0};
    change *changes = arena_alloc(&scratch, own + 1, sizeof *changes);
    TRY(arena_check(&scratch, PURPOSE, error));
    for (size_t i = 0, kept = 0; i < count; i++) {
        changes[kept] = (change){i, values[i]};
        kept += values[i] != 0;
    }
    g_auto(array) all = {0};
    TRY(ranks_gather(ranks, changes, own * sizeof *changes, true, &all, error));
    for (size_t i = 0; i < own; i++) {
        values[changes[i].index] = 0; /* This rank's changes are among the gathered ones. */
    }
    const change *gathered = all.items;
    for (size_t i = 0; i < all.count / sizeof *gathered; i++) {
        values[gathered[i].index] += gathered[i].value;
    }
    return CLML_OK;
}

clml_status ranks_sum_changes(const clml_ranks *ranks, uint32_t *values, size_t count,
                              clml_error *error)
{
    if (ranks->count == 1) {
        return CLML_OK;
    }
    size_t own = 0;
    for (size_t i = 0; i < count; i++) {
        own += values[i] != 0;
    }
    uint64_t total = own;
    TRY(ranks_sum(ranks, &total, 1, CLML_UINT64, error));
    /* A gather sends a rank each change once, and an all-reduce the whole array about twice. */
    const bool is_less = total * sizeof(change) < 2 * count * sizeof *values;
    return is_less && count <= UINT32_MAX ? exchange_changes(ranks, values, count, own, error)
                                          : ranks_sum(ranks, values, count, CLML_UINT32, error);
}
