"""Where the stock cascades are."""

import os

from .._faces import CASCADE_FOLDER

haarcascades = os.path.join(CASCADE_FOLDER, "")
