#include "lda/io/stemmer.h"

#include <libstemmer.h>

#include "core/error.h"

enum {
    MAX_STEMMED_BYTES = 256 /* Anything longer is no word of a language. */
};

clml_status stemmer_open(const char *code, stemmer **out, clml_error *error G_GNUC_UNUSED)
{
    *out = sb_stemmer_new(code, "UTF_8");
    return CLML_OK;
}

void stemmer_close(stemmer *stems)
{
    sb_stemmer_delete(stems);
}

clml_status stemmer_run(stemmer *stems, text_span *word, clml_error *error)
{
    if (span_length(*word) > MAX_STEMMED_BYTES) {
        return CLML_OK;
    }
    const char *stem = (const char *)sb_stemmer_stem(stems, (const sb_symbol *)word->start,
                                                     (int)span_length(*word));
    TRY(stem ? CLML_OK : FAIL_MEMORY(error, "a stem"));
    const int length = sb_stemmer_length(stems);
    if (length > 0 && g_utf8_validate(stem, length, NULL)) {
        *word = (text_span){stem, stem + length};
    }
    return CLML_OK;
}
