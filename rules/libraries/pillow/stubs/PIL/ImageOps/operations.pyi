import primitive

def _unchanged(image, *args, **options):
    return image

mirror = _unchanged
flip = _unchanged
invert = _unchanged
autocontrast = _unchanged
equalize = _unchanged
posterize = _unchanged
solarize = _unchanged

def grayscale(image):
    return image.convert("L")

def fit(image, size, *args, **options):
    return image.resize(size)

pad = fit

def exif_transpose(image, *, in_place=False):
    return image if image.width == image.height else image.resize((primitive.dynamic, primitive.dynamic))
