"""The functions of tf.linalg that compose other operations, and operators that wrap a matrix."""

import primitive
import tensorflow as tf

def _band():
    return primitive.unknown("partial-model", "a band of several diagonals")

def diag(diagonal, name=None, k=0, num_rows=-1, num_cols=-1, padding_value=0, align=None):
    if primitive.sort(k) != "int":
        return _band()
    square = tf.linalg._diagonal_matrix(diagonal, abs(k))
    if num_rows == -1 and num_cols == -1:
        return square
    length = tf._shape_of(diagonal)[-1]
    rows = length + max(0, -k) if num_rows == -1 else num_rows
    columns = length + max(0, k) if num_cols == -1 else num_cols
    return tf.zeros((*square.shape[:-2], rows, columns), square.dtype)

def diag_part(input, name=None, k=0, padding_value=0, align=None):
    return tf.linalg._diagonal(input, max(0, -k), max(0, k)) if primitive.sort(k) == "int" else _band()

def tensor_diag(diagonal, name=None):
    shape = tf._shape_of(diagonal)
    return tf.zeros(shape + shape, tf._dtype_of(diagonal))

def tensor_diag_part(input, name=None):
    return tf.zeros(tf._shape_of(input)[: tf._rank_of(input) // 2], tf._dtype_of(input))

def matvec(a, b, transpose_a=False, adjoint_a=False, *rest, **options):
    return tf.squeeze(tf.matmul(a, tf.expand_dims(b, -1), transpose_a, False, adjoint_a), -1)

def normalize(tensor, ord="euclidean", axis=None, name=None):
    return tf.identity(tensor), tf.norm(tensor, ord, axis, True)

def global_norm(t_list, name=None):
    return tf.zeros((), tf._dtype_of(t_list[0]))

def qr(input, full_matrices=False, name=None):
    *batch, rows, columns = tf._shape_of(input)
    inner = rows if full_matrices else primitive.arithmetic("min", rows, columns)
    dtype = tf._dtype_of(input)
    return tf.zeros((*batch, rows, inner), dtype), tf.zeros((*batch, inner, columns), dtype)

def svd(tensor, full_matrices=False, compute_uv=True, name=None):
    *batch, rows, columns = tf._shape_of(tensor)
    least, dtype = primitive.arithmetic("min", rows, columns), tf._dtype_of(tensor)
    values = tf.zeros((*batch, least), dtype.real_dtype)
    if not compute_uv:
        return values
    left = tf.zeros((*batch, rows, rows if full_matrices else least), dtype)
    return values, left, tf.zeros((*batch, columns, columns if full_matrices else least), dtype)

class LinearOperatorFullMatrix:
    def __init__(self, matrix, *rest, **options):
        self._matrix = tf.zeros_like(matrix)
        self.shape = self._matrix.shape
        self.dtype = self._matrix.dtype

    def to_dense(self, name=None):
        return self._matrix

    def matmul(self, x, adjoint=False, adjoint_arg=False, name=None):
        return tf.matmul(self._matrix, x, adjoint_a=adjoint, adjoint_b=adjoint_arg)

    def matvec(self, x, adjoint=False, name=None):
        return matvec(self._matrix, x, adjoint_a=adjoint)

    # A square matrix and its inverse have one shape.
    solve = __matmul__ = matmul
    solvevec = matvec

    def diag_part(self, name=None):
        return diag_part(self._matrix)

    def log_abs_determinant(self, name=None):
        return tf.linalg.det(self._matrix)

    determinant = trace = log_abs_determinant

class LinearOperatorLowerTriangular(LinearOperatorFullMatrix):
    def __init__(self, tril, *rest, **options):
        super().__init__(tril)

class LinearOperatorDiag(LinearOperatorFullMatrix):
    def __init__(self, diag, *rest, **options):
        super().__init__(tf.linalg.diag(diag))
