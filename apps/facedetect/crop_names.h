/* The names of crops, and the files that had such names before this run. A name does not prove
 * that a file is a crop, so those files are reported and never deleted. */
#ifndef FACEDETECT_CROP_NAMES_H
#define FACEDETECT_CROP_NAMES_H

#include "common/outputs.h"

/* The picture's output path with the number before its ending, to be freed with g_free. */
char *crop_name(const char *path, size_t number);

typedef struct old_crops old_crops;

/* Call it before anything is written. The plan must outlive the result. */
old_crops *old_crops_find(const outputs *plan, bool is_numbered);
/* Warns of each old crop of this input that the run's `count` crops do not replace. */
void old_crops_report(const old_crops *self, size_t index, size_t count);
/* Accepts NULL. */
void old_crops_free(old_crops *self);

#endif
