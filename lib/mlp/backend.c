/* What the engines do alike once an epoch's rows are summed. */
#include "mlp/backend.h"

#include "core/error.h"
#include "core/ranks.h"

clml_status mlp_sum_over_ranks(const mlp_problem *problem, float *sums, clml_mlp_record *record,
                               clml_error *error)
{
    const size_t count = mlp_sum_count(problem);
    TRY(ranks_sum(problem->ranks, sums, count, CLML_FLOAT, error));
    *record = (clml_mlp_record){sums[count - MLP_LOSSES], sums[count - 1]};
    return CLML_OK;
}

mlp_verdict mlp_judge(const mlp_problem *problem, mlp_watch *watch, clml_mlp_record record)
{
    const mlp_watch before = *watch;
    *watch =
        mlp_watch_epoch(problem->settings, before, record.training_loss, record.validation_loss);
    return (mlp_verdict){record.training_loss > before.last_loss,
                         watch->best_epoch == before.epochs};
}
