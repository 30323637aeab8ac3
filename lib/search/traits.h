/* What features show of the options that made them, which their files do not record. */
#ifndef SEARCH_TRAITS_H
#define SEARCH_TRAITS_H

#include <clml/sift.h>

bool traits_is_root(const clml_features *features);
bool traits_is_upright(const clml_features *features);

/* False if other options may have made them. That is also so for a few pictures that lack faint
 * features of their own. */
bool traits_fit(const clml_features *features, const clml_sift_options *options);

/* Writes the RootSIFT form of plain descriptors, or the plain form of RootSIFT ones. */
void traits_convert(const clml_features *features, uint8_t *descriptors);

#endif
