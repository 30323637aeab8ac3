#include "apps/mlp_tables.h"

void mlp_make_tables(void)
{
    shell_expect(test_format("cp '%s' p.csv", test_source_path("data/samples/penguins.csv")), 0, "",
                 NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("a,b,y\n");
    for (int row = 0; row < LINE_ROWS; row++) {
        const double a = g_rand_double_range(random, -5, 5);
        const double b = g_rand_double_range(random, -5, 5);
        g_string_append_printf(text, "%.3f,%.3f,%.3f\n", a, b, 2 * a - b - 100);
    }
    test_temp_file("line.csv", text->str, text->len);
}
