/* Line charts as SVG, for a page or as a file of their own. Text and axes take the page's colour.
 */
#ifndef COMMON_CHART_H
#define COMMON_CHART_H

#include "common/text_file.h"

typedef struct chart_series {
    const char *name; /* For the legend, which a chart of several series has. */
    size_t count;
    const double *x;
    const double *y; /* Points that are not finite are left out. */
} chart_series;

typedef struct chart {
    const char *title; /* For screen readers and the tooltip; not drawn. */
    const char *x_label;
    const char *y_label;
    size_t series_count;
    const chart_series *series;
} chart;

void chart_write(text_file *file, const chart *plot);

#endif
