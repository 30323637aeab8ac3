/* A dataset as several ranks read it. Nothing here asserts, so that the fuzz targets can use it. */
#ifndef TESTS_SUPPORT_DATASET_SHARES_H
#define TESTS_SUPPORT_DATASET_SHARES_H

#include <clml/dataset.h>

/* Each of `count` ranks sets its share, or else its error. */
void test_load_shares(const char *path, const clml_dataset_options *options, size_t count,
                      clml_dataset **shares, clml_error *errors);

/* Whether a share's row has the inputs, targets and kept cells of the whole's row at `place`. */
bool test_is_same_row(const clml_dataset *share, size_t row, const clml_dataset *whole,
                      size_t place);

#endif
