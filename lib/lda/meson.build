lib_sources += files(
  'api.c',
  'backend.c',
  'device/dense.c',
  'device/dense_plan.c',
  'device/device.c',
  'device/fold_in.c',
  'device/fold_in_plan.c',
  'device/fold_in_rows.c',
  'device/sharding.c',
  'device/sparse.c',
  'device/sparse_plan.c',
  'device/word_frequencies.c',
  'estimate.c',
  'inference.c',
  'io/corpus.c',
  'io/export.c',
  'io/export_csv.c',
  'io/export_documents.c',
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
  'model/similar.c',
  'model/store.c',
  'model/top_words.c',
  'model/validate.c',
  'reference/dense.c',
  'reference/fold_in.c',
  'reference/sparse.c',
)
if has_text
  lib_sources += files(
    'io/bag_parser.c',
    'io/bags.c',
    'io/batches.c',
    'io/columns.c',
    'io/csv_rows.c',
    'io/documents.c',
    'io/export_json.c',
    'io/filter.c',
    'io/folder.c',
    'io/json_columns.c',
    'io/jsonl.c',
    'io/language.c',
    'io/language_choice.c',
    'io/lexicon.c',
    'io/load.c',
    'io/markup.c',
    'io/phrases.c',
    'io/preprocessing.c',
    'io/report_periods.c',
    'io/shard.c',
    'io/sniff.c',
    'io/sniff_table.c',
    'io/stop_list.c',
    'io/terms.c',
    'io/text_rows.c',
    'io/tokenizer.c',
    'io/typed_rows.c',
    'io/vocabulary.c',
    'io/word_uses.c',
    'io/words.c',
  )
else
  lib_sources += files('io/without_text.c')
endif
stemmer = cc.find_library('stemmer', has_headers: 'libstemmer.h', required: get_option('stemmer'))
if stemmer.found()
  lib_dependencies += stemmer
endif
lib_sources += files(stemmer.found() ? 'io/stemmer.c' : 'io/without_stemmer.c')
lib_sources += custom_target(
  'english_stop_words',
  input: '../../data/stopwords/english.txt',
  output: 'english_stop_words.c',
  command: [embed, 'corpus_english_stop_words', '@INPUT@', '@OUTPUT@'],
)
lib_sources += custom_target(
  input: '../../data/stopwords/languages.txt',
  output: 'other_stop_words.c',
  command: [embed, 'corpus_other_stop_words', '@INPUT@', '@OUTPUT@'],
)
lib_sources += custom_target(
  input: 'io/report.css',
  output: 'lda_report_css.c',
  command: [embed, 'lda_report_css', '@INPUT@', '@OUTPUT@'],
)
lib_sources += embed_kernel.process(
  kernel_folder / 'lda/lda_dense.cl',
  kernel_folder / 'lda/lda_fold_in.cl',
  kernel_folder / 'lda/lda_sparse.cl',
)
