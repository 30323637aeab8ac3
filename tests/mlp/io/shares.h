#ifndef TESTS_MLP_IO_SHARES_H
#define TESTS_MLP_IO_SHARES_H

#include <clml/dataset.h>

/* Three ranks must get from the file their parts of what one process gets, or the same error. */
void expect_same_shares(const char *path, const clml_dataset_options *options);

#endif
