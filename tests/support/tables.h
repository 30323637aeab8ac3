/* A small table's cells, all at once. */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

#include "text/table.h"

/* Reads the text, and puts its rows in `sheet`, which needs table_free even if this fails. */
clml_status test_parse_table(const char *text, const table_options *options, table *sheet,
                             clml_error *error);

#endif
