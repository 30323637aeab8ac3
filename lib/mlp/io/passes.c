/* Passes over all rows of the file, whether they are held or read again. */
#include "core/error.h"
#include "mlp/io/reader.h"

clml_status rows_fail_changed(reader *in)
{
    return FAIL(in->error, CLML_ERROR_IO, "the file changed while it was read");
}

clml_status rows_hand_over(reader *in, size_t count)
{
    if (!in->is_paged) {
        return CLML_OK;
    }
    for (size_t row = in->first_row; in->visit && row < in->first_row + count; row++) {
        TRY(row < in->row_count ? in->visit(in, row, in->visit_user) : rows_fail_changed(in));
    }
    in->first_row += count;
    if (in->set->info.format != CLML_DATASET_CSV) {
        table_drop_rows(&in->sheet);
    }
    return CLML_OK;
}

clml_status rows_visit(reader *in, row_fn *visit, void *user)
{
    static clml_status (*const SCANS[])(reader *) = {[CLML_DATASET_CSV] = roles_scan,
                                                     [CLML_DATASET_FANN] = fann_scan,
                                                     [CLML_DATASET_LIBSVM] = libsvm_scan,
                                                     [CLML_DATASET_IDX] = idx_scan};
    if (!in->is_paged) {
        for (size_t row = 0; row < in->row_count; row++) {
            TRY(visit(in, row, user));
        }
        return CLML_OK;
    }
    in->first_row = 0;
    in->visit = visit;
    in->visit_user = user;
    TRY(SCANS[in->set->info.format](in));
    return in->first_row == in->row_count ? CLML_OK : rows_fail_changed(in);
}
