/* Printing a measurement. One that is not valid shows no time. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "measure.h"

void report_text(const measure_plan *plan, const measurement *result);
/* One line, with the keys that bench/README.md lists. */
void report_json(const measure_plan *plan, const measurement *result);

#endif
