"""The commands that pip installs. Each replaces Python with its tool in clml/bin.

This module lies outside the package and imports next to nothing, so that a tool starts at once.
"""

import os
import signal
import sys


class _Tool:
    def __init__(self, name: str) -> None:
        self.path = os.path.join(os.path.dirname(__file__), "clml", "bin", name)

    def __call__(self) -> None:
        # Python ignores these, and the tool would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execv(self.path, [self.path, *sys.argv[1:]])


cascade = _Tool("cascade")
clml = _Tool("clml")
facedetect = _Tool("facedetect")
imfilter = _Tool("imfilter")
lda = _Tool("lda")
mlp = _Tool("mlp")
sift = _Tool("sift")
