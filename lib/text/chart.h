/* Charts as SVG, in a page or as a file. Text and axes take the page's colour. */
#ifndef TEXT_CHART_H
#define TEXT_CHART_H

#include <clml/output.h>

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

void chart_write(clml_output *output, const chart *plot);

typedef struct chart_bar {
    const char *name; /* A long one is cut short. */
    double value;
    double spread; /* Drawn as a line to either side of the value. */
} chart_bar;

/* Horizontal bars, from the top. `label` names their axis. */
void chart_write_bars(clml_output *output, const char *title, const char *label,
                      const chart_bar *bars, size_t count);

#endif
