"""Soufflé's grammar in pyparsing. Alternatives are chosen by looking ahead, so nothing is parsed twice."""

import functools
import re
from collections.abc import Callable
from typing import Any

import pyparsing as pp

from ramekin.engine.errors import DatalogError
from ramekin.engine.syntax import Node, Passage

PRECEDENCE = {
    operator: level
    for level, operators in enumerate(
        ["lor", "lxor", "land", "bor", "bxor", "band", "bshl bshr bshru", "+ -", "* / %", "prefix", "^"]
    )
    for operator in operators.split()
}
FUNCTORS = "cat|ord|range|strlen|substr|to_float|to_number|to_string|to_unsigned|autoinc"
AGGREGATES = "count|max|mean|min|sum"
QUALIFIERS = (
    "overridable|inline|no_inline|magic|no_magic|brie|btree_delete|btree|eqrel|input|output|printsize"
)
WORD_OPERATORS = "lor|lxor|land|bor|bxor|band|bshl|bshru|bshr"
RESERVED = (
    f"{FUNCTORS}|{AGGREGATES}|{QUALIFIERS}|{WORD_OPERATORS}"
    "|as|nil|true|false|match|contains|bnot|lnot|stateful|recursive_iteration_cnt|_"
)
END = r"(?![\w?])"
NAME = rf"(?!(?:{RESERVED}){END})[A-Za-z_?][\w?]*"
QUALIFIED = rf"{NAME}(?:\.(?!(?:decl|type|comp|init|plan|override){END}){NAME})*"
STRING = r'"(?:\\.|[^"\\])*"'
ESCAPES = dict(zip("\"'\\abfnrtv", "\"'\\\a\b\f\n\r\t\v", strict=True))
BRACKET = re.compile(rf"{STRING}|[()]")
AFTER_LITERAL = re.compile(r"\s*(?:[,;.)}]|\Z)")


class Lookahead(pp.ParseExpression):
    """Parses with the first alternative whose pattern matches here. pyparsing would try each in turn."""

    def __init__(self, expected: str, *alternatives: tuple[str, pp.ParserElement]) -> None:
        super().__init__([element for _, element in alternatives])
        self.pattern = re.compile("|".join(f"({pattern})" for pattern, _ in alternatives), re.ASCII)
        self.set_name(expected)
        self.callPreparse = True

    def _generateDefaultName(self) -> str:
        return "Lookahead"

    def choose(self, text: str, offset: int) -> int | None:
        match = self.pattern.match(text, offset)
        return match.lastindex - 1 if match and match.lastindex else None

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        chosen = self.choose(instring, loc)
        if chosen is None:
            raise pp.ParseException(instring, loc, self.errmsg, self)
        return self.exprs[chosen]._parse(instring, loc, do_actions, False)


class LiteralLookahead(Lookahead):
    """`(` opens a group of literals, the first alternative, unless an operator follows its `)`."""

    def choose(self, text: str, offset: int) -> int | None:
        chosen = super().choose(text, offset)
        depth = 0
        for bracket in BRACKET.finditer(text, offset) if chosen == 0 else ():
            depth += (bracket[0] == "(") - (bracket[0] == ")")
            if depth == 0:
                return 0 if AFTER_LITERAL.match(text, bracket.end()) else len(self.exprs) - 1
        return chosen


def parse(passage: Passage) -> list[Node]:
    """The statements of a passage. A component's body lies between its `component` and `end` statements."""
    nodes: list[Node] = []
    text, offset = passage.text.rstrip(), 0
    try:
        while offset < len(text):
            offset, tokens = _statement()._parse(text, offset)
            nodes.extend(tokens)
    except pp.ParseBaseException as error:
        problem = error.msg[0].lower() + error.msg[1:]
        if problem.startswith("expected"):
            found = re.match(r"\s*([\w?]+|\S)", text[error.loc :])
            problem += f", found '{found[1]}'" if found else ", found the end of the file"
            if found and re.fullmatch(RESERVED, found[1]):
                problem += ", which is a reserved word"
        raise DatalogError(passage.place(min(error.loc, len(text))).describe(problem)) from None
    except RecursionError:
        start = len(text) - len(text[offset:].lstrip())
        raise DatalogError(passage.place(start).describe("this is nested too deeply")) from None
    return nodes


def _token(pattern: str, expected: str) -> pp.ParserElement:
    return pp.Regex(re.compile(pattern, re.ASCII)).set_name(expected)


def _mark(text: str, expected: str = "") -> pp.ParserElement:
    return pp.Suppress(pp.Literal(text).set_name(expected or f"'{text}'"))


def _keyword(word: str) -> pp.ParserElement:
    return pp.Suppress(_token(re.escape(word) + END, word))


def _acting(element: pp.ParserElement, action: Callable[[str, int, list[Any]], object]) -> pp.ParserElement:
    # Set directly, because pyparsing's wrapper would guess the action's arity by calling it.
    element.parseAction = [lambda text, offset, tokens: action(text, offset, tokens._toklist)]
    return element


def _node(kind: str, element: pp.ParserElement) -> pp.ParserElement:
    """A node whose text is the first token, if that is a string, and whose children are the other tokens."""

    def build(_: str, offset: int, tokens: list[Any]) -> Node:
        if tokens and isinstance(tokens[0], str):
            return Node(kind, tokens[0], tuple(tokens[1:]), offset)
        return Node(kind, "", tuple(tokens), offset)

    return _acting(element, build)


def _name(kind: str, pattern: str = QUALIFIED) -> pp.ParserElement:
    return _node(kind, _token(pattern, "a name"))


class Separated(pp.ParseElementEnhance):
    """One or more items. A separator commits to another item, so errors are reported where they are."""

    def __init__(self, item: pp.ParserElement, separator: str = ",", closer: str = "") -> None:
        super().__init__(item)
        self.item = item
        self.separator = re.compile(rf"\s*{re.escape(separator)}")
        self.closer = closer

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        items: list[Any] = []
        while items or not (self.closer and instring.startswith(self.closer, loc)):
            loc, tokens = self.item._parse(instring, loc, do_actions)
            items += tokens._toklist
            separator = self.separator.match(instring, loc)
            if not separator:
                break
            loc = separator.end()
        return loc, items


def _bracketed(opener: str, item: pp.ParserElement, closer: str) -> pp.ParserElement:
    return _mark(opener) - Separated(item, closer=closer) - _mark(closer, f"',' or '{closer}'")


def _string(text: str, offset: int, tokens: list[str]) -> Node:
    def unescape(match: re.Match[str]) -> str:
        if match[1] not in ESCAPES:
            problem = f"unknown escape \\{match[1]}; write \\\\ for a backslash"
            raise pp.ParseFatalException(text, offset + 1 + match.start(), problem)
        return ESCAPES[match[1]]

    return Node("string", re.sub(r"\\(.)", unescape, tokens[0][1:-1]), (), offset)


def _number(text: str, offset: int, tokens: list[str]) -> Node:
    digits = tokens[0].removesuffix("u")
    if digits.count(".") == 1:
        return Node("float", digits, (), offset)
    if len(digits) > 400:
        raise pp.ParseFatalException(text, offset, "this number is too long")
    if "." in digits:  # an IPv4 address
        value = functools.reduce(lambda high, byte: high << 8 | int(byte), digits.split("."), 0)
    else:
        value = int(digits, 0 if digits[1:2] in ("x", "b") else 10)
    return Node("number" if digits == tokens[0] else "unsigned", str(value), (), offset)


def _expression(_: str, offset: int, tokens: list[Any]) -> Node:
    """Applies precedence to a flat run of operands, `prefix` nodes and `infix` nodes."""
    waiting: list[Node] = tokens[::-1]

    def climb(lowest: int) -> Node:
        left = waiting.pop()
        if left.kind == "prefix":
            operand = climb(PRECEDENCE["prefix"])
            if left.text == "-" and operand.kind in ("number", "float") and operand.text[0] != "-":
                left = Node(operand.kind, "-" + operand.text, (), left.offset)
            else:
                left = Node("functor", "negate" if left.text == "-" else left.text, (operand,), left.offset)
        while waiting and PRECEDENCE[waiting[-1].text] >= lowest:
            operator = waiting.pop()
            right = climb(PRECEDENCE[operator.text] + (operator.text != "^"))
            left = Node("functor", operator.text, (left, right), operator.offset)
        return left

    return climb(0)


def _clause(text: str, offset: int, tokens: list[Any]) -> Node:
    if tokens[-1].kind == "atom":
        if len(tokens) > 1:
            raise pp.ParseFatalException(text, tokens[1].offset, "a fact is one atom and ends with '.'")
        tokens = [*tokens, Node("or", "", (Node("and", "", (), offset),), offset)]
    if len(tokens) == 3 and tokens[1].kind == "greater":
        return Node("subsumption", "", (tokens[0], tokens[1].children[0], tokens[2]), offset)
    if any(token.kind == "greater" for token in tokens):
        raise pp.ParseFatalException(text, offset, "a subsumption has one atom on each side of '<='")
    return Node("clause", "", tuple(tokens), offset)


def _terms(body: pp.ParserElement) -> tuple[pp.ParserElement, pp.ParserElement]:
    term = pp.Forward()
    arguments = _bracketed("(", term, ")")
    atom = _node("atom", _token(QUALIFIED, "a relation's name") - arguments)
    variable = _name("variable", NAME)
    string = _acting(_token(STRING, "a string with its closing quote"), _string)
    number_pattern = r"\d+\.\d+\.\d+\.\d+|\d+\.\d+|(?:0x[\da-fA-F]+|0b[01]+|\d+)u?"
    number = _acting(_token(number_pattern, "a number"), _number)
    wildcard = _node("wildcard", pp.Literal("_"))
    record = _node("record", _bracketed("[", term, "]"))
    branch = _node("branch", _mark("$") - _token(QUALIFIED, "a branch") - arguments)
    cast = _keyword("as") - _mark("(") - term - _mark(",") - _token(QUALIFIED, "a type") - _mark(")")
    aggregate_body = Lookahead("'{' or an atom", (r"\{", _mark("{") - body - _mark("}")), (NAME, atom))
    aggregate = _token(AGGREGATES, "an aggregate") - Separated(term, closer=":") - _mark(":") - aggregate_body

    def build_aggregate(_: str, offset: int, tokens: list[Any]) -> Node:
        return Node("aggregate", tokens[0], (tokens[-1], *tokens[1:-1]), offset)

    extremum = _token("min|max", "min") + _mark("(") + term + _mark(",") - Separated(term) - _mark(")")
    aggregate = _acting(aggregate, build_aggregate)
    operand = Lookahead(
        "a term",
        (NAME, variable),
        ('"', string),
        (r"\d", number),
        (r"\[", record),
        (r"\$\s*[A-Za-z_?]", branch),
        (r"\$", _acting(pp.Literal("$"), lambda _, offset, __: Node("functor", "autoinc", (), offset))),
        ("_", wildcard),
        (r"\(", _mark("(") - term - _mark(")")),
        ("nil", _node("nil", pp.Literal("nil"))),
        ("as", _acting(cast, lambda _, offset, tokens: Node("cast", tokens[1], (tokens[0],), offset))),
        (FUNCTORS, _node("functor", _token(FUNCTORS, "a functor") - arguments)),
        (r"(?:min|max)\s*\(", _node("functor", extremum) | aggregate),
        (AGGREGATES, aggregate),
        ("@@", _refused("user-defined aggregates are not supported")),
        ("@", _refused("user-defined functors are not supported")),
        ("recursive_iteration_cnt", _refused("recursive_iteration_cnt() is not supported")),
    )
    prefix = _node("prefix", _token(rf"-|(?:bnot|lnot){END}", "an operator"))
    infix = _node("infix", _token(rf"[-+*/%^]|(?:{WORD_OPERATORS}){END}", "an operator"))
    signed = pp.ZeroOrMore(prefix) + operand
    ends = r"\s*(?:[,)\];=<>]|!=)"
    term <<= Lookahead(
        "a term",
        (NAME + ends, variable),
        ("_" + ends, wildcard),
        (STRING + ends, string),
        (r"\d+" + ends, number),
        ("", _acting(signed + pp.ZeroOrMore(infix - signed), _expression)),
    )
    return term, atom


def _refused(problem: str) -> pp.ParserElement:
    def refuse(text: str, offset: int, _: list[Any]) -> None:
        raise pp.ParseFatalException(text, offset, problem)

    return _acting(pp.Empty(), refuse)


def _clauses() -> pp.ParserElement:
    body, literal = pp.Forward(), pp.Forward()
    term, atom = _terms(body)
    comparison = term - _token("<=|>=|!=|<|>|=", "a comparison") - term
    text_test = _token("match|contains", "match") - _mark("(") - term - _mark(",") - term - _mark(")")
    literal <<= LiteralLookahead(
        "an atom or a constraint",
        (r"\(", _mark("(") - body - _mark(")", "',', ';' or ')'")),
        (rf"{QUALIFIED}\s*\(", atom),
        ("!", _node("not", _mark("!") - literal)),
        (f"(?:match|contains){END}", _node("constraint", text_test)),
        (f"(?:true|false){END}", _name("boolean", "true|false")),
        (
            r'[-\w?"$@\[]',
            _acting(comparison, lambda _, __, t: Node("constraint", t[1], (t[0], t[2]), t[0].offset)),
        ),
    )
    body <<= _node("or", Separated(_node("and", Separated(literal)), ";"))
    ending = Lookahead(
        "':-' or '.'",
        (r"\.", _mark(".")),
        (":-", _mark(":-") - body - _mark(".", "',', ';' or '.'")),
        ("<=", _node("greater", _mark("<=") - atom) - _mark(":-") - body - _mark(".", "',', ';' or '.'")),
    )
    return _acting(Separated(atom) - ending, _clause)


def _types(attribute: pp.ParserElement) -> pp.ParserElement:
    name = _keyword(".type") - _token(NAME, "a type's name")
    branch = _node("branch", _token(NAME, "a branch") - _bracketed("{", attribute, "}"))
    start = rf"\.type\s+{NAME}\s*"

    def old_style(_: str, offset: int, tokens: list[Any]) -> Node:
        base = Node("type", "number" if tokens[0] == ".number_type" else "symbol", (), offset)
        return Node("subtype", tokens[1], (base,), offset)

    return Lookahead(
        "a type",
        (start + "<:", _node("subtype", name - _mark("<:") - _name("type"))),
        (start + r"=\s*\[", _node("record_type", name - _mark("=") - _bracketed("[", attribute, "]"))),
        (start + r"=\s*[\w?]+\s*\{", _node("adt", name - _mark("=") - Separated(branch, "|"))),
        (start + "=", _node("union", name - _mark("=") - Separated(_name("type"), "|"))),
        ("", _acting(_token(r"\.\w+", ".type") - _token(NAME, "a type's name"), old_style)),
    )


@functools.cache
def _statement() -> pp.ParserElement:
    string = _acting(_token(STRING, "a string"), _string)
    attribute = _node("attribute", _token(NAME, "a name") - _mark(":") - _name("type"))
    column = _name("name", NAME)
    domain = _node("choice", Lookahead("a column", (r"\(", _bracketed("(", column, ")")), ("", column)))
    relation = (
        _keyword(".decl")
        - Separated(column)
        - _bracketed("(", attribute, ")")
        - pp.ZeroOrMore(_name("qualifier", rf"(?:{QUALIFIERS}){END}"))
        - pp.Opt(_keyword("choice-domain") - Separated(domain))
    )
    value = Lookahead("a value", ('"', string), (r"\w", _name("string", r"\w+")))
    option = _node("option", _token(r"\w+", "an option") - _mark("=") - value)
    directives = "input|output|printsize|limitsize"
    directive = _mark(".") - _token(directives, "") - Separated(_name("name"))
    component = _node("name", _token(NAME, "a component") - pp.Opt(_bracketed("<", _name("name", NAME), ">")))
    bases = pp.ZeroOrMore(pp.Suppress(_token("[:,]", "':'")) - component)
    order = r"\d+\s*:\s*\([\d\s,]*\)"
    statement = Lookahead(
        "a clause or a directive such as .decl",
        (r"[\w?]", _clauses()),
        (rf"\.decl{END}", _node("relation", relation)),
        (rf"\.(?:number_|symbol_)?type{END}", _types(attribute)),
        (rf"\.(?:{directives}){END}", _node("directive", directive - pp.Opt(_bracketed("(", option, ")")))),
        (
            rf"\.plan{END}",
            pp.Suppress(_keyword(".plan") - Separated(_token(order, "a plan such as 0:(2,1)"))),
        ),
        (rf"\.comp{END}", _node("component", _keyword(".comp") - component - bases - _mark("{"))),
        (r"\}", _node("end", pp.Literal("}"))),
        (
            rf"\.init{END}",
            _node("instance", _keyword(".init") - _token(NAME, "a name") - _mark("=") - component),
        ),
        (rf"\.override{END}", _node("override", _keyword(".override") - _token(NAME, "a relation's name"))),
        (rf"\.pragma{END}", _node("pragma", _keyword(".pragma") - string - pp.Opt(string))),
        (r"@!?\[", pp.Suppress(_token(rf"@!?\[(?:{STRING}|[^\]])*\]", "an annotation"))),
        (rf"\.functor{END}", _refused("user-defined functors are not supported")),
        (rf"\.lattice{END}", _refused("lattices are not supported")),
    )
    return statement
