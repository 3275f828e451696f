"""Soufflé's grammar in pyparsing."""

import functools
import re
from typing import Any

import pyparsing as pp

from ramekin.engine.errors import DatalogError
from ramekin.engine.front.combinators import (
    Lookahead,
    Separated,
    acting,
    bracketed,
    mark,
    node_of,
    refused,
    token,
)
from ramekin.engine.front.syntax import STRING, Node, Passage, group_end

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
ESCAPES = dict(zip("\"'\\abfnrtv", "\"'\\\a\b\f\n\r\t\v", strict=True))
AFTER_LITERAL = re.compile(r"\s*(?:[,;.)}]|\Z)")


class LiteralLookahead(Lookahead):
    """`(` opens a group of literals, the first alternative, unless an operator follows its `)`."""

    def choose(self, text: str, offset: int) -> int | None:
        chosen = super().choose(text, offset)
        if chosen == 0 and (end := group_end(text, offset)) and not AFTER_LITERAL.match(text, end):
            return len(self.exprs) - 1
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


def _keyword(word: str) -> pp.ParserElement:
    return pp.Suppress(token(re.escape(word) + END, word))


def _name(kind: str, pattern: str = QUALIFIED) -> pp.ParserElement:
    return node_of(kind, token(pattern, "a name"))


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
    if any(part.kind == "greater" for part in tokens):
        raise pp.ParseFatalException(text, offset, "a subsumption has one atom on each side of '<='")
    return Node("clause", "", tuple(tokens), offset)


def _terms(body: pp.ParserElement) -> tuple[pp.ParserElement, pp.ParserElement]:
    term = pp.Forward()
    arguments = bracketed("(", term, ")")
    atom = node_of("atom", token(QUALIFIED, "a relation's name") - arguments)
    variable = _name("variable", NAME)
    string = acting(token(STRING, "a string with its closing quote"), _string)
    number_pattern = r"\d+\.\d+\.\d+\.\d+|\d+\.\d+|(?:0x[\da-fA-F]+|0b[01]+|\d+)u?"
    number = acting(token(number_pattern, "a number"), _number)
    wildcard = node_of("wildcard", pp.Literal("_"))
    record = node_of("record", bracketed("[", term, "]"))
    branch = node_of("branch", mark("$") - token(QUALIFIED, "a branch") - arguments)
    cast = _keyword("as") - mark("(") - term - mark(",") - token(QUALIFIED, "a type") - mark(")")
    aggregate_body = Lookahead("'{' or an atom", (r"\{", mark("{") - body - mark("}")), (NAME, atom))
    aggregate = token(AGGREGATES, "an aggregate") - Separated(term, closer=":") - mark(":") - aggregate_body

    def build_aggregate(_: str, offset: int, tokens: list[Any]) -> Node:
        return Node("aggregate", tokens[0], (tokens[-1], *tokens[1:-1]), offset)

    extremum = token("min|max", "min") + mark("(") + term + mark(",") - Separated(term) - mark(")")
    aggregate = acting(aggregate, build_aggregate)
    operand = Lookahead(
        "a term",
        (NAME, variable),
        ('"', string),
        (r"\d", number),
        (r"\[", record),
        (r"\$\s*[A-Za-z_?]", branch),
        (r"\$", acting(pp.Literal("$"), lambda _, offset, __: Node("functor", "autoinc", (), offset))),
        ("_", wildcard),
        (r"\(", mark("(") - term - mark(")")),
        ("nil", node_of("nil", pp.Literal("nil"))),
        ("as", acting(cast, lambda _, offset, tokens: Node("cast", tokens[1], (tokens[0],), offset))),
        (FUNCTORS, node_of("functor", token(FUNCTORS, "a functor") - arguments)),
        (r"(?:min|max)\s*\(", node_of("functor", extremum) | aggregate),
        (AGGREGATES, aggregate),
        ("@@", refused("user-defined aggregates are not supported")),
        ("@", refused("user-defined functors are not supported")),
        ("recursive_iteration_cnt", refused("recursive_iteration_cnt() is not supported")),
    )
    prefix = node_of("prefix", token(rf"-|(?:bnot|lnot){END}", "an operator"))
    infix = node_of("infix", token(rf"[-+*/%^]|(?:{WORD_OPERATORS}){END}", "an operator"))
    signed = pp.ZeroOrMore(prefix) + operand
    ends = r"\s*(?:[,)\];=<>]|!=)"
    term <<= Lookahead(
        "a term",
        (NAME + ends, variable),
        ("_" + ends, wildcard),
        (STRING + ends, string),
        (r"\d+" + ends, number),
        ("", acting(signed + pp.ZeroOrMore(infix - signed), _expression)),
    )
    return term, atom


def _clauses() -> pp.ParserElement:
    body, literal = pp.Forward(), pp.Forward()
    term, atom = _terms(body)
    comparison = term - token("<=|>=|!=|<|>|=", "a comparison") - term
    text_test = token("match|contains", "match") - mark("(") - term - mark(",") - term - mark(")")
    literal <<= LiteralLookahead(
        "an atom or a constraint",
        (r"\(", mark("(") - body - mark(")", "',', ';' or ')'")),
        (rf"{QUALIFIED}\s*\(", atom),
        ("!", node_of("not", mark("!") - literal)),
        (f"(?:match|contains){END}", node_of("constraint", text_test)),
        (f"(?:true|false){END}", _name("boolean", "true|false")),
        (
            r'[-\w?"$@\[]',
            acting(comparison, lambda _, __, t: Node("constraint", t[1], (t[0], t[2]), t[0].offset)),
        ),
    )
    body <<= node_of("or", Separated(node_of("and", Separated(literal)), ";"))
    ending = Lookahead(
        "':-' or '.'",
        (r"\.", mark(".")),
        (":-", mark(":-") - body - mark(".", "',', ';' or '.'")),
        ("<=", node_of("greater", mark("<=") - atom) - mark(":-") - body - mark(".", "',', ';' or '.'")),
    )
    return acting(Separated(atom) - ending, _clause)


def _types(attribute: pp.ParserElement) -> pp.ParserElement:
    name = _keyword(".type") - token(NAME, "a type's name")
    branch = node_of("branch", token(NAME, "a branch") - bracketed("{", attribute, "}"))
    start = rf"\.type\s+{NAME}\s*"

    def old_style(_: str, offset: int, tokens: list[Any]) -> Node:
        base = Node("type", "number" if tokens[0] == ".number_type" else "symbol", (), offset)
        return Node("subtype", tokens[1], (base,), offset)

    return Lookahead(
        "a type",
        (start + "<:", node_of("subtype", name - mark("<:") - _name("type"))),
        (start + r"=\s*\[", node_of("record_type", name - mark("=") - bracketed("[", attribute, "]"))),
        (start + r"=\s*[\w?]+\s*\{", node_of("adt", name - mark("=") - Separated(branch, "|"))),
        (start + "=", node_of("union", name - mark("=") - Separated(_name("type"), "|"))),
        ("", acting(token(r"\.\w+", ".type") - token(NAME, "a type's name"), old_style)),
    )


@functools.cache
def _statement() -> pp.ParserElement:
    string = acting(token(STRING, "a string"), _string)
    attribute = node_of("attribute", token(NAME, "a name") - mark(":") - _name("type"))
    column = _name("name", NAME)
    domain = node_of("choice", Lookahead("a column", (r"\(", bracketed("(", column, ")")), ("", column)))
    relation = (
        _keyword(".decl")
        - Separated(column)
        - bracketed("(", attribute, ")")
        - pp.ZeroOrMore(_name("qualifier", rf"(?:{QUALIFIERS}){END}"))
        - pp.Opt(_keyword("choice-domain") - Separated(domain))
    )
    value = Lookahead("a value", ('"', string), (r"\w", _name("string", r"\w+")))
    option = node_of("option", token(r"\w+", "an option") - mark("=") - value)
    directives = "input|output|printsize|limitsize"
    directive = mark(".") - token(directives, "") - Separated(_name("name"))
    component = node_of("name", token(NAME, "a component") - pp.Opt(bracketed("<", _name("name", NAME), ">")))
    bases = pp.ZeroOrMore(pp.Suppress(token("[:,]", "':'")) - component)
    order = r"\d+\s*:\s*\([\d\s,]*\)"
    statement = Lookahead(
        "a clause or a directive such as .decl",
        (r"[\w?]", _clauses()),
        (rf"\.decl{END}", node_of("relation", relation)),
        (rf"\.(?:number_|symbol_)?type{END}", _types(attribute)),
        (rf"\.(?:{directives}){END}", node_of("directive", directive - pp.Opt(bracketed("(", option, ")")))),
        (
            rf"\.plan{END}",
            pp.Suppress(_keyword(".plan") - Separated(token(order, "a plan such as 0:(2,1)"))),
        ),
        (rf"\.comp{END}", node_of("component", _keyword(".comp") - component - bases - mark("{"))),
        (r"\}", node_of("end", pp.Literal("}"))),
        (
            rf"\.init{END}",
            node_of("instance", _keyword(".init") - token(NAME, "a name") - mark("=") - component),
        ),
        (rf"\.override{END}", node_of("override", _keyword(".override") - token(NAME, "a relation's name"))),
        (rf"\.pragma{END}", node_of("pragma", _keyword(".pragma") - string - pp.Opt(string))),
        (r"@!?\[", pp.Suppress(token(rf"@!?\[(?:{STRING}|[^\]])*\]", "an annotation"))),
        (rf"\.functor{END}", refused("user-defined functors are not supported")),
        (rf"\.lattice{END}", refused("lattices are not supported")),
    )
    return statement
