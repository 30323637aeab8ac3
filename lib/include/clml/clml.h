/* libclml: classical machine learning and vision on OpenCL. This header includes all the others. */
#ifndef CLML_CLML_H
#define CLML_CLML_H

#include <clml/array.h>
#include <clml/base.h>
#include <clml/block_match.h>
#include <clml/context.h>
#include <clml/conv.h>
#include <clml/corpus.h>
#include <clml/dataset.h>
#include <clml/estimate.h>
#include <clml/face.h>
#include <clml/face_edit.h>
#include <clml/face_tracker.h>
#include <clml/feature_file.h>
#include <clml/file_list.h>
#include <clml/filter.h>
#include <clml/fundamental.h>
#include <clml/image.h>
#include <clml/inner_product.h>
#include <clml/input.h>
#include <clml/lda.h>
#include <clml/lda_apply.h>
#include <clml/lda_compare.h>
#include <clml/lda_export.h>
#include <clml/lda_model.h>
#include <clml/lda_similar.h>
#include <clml/match.h>
#include <clml/match_pairs.h>
#include <clml/matmul.h>
#include <clml/mlp.h>
#include <clml/mlp_evaluation.h>
#include <clml/mlp_model.h>
#include <clml/mlp_predictor.h>
#include <clml/output.h>
#include <clml/pipeline.h>
#include <clml/ranks.h>
#include <clml/search.h>
#include <clml/selftest.h>
#include <clml/sift.h>
#include <clml/sparse.h>
#include <clml/tensor.h>
#include <clml/tensor_file.h>
#include <clml/tuning.h>
#include <clml/video.h>

#endif
