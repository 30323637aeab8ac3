/* sift extract and sift convert, which differ only in where the features come from. */
#ifndef SIFT_EXTRACT_H
#define SIFT_EXTRACT_H

#include "common/inputs.h"
#include "sift/settings.h"

/* Settles the format in `given`, and with it the orientation. */
exit_status extract_run(settings *given, const inputs *sources);

#endif
