lda(1)

# NAME

lda - find the topics of a set of documents

# SYNOPSIS

*lda train* _CORPUS_ *-k* _K_ *-o* _MODEL_ [_OPTION_]...

*lda topics* _MODEL_ [_OPTION_]...

*lda infer* _MODEL_ _CORPUS_ [_OPTION_]...

*lda classify* _MODEL_ _CORPUS_ [_OPTION_]...

*lda eval* _MODEL_ _CORPUS_ [_OPTION_]...

*lda export* _MODEL_ *--format* _NAME_ [_OPTION_]...

*lda report* _MODEL_ *-o* _FILE.html_ [*--corpus* _CORPUS_] [*--by* _COLUMN_]

*lda similar* _MODEL_ _CORPUS_ *--to* _ID_ [_OPTION_]...

*lda sweep* _CORPUS_ *-k* _K_,_K_,... [_OPTION_]...

# DESCRIPTION

*lda* fits latent Dirichlet allocation by collapsed Gibbs sampling, on a GPU if
there is one. A corpus, options and a seed give the same model on every device.
Topics are numbered from 0, the same in every output. A sweep is one Gibbs
iteration over all tokens; the command *sweep* instead compares numbers of
topics. Defaults are in parentheses.

*-* is standard input or output. Results go to standard output unless *-o* names
a file. Files are written atomically, and text is gzipped if the name ends in
.gz. Standard error says how the corpus was read, and how many tokens each
filter removed. An output that is one of the inputs, or lies in the corpus's
folder, is refused.

# READING A CORPUS

A corpus may be gzipped. Every document keeps its place and its id in every
output. A document with no words has 0 tokens, no top topic and the prior's
topic proportions.

*--format* _NAME_
	By default it is inferred from the name and the first lines. Text is *lines*
	(a document a line), *folder* (a document a file; its subfolder is the
	column "label"), *csv*, *jsonl* (JSON objects, or one array of them), *arff*, or
	*mallet* ("name label text" a line; never inferred). Bags of words are
	*uci*, *ldac*, *gibbslda* or *mm* (Matrix Market). A file that could be
	either a table or lines needs this option. XML and HTML are refused
	without it, and in a folder so is ARFF. In a folder, links are followed, and each
	folder is read once.

*--encoding* _NAME_
	The text's encoding, such as windows-1252. The default is UTF-8, or what a
	byte-order mark says.

*--vocab* _FILE_
	The vocabulary of a uci, ldac or mm corpus: one word on each line, a table
	of words and their numbers such as gensim's, or JSON. Without it, words are
	named by their numbers.

*--text-column* _NAME_
	A column or field that holds text; may be repeated. The default is "text",
	or else the longest. Without a header, columns are 1, 2...

*--id-column* _NAME_
	The column that holds the documents' ids. The default is the one that was
	named in training, or else "id". Without either, documents are numbered from 0.

*--delimiter* _CHAR_|*tab*, *--header* *yes*|*no*
	The delimiter of a CSV file, and whether it has a header row. Both are
	inferred by default.

*--matrix-documents* *rows*|*columns*
	Which axis of an mm matrix has the documents. By default the other axis is
	the one as long as the vocabulary; if that does not decide, rows are
	documents.

*--max-bytes* _SIZE_
	The most that a file may hold or unpack to, such as 2G. The default is 4G,
	or the file's size on disk if that is more.

*--threads* _N_
	The most threads that read the corpus and do other work on the CPU (one for
	each core). No result depends on it.

# WORDS AND FILTERS

These are for *train* and *sweep*. A model remembers them, and they apply to
whatever is read for it later. Text is split at Unicode word breaks, so Chinese
and Japanese need no spaces. Bags of words are filtered only if asked.

HTML's tags and entities, and web and mail addresses, are not words. A word is
shown in lower case, in its commonest spelling.

*--language* _CODE_,...
	The text's languages, which choose the stop list, the rules for case and
	apostrophes, and the stemmer: ar, bg, ca, cs, da, de, en, es, fi, fr, hi, hu,
	it, nl, no, pl, pt, ro, ru, sv or tr, or their English names. By default
	they are found from the stop words, and a note names them. Of several, each
	document gets its own.

*--stem*
	Count words with the same Snowball stem, such as vote and voting, as one.

*--phrases*
	Join frequent pairs of words, such as prime\_minister. The model lists them.

*--split-on-whitespace*
	Split words at white space only, not at punctuation, and keep markup. This
	suits text that is already tokenized.

*--keep-case*
	Treat upper and lower case as different.

*--drop-numbers* *yes*|*no*
	Drop words with digits and no letter (yes for text).

*--english-stop-words* *yes*|*no*
	With *no*, no built-in stop list applies, in any language. With *yes*, the
	English one applies as well as those of the text's languages.

*--stop-list* _FILE_, *--stop-words* _WORD_,...
	Drop these words too. Both may be repeated. The file is a plain list, or one
	list as JSON, Python or R write it.

*--min-length* _N_
	Drop words of fewer than N characters, except CJK ones (2 for text).

*--min-documents* _N_
	Drop words that are in fewer than N documents (2 for text of 100 documents
	or more).

*--max-document-share* _FRACTION_
	Drop words that are in more than this fraction of the documents, such as
	0.5.

*--max-words* _N_
	Keep only the N most frequent words.

# TRAIN

Saves the model, writes the other files, and then prints what *topics* would,
unless a file went to standard output. The model holds words, ids and counts,
but nothing of the order of a text's words, apart from *--phrases*.

*-k*, *--topics* _K_
	The number of topics, from 1 to 32768.

*--iterations* _N_
	The total number of sweeps, including those before a resume (1000).

*--alpha* _PER_TOPIC_, *--beta* _B_
	The initial document-topic prior, for each topic (5/K), and the initial
	topic-word prior (0.01). MALLET's alpha is K times this one.

*--optimize-interval* _N_, *--burn-in* _N_
	After the burn-in (100), fit each topic's alpha and the one beta every N
	sweeps (10). An interval of 0 keeps them fixed.

*--seed* _N_
	The seed of the random numbers (1).

*--label* _COLUMN_
	Also train a classifier that predicts this column, and store it in the model.
	For a folder with a subfolder for each class, give *--label label*. Documents
	whose label is empty, or a word such as NA, train only the topics. Labels that
	differ only in case or spaces are one class. The classifier reads the topic
	proportions and all words, also those that the filters remove, except for
	those of *--stop-list* and *--stop-words*.

	After the topics it prints the accuracy by five-fold cross-validation, the
	commonest class's share, and each class's precision, recall and F1. They go to
	standard error if a file went to standard output. With *--resume* the
	classifier is trained anew, so that also adds one to a finished model. It takes
	one process: after a run with *--mpi*, run again with *--resume --label*.

*--checkpoint-every* _N_
	Save the model after every N sweeps. Ctrl-C, SIGTERM and SIGHUP also save
	it, at the end of the sweep. Another signal, a second or more later, ends
	the run at once. If *-o* names an earlier model, that stays until the run has
	finished. Until then the run is saved as _MODEL_.unfinished-_N_.

*--resume*
	Continue the last run that was saved for *-o*: the _MODEL_.unfinished-_N_
	with the highest _N_, or else the model. Give the same corpus. The result is
	that of an unbroken run, byte for byte. K, the seed, the priors and the
	filters come from the model.

*--compact*
	Leave the tokens' topics out of the finished model. That saves two bytes a
	token, but the model cannot be resumed.

*--mpi*
	Divide the documents among the processes that *mpirun* or *srun* starts.
	Each must see the corpus, which cannot be a pipe. Rank 0 reads the model and
	writes every output, with the same bytes as one process would. A signal to
	any rank saves and stops them all; but *mpirun*, if signalled itself, may
	kill them first, so use *--checkpoint-every*. If a rank dies the job fails,
	and the last checkpoint resumes on any number of ranks.

*--documents* _FILE.csv_, *--keep* _COLUMN_,...
	Write a row for each document: id, the kept columns, tokens, top_topic,
	topic_0, topic_1... Text that a spreadsheet would run as a formula gets an
	apostrophe in front.

*--no-formula-guard*
	Write such text without the apostrophe. Also for *infer*, *classify* and
	*export*.

*--doc-topics* _FILE_, *--state* _FILE_
	Write the documents' topic proportions, or each token's topic, in MALLET's
	formats. The state lists the tokens in the text's order. White space in ids
	and words is percent-encoded: "a b" becomes a%20b.

# TOPICS

Prints each topic's number, its fraction of all tokens and its top words,
separated by tabs. *--json* prints one object with *documents*, *tokens*,
*vocabulary*, *iterations*, *log_likelihood_per_token*, *beta* and *topics*,
each of which has *id*, *alpha*, *tokens*, *share*, *words* and *probabilities*.
A classifier adds *held_out*, with *documents*, *accuracy*, *majority_share* and
*classes*, each of which has *class*, *documents*, *precision*, *recall* and *f1*.

*-n*, *--top-words* _N_
	The words shown for each topic (10). Also for *train* and *report*, and,
	with a default of 20, for *export* as *topic-keys* or *topic-words*.

# INFER

Writes the table of *--documents* for new documents, and takes *--keep* and
*--doc-topics*. With *--doc-topics* the table is written only if *-o* is given.
Words that the model lacks are skipped and counted. A document's proportions do
not depend on the other documents. *--json* prints a line for each, with *id*,
*kept* (which maps columns to cells), *tokens*, *top_topic* and *shares* (the
topic proportions).

*--iterations* _N_, *--burn-in* _N_, *--seed* _N_
	The sweeps over each document (100), how many of them are discarded before
	averaging (a fifth), and the seed (1). Also for *eval* and *report*.

Inference runs where *--device* says, and *auto* keeps a small job on the CPU.
The proportions are the same on every device.

# CLASSIFY

Writes CSV with a header and a row for each document: *id*, *prediction*, each
class's probability in columns such as *p\_sport*, and the columns of *--keep*.
The model must have been trained with *--label*. A document with no known words
gets the classes' shares of the training labels. *--json* prints a line for each,
with *id*, *prediction*, *probabilities* and *kept*. It takes the options that
*infer* has for sampling.

*--explain*
	Add *topics* and *words*: up to five of each that speak most for the
	prediction, with their evidence. That is what each adds to the log of the
	predicted class's probability, over what it adds to the mean class's. A topic's
	includes its part of each word's. In JSON a topic has *id*, *words* and
	*evidence*, and a word has *word* and *evidence*.

*--label* _COLUMN_
	Score the predictions against this column, on standard error. The default is
	the column of training, if the corpus has it. A label that is none of the
	classes counts as an error.

# EVAL

Prints held-out perplexity by document completion (lower is better), and the
mean NPMI and UMass coherence over whole documents (higher is better). The lines
are *documents*, *tokens_scored*, *tokens_unseen*, *perplexity*, *npmi* and
*umass*. *--json* has the same keys, *perplexity_method*, and *topics*, each with
*id*, *npmi* and *umass*.

*--coherence-words* _N_
	The top words of each topic that coherence uses (10). Also for *report* and
	*sweep*.

# EXPORT

*--format* _NAME_
	*topic-keys*, *doc-topics* and *word-topic-counts* are MALLET's files.
	*documents* is the table of *--documents*, and *topic-words* a CSV of topic,
	rank, word, tokens and probability. *pyldavis* is a JSON object of the
	arguments of pyLDAvis.prepare; pass sort_topics=False and start_index=0 as
	well, to keep the topics' numbers.

# REPORT

Writes one HTML page, which has no scripts and fetches nothing: topic sizes, top
words, each topic's best documents, and the likelihood by sweep. The best
documents are those with the largest proportion of the topic, discounted for
short ones.

*--corpus* _CORPUS_
	Add coherence and excerpts. If it is not the training corpus, its topic
	proportions are inferred.

*--by* _COLUMN_
	Group the documents by this column, which may have up to 100 values, and add
	each group's mean topic proportions. Dates, of which there may be any number,
	are grouped in UTC by the shortest of hour, day, month, quarter, year and
	decade that makes at most 36 periods. Each topic then gets a timeline. Up to
	a tenth of the cells may be something else, and form the group "(not a date)".

*--date-order* _dmy_|_mdy_|_ymd_
	How to read dates such as 01/02/03. If the column leaves that open, its
	dates are otherwise grouped as they are written.

*--title* _TEXT_, *--top-documents* _N_
	The heading, and the documents shown for each topic (3).

# SIMILAR

Lists the documents of _CORPUS_ whose inferred topic proportions are nearest to
those of one of them, nearest first. The CSV has *id*, *distance* and the columns
of *--keep*; *--json* has *id*, *distance* and *kept*. The distance is
Hellinger's, from 0 for the same proportions to 1. Documents without words are
left out.

*--to* _ID_
	The document. Without a column of ids, documents are numbered from 0.

*-n*, *--count* _N_
	The documents to list (10).

# SWEEP

Trains for each K with several seeds on part of the corpus, with the iterations
and priors of *train*. Documents with the same words stay on one side of the
split. Prints a row for each *k*: the mean held-out *perplexity*, its *spread*
between seeds, *npmi* and *umass* on the whole corpus, and *stability*, the
fraction of a topic's top words found in its closest match from another seed.
*--json* prints a line for each, with those keys and *held_out_documents*.

*--seeds* _N_
	The training runs for each K (3), with seeds from *--seed* up. Stability
	needs two.

*--held-out* _FRACTION_
	The fraction of the documents that is held out of training (0.1).

# COMMON OPTIONS

*--device* *auto*|*gpu*|*cpu*|*ref*|*all*|_INDEX_,...
	Where to train and to infer; also *CLML_DEVICE*. Several devices divide the
	documents, and give the same results as one. See *clml*(1).

*--memory-limit* _SIZE_
	The most memory to take on each device, such as 512M or 4G. A corpus that
	needs more is streamed through in shards, and gives the same results.

*-o*, *--output* _FILE_
	Where *train* saves the model, and the other commands write their result.

*--json*
	Print the result as JSON, as each command describes. *report* has none, and
	*export* only for *documents* and *pyldavis*.

*-v*, *--verbose*
	Report the device, the schedule and each stage's time on standard error.

*-h*, *--help*, *--version*
	Print a summary, with a command's options after its name, or the version.

# FILES WRITTEN

A file appears complete or not at all, and keeps the permissions of the one that
it replaces. A read-only file is refused. A model replaces only a model of its
kind or an empty file, and nothing else replaces a model. An output that may be
the first match of a wildcard, as in *-o \*.csv*, is refused; if it is meant,
put the option after the inputs. An option that names one file or column cannot
be given two values.

# ENVIRONMENT

See *clml*(1) for *CLML_DEVICE*, the kernel cache and the stored tuning.

Piped input past its first 32 MiB is copied to a file without a name in
*TMPDIR*, or in /tmp. If that cannot be written, it stays in memory.

# EXIT STATUS

0 when done, 1 for bad input or a failure, 2 for wrong usage. After saving on a
signal, *train* ends by that signal.

# EXAMPLES

```
lda train news.csv -k 20 -o news.lda
lda report news.lda --corpus news.csv --by category -o news.html
lda infer news.lda today.csv --keep title -o topics.csv
lda train news.csv -k 20 --label category -o news.lda
lda classify news.lda today.csv --explain -o classes.csv
lda sweep news.csv -k 5,10,20,40 --iterations 300
```

# SEE ALSO

*clml*(1), *mlp*(1), *libclml*(3)
