/* lda: trains and applies topic models. man/lda.1.scd is the manual. */
#include "common/device.h"
#include "common/ranks.h"
#include "lda/evaluate.h"
#include "lda/mallet.h"
#include "lda/pyldavis.h"
#include "lda/report.h"
#include "lda/shares.h"
#include "lda/sweep.h"
#include "lda/topics.h"
#include "lda/train.h"

static bool infer(job *work, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    const char *table = typed->doc_topics ? typed->output : work->given->output;
    work->are_shares_new = true;
    return job_write(work, table, typed->common.json ? shares_write_json : shares_write_csv,
                     error) &&
           job_write(work, typed->doc_topics, mallet_write_doc_topics, error);
}

static bool write_report(job *work, clml_error *error)
{
    work->are_shares_new =
        work->corpus && !clml_lda_model_was_trained_on(work->model, work->corpus);
    return job_write(work, work->given->output, report_write, error);
}

static job_writer exporter(const settings *given)
{
    const job_writer writers[] = {
        [EXPORT_TOPIC_KEYS] = mallet_write_topic_keys,
        [EXPORT_DOC_TOPICS] = mallet_write_doc_topics,
        [EXPORT_WORD_TOPIC_COUNTS] = mallet_write_word_topic_counts,
        [EXPORT_PYLDAVIS] = pyldavis_write,
        [EXPORT_DOCUMENTS] = given->typed.common.json ? shares_write_json : shares_write_csv,
        [EXPORT_TOPIC_WORDS] = topics_write_csv,
    };
    return writers[given->export_format];
}

static bool run(job *work, const checkpoint *place, clml_error *error)
{
    const char *output = work->given->output;
    switch (work->given->typed.command) {
    case COMMAND_TRAIN:
        return train_run(work, place, error);
    case COMMAND_INFER:
        return infer(work, error);
    case COMMAND_EVAL:
        return job_write(work, output, evaluate_write, error);
    case COMMAND_EXPORT:
        return job_write(work, output, exporter(work->given), error);
    case COMMAND_REPORT:
        return write_report(work, error);
    case COMMAND_SWEEP:
        return job_write(work, output, sweep_write, error);
    default:
        return job_write(work, output, topics_write, error);
    }
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    checkpoint place = {0};
    if (given.typed.command == COMMAND_TRAIN) {
        place = checkpoint_find(given.output, given.typed.resume);
        given.model_path = given.typed.resume ? place.path : NULL;
    }
    job work = {.given = &given};
    clml_error error;
    const bool trains =
        given.typed.command == COMMAND_TRAIN || given.typed.command == COMMAND_SWEEP;
    exit_status status = trains ? device_check(&given.typed.common) : STATUS_DONE;
    const bool is_loaded = status == STATUS_DONE && job_load(&work, &error);
    if (is_loaded && trains) {
        status = job_open_device(&work);
    }
    if (status == STATUS_DONE && !(is_loaded && run(&work, &place, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    job_clear(&work);
    checkpoint_clear(&place);
    settings_clear(&given);
    return cli_finish(status);
}
