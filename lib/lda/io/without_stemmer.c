/* Stands in for stemmer.c in a build without the feature `stemmer`. */
#include "core/error.h"
#include "lda/io/stemmer.h"

static clml_status refuse(clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "stemmer", "libstemmer");
}

clml_status stemmer_open(const char *code G_GNUC_UNUSED, stemmer **out, clml_error *error)
{
    *out = NULL;
    return refuse(error);
}

void stemmer_close(stemmer *stems G_GNUC_UNUSED)
{
}

clml_status stemmer_run(stemmer *stems G_GNUC_UNUSED, text_span *word G_GNUC_UNUSED,
                        clml_error *error)
{
    return refuse(error);
}
