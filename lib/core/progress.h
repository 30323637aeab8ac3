/* Telling the caller how far a call has come. */
#ifndef CORE_PROGRESS_H
#define CORE_PROGRESS_H

#include "core/error.h"

/* CLML_CANCELLED if there is a callback and it asks to stop. */
static inline clml_status progress_report(clml_progress_fn callback, void *user,
                                          clml_progress progress, clml_error *error)
{
    if (callback && !callback(&progress, user)) {
        return FAIL(error, CLML_CANCELLED, "cancelled by the progress callback");
    }
    return CLML_OK;
}

#endif
