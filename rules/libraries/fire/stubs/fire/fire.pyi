import primitive
from tyro import _call

def Fire(component=None, command=None, name=None):
    if primitive.sort(component) == "function":
        return _call(component, command)
    return primitive.unknown("unmodelled", "fire.Fire on anything but a function")
