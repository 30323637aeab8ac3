#include "mlp_rows.h"

#include <glib.h>
#include <math.h>
#include <zlib.h>

enum {
    SEED = 1,
    ROWS_PER_RANDOM_LABEL = 10,
    LINE_BYTES = 256,
};

static const char LETTER[] = "mlp/csv/letter-recognition.data.gz";

void mlp_rows_synthesize(const clml_dataset_arrays *shape, float *inputs, uint32_t *labels)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const double scale = sqrt(3) / INT32_MAX;
    for (size_t r = 0; r < shape->row_count; r++) {
        float *row = inputs + r * shape->input_count;
        labels[r] = 0;
        for (uint32_t i = 0; i < shape->input_count; i++) {
            row[i] = (float)(((double)g_rand_int(random) - INT32_MAX) * scale);
            if (i < shape->output_count && row[i] > row[labels[r]]) {
                labels[r] = i;
            }
        }
        if (r % ROWS_PER_RANDOM_LABEL == 0) {
            labels[r] = (uint32_t)g_rand_int_range(random, 0, (gint32)shape->output_count);
        }
    }
}

static bool read_row(gzFile file, size_t input_count, float *row, uint32_t *label)
{
    char line[LINE_BYTES];
    if (!gzgets(file, line, sizeof line) || !g_ascii_isupper(line[0])) {
        return false;
    }
    *label = (uint32_t)(line[0] - 'A');
    char *rest = line + 1;
    for (size_t i = 0; i < input_count; i++) {
        if (*rest != ',') {
            return false;
        }
        row[i] = (float)g_ascii_strtod(rest + 1, &rest);
    }
    return true;
}

bool mlp_rows_read_letter(const char *data_dir, const clml_dataset_arrays *shape, float *inputs,
                          uint32_t *labels, clml_error *error)
{
    g_autofree char *path = g_build_filename(data_dir, LETTER, NULL);
    gzFile file = gzopen(path, "rb");
    size_t rows = 0;
    while (file && rows < shape->row_count &&
           read_row(file, shape->input_count, inputs + rows * shape->input_count, &labels[rows])) {
        rows++;
    }
    gzclose(file);
    if (rows < shape->row_count) {
        g_snprintf(error->message, sizeof error->message, "cannot read row %zu of %s", rows + 1,
                   path);
    }
    return rows == shape->row_count;
}
