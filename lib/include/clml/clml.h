/* libclml: classical machine learning and vision on OpenCL. This header includes all the others. */
#ifndef CLML_CLML_H
#define CLML_CLML_H

#include <clml/base.h>
#include <clml/context.h>
#include <clml/face.h>
#include <clml/feature_file.h>
#include <clml/image.h>
#include <clml/match.h>
#include <clml/sift.h>

#endif
