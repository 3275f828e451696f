"""A container keeps its children in `_items` and their names in `_names`, where None means 0, 1, 2..."""

import copy

import primitive
from torch.nn import Module, Parameter

class _Container(Module):
    def __init__(self):
        primitive.set_fields(self, training=True, _items=(), _names=None)

    def _keys(self):
        if self._names is None:
            return primitive.items([str(index) for index in range(len(self._items))])
        return self._names

    def _replace(self, index, module):
        items = [*self._items]
        items[index] = module
        primitive.set_plainly(self, "_items", primitive.items(items))

    def add_module(self, name, module):
        if not primitive.is_known(name):
            primitive.set_fields(self, _names=(*self._keys(), name), _items=(*self._items, module))
        elif self._names is None and name == str(len(self._items)):
            primitive.set_fields(self, _items=(*self._items, module))
        else:
            names = self._keys()
            if primitive.is_known(len(names)) and name in names:
                self._replace(names.index(name), module)
            else:
                primitive.set_fields(self, _names=(*names, name), _items=(*self._items, module))
            primitive.set_plainly(self, name, module)

    def __setattr__(self, name, value):
        if primitive.sort(value) == "object" and isinstance(value, Module):
            _Container.add_module(self, name, value)
        else:
            primitive.set_plainly(self, name, value)

    def __getattr__(self, name):
        if name != "_items" and name != "_names" and (self._names is not None or name.isdigit()):
            names = self._keys()
            if name in names:
                return self._items[names.index(name)]
        return primitive.registered_field(self, name)

    def __len__(self):
        return primitive.length(self._items)

    def __deepcopy__(self, memo):
        made = copy.copy(self)
        items = primitive.items([copy.deepcopy(module, memo) for module in self._items])
        primitive.set_fields(made, _items=items)
        if self._names is not None and primitive.is_known(len(items)):
            [primitive.set_plainly(made, name, module) for name, module in zip(self._names, items)]
        return made

class _Ordered(_Container):
    def __iter__(self):
        return self._items

    def __setitem__(self, index, module):
        self._replace(index, module)
        if self._names is not None:
            primitive.set_plainly(self, self._names[index], module)

    def __delitem__(self, index):
        items = [*self._items]
        del items[index]
        primitive.set_fields(self, _items=primitive.items(items), _names=None)

    def append(self, module):
        if self._names is None:
            primitive.set_fields(self, _items=primitive.join(self._items, (module,)))
        else:
            _Container.add_module(self, str(len(self._items)), module)
        return self

    def extend(self, modules):
        if self._names is None:
            primitive.set_fields(self, _items=(*self._items, *modules))
        else:
            [self.append(module) for module in modules]
        return self

    __iadd__ = extend

    def insert(self, index, module):
        primitive.set_fields(self, _items=(*self._items[:index], module, *self._items[index:]), _names=None)
        return self

    def pop(self, key):
        module = self[key]
        del self[key]
        return module

class Sequential(_Ordered):
    def __init__(self, *args):
        if len(args) == 1 and primitive.sort(args[0]) != "opaque" and isinstance(args[0], dict):
            primitive.set_fields(self, training=True, _items=(*args[0].values(),), _names=(*args[0],))
            primitive.merge(primitive.namespace(self), args[0])
        else:
            primitive.set_fields(self, training=True, _items=args, _names=None)

    def forward(self, input):
        for layer in self._items:
            input = layer(input)
        return input

    def __getitem__(self, index):
        if primitive.sort(index) != "slice":
            return self._items[index]
        part = Sequential(*self._items[index])
        primitive.set_fields(part, _names=self._keys()[index])
        return part

    def __add__(self, other):
        return Sequential(*self, *other)

    def __mul__(self, times):
        return Sequential(*self._items * times)

    __rmul__ = __mul__

class ModuleList(_Ordered):
    def __init__(self, modules=None):
        primitive.set_fields(self, training=True, _items=() if modules is None else (*modules,), _names=None)

    def __getitem__(self, index):
        found = primitive.item(self._items, index)
        return ModuleList(found) if primitive.sort(index) == "slice" else found

    def __add__(self, other):
        return ModuleList((*self, *other))

class _Keyed:
    def __iter__(self):
        return self.keys()

    def __contains__(self, key):
        return key in self.keys()

    def items(self):
        return primitive.zipped((self.keys(), self.values()))

    def __getitem__(self, key):
        names = self.keys()
        if primitive.is_known(key) and primitive.is_known(len(names)):
            return self.values()[names.index(key)]
        return self.values()[primitive.some_int]

    def get(self, key, default=None):
        return self[key] if key in self else default

    def update(self, entries):
        for key, value in entries.items() if hasattr(entries, "items") else entries:
            self[key] = value

class ModuleDict(_Keyed, _Container):
    def __init__(self, modules=None):
        entries = {} if modules is None else dict(modules)
        names = primitive.keys(entries)
        primitive.set_fields(self, training=True, _items=primitive.values(entries), _names=names)
        if primitive.is_known(len(names)):
            primitive.merge(primitive.namespace(self), entries)

    __setitem__ = _Container.add_module

    def keys(self):
        return self._names

    def values(self):
        return self._items

    def __delitem__(self, key):
        index = self._names.index(key)
        primitive.set_fields(
            self,
            _items=(*self._items[:index], *self._items[index + 1 :]),
            _names=(*self._names[:index], *self._names[index + 1 :]),
        )
        delattr(self, key)

    def pop(self, key):
        module = self[key]
        del self[key]
        return module

class ParameterDict(_Keyed, Module):
    def __init__(self, parameters=None):
        if parameters is not None:
            self.update(parameters)

    def __setitem__(self, key, value):
        setattr(self, key, _as_parameter(value))

    def keys(self):
        return primitive.registered(self, "own parameters", "path")

    def values(self):
        return primitive.registered(self, "own parameters", "value")

    def __len__(self):
        return len(self.values())

class ParameterList(Module):
    def __init__(self, values=None):
        self._values = ()
        if values is not None:
            self.extend(values)

    def append(self, value):
        value = _as_parameter(value)
        if primitive.is_known(len(self._values)):
            setattr(self, str(len(self._values)), value)
        self._values = (*self._values, value)
        return self

    def extend(self, values):
        [self.append(value) for value in values]
        return self

    __iadd__ = extend

    def __iter__(self):
        if primitive.is_known(len(self._values)):
            # The list may also hold modules and plain values, which are no parameters.
            parameters = primitive.registered(self, "own parameters", "value")
            if len(parameters) == len(self._values):
                return parameters
        return self._values

    def __getitem__(self, index):
        return (*self,)[index]

    def __setitem__(self, index, value):
        setattr(self, str(index % len(self)), _as_parameter(value))

    def __len__(self):
        return len(self._values)

def _as_parameter(value):
    return Parameter(value) if primitive.sort(value) == "tensor" else value
