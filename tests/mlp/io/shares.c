#include "mlp/io/shares.h"

#include "mlp/model/dataset.h"
#include "support/dataset_shares.h"
#include "support/support.h"

enum {
    RANKS = 3
};

static bool are_same(const array *a, const array *b, size_t item_bytes)
{
    return a->count == b->count &&
           (!a->count || memcmp(a->items, b->items, a->count * item_bytes) == 0);
}

static void expect_same_findings(const clml_dataset *own, const clml_dataset *all)
{
    cr_assert(own->info.total_rows == all->info.row_count &&
              own->info.total_validation_rows == all->info.validation_rows &&
              own->info.input_count == all->info.input_count &&
              own->info.output_count == all->info.output_count &&
              own->info.column_count == all->info.column_count &&
              own->info.rows_without_target == all->info.rows_without_target &&
              own->info.filled_cells == all->info.filled_cells &&
              own->info.unseen_categories == all->info.unseen_categories);
    cr_assert(are_same(&own->encoding.columns, &all->encoding.columns, sizeof(mlp_column)) &&
              are_same(&own->encoding.targets, &all->encoding.targets, sizeof(mlp_column)) &&
              are_same(&own->encoding.categories.text, &all->encoding.categories.text, 1) &&
              are_same(&own->encoding.labels.text, &all->encoding.labels.text, 1) &&
              are_same(&own->encoding.reading.text, &all->encoding.reading.text, 1));
    for (size_t c = 0; c < all->info.column_count; c++) {
        cr_assert_eq(clml_dataset_get_column(own, c)->role, clml_dataset_get_column(all, c)->role);
    }
}

static void expect_parts_of(const clml_dataset *whole, clml_dataset *const *shares)
{
    const size_t training = whole->info.row_count - whole->info.validation_rows;
    size_t next[] = {0, training};
    for (size_t rank = 0; rank < RANKS; rank++) {
        const clml_dataset_info *own = &shares[rank]->info;
        expect_same_findings(shares[rank], whole);
        cr_assert_leq(own->row_count, whole->info.row_count / RANKS + 2);
        size_t wrong = 0;
        for (size_t row = 0; row < own->row_count; row++) {
            const size_t place = next[row >= own->row_count - own->validation_rows]++;
            wrong += !test_is_same_row(shares[rank], row, whole, place);
        }
        cr_assert_eq(wrong, 0, "rank %zu has %zu wrong rows", rank, wrong);
    }
    cr_assert(next[0] == training && next[1] == whole->info.row_count);
}

void expect_same_shares(const char *path, const clml_dataset_options *options)
{
    const clml_dataset_options defaults = CLML_DATASET_OPTIONS_INIT;
    clml_dataset *shares[RANKS] = {0};
    clml_error errors[RANKS] = {0};
    test_load_shares(path, options ? options : &defaults, RANKS, shares, errors);
    clml_dataset *whole;
    clml_error error;
    const clml_status status = clml_dataset_load(path, options, &whole, &error);
    for (size_t rank = 0; rank < RANKS; rank++) {
        cr_assert_str_eq(shares[rank] ? "" : errors[rank].message, whole ? "" : error.message);
    }
    if (status == CLML_OK) {
        expect_parts_of(whole, shares);
    }
    for (size_t rank = 0; rank < RANKS; rank++) {
        clml_dataset_destroy(shares[rank]);
    }
    clml_dataset_destroy(whole);
}
