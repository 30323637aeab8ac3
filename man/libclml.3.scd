libclml(3)

# NAME

libclml - face detection, SIFT, topic models, neural networks and tensors on OpenCL

# SYNOPSIS

*#include <clml/clml.h>*

*cc* _program.c_ *$(pkg-config --cflags --libs clml)*

# DESCRIPTION

libclml runs its algorithms on any OpenCL 1.2 device, or in plain C without
one. This page gives its rules and lists every function by header. The headers
have the prototypes, the options and each call's contract. They compile as C11
and as C++.

A program makes a *clml_context*, makes a detector, extractor, matcher or
trainer on it, and keeps both for as long as it has work. Files, trained models
and predictions need no context.

*Errors*
	A call that can fail returns a *clml_status*, which is 0 for *CLML_OK*. Its
	last argument is a *clml_error*, which may be NULL and gets a one-line
	*message*. On failure the _out_ pointers are NULL. The library never prints.
	It ends the process only if one of GLib's own allocations fails.

*Ownership*
	Inputs are borrowed for the call, unless its header says otherwise. Handles
	end with *destroy* and results with *free*; both accept NULL. What a query
	returns belongs to the handle that was asked.

*Options*
	Start them from their macro, such as *CLML_FACE_OPTIONS_INIT*, or pass NULL
	for the defaults. A language that cannot use macros calls the struct's init
	function, with the size of the struct as it declares it.

*Threads*
	Threads may share a context, cascade, face network, corpus, dataset, model, set of
	descriptors or result. A detector, extractor, matcher, trainer or tensor
	engine is for one thread at a time. After *fork*(2), a child's calls that need a device give an
	error.

*Progress*
	A long call takes a *clml_progress_fn*, which runs on the calling thread. If
	it returns false the call ends with *CLML_CANCELLED*, and every handle stays
	usable.

*Later versions*
	Programs keep working, in source and in binary form. Options, results and
	info structs may get fields at the end, so never declare or copy a result or
	an info struct unless its header marks it as fixed. Enums may get values,
	limits may rise, and the wording of messages may change.

# FUNCTIONS

## clml/base.h

*clml_version*(), *clml_status_string*()
	The version of the library in use, and a status in words.

*clml_bytes_free*()
	Frees what the encoding and exporting calls return.

## Defaults

*clml_annotations_options_init*(), *clml_cascade_train_options_init*(), *clml_context_options_init*(), *clml_corpus_arrays_init*(), *clml_corpus_options_init*(), *clml_dataset_arrays_init*(), *clml_dataset_options_init*(), *clml_face_options_init*(), *clml_face_blur_options_init*(), *clml_feature_write_options_init*(), *clml_feature_read_options_init*(), *clml_picture_options_init*(), *clml_encode_options_init*(), *clml_lda_options_init*(), *clml_lda_load_options_init*(), *clml_lda_infer_options_init*(), *clml_lda_coherence_options_init*(), *clml_lda_compare_options_init*(), *clml_lda_export_options_init*(), *clml_match_options_init*(), *clml_fundamental_options_init*(), *clml_homography_options_init*(), *clml_match_pairs_options_init*(), *clml_mlp_options_init*(), *clml_mlp_importance_options_init*(), *clml_pipeline_options_init*(), *clml_ranks_init*(), *clml_search_options_init*(), *clml_sift_options_init*(), *clml_tensor_options_init*(), *clml_tensor_file_options_init*(), *clml_reduce_options_init*(), *clml_conv_options_init*(), *clml_pool_options_init*(), *clml_filter_options_init*(), *clml_morphology_options_init*(), *clml_stereo_options_init*(), *clml_motion_options_init*()
	Set a struct to its defaults, as its macro does. Each is beside its struct.

## clml/input.h

*clml_input_read*()
	All the bytes of a file or a pipe, up to a limit, for the decoding calls.

*clml_input_read_names*()
	A list of file names, as *--files-from* takes.

## clml/output.h

*clml_output_create*(), *clml_output_destroy*(), *clml_output_commit*(), *clml_output_finish*(), *clml_output_save*()
	A file that appears complete or not at all, and keeps the permissions of the
	one that it replaces. It may be compressed, or be standard output.

*clml_output_create_memory*(), *clml_output_take_bytes*()
	An output in memory.

*clml_output_write*(), *clml_output_write_text*(), *clml_output_put*(), *clml_output_put_escaped*(), *clml_output_put_exact*(), *clml_output_printf*()
	Raw bytes, and buffered text that is the same in every locale.

*clml_output_put_integer*(), *clml_output_put_real*(), *clml_output_put_fixed*()
	Numbers as *printf*(3) writes them, but faster.

*clml_output_write_rows*()
	Formats and compresses many rows on all cores, and writes them in order.

*clml_output_csv_text*(), *clml_output_csv_integer*(), *clml_output_csv_real*(), *clml_output_csv_end_row*()
	CSV fields, with a guard against spreadsheet formulas.

*clml_output_status*(), *clml_output_flush*(), *clml_output_descriptor*()
	The first failed write; passing buffered text on; the file descriptor.

*clml_output_abandon_all*()
	Removes all temporary files, from a signal handler.

*clml_output_check*(), *clml_output_is_stream*(), *clml_output_is_own*()
	Whether a kind of file can be written to a path; whether that is a
	stream; whether libclml wrote it.

## clml/file_list.h

*clml_list_files*(), *clml_list_pictures*(), *clml_file_list_free*()
	All that is in some folders, or only the pictures, sorted and to any depth.

*clml_file_is_picture*()
	Whether a file counts as a picture, by its extension or its first bytes.

## clml/context.h

*clml_list_devices*(), *clml_device_list_free*()
	The usable OpenCL devices, best first.

*clml_check_device*()
	Whether a device's name is valid and the device is there, without opening it.

*clml_check_driver*()
	Checks a module against the reference on one device, in a process of its own.
	A module's first handle on an untested driver does so by itself.

*clml_context_create*(), *clml_context_destroy*()
	Open one device, several, or the C reference. With a *clml_ranks* from
	_clml/ranks.h_, the context is one rank of a job on several machines.

*clml_context_device*(), *clml_context_member*(), *clml_context_share*()
	One of a context's devices: its description, a context of its own, and its
	expected part of a batch.

*clml_pinned_alloc*(), *clml_pinned_free*()
	Host memory that the device reads without a copy.

*clml_context_get_stats*(), *clml_context_reset_stats*(), *clml_stats_free*()
	Device memory, bytes moved, and each stage's time.

## clml/ranks.h

*clml_gather_create*(), *clml_gather_put*(), *clml_gather_finish*(), *clml_gather_destroy*()
	Bring records from all ranks to rank 0, in order.

## clml/pipeline.h

*clml_pipeline_create*(), *clml_pipeline_start*(), *clml_pipeline_destroy*()
	A stream of images, which are decoded on several threads and dispatched to
	the devices. A detector or an extractor starts it.

*clml_pipeline_submit_path*(), *clml_pipeline_submit_image*(), *clml_pipeline_take*()
	Add a file or an image, and take the results in the same order.

*clml_pipeline_preview*()
	An image's size before the start, for the estimate of the job.

## clml/estimate.h

*clml_face_estimate*(), *clml_face_network_estimate*(), *clml_sift_estimate*(), *clml_match_estimate*(), *clml_lda_estimate*(), *clml_lda_infer_estimate*(), *clml_mlp_estimate*(), *clml_mlp_predict_estimate*(), *clml_tensor_estimate*()
	Add work to a *clml_job*, from which the device "auto" tells whether OpenCL
	is worth its start-up time.

## clml/tuning.h

*clml_ceilings_measure*(), *clml_ceilings_free*()
	A device's bandwidth, arithmetic rate and launch time.

*clml_tuning_load*(), *clml_tuning_save*(), *clml_tuning_remove*(), *clml_tuning_free*()
	The schedule that is stored for a device.

*clml_tuning_search*(), *clml_tuning_report_free*()
	Find a device's fastest schedules, as *clml tune* does.

## clml/selftest.h

*clml_selftest_name*(), *clml_selftest_run*(), *clml_selftest_advise*()
	Check a device against the C reference, and find a schedule under which a
	failed check passes.

## clml/image.h

*clml_picture_load*(), *clml_picture_decode*(), *clml_picture_free*()
	Read PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM or PPM.

*clml_image_save*(), *clml_image_encode*(), *clml_image_codec_for_path*()
	Write PNG, JPEG, WebP, TIFF, HEIC or AVIF.

*clml_image_convert*(), *clml_pixel_bytes*()
	Change the pixel format, and give a pixel's size.

## clml/video.h

*clml_video_reader_create*(), *clml_video_reader_get_info*(), *clml_video_reader_destroy*()
	A YUV4MPEG2 video in a file or a pipe.

*clml_video_reader_create_source*()
	A video whose frames come from the caller's decoder.

*clml_video_read*(), *clml_video_frame_to_gray*(), *clml_video_frame_to_rgb*(), *clml_video_frame_free*()
	Its next frame, and the grey values in which to detect.

## clml/tensor.h

*clml_dtype_bytes*(), *clml_dtype_name*()
	An element type's size and name.

*clml_tensor_engine_create*(), *clml_tensor_engine_destroy*(), *clml_tensor_engine_finish*(), *clml_tensor_engine_has_doubles*()
	An engine holds tensors' memory, their queued work and its kernels.

*clml_tensor_create*(), *clml_tensor_destroy*(), *clml_tensor_get_info*(), *clml_tensor_read*()
	An array of up to 8 axes, which stays on the device.

*clml_tensor_evaluate*()
	Computes a chain of element-wise operations now.

## clml/tensor_file.h

*clml_tensor_file_load*(), *clml_tensor_file_decode*(), *clml_tensor_file_read*(), *clml_tensor_file_free*(), *clml_tensor_load*()
	Reads a .npy file, a picture or a small table of numbers.

*clml_tensor_save*(), *clml_host_tensor_write*(), *clml_host_tensor_encode_picture*()
	Writes a .npy file or a picture.

*clml_host_tensor_get*(), *clml_host_tensor_quantize*(), *clml_motion_draw*()
	One element; any tensor as grey levels; block motion as colours.

## clml/array.h

*clml_tensor_slice*(), *clml_tensor_index*(), *clml_tensor_permute*(), *clml_tensor_reshape*(), *clml_tensor_broadcast*()
	Views, which share their tensor's elements.

*clml_value_tensor*(), *clml_value_integer*(), *clml_value_real*()
	An operand that is a tensor or a number.

*clml_tensor_full*(), *clml_tensor_arange*(), *clml_tensor_copy*(), *clml_tensor_cast*(), *clml_tensor_assign*()
	Makes a tensor, or writes into one.

*clml_tensor_unary*(), *clml_tensor_binary*(), *clml_tensor_where*(), *clml_operator_name*()
	NumPy's element-wise functions, with its broadcasting and result types.

*clml_tensor_reduce*(), *clml_tensor_softmax*(), *clml_tensor_cumulative_sum*(), *clml_tensor_concatenate*(), *clml_tensor_take*()
	Operations along axes.

## clml/matmul.h

*clml_tensor_matmul*()
	Batched matrix products.

## clml/conv.h

*clml_tensor_conv2d*(), *clml_conv_create*(), *clml_conv_run*(), *clml_conv_destroy*()
	Convolution with bias and activation: once, or as a layer for many inputs.

*clml_tensor_max_pool2d*(), *clml_tensor_avg_pool2d*()
	Pooling.

## clml/filter.h

*clml_tensor_gaussian_blur*(), *clml_tensor_box_filter*(), *clml_tensor_filter_2d*(), *clml_tensor_separable_filter*()
	Weighted sums, with OpenCV's borders and pixels.

*clml_tensor_median_blur*(), *clml_tensor_bilateral_filter*(), *clml_tensor_erode*(), *clml_tensor_dilate*(), *clml_structuring_element*()
	Filters that keep edges, and morphology.

## clml/block_match.h

*clml_tensor_match_template*(), *clml_tensor_best_place*()
	Scores a template at every place of a picture, and finds the best.

*clml_tensor_block_stereo*(), *clml_tensor_block_motion*()
	A stereo pair's disparities, and the motion of blocks between two frames.

## clml/sparse.h

*clml_sparse_create*(), *clml_sparse_destroy*(), *clml_sparse_get_info*(), *clml_sparse_multiply*()
	A CSR matrix, times a vector or a matrix.

## clml/inner_product.h

*clml_inner_product_run*()
	Runs an operation that you define by its loop axes, strides and hooks.

## clml/face.h

*clml_cascade_load*(), *clml_cascade_decode*(), *clml_cascade_load_default*(), *clml_cascade_get_info*(), *clml_cascade_destroy*()
	One of OpenCV's cascades, or the built-in one.

*clml_cascade_save*(), *clml_cascade_encode*()
	Write a cascade as OpenCV's XML.

*clml_face_network_load*(), *clml_face_network_decode*(), *clml_face_network_load_default*(), *clml_face_network_destroy*()
	A YuNet from an ONNX file, or the built-in one.

*clml_face_detector_create*(), *clml_face_detector_create_multi*(), *clml_face_detector_create_network*(), *clml_face_detector_destroy*()
	One cascade, several, or a network, made ready on a context.

*clml_face_detect*(), *clml_face_detect_batch*(), *clml_face_start_pipeline*(), *clml_faces_free*()
	The boxes in one image, in several, or in a stream.

## clml/annotations.h

*clml_annotations_load*(), *clml_annotations_load_backgrounds*(), *clml_annotations_destroy*()
	Pictures with boxes around objects, in any format of *cascade*(1); or pictures without.

*clml_annotations_get_info*(), *clml_annotations_get_picture*(), *clml_annotations_read_picture*()
	The counts and warnings, a picture's boxes, and its pixels.

*clml_cascade_evaluate*()
	Counts the objects that a cascade finds, and its false boxes.

## clml/cascade_train.h

*clml_cascade_trainer_create*(), *clml_cascade_trainer_resume*(), *clml_cascade_trainer_destroy*()
	A trainer for a new cascade, or for more stages of one.

*clml_cascade_trainer_run_stage*(), *clml_cascade_trainer_get_info*(), *clml_cascade_trainer_get_cascade*()
	Add a stage; the score on held-out pictures; the cascade so far.

## clml/face_edit.h

*clml_face_choose*(), *clml_face_crop*()
	The best or the biggest face, and a view of a face's pixels.

*clml_face_outline*(), *clml_face_outline_frame*(), *clml_face_blur*()
	Draw outlines or mosaics on the faces.

*clml_face_sheet_start*(), *clml_face_sheet_add*()
	A contact sheet of blurred pictures, which points out doubtful detections.

*clml_face_blur_queue_create*(), *clml_face_blur_queue_get_info*(), *clml_face_blur_queue_destroy*()
	Blurs the faces of a video, also in the frames in which they are lost.

*clml_face_blur_queue_add*(), *clml_face_blur_queue_take*()
	Add the next frame with its faces, and take the oldest one, blurred.

## clml/face_tracker.h

*clml_face_tracker_create*(), *clml_face_tracker_destroy*()
	Predicts the faces of a video in the frames in which they are missed.

*clml_face_tracker_add*(), *clml_face_tracker_cut*(), *clml_face_tracker_take*()
	The faces found in the next frame, the start of a scene, and the boxes to blur in the oldest.

## clml/sift.h

*clml_sift_create*(), *clml_sift_destroy*()
	An extractor with its options.

*clml_sift_extract*(), *clml_sift_extract_batch*(), *clml_sift_start_pipeline*(), *clml_features_free*()
	The keypoints and descriptors of one image, of several, or of a stream.

*clml_sift_describe*()
	The descriptors of given keypoints.

## clml/feature_file.h

*clml_features_load*(), *clml_features_decode*(), *clml_features_save*(), *clml_features_encode*()
	Features as a table, for NumPy, or in Lowe's, COLMAP's or VLFeat's files.

*clml_feature_format_of_path*(), *clml_feature_format_extension*(), *clml_file_is_features*()
	The names of feature files.

## clml/match.h

*clml_descriptors_create*(), *clml_descriptors_count*(), *clml_descriptors_destroy*()
	Descriptors that stay on the device.

*clml_matcher_create*(), *clml_matcher_destroy*(), *clml_match_descriptors*(), *clml_match_two_nearest*(), *clml_matches_free*()
	Exact nearest neighbours, with the ratio test and a cross-check.

*clml_homography_find*(), *clml_homography_outcome_string*(), *clml_homography_free*()
	The homography that pairs of points agree on, by RANSAC.

## clml/fundamental.h

*clml_fundamental_find*(), *clml_fundamental_outcome_string*(), *clml_fundamental_free*()
	The fundamental matrix that pairs of points agree on, for a scene of any shape.

## clml/match_pairs.h

*clml_pair_list_create*(), *clml_pair_list_load*(), *clml_pair_list_destroy*()
	The pairs of images to match: all, those within a window, or those in a file.

*clml_pair_list_count*(), *clml_pair_list_uses*(), *clml_pair_list_check_colmap*()
	How many pairs there are, how many an image is in, and whether COLMAP can read the names.

*clml_match_pairs*()
	Matches every pair of a list, and writes the results in order.

*clml_match_write_colmap*(), *clml_match_write_table*(), *clml_match_draw*(), *clml_sift_draw*()
	A pair's matches as text or as a picture; an image's keypoints as a picture.

## clml/search.h

*clml_search_pictures*(), *clml_search_result_free*()
	The pictures in folders that show the same object or scene as a query.

## clml/corpus.h

*clml_corpus_load*(), *clml_corpus_decode*(), *clml_corpus_read_arrow*(), *clml_corpus_create*(), *clml_corpus_subset*(), *clml_corpus_split*(), *clml_corpus_destroy*()
	Documents from a file or folder, from bytes, from arrays or from a corpus.

*clml_corpus_get_info*(), *clml_corpus_word*(), *clml_corpus_id*(), *clml_corpus_text*(), *clml_corpus_column_name*(), *clml_corpus_cell*(), *clml_corpus_label*(), *clml_corpus_format_name*()
	What a corpus holds, and how it was read.

## clml/lda.h

*clml_lda_trainer_create*(), *clml_lda_trainer_resume*(), *clml_lda_trainer_destroy*()
	A chain of Gibbs sweeps, from random topics or from a model.

*clml_lda_trainer_run*(), *clml_lda_trainer_sweeps*(), *clml_lda_trainer_last_record*(), *clml_lda_trainer_get_model*()
	Run more sweeps, ask how far they are, and take the model.

## clml/lda_model.h

*clml_lda_model_load*(), *clml_lda_model_decode*(), *clml_lda_model_save*(), *clml_lda_model_encode*(), *clml_lda_model_destroy*()
	A topic model in a file or in bytes.

*clml_lda_model_load_with*(), *clml_lda_model_decode_with*()
	The same, with a limit on the threads that copy and check it.

*clml_lda_model_get_info*(), *clml_lda_model_word*(), *clml_lda_model_word_frequency*(), *clml_lda_model_id*(), *clml_lda_model_document_length*()
	Its priors, vocabulary and training documents.

*clml_lda_model_was_trained_on*()
	Whether a corpus holds those documents, in their order.

*clml_lda_model_top_words*(), *clml_lda_top_words_free*(), *clml_lda_model_topic_words*(), *clml_lda_model_word_topics*(), *clml_lda_model_document_shares*()
	A topic's words, a word's topics and a training document's topic proportions.

## clml/lda_apply.h

*clml_lda_infer*()
	The topic proportions of new documents. Its options may name a context, whose
	devices then do the sampling.

*clml_lda_measure_perplexity*(), *clml_lda_perplexity_free*(), *clml_lda_measure_coherence*(), *clml_lda_mean_coherence*()
	Held-out perplexity, and each topic's NPMI and UMass coherence.

## clml/lda_classify.h

*clml_lda_check_labels*(), *clml_lda_train_classifier*()
	Give a topic model a classifier, from labelled documents.

*clml_lda_model_class*(), *clml_lda_model_class_word*(), *clml_lda_model_label_column*(), *clml_lda_model_held_out*()
	Its classes, words and label column, and its scores by cross-validation.

*clml_lda_classify*(), *clml_lda_predictions_free*()
	Documents' classes and probabilities, and the topics and words that explain them.

*clml_lda_score_classes*(), *clml_lda_scores_free*()
	Accuracy, and each class's precision, recall and F1.

## clml/lda_similar.h

*clml_lda_find_similar*(), *clml_lda_neighbors_free*()
	The documents nearest to one, by their topic proportions.

## clml/lda_compare.h

*clml_lda_compare*()
	Score several numbers of topics by perplexity, coherence and stability over seeds.

## clml/lda_export.h

*clml_lda_export*()
	Write an HTML report, tables of topics or documents, MALLET's files or pyLDAvis's arrays.

## clml/dataset.h

*clml_dataset_load*(), *clml_dataset_decode*(), *clml_dataset_read_arrow*(), *clml_dataset_create*(), *clml_dataset_destroy*()
	Encoded and scaled rows from a file, from bytes or from arrays.

*clml_dataset_get_info*(), *clml_dataset_get_column*(), *clml_dataset_label*(), *clml_dataset_kept_name*(), *clml_dataset_cell*(), *clml_dataset_format_name*(), *clml_date_order_name*(), *clml_column_role_name*()
	What a dataset holds, and what was inferred.

*clml_dataset_fold_training*(), *clml_dataset_fold_test*()
	The rows of a fold, for cross-validation.

*clml_dataset_explain*()
	The same as notes and warnings for a user.

## clml/mlp.h

*clml_mlp_trainer_create*(), *clml_mlp_trainer_resume*(), *clml_mlp_trainer_destroy*()
	A run of RPROP, from random weights or from a checkpoint.

*clml_mlp_trainer_run*(), *clml_mlp_trainer_get_info*(), *clml_mlp_trainer_has_stopped*(), *clml_mlp_trainer_get_model*()
	Run more epochs, ask how far they are, and take the model.

*clml_mlp_default_epochs*()
	The most epochs that *mlp train* runs on a dataset by default.

*clml_mlp_balance_classes*()
	Class weights that give every class the same part of the loss.

*clml_mlp_model_get_options*()
	The options that a checkpoint resumes with.

## clml/mlp_model.h

*clml_mlp_model_load*(), *clml_mlp_model_decode*(), *clml_mlp_model_save*(), *clml_mlp_model_encode*(), *clml_mlp_model_destroy*()
	A network in a file or in bytes. The first two also read FANN's.

*clml_mlp_model_get_info*(), *clml_mlp_model_column_count*(), *clml_mlp_model_column_name*(), *clml_mlp_model_column_kind*(), *clml_mlp_model_category_count*(), *clml_mlp_model_category*()
	Its shape, and the columns that it reads.

*clml_mlp_model_output_count*(), *clml_mlp_model_label*(), *clml_mlp_model_target_count*(), *clml_mlp_model_target_name*()
	The classes or targets that it predicts.

*clml_mlp_model_get_weights*(), *clml_mlp_model_activation*()
	Its weights, with the scaling folded in, and the function of its hidden layers.

*clml_mlp_model_predict_cells*(), *clml_mlp_model_predict_numbers*(), *clml_mlp_model_predict_rows*()
	Predict from a row of text, a row of numbers, or a dataset.

*clml_mlp_model_score*(), *clml_mlp_model_score_sparse*(), *clml_mlp_model_score_shares*(), *clml_mlp_scores_free*()
	Accuracy and confusion, or RMSE and R², in one process or over all ranks.

*clml_mlp_model_write_summary*(), *clml_mlp_model_write_curve*(), *clml_mlp_model_write_scores*()
	Reports: the shape and columns, the learning curve as SVG, and a table of scores.

*clml_mlp_model_get_dataset_options*()
	The options that read a checkpoint's training file again as it was read.

*clml_mlp_model_export*(), *clml_mlp_model_describe_export*()
	The network as ONNX, FANN or C, and what its inputs and outputs mean.

## clml/mlp_predictor.h

*clml_mlp_predictor_create*(), *clml_mlp_predictor_destroy*()
	A network on a context's devices, or on its reference.

*clml_mlp_predict*(), *clml_mlp_score*()
	Predict or score a dataset's rows there.

## clml/mlp_evaluation.h

*clml_mlp_measure*(), *clml_mlp_cross_validate*()
	Metrics beside a baseline: of one network, or over a dataset's folds.

*clml_mlp_importance*()
	How much a network relies on each column.

*clml_mlp_results_get*(), *clml_mlp_results_write*(), *clml_mlp_results_write_chart*(), *clml_mlp_results_free*()
	Their results one by one, as a table, or as SVG.

# ERRORS

*CLML_ERROR_ARGUMENT*
	An argument or option is out of range.

*CLML_ERROR_MEMORY*
	Host or device memory ran out.

*CLML_ERROR_IO*
	A file could not be read or written.

*CLML_ERROR_MALFORMED*
	The input is damaged, or is not what the call reads.

*CLML_ERROR_UNSUPPORTED*
	The input is valid, but of a kind that is not handled.

*CLML_ERROR_LIMIT*
	The input is past a documented limit.

*CLML_ERROR_NO_DEVICE*, *CLML_ERROR_DEVICE*
	The device asked for does not exist, or its driver failed.

*CLML_ERROR_DIVERGED*
	Training reached numbers that are not finite.

*CLML_ERROR_RANKS*
	An exchange with the job's other ranks failed.

*CLML_CANCELLED*
	A progress callback asked to stop.

# ENVIRONMENT

*CLML_DEVICE*, *CLML_CACHE_DIR*, *CLML_TUNING_DIR* and *CLML_SCHEDULE* apply
where a context's options are NULL. *clml*(1) describes them.

# SEE ALSO

*clml*(1), *facedetect*(1), *cascade*(1), *sift*(1), *lda*(1), *mlp*(1), *imfilter*(1)
