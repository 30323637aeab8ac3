lib_sources += files(
  'api.c',
  'backend.c',
  'device/dense.c',
  'device/dense_plan.c',
  'device/device.c',
  'device/sharding.c',
  'device/sparse.c',
  'device/sparse_plan.c',
  'device/word_frequencies.c',
  'estimate.c',
  'io/corpus.c',
  'io/export.c',
  'io/export_csv.c',
  'io/export_mallet.c',
  'io/held_out.c',
  'io/report.c',
  'io/report_summary.c',
  'io/token_order.c',
  'model/coherence.c',
  'model/compare.c',
  'model/counts.c',
  'model/fold_in.c',
  'model/gather.c',
  'model/histogram.c',
  'model/infer.c',
  'model/likelihood.c',
  'model/migrate.c',
  'model/model.c',
  'model/query.c',
  'model/scatter.c',
  'model/store.c',
  'model/top_words.c',
  'model/validate.c',
  'reference/dense.c',
  'reference/sparse.c',
)
if has_text
  lib_sources += files(
    'io/bags.c',
    'io/columns.c',
    'io/export_json.c',
    'io/filter.c',
    'io/folder.c',
    'io/json_reader.c',
    'io/jsonl.c',
    'io/load.c',
    'io/preprocessing.c',
    'io/shard.c',
    'io/sniff.c',
    'io/sniff_table.c',
    'io/stop_list.c',
    'io/text_rows.c',
    'io/tokenizer.c',
    'io/vocabulary.c',
  )
else
  lib_sources += files('io/without_text.c')
endif
lib_sources += custom_target(
  'english_stop_words',
  input: '../../data/stopwords/english.txt',
  output: 'english_stop_words.c',
  command: [embed, 'corpus_english_stop_words', '@INPUT@', '@OUTPUT@'],
)
lib_sources += custom_target(
  input: 'io/report.css',
  output: 'lda_report_css.c',
  command: [embed, 'lda_report_css', '@INPUT@', '@OUTPUT@'],
)
lib_sources += embed_kernel.process(
  kernel_folder / 'lda/lda_dense.cl',
  kernel_folder / 'lda/lda_sparse.cl',
)
