/* A search is one pipeline. Its threads read a feature file, or decode a picture for the extractor;
 * then they have the features matched on a device, and judge the matches. The calling thread keeps
 * the answers. */
#include <clml/search.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "match/query.h"
#include "runtime/runtime.h"
#include "search/candidates.h"
#include "search/recognise.h"
#include "search/traits.h"

OPTIONS_DEFINE(clml_search_options, CLML_SEARCH_OPTIONS_INIT, progress_user);

enum {
    MAX_PENDING = 512 /* Enough for every thread. */
};

/* The `user` of a pipeline item. */
typedef struct search_item {
    const candidate *files;
    clml_features *stored; /* From loading until they are matched. */
    bool is_reused;
    clml_search_match match;
} search_item;

typedef struct result_block {
    clml_search_result result;
    GArray *matches;
    GPtrArray *failures;
} result_block;

typedef struct search_run {
    clml_context *context;
    clml_search_options options;
    clml_sift_options extraction;
    clml_match_options matching;
    clml_features forms[MATCH_QUERY_FORMS]; /* The query as given, and converted. */
    bool is_root;
    bool is_upright;
    match_query *query;
    /* The rest is the calling thread's. */
    GArray *candidates;
    clml_sift *sift; /* NULL without pictures. */
    clml_pipeline *pipeline;
    result_block *block;
    size_t unused_count; /* Of feature files beside pictures. */
    const char *first_unused;
} search_run;

/* ---- One file, on a thread of the pipeline ---- */

static clml_status load_stored(const search_run *run, search_item *item, clml_error *error)
{
    const double start = rt_clock();
    TRY(clml_features_load(item->files->stored, run->options.reading, &item->stored, error));
    rt_stage_done(run->context, "search.read", start);
    item->is_reused = !item->files->picture || traits_fit(item->stored, &run->extraction);
    if (!item->is_reused) {
        g_clear_pointer(&item->stored, clml_features_free);
    }
    return CLML_OK;
}

static clml_status load(clml_pipeline_item *entry, void *user, clml_error *error)
{
    const search_run *run = user;
    search_item *item = entry->user;
    const candidate *files = item->files;
    if (!files->picture) {
        return load_stored(run, item, error);
    }
    if (files->stored && !files->is_stale && load_stored(run, item, error) != CLML_OK) {
        log_message(rt_context_log(run->context), CLML_LOG_WARNING,
                    "%s; its picture is searched instead", error->message);
    }
    if (item->is_reused) {
        return CLML_OK;
    }
    TRY(clml_picture_load(files->picture, run->options.decoding, &entry->picture, error));
    return entry->picture->has_more_pictures
               ? FAIL(error, CLML_ERROR_UNSUPPORTED,
                      "%s: it holds several pages or frames; save each as a file of its own",
                      files->picture)
               : CLML_OK;
}

static clml_status compare(const search_run *run, const clml_features *features,
                           clml_search_match *out, clml_error *error)
{
    if (MIN(features->count, run->forms[0].count) < RECOGNISE_LEAST_INLIERS) {
        return CLML_OK;
    }
    if (traits_is_upright(features) != run->is_upright) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%s features are upright and %s are not; extract both the same way",
                    run->is_upright ? "the query's" : "its",
                    run->is_upright ? "its own" : "the query's");
    }
    array matches = {0};
    clml_status status = match_query_run(run->query, traits_is_root(features) != run->is_root,
                                         features, &matches, error);
    if (status == CLML_OK) {
        const double start = rt_clock();
        status = recognise(run->forms, features, (clml_matches){matches.count, matches.items}, out,
                           error);
        rt_stage_done(run->context, "search.verify", start);
    }
    array_free(&matches);
    return status;
}

static clml_status process(clml_pipeline_item *entry, void *user, clml_error *error)
{
    search_item *item = entry->user;
    const clml_status status =
        compare(user, item->is_reused ? item->stored : entry->output, &item->match, error);
    g_clear_pointer(&item->stored, clml_features_free);
    return error_in_file(entry->path, status, error);
}

static void free_item(void *item)
{
    clml_features_free(((search_item *)item)->stored);
    g_free(item);
}

/* ---- The calling thread ---- */

static clml_status submit(search_run *run, size_t index, clml_error *error)
{
    search_item *item = g_new0(search_item, 1);
    const candidate *files = item->files = &g_array_index(run->candidates, candidate, index);
    const clml_status status = clml_pipeline_submit_path(
        run->pipeline, files->picture ? files->picture : files->stored, item, error);
    if (status != CLML_OK) {
        g_free(item);
    }
    return status;
}

/* Only a device's failure ends the search, since every later file would meet it too. */
static clml_status take(search_run *run, clml_error *error)
{
    clml_pipeline_item *entry;
    clml_error cause;
    const clml_status status = clml_pipeline_take(run->pipeline, &entry, &cause);
    if (!entry || status == CLML_ERROR_DEVICE) {
        return FAIL(error, status, "%s", cause.message);
    }
    if (status != CLML_OK) {
        g_ptr_array_add(run->block->failures, g_strdup(cause.message));
        return CLML_OK;
    }
    search_item *item = entry->user;
    run->block->result.reused_count += item->is_reused;
    run->block->result.extracted_count += !item->is_reused;
    if (!item->is_reused && item->files->stored && run->unused_count++ == 0) {
        run->first_unused = item->files->stored;
    }
    if (item->match.inlier_count >= MAX(run->options.min_inliers, 1)) {
        item->match.path = g_strdup(entry->path);
        g_array_append_val(run->block->matches, item->match);
    }
    return CLML_OK;
}

static clml_status start(search_run *run, clml_error *error)
{
    TRY(match_query_create(run->context, run->forms, &run->matching, &run->query, error));
    clml_pipeline_options steps = CLML_PIPELINE_OPTIONS_INIT;
    steps.load = load;
    steps.process = process;
    steps.user = run;
    steps.free_item_user = free_item;
    TRY(clml_pipeline_create(&steps, &run->pipeline, error));
    for (size_t i = 0; i < run->candidates->len; i++) {
        if (g_array_index(run->candidates, candidate, i).picture) {
            TRY(clml_sift_create(run->context, &run->extraction, &run->sift, error));
            return clml_sift_start_pipeline(run->sift, NULL, NULL, run->pipeline, error);
        }
    }
    return clml_pipeline_start(run->pipeline, run->context, error);
}

static int compare_matches(const void *first, const void *second)
{
    const clml_search_match *a = first;
    const clml_search_match *b = second;
    return a->inlier_count == b->inlier_count  ? strcmp(a->path, b->path)
           : a->inlier_count > b->inlier_count ? -1
                                               : 1;
}

static clml_status search(search_run *run, clml_names paths, clml_error *error)
{
    result_block *block = run->block;
    TRY(candidates_list(run->context, paths, block->failures, &run->candidates, error));
    TRY(start(run, error));
    const size_t count = run->candidates->len;
    for (size_t taken = 0, submitted = 0; taken < count;) {
        while (submitted < MIN(count, taken + MAX_PENDING)) {
            TRY(submit(run, submitted++, error));
        }
        TRY(take(run, error));
        TRY(progress_report(run->options.progress, run->options.progress_user,
                            (clml_progress){++taken, count}, error));
    }
    if (run->unused_count > 0) {
        log_message(
            rt_context_log(run->context), CLML_LOG_NOTICE,
            "extracted %zu picture%s again, since stored features such as %s may be out of date "
            "or made with other options",
            run->unused_count, run->unused_count == 1 ? "" : "s", run->first_unused);
    }
    g_array_sort(block->matches, compare_matches);
    block->result.count = block->matches->len;
    block->result.matches = (const void *)block->matches->data;
    block->result.failures =
        (clml_names){(const char *const *)block->failures->pdata, block->failures->len};
    return CLML_OK;
}

clml_status clml_search_pictures(clml_context *context, const clml_features *query,
                                 clml_names paths, const clml_search_options *options,
                                 clml_search_result **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(query, error);
    REQUIRE(query->count == 0 || (query->keypoints && query->descriptors), error);
    REQUIRE(paths.count == 0 || paths.items, error);
    search_run run = {context, CLML_SEARCH_OPTIONS_INIT, CLML_SIFT_OPTIONS_INIT,
                      CLML_MATCH_OPTIONS_INIT, .forms = {*query, *query}};
    TRY(options_read(&run.options, options, "clml_search_options", error));
    TRY(options_read(&run.extraction, run.options.extraction, "clml_sift_options", error));
    g_autofree uint8_t *converted = g_try_malloc_n(query->count + 1, CLML_SIFT_DESCRIPTOR_BYTES);
    if (!converted) {
        return FAIL_MEMORY(error, "the query");
    }
    traits_convert(query, converted);
    run.forms[1].descriptors = converted;
    run.is_root = traits_is_root(query);
    run.is_upright = traits_is_upright(query);
    run.matching.cross_check = true;
    run.block = g_new0(result_block, 1);
    run.block->matches = g_array_new(FALSE, FALSE, sizeof(clml_search_match));
    run.block->failures = g_ptr_array_new_with_free_func(g_free);
    const clml_status status = search(&run, paths, error);
    clml_pipeline_destroy(run.pipeline);
    clml_sift_destroy(run.sift);
    match_query_destroy(run.query);
    g_clear_pointer(&run.candidates, g_array_unref);
    *out = &run.block->result;
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_search_result_free);
    }
    return status;
}

void clml_search_result_free(clml_search_result *result)
{
    result_block *block = (result_block *)result;
    if (block) {
        for (size_t i = 0; i < block->matches->len; i++) {
            g_free((char *)g_array_index(block->matches, clml_search_match, i).path);
        }
        g_array_unref(block->matches);
        g_ptr_array_unref(block->failures);
        g_free(block);
    }
}
