import primitive

class Stream:
    __init__ = __enter__ = __exit__ = synchronize = wait_stream = wait_event = primitive.nothing

class Event:
    __init__ = record = synchronize = wait = primitive.nothing

    def elapsed_time(self, end_event):
        return primitive.some_float

def current_stream(device=None):
    return Stream()

def get_device_name(device=None):
    return primitive.some_text

def get_device_capability(device=None):
    return primitive.some_int, primitive.some_int
