/* The commands. Each chooses the output format in `given`, and with it the images' orientation. */
#ifndef SIFT_COMMANDS_H
#define SIFT_COMMANDS_H

#include "sift/input.h"

exit_status extract_run(settings *given, const inputs *sources); /* Also sift convert. */
exit_status match_run(settings *given, const inputs *sources);

#endif
