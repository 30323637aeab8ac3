#include "text/chart.h"

#include <glib.h>
#include <math.h>

enum {
    WIDTH = 640,
    HEIGHT = 280,
    LEFT = 72,
    RIGHT = WIDTH - 24,
    TOP = 24,
    BOTTOM = HEIGHT - 48,
    WANTED_TICKS = 6,
    LEGEND_ENTRY_WIDTH = 130,
    MAX_MARKED_POINTS = 30,
    BAR_PITCH = 22,
    BAR_HEIGHT = 14,
    MAX_NAME_CELLS = 32,
    CELL_WIDTH = 8, /* Enough for most letters; a wide character takes two cells. */
};

/* From Okabe and Ito's palette for colour-blind readers. */
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7"};

typedef struct axis {
    double low;
    double step; /* Between ticks: 1, 2 or 5 times a power of ten. */
    int steps;
    int from; /* The pixels of the two ends. */
    int to;
} axis;

static bool is_drawn(const chart_series *series, size_t point)
{
    return isfinite(series->x[point]) && isfinite(series->y[point]);
}

static axis fit_range(double low, double high, int from, int to)
{
    if (!(high - low > fabs(high) * 1e-9)) {
        low = isfinite(low) ? floor(low) : 0;
        high = low + 1;
    }
    const double rough = (high - low) / WANTED_TICKS;
    const double power = pow(10, floor(log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    low = floor(low / step) * step;
    return (axis){low, step, MAX((int)ceil((high - low) / step), 1), from, to};
}

static axis fit_axis(const chart *plot, bool is_x, int from, int to)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t s = 0; s < plot->series_count; s++) {
        const chart_series *series = &plot->series[s];
        for (size_t i = 0; i < series->count; i++) {
            if (is_drawn(series, i)) {
                low = fmin(low, is_x ? series->x[i] : series->y[i]);
                high = fmax(high, is_x ? series->x[i] : series->y[i]);
            }
        }
    }
    return fit_range(low, high, from, to);
}

static double place(const axis *along, double value)
{
    return along->from +
           (value - along->low) / (along->step * along->steps) * (along->to - along->from);
}

static double tick(const axis *along, int index)
{
    return (round(along->low / along->step) + index) * along->step + 0.0; /* Never "-0". */
}

static void write_axes(clml_output *output, const chart *plot, const axis *x, const axis *y)
{
    for (int i = 0; i <= y->steps; i++) {
        const double at = place(y, tick(y, i));
        clml_output_printf(output,
                           "<path d=\"M%d %.1fH%d\" stroke=\"currentColor\" opacity=\"%s\"/>"
                           "<text x=\"%d\" y=\"%.1f\" dy=\"4\" text-anchor=\"end\">%.10g</text>\n",
                           LEFT, at, RIGHT, i == 0 ? ".6" : ".15", LEFT - 8, at, tick(y, i));
    }
    for (int i = 0; i <= x->steps; i++) {
        clml_output_printf(output, "<text x=\"%.1f\" y=\"%d\">%.10g</text>\n", place(x, tick(x, i)),
                           BOTTOM + 18, tick(x, i));
    }
    clml_output_printf(output, "<text x=\"%d\" y=\"%d\">", (LEFT + RIGHT) / 2, HEIGHT - 8);
    clml_output_put_escaped(output, plot->x_label, CLML_ESCAPE_MARKUP);
    clml_output_printf(output, "</text><text transform=\"translate(14 %d) rotate(-90)\">",
                       (TOP + BOTTOM) / 2);
    clml_output_put_escaped(output, plot->y_label, CLML_ESCAPE_MARKUP);
    clml_output_put(output, "</text>\n");
}

static void write_line(clml_output *output, const chart_series *series, const char *colour,
                       const axis *x, const axis *y)
{
    clml_output_printf(output, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"",
                       colour);
    for (size_t i = 0; i < series->count; i++) {
        if (is_drawn(series, i)) {
            clml_output_printf(output, "%.1f,%.1f ", place(x, series->x[i]),
                               place(y, series->y[i]));
        }
    }
    clml_output_put(output, "\"/>\n");
    for (size_t i = 0; series->count <= MAX_MARKED_POINTS && i < series->count; i++) {
        if (is_drawn(series, i)) {
            clml_output_printf(output, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n",
                               place(x, series->x[i]), place(y, series->y[i]), colour);
        }
    }
}

static void write_start(clml_output *output, const char *title, int height)
{
    clml_output_printf(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" role=\"img\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"currentColor\" "
        "text-anchor=\"middle\"><title>",
        WIDTH, height);
    clml_output_put_escaped(output, title, CLML_ESCAPE_MARKUP);
    clml_output_put(output, "</title>\n");
}

void chart_write(clml_output *output, const chart *plot)
{
    const axis x = fit_axis(plot, true, LEFT, RIGHT);
    const axis y = fit_axis(plot, false, BOTTOM, TOP);
    write_start(output, plot->title, HEIGHT);
    write_axes(output, plot, &x, &y);
    for (size_t s = 0; s < plot->series_count; s++) {
        const char *colour = COLOURS[s % G_N_ELEMENTS(COLOURS)];
        write_line(output, &plot->series[s], colour, &x, &y);
        if (plot->series_count > 1) {
            clml_output_printf(output,
                               "<text x=\"%zu\" y=\"12\" text-anchor=\"start\" fill=\"%s\">\u25cf ",
                               LEFT + s * LEGEND_ENTRY_WIDTH, colour);
            clml_output_put_escaped(output, plot->series[s].name, CLML_ESCAPE_MARKUP);
            clml_output_put(output, "</text>\n");
        }
    }
    clml_output_put(output, "</svg>\n");
}

/* Where a name is cut, and the cells that it takes up to there. */
static const char *fit_name(const char *name, int *cells)
{
    for (*cells = 0; *name && *cells < MAX_NAME_CELLS; name = g_utf8_next_char(name)) {
        *cells += 1 + g_unichar_iswide(g_utf8_get_char(name));
    }
    return name;
}

static void write_bar(clml_output *output, const chart_bar *bar, const axis *x, int y)
{
    const char *end = fit_name(bar->name, &(int){0});
    g_autofree char *name = g_strndup(bar->name, (size_t)(end - bar->name));
    clml_output_printf(output, "<text x=\"%d\" y=\"%d\" dy=\"4\" text-anchor=\"end\">", x->from - 8,
                       y);
    clml_output_put_escaped(output, name, CLML_ESCAPE_MARKUP);
    clml_output_printf(output,
                       "%s</text><path d=\"M%.1f %dH%.1f\" stroke=\"%s\" stroke-width=\"%d\" "
                       "opacity=\".7\"/><path d=\"M%.1f %dv6v-3H%.1fv-3v6\" fill=\"none\" "
                       "stroke=\"currentColor\"/>\n",
                       *end ? "\u2026" : "", place(x, 0), y, place(x, bar->value), COLOURS[0],
                       BAR_HEIGHT, place(x, bar->value - bar->spread), y - 3,
                       place(x, bar->value + bar->spread));
}

void chart_write_bars(clml_output *output, const char *title, const char *label,
                      const chart_bar *bars, size_t count)
{
    double low = 0;
    double high = 0;
    int widest = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, bars[i].value - bars[i].spread);
        high = fmax(high, bars[i].value + bars[i].spread);
        int cells;
        fit_name(bars[i].name, &cells);
        widest = MAX(widest, cells);
    }
    const axis x = fit_range(low, high, (widest + 3) * CELL_WIDTH, RIGHT);
    const int bottom = TOP + (int)count * BAR_PITCH;
    const int height = bottom + HEIGHT - BOTTOM;
    write_start(output, title, height);
    for (int i = 0; i <= x.steps; i++) {
        const double at = place(&x, tick(&x, i));
        clml_output_printf(output,
                           "<path d=\"M%.1f %dV%d\" stroke=\"currentColor\" opacity=\"%s\"/>"
                           "<text x=\"%.1f\" y=\"%d\">%.10g</text>\n",
                           at, TOP, bottom, tick(&x, i) == 0 ? ".6" : ".15", at, bottom + 18,
                           tick(&x, i));
    }
    for (size_t i = 0; i < count; i++) {
        write_bar(output, &bars[i], &x, TOP + (int)i * BAR_PITCH + BAR_PITCH / 2);
    }
    clml_output_printf(output, "<text x=\"%d\" y=\"%d\">", (x.from + RIGHT) / 2, height - 8);
    clml_output_put_escaped(output, label, CLML_ESCAPE_MARKUP);
    clml_output_put(output, "</text>\n</svg>\n");
}
