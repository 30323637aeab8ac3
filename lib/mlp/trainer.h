/* What the module may ask of a trainer, besides the public calls. */
#ifndef MLP_TRAINER_H
#define MLP_TRAINER_H

#include <clml/mlp.h>

/* Lowers its share of the context's threads, so that several trainers can run at once. */
void mlp_trainer_limit_threads(clml_mlp_trainer *trainer, size_t threads);

#endif
