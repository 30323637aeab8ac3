/* Stands in for the corpus readers and export_json.c in a build without the feature `text`. */
#include "lda/io/report_periods.h"
#include "text/text_reader.h"

clml_status clml_corpus_load(const char *path G_GNUC_UNUSED,
                             const clml_corpus_options *options G_GNUC_UNUSED, clml_corpus **out,
                             clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    return text_check_feature(error);
}

clml_status clml_corpus_read_arrow(struct ArrowArrayStream *stream G_GNUC_UNUSED,
                                   const clml_corpus_options *options, clml_corpus **out,
                                   clml_error *error)
{
    return clml_corpus_load(NULL, options, out, error);
}

clml_status clml_corpus_decode(const void *data G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                               const clml_corpus_options *options, clml_corpus **out,
                               clml_error *error)
{
    return clml_corpus_load(NULL, options, out, error);
}

clml_status lda_write_json_row(const lda_export *export G_GNUC_UNUSED,
                               lda_document *row G_GNUC_UNUSED, clml_output *out G_GNUC_UNUSED,
                               clml_error *error)
{
    return text_check_feature(error);
}

clml_status lda_periods_find(const lda_export *export, lda_periods *out G_GNUC_UNUSED)
{
    return text_check_feature(export->error);
}

clml_status lda_write_pyldavis(lda_export *export)
{
    return text_check_feature(export->error);
}
