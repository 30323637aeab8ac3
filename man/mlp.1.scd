mlp(1)

# NAME

mlp - train a neural network on a table, and predict with it

# SYNOPSIS

*mlp train* _DATA_ *-o* _MODEL_ [*--target* _COLUMN_] [_OPTION_]...

*mlp train* _DATA_ *--folds* _N_ [*-o* _MODEL_] [_OPTION_]...

*mlp predict* _MODEL_ _DATA_ [*--keep* _COLUMNS_] [_OPTION_]...

*mlp eval* _MODEL_ _DATA_ [_OPTION_]...

*mlp explain* _MODEL_ _DATA_ [*--chart* _FILE.svg_] [_OPTION_]...

*mlp export* _MODEL_ *--format* *onnx*|*fann*|*c* *-o* _FILE_

*mlp info* _MODEL_ [*--curve* _FILE.svg_]

# DESCRIPTION

*mlp* trains multilayer perceptrons by RPROP, which needs no learning rate, on a
GPU if there is one. They predict a class, or one or more numbers. A model holds
all that it needs to read new rows: its columns' names, scaling, categories and
fill values, and its classes. The same data, options and seed always give the
same model on the same devices, with the same memory and number of ranks.

Wherever a _MODEL_ is read, it may be a layered FANN network. That is a
regression whose columns are named 1, 2...

*-* is standard input or output. Results go to standard output unless *-o* names
a file. Files are written atomically. Text outputs, unlike models and exports,
are gzipped if the name ends in .gz. Standard error says how the data was read, what
was inferred, and how many cells were filled in. An output that is one of the
inputs is refused; only *--resume* replaces its model.

# READING DATA

Data may be gzipped. _COLUMNS_ are names with commas between them, in any case.
Write a comma within a name as \\, in quotes. Without a header, columns are 1,
2...

*--format* *csv*|*arff*|*jsonl*|*fann*|*libsvm*|*idx*
	Inferred by default. *csv* includes semicolons, tabs, bars and aligned columns.
	*jsonl* is a JSON object for each row: one a line, or in one array. These two
	and *arff* are tables, with named columns.

*--labels* _FILE_
	The file of labels for idx images.

*--encoding* _NAME_
	The text encoding, such as windows-1252. The default is UTF-8, or what a
	byte-order mark says.

*--max-bytes* _SIZE_
	Refuse a file that is larger than this, packed or unpacked. The default, and
	the most, is 4G.

*--delimiter* _CHAR_|*tab*, *--header* *yes*|*no*, *--decimal-comma* *yes*|*no*
	How to read a CSV file. All three are inferred by default. A space as the
	delimiter stands for any run of blanks.

*--date-order* *dmy*|*mdy*|*ymd*
	How to read a date such as 01/02/03. By default the cells decide, and it is an
	error if they cannot. The model remembers the order.

*--missing* _CELLS_
	The values that mean a missing cell, with commas between them. They replace
	NA, N/A, NaN, null, ? and a spreadsheet's error values, though those are still
	missing in a column of numbers. An empty cell is always missing. For example,
	*--missing ''* keeps a region called NA. The model remembers this option.

*--keep-case*
	Make categories and classes case-sensitive, as the genotypes AA and Aa need.
	By default such values are merged, with a warning. The model remembers this
	option.

# TRAIN

Saves the model, then prints its scores on the training and validation rows.
With *--json*: *task*, *widths*, *epochs*, *kept_epoch*, and *training* and
*validation* (or null), which hold *rows*, then *accuracy* and *majority_share*,
or *rmse* and *r_squared*, then the other metrics and *baseline*, which only
*validation* has if there are both. *EVAL* explains
them.

## Columns

By default, identifiers, free text, constants and mostly empty columns
are left out, and so are rows without a target. A missing number gets the
training mean, and a missing category counts as none of them.

A date or time becomes a trend, and the cycles of the day, the week and the year
that the training rows span and resolve. With up to 2,000 training rows, a cycle
is kept only if the target follows it, and the whole date may go unused.

*--target* _COLUMNS_
	The columns to predict; inferred by default. Several make a regression.

*--task* *classify*|*regress*
	Whether to predict a class or numbers. By default the target's values decide.

*--features* _COLUMNS_, *--ignore* _COLUMNS_
	Use only these columns as inputs; or leave these out.

*--numeric* _COLUMNS_, *--categorical* _COLUMNS_
	Use these columns as numbers or as categories, whatever they look like.

*--dates* _COLUMNS_
	Use these columns as dates or times, also if they hold Unix time, and keep
	their trends and cycles even in a small table.

*--no-scaling*
	Do not standardise numbers by the training rows' mean and deviation.

## The network

*--hidden* _N_,_N_,...|*none*
	The hidden layers' widths. The default is one layer, sized from the data.

*--activation* *tanh*|*logistic*|*relu*|*linear*
	The hidden layers' activation function (tanh; for a small table, relu).

*--seed* _N_
	The seed for the initial weights and the validation split (1).

## Training

*--epochs* _N_
	The maximum number of epochs, counting those before *--resume* (1000; for a
	small table, 300). An epoch is one pass over all rows, and one step of the weights.

*--validation* _FRACTION_
	The fraction of the rows that is held back. The model keeps the epoch with
	the lowest loss on them. The default is 0.15. But fewer than 2000 rows make
	a _small table_, which is trained on whole, with other defaults for
	*--activation*, *--weight-decay* and *--epochs*. With this option, or a
	*--patience* above 0, no table counts as small.

*--patience* _N_
	Stop N epochs after the lowest validation loss (100). 0 never stops early.

*--class-weights* *balanced*|_W_,_W_,...|_CLASS_=_W_,...
	How much each class's rows count in the loss. *balanced* gives all classes
	the same total weight. A plain list is in the order in which *train* prints
	the classes. In a list with names, other classes have weight 1.

*--weight-decay* _RATE_
	The L2 penalty: RATE times a weight is added to its gradient. Biases are
	exempt. The default is 0.05 divided by the number of training rows. For a
	small table it is 0.4 × inputs ÷ (outputs × rows), counting up to 10 inputs,
	and at most 0.01.

*--rule* *irprop-*|*irprop+*|*rprop-*|*rprop+*
	The variant of RPROP (irprop-).

*--first-step* _SIZE_, *--min-step* _SIZE_, *--max-step* _SIZE_
	RPROP's initial step size (0.01), and its limits (1e-6 and 1).

*--precision* *float32*|*tf32*
	With *tf32*, wide networks round the operands of their matrix products to 11
	significant bits, which makes them faster on NVIDIA GPUs from Ampere on.
	Weights and sums stay in float32. Anywhere else training is in *float32*,
	the default, and *--verbose* says why.

*--curve* _FILE.svg_
	Draw the learning curve: the losses at up to 1000 evenly spaced epochs.

## Cross-validation

*--folds* _N_
	Cut the rows into 2 to 100 folds, at random by *--seed* and evenly for each
	class. Test each fold on a network that is trained on the other rows, with the
	same options. Print each metric's mean and standard deviation over the folds.
	With *-o*, a model is then trained on all rows, as without *--folds*. It goes
	with neither *--resume* nor *--mpi*, and a signal during the folds saves nothing.

*--group* _COLUMN_
	Keep rows with the same value, such as a patient's, in one fold. The column is
	no input, unless *--features*, *--numeric* or *--categorical* names it.

*--time* _COLUMN_, *--in-order*
	Order the rows by a column of dates or numbers, or as in the file, and cut them
	into N + 1 parts. Test each part but the first on a network that is trained on
	the earlier ones. Rows with the same time stay together.

With *--json*, *cross_validation* holds *folds*, *split* (random, group, time or
order), *rows* (those tested), *baseline*, and for each metric its *mean*,
*deviation* and *samples*, one for each fold.

## Long runs

Ctrl-C, SIGTERM and SIGHUP save the model as it stands.

*--checkpoint-every* _N_
	Also save it every N epochs. If *-o* names an earlier model, that is kept until
	the run has finished. Until then the run is saved as _MODEL_.unfinished-_N_.
	A run that finishes removes those files.

*--resume*
	Continue the last run that was saved for *-o*: the _MODEL_.unfinished-_N_ with
	the highest _N_, or else the model. Give the same data. The model remembers
	the options for reading it and for training, except that one from release
	0.1.0 needs *--validation*, *--seed* and *--encoding* again. On the same
	devices and ranks, with the same memory, the result is that of an unbroken run.

*--compact*
	Save the finished model without RPROP's state. It is smaller, and cannot be
	resumed.

*--mpi*
	Divide the rows among the processes that *mpirun* or *srun* starts. Each reads
	the data, which cannot be a pipe, and with *--resume* the model; it holds
	only its own shard of the rows. Rank 0 writes every output. A signal to any rank
	saves and stops them all; but *mpirun*, if signalled itself, may kill them
	first, so use *--checkpoint-every*. If a rank dies the job fails, and the
	last checkpoint resumes on any number of ranks.

# PREDICT

Writes CSV with a header and a row for each row of _DATA_. Columns are matched
by name or, without a header, by position; others are ignored. The first column
is *prediction*. The probability of each class follows, in columns such as
*p\_Adelie*. With several targets, *prediction* is the first, and the others
follow in columns such as *prediction\_height*.
Text that a spreadsheet would run as a formula gets an apostrophe in front.
Numbers, signs and plain words, such as -1.5, +, -ve and @anna, do not.

A large job runs on a device, in single precision. For the same digits whatever
the number of rows, name a device with *--device*.

With *--json*, a line for each row: *prediction*, then *probabilities* or
*targets*, and *kept*. Each of those maps names to values.

*--keep* _COLUMNS_
	Copy these columns after the predictions.

*--no-formula-guard*
	Write all text as it is, for a program that is not a spreadsheet.

# EVAL

Prints the accuracy and, for up to 50 classes, the confusion matrix; or the RMSE
and R². Rows of a class that the model lacks count as wrong. With several
targets, the RMSE is over all values and R² is the targets' mean.

If one class has most of the rows, its percentage is printed too, since always
predicting that class would score as much. A class that has rows, and is never
predicted, gets a warning.

A table follows, with balanced accuracy (the mean recall of the classes), F1 and
ROC AUC (their means over the classes) and log loss; or with the mean absolute
error. Its baseline is the score of always predicting the classes' shares, or the
targets' means. ROC AUC needs two classes among the rows, and R² two rows.

With *--json*: *rows*, then *accuracy* and *majority_share* (0 to 1, of the
commonest class), *labels*, *confusion* (a list for each true class) and
*unknown_label_rows*; or *rmse*, *r_squared* and *targets*, which has both for each *name*.
The other metrics are *balanced_accuracy*, *f1*, *roc_auc* and *log_loss*, or
*mae*; one that is not defined is null. *baseline* has a value for each metric.

*--target* _COLUMNS_
	The columns of true values, if they have other names than in training.

# EXPLAIN

Ranks the model's columns by permutation importance: how much worse a metric gets
when one column is shuffled among the rows of _DATA_, which needs the target. It
prints the mean and the standard deviation over the shuffles. Use rows that
training never saw. *--target* is as for *eval*.

With *--json*: *rows*, *metric*, *score* (before any shuffle) and *columns*, each
with *name*, *mean*, *deviation* and *samples*.

*--metric* _NAME_
	For classes *log_loss* (the default), *accuracy*, *balanced_accuracy*, *f1* or
	*roc_auc*. For numbers *r_squared* (the default), *rmse* or *mae*.

*--repeats* _N_, *--seed* _N_
	How often each column is shuffled (10), and the seed of the shuffles (1).

*--chart* _FILE.svg_
	Draw the 30 most important columns as bars.

# EXPORT

Writes the network for another program, and prints what goes into each input and
what each output means; to standard error if the network takes standard output.
With *--json*: *format*, *output* and *notes*.

*--format* *onnx*|*fann*|*c*
	The default follows the ending of *-o*: .onnx, .net or .c. The C file has no
	dependencies, and encodes the columns itself. ONNX needs a libclml that was
	built with the feature *onnx*.

*--name* _NAME_
	The name of the ONNX graph, or the prefix of the C file's symbols (model).

# INFO

Lists the task, the widths, the epochs, the targets, the classes and the
columns. *--curve* draws the learning curve.

With *--json*: *task*, *widths*, *epochs*, *kept_epoch*, *resumable*, *imported*,
*targets*, *labels* (the classes), *columns*, and *training_loss* and
*validation_loss* by epoch. A column has *name*, *kind* (number, category, date or time) and,
for a category, *categories*.

# COMMON OPTIONS

*--device* *auto*|*gpu*|*cpu*|*ref*|*all*|_INDEX_,...
	Where to train, predict or evaluate; also *CLML_DEVICE*. Several devices
	share the rows. *auto* keeps a small job on the CPU. See *clml*(1). A device
	predicts in single precision and *ref* in double, so the last digits differ.

*--threads* _N_
	The most threads that *train*, *predict* and *eval* use for work on the CPU
	(one for each core). No result depends on it.

*--memory-limit* _SIZE_
	The most memory to take on each device, such as 512M or 4G. Rows that need
	more are uploaded in batches. The network itself must fit.

*-o*, *--output* _FILE_
	Where *train* saves the model, and the other commands write their result.

*--json*
	Print the result as JSON, as each command describes.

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
mlp train penguins.csv --target species -o m.mlp --curve curve.svg
mlp train penguins.csv --target species --folds 5
mlp eval m.mlp test.csv
mlp explain m.mlp test.csv --chart importance.svg
mlp predict m.mlp new.csv --keep id -o answers.csv
mlp export m.mlp -o m.onnx
```

# SEE ALSO

*clml*(1), *lda*(1), *libclml*(3)
