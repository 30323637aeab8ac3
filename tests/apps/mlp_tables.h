/* Small tables for the tests of the mlp tool. */
#ifndef TESTS_APPS_MLP_TABLES_H
#define TESTS_APPS_MLP_TABLES_H

#include "apps/shell.h"

/* Each makes m.mlp in silence. More options may follow; `&&` too. */
#define TRAIN_PENGUINS "mlp train p.csv --target species -o m.mlp --epochs 40 >scores 2>log "
#define TRAIN_LINE "mlp train line.csv --target y -o m.mlp --epochs 200 >scores 2>log "

enum {
    PENGUIN_ROWS = 344,
    LINE_ROWS = 60,
};

/* Writes p.csv, the sample of penguins, and line.csv, where y = 2a - b - 100. */
void mlp_make_tables(void);

#endif
