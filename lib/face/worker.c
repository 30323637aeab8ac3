#include "face/worker.h"

#include <stdlib.h>

#include "face/reference/reference.h"

clml_status face_worker_open(face_worker *worker, clml_context *context,
                             const clml_cascade *cascade, clml_error *error)
{
    worker->context = context;
    worker->cascade = cascade;
    return rt_context_device(context)
               ? face_program_create(&worker->program, context, cascade, error)
               : CLML_OK;
}

void face_worker_reset(face_worker *worker)
{
    for (face_slot *s = worker->slots; s < worker->slots + SCHED_SLOTS; s++) {
        face_job_destroy(&s->job);
        s->job = (face_job){0};
    }
    face_program_set_budget(&worker->program);
}

void face_worker_destroy(face_worker *worker)
{
    for (face_slot *s = worker->slots; s < worker->slots + SCHED_SLOTS; s++) {
        face_job_destroy(&s->job);
        face_input_destroy(&s->input);
        free(s->hits.items);
    }
    face_program_destroy(&worker->program);
    free(worker->strip_hits.items);
}

clml_status face_worker_start(face_worker *worker, size_t slot, const face_input *input,
                              face_strip strip, bool wants_clusters, clml_error *error)
{
    face_slot *s = &worker->slots[slot];
    s->search = (face_search){input->gray, &input->levels, strip};
    s->level = s->hits.count = 0;
    s->job.labels = (face_labels){0};
    return rt_context_device(worker->context) && input->levels.count > 0
               ? face_job_start(&s->job, &worker->program, &s->search, wants_clusters, error)
               : CLML_OK;
}

clml_status face_worker_advance(face_worker *worker, size_t slot, bool *is_done, clml_error *error)
{
    face_slot *s = &worker->slots[slot];
    const array *levels = s->search.levels;
    if (levels->count == 0) {
        *is_done = true;
        return CLML_OK;
    }
    if (rt_context_device(worker->context)) {
        return face_job_advance(&s->job, &s->hits, is_done, error);
    }
    const double start = rt_clock();
    const face_level *level = (const face_level *)levels->items + s->level++;
    TRY(face_reference_scan(worker->cascade, &s->search.gray, level, &s->hits, error));
    rt_stage_done(worker->context, "face.reference", start);
    *is_done = s->level == levels->count;
    return CLML_OK;
}
