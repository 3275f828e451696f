"""The library that generated programs use and that the analysis never sees."""

waiting = []


class Base:
    def __init__(self, **fields):
        self.configure(**fields)

    def configure(self, **fields):
        vars(self).update(fields)


def secret(value):
    return value


def extend(items):
    items.append(items[0][None])


def rewrite(table):
    table.update(u=table["v"], v=table["u"], w=4)


def resize(box):
    box.size = box.size % 5 + 2


def resize_all(boxes):
    for box in boxes:
        resize(box)


def call(function, *arguments):
    function(*arguments)


def later(function):
    waiting.append(function)


def flush():
    while waiting:
        waiting.pop()()
