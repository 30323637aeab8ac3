cascade(1)

# NAME

cascade - train and score cascades that find objects in pictures

# SYNOPSIS

*cascade train* [_OPTION_]... _ANNOTATIONS_ *-o* _CASCADE_

*cascade eval* [_OPTION_]... _CASCADE_ _ANNOTATIONS_

# DESCRIPTION

*train* makes a boosted cascade from pictures with boxes around an object. The result
is OpenCV's XML, which *facedetect*(1) and OpenCV 4 load. It chooses the window and the
counts, and takes its negatives from outside the boxes and from backgrounds. For each
stage it reports the time left, and recall and false boxes on pictures that it holds out.
One seed gives the same cascade on every device.

*eval* searches annotated pictures with any cascade, and prints how many objects there are,
how many it found, and how many boxes are false. A box finds an object if their
intersection over union is at least 0.5, with the object's box as it is or grown to the
window's shape. A second box on an object is false. A box on an ignored object counts neither way.
A crop is resized to the window, and is found if that one window passes.

A file's name may be *-* for standard input or output.

# ANNOTATIONS

The content tells these apart. docs/cascade.md has the details.

*Pascal VOC*
	A folder with an XML file for each picture, beside it or in Annotations. Difficult
	objects are ignored.

*YOLO*
	A folder with a text file for each picture, beside it or in labels. The classes'
	names come from data.yaml, classes.txt or obj.names.

*COCO*
	A JSON file. Crowds are ignored.

*dlib*
	The XML file of imglab.

*OpenCV*
	The info file of opencv_annotation, or the .vec file of opencv_createsamples.

*Crops*
	A folder of pictures and no annotations. Each picture is one object.

A picture that is missing or damaged is an error. A box that reaches outside its picture is
clipped, and one with no area inside it is left out; both get a warning that names the file.

# OPTIONS

*--class* _NAME_
	The class of the objects. It is needed if there are several, and the others are
	then background.

*--size* _WxH_
	The window to train, which is the smallest object that can be found: 6 to 256 pixels
	a side, and at most 25600 in all. By default it follows from the boxes. It is also
	the size of a .vec file's samples, which *train* must be told, and for which *eval*
	takes the cascade's window.

# OPTIONS OF TRAIN

*-o*, *--output* _FILE_
	Where the cascade goes. It is saved after every stage. If _FILE_ exists, the stages go to
	_FILE_.unfinished-_N_, and _FILE_ is replaced only when training has ended. A file that is
	not a cascade is never replaced.

*--backgrounds* _PATH_
	Pictures without the object: one, a folder of them, or a list with a path on each
	line. Crops and .vec files need them.

*--features* *auto*|*lbp*|*haar*
	The kind of features. LBP trains faster, but is blind to contrast and
	brightness. The default, *auto*, tries a few of each kind, and takes Haar
	if it does clearly better.

*--seed* _N_
	The seed of all random choices. The default is 1.

*--resume*
	Go on from the last run's stages, as after Ctrl-C. Give the same pictures and seed to
	get the cascade of an unbroken run.

# OPTIONS OF EVAL

*--scale-factor* _F_
	The ratio between the box sizes searched. The default is 1.1.

*--min-neighbors* _N_
	A box needs more than _N_ overlapping detections. The default is 3.

# COMMON OPTIONS

*--json*
	Print one object. For *eval* it has pictures, objects, found and false_boxes. For *train*
	it has width, height, stages, trees, end_reason, and held_out with those four counts.

*--device* *auto*|*gpu*|*cpu*|*ref*|*all*|_INDEX_,...
	Where to compute, also as CLML_DEVICE. See *clml*(1).

*--memory-limit* _SIZE_
	Use at most this much of each device's memory, such as *512M* or *4G*.

*--threads* _N_
	The number of host threads to compute with.

*-v*, *--verbose*
	Report the device, the schedule, the time of each step and every warning on standard error.

*-h*, *--help*, *--version*
	Print a summary, with a command's options after its name, or the version.

# ENVIRONMENT

See *clml*(1) for *CLML_DEVICE*, the kernel cache and the stored tuning.

# EXIT STATUS

0 if done; 1 for bad input or a failure, such as that no stage could be trained; 2 for wrong usage.
After Ctrl-C or SIGTERM, *train* keeps the finished stages and ends by that signal.

# EXAMPLES

```
cascade train cells/ --class WBC -o wbc.xml
cascade eval wbc.xml new-cells/ --class WBC
facedetect --cascade wbc.xml slide.jpg -o boxes.jpg
cascade train faces.vec --size 24x24 --backgrounds bg.txt -o faces.xml
```

# SEE ALSO

*clml*(1), *facedetect*(1), *libclml*(3)
