#include "mlp_rows.h"

#include <glib.h>
#include <zlib.h>

enum {
    LINE_BYTES = 256,
};

static const char LETTER[] = "mlp/csv/letter-recognition.data.gz";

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
