"""Fields take their keywords. A value that validation may convert or replace is unknown."""

import copy
import json
from builtins import _gives_text, _named_in

import primitive

class ValidationError(ValueError): ...

ConfigDict = dict

class _Field:
    def __init__(self, default=..., *, default_factory=None, alias=None, validation_alias=None, **_):
        primitive.set_fields(self, default=default, factory=default_factory, alias=validation_alias or alias)

Field = PrivateAttr = _Field

class _Validator:
    def __init__(self, function, fields, runs_after):
        primitive.set_fields(self, function=function, fields=fields, runs_after=runs_after)
        # The class that is being defined takes these over.
        primitive.state["pydantic.validators"] = (*primitive.state.get("pydantic.validators", ()), self)

def field_validator(*fields, **_):
    return lambda function: _Validator(function, fields, False)

validator = field_validator

def model_validator(function=None, *, mode="before", **_):
    if function is not None:
        return _Validator(function, ("*",), False)
    return lambda function: _Validator(function, () if mode == "after" else ("*",), mode == "after")

root_validator = model_validator

def computed_field(function=None, **_):
    if function is None:
        return computed_field
    return function if primitive.sort(function) == "descriptor" else property(function)

def _validated(value, owner, annotation):
    sort = primitive.sort(value)
    if sort == "int" or sort == "float":
        return float(value) if annotation == "float" else int(value) if annotation == "int" else value
    if sort == "text":
        if annotation == "int" or annotation == "float":
            return int(value) if annotation == "int" else float(value)
        return value if "str" in annotation or "Literal" in annotation else _converted(annotation)
    if sort == "dict" and not annotation.lower().startswith("dict"):
        cls = _named_in(primitive.home(owner), annotation)
        is_model = primitive.sort(cls) == "class" and issubclass(cls, BaseModel)
        return cls(**value) if is_model else _converted(annotation)
    if sort == "list" or sort == "tuple":
        if any(primitive.sort(item) == "dict" for item in value):
            return _converted(annotation)
        return tuple(value) if annotation.lower().startswith("tuple") else list(value)
    return value

def _converted(annotation):
    return primitive.unknown("unmodelled", "what pydantic makes of this " + annotation)

class BaseModel:
    _fields = {}
    _validators = ()

    def __init_subclass__(cls, **_):
        cls._validators = (*cls._validators, *primitive.state.pop("pydantic.validators", ()))
        names = primitive.own_member(cls, "__annotated__")
        if names is not primitive.absent:
            annotations = primitive.own_member(cls, "__annotated_as__")
            cls._fields = {**cls._fields, **{name: (cls, text) for name, text in zip(names, annotations)}}

    def __init__(self, /, **data):
        cls = type(self)
        for name, (owner, annotation) in cls._fields.items():
            declared = getattr(cls, name, ...)
            field = (
                declared if primitive.sort(declared) == "object" and isinstance(declared, _Field) else None
            )
            given = (
                data.get(name, ...) if field is None or field.alias is None else data.get(field.alias, ...)
            )
            if (
                any(name in check.fields or "*" in check.fields for check in cls._validators)
                and given is not ...
            ):
                value = primitive.either(
                    given, primitive.unknown("unmodelled", "what a validator makes of " + name)
                )
            elif given is not ...:
                value = _validated(given, owner, annotation)
            elif field is not None and field.factory is not None:
                value = field.factory()
            else:
                value = copy.deepcopy(declared if field is None else field.default)
            if value is ...:
                value = (
                    data[name] if name in data else primitive.unknown("argument", "no argument for " + name)
                )
            primitive.set_plainly(self, name, value)
        self.model_post_init(None)
        for check in cls._validators:
            if check.runs_after:
                check.function(self)

    def model_post_init(self, context): ...
    @classmethod
    def model_validate(cls, obj, **_):
        return obj if primitive.sort(obj) == "object" and isinstance(obj, cls) else cls(**obj)

    @classmethod
    def model_validate_json(cls, json_data, **_):
        return cls(**json.loads(json_data))

    def model_dump(self, *, include=None, exclude=None, **_):
        names = [
            name
            for name in self._fields
            if (include is None or name in include) and name not in (exclude or ())
        ]
        return {name: _dumped(getattr(self, name)) for name in names}

    def model_copy(self, *, update=None, deep=False):
        made = copy.deepcopy(self) if deep else copy.copy(self)
        vars(made).update(update or {})
        return made

    parse_obj = model_validate
    dict = model_dump
    copy = model_copy
    model_dump_json = json = _gives_text

def _dumped(value):
    return value.model_dump() if primitive.sort(value) == "object" and isinstance(value, BaseModel) else value
