"""The named tuples that operations return."""

def _field(index):
    return property(lambda self: self[index])

class _Selection(tuple):
    values = _field(0)
    indices = _field(1)

class aminmax(tuple):
    min = _field(0)
    max = _field(1)

class svd(tuple):
    U = _field(0)
    S = _field(1)
    V = _field(2)

class linalg_svd(tuple):
    U = _field(0)
    S = _field(1)
    Vh = _field(2)

class linalg_qr(tuple):
    Q = _field(0)
    R = _field(1)

class linalg_eig(tuple):
    eigenvalues = _field(0)
    eigenvectors = _field(1)

class linalg_slogdet(tuple):
    sign = _field(0)
    logabsdet = _field(1)

class linalg_lstsq(tuple):
    solution = _field(0)
    residuals = _field(1)
    rank = _field(2)
    singular_values = _field(3)
