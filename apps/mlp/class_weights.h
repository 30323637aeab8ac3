/* The value of --class-weights: "balanced", a weight for each class, or pairs such as "spam=5". */
#ifndef MLP_CLASS_WEIGHTS_H
#define MLP_CLASS_WEIGHTS_H

#include <clml/dataset.h>

/* Exits on wrong usage. */
void class_weights_check(const char *text);

/* Gives a weight for each of the dataset's classes. Free them with g_free in any case. */
bool class_weights_find(const char *text, const clml_dataset *dataset, float **out,
                        clml_error *error);

#endif
