/* One image's descriptors, which stay on the devices while other images are matched with them. */
#ifndef MATCH_QUERY_H
#define MATCH_QUERY_H

#include <clml/match.h>

#include "core/sizes.h"

enum {
    MATCH_QUERY_FORMS = 2 /* The query's descriptors may come in so many forms. */
};

/* Any number of threads may share one. */
typedef struct match_query match_query;

/* The forms and the options must outlive it. A form is uploaded when it is first used. */
clml_status match_query_create(clml_context *context, const clml_features forms[MATCH_QUERY_FORMS],
                               const clml_match_options *options, match_query **out,
                               clml_error *error);
void match_query_destroy(match_query *query);

/* Matches one form, as A, with `other`. `out` gets the clml_match items, and the caller frees it in
 * any case. */
clml_status match_query_run(match_query *query, size_t form, const clml_features *other, array *out,
                            clml_error *error);

#endif
