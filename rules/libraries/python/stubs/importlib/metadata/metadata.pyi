import primitive

class PackageNotFoundError(ModuleNotFoundError): ...

def version(name):
    if not primitive.is_known(name):
        return primitive.some_text
    if not primitive.is_installed(name):
        raise PackageNotFoundError
    library = primitive.library(name)
    is_stated = primitive.sort(library) == "opaque" and primitive.is_modelled(library, "__version__")
    return library.__version__ if is_stated else primitive.some_text
