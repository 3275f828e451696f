# What the extractor assigns to a name after a call or an assignment that may change its tensor in place.
import primitive

def _reshaped(old, result, callee):
    primitive.mark()
    is_image = primitive.sort(old) == "wrapped" and hasattr(type(old), "thumbnail")
    return result if is_image or primitive.sort(old) == "tensor" else old

def _as_output(old, result, callee):
    """PyTorch resizes the tensor that it is given as `out`."""
    if primitive.sort(old) != "tensor" or not hasattr(type(old), "resize_") or primitive.is_own(callee):
        return old
    primitive.mark()
    return old.new_empty(result.shape) if primitive.sort(result) == "tensor" else result

def _with_shape(old, shape):
    primitive.mark()
    return old.reshape(shape) if primitive.sort(old) == "tensor" else old

def _with_data(old, data):
    if primitive.sort(old) != "tensor":
        return old
    primitive.mark()
    if primitive.sort(data) == "tensor" and type(old).__name__ == "Parameter":
        return type(old)(data)
    return data

def _put_tensor(holder, key, new):
    if primitive.sort(new) == "tensor" and (
        primitive.sort(holder) == "list" or primitive.sort(holder) == "dict"
    ):
        holder[key] = new

def _set_tensor(holder, name, new):
    if primitive.sort(new) == "tensor" and (
        primitive.sort(holder) == "object" or primitive.sort(holder) == "module"
    ):
        if name in primitive.namespace(holder):
            primitive.set_plainly(holder, name, new)
