/* What `tune` prints when it has measured. */
#ifndef CLML_TOOL_TUNE_REPORT_H
#define CLML_TOOL_TUNE_REPORT_H

#include "clml/search.h"

typedef struct tune_report {
    const clml_device_info *device;
    const clml_ceilings *ceilings;
    const GPtrArray *searches;
    const char *schedule;
    const char *path; /* Where it was stored; NULL if it was not. */
    double seconds;
} tune_report;

void tune_report_text(const tune_report *report);
void tune_report_json(const tune_report *report);

#endif
