import numpy
import primitive
import scipy
from sklearn.preprocessing import _Transformer

class CountVectorizer(_Transformer):
    _dtype = "int64"

    def __init__(self, **options):
        self.dtype = options.get("dtype", self._dtype)

    def transform(self, raw_documents):
        return scipy.sparse.csr_matrix(numpy.empty((len(raw_documents), primitive.dynamic), self.dtype))

class TfidfVectorizer(CountVectorizer):
    _dtype = "float64"
