"""Stand-ins for scikit-learn's estimators, with its parameters and attributes."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError(
        "clml.sklearn needs scikit-learn: pip install 'clml[sklearn]'", name="sklearn"
    )

from ._lda import LatentDirichletAllocation as LatentDirichletAllocation
from ._mlp import MLPClassifier as MLPClassifier
from ._mlp import MLPRegressor as MLPRegressor
