import primitive

IGNORECASE = 2
MULTILINE = M = 8
DOTALL = S = 16
UNICODE = U = 32
VERBOSE = X = 64
ASCII = A = 256

class error(Exception): ...

# What Python has and the engine's ECMAScript patterns lack or read otherwise.
_FOREIGN = r"[\s\S]*(\(\?[^:=!]|\\[AZ]|[*+?}]\+|\[\^?\]|\{,)[\s\S]*"

class Match:
    def __init__(self, pattern, string, start, end):
        self.re = pattern
        self.string = string
        self._span = (start, end)

    def span(self, group=0):
        if group == 0:
            return self._span
        if primitive.sort(group) != "int" or not self.re._is_flat():
            return primitive.some_int, primitive.some_int
        return self._boundary("(", group), self._boundary(")", group)

    def _boundary(self, bracket, group):
        """Where in the text a group opens or closes, if the match leaves only one place for that."""
        start, end = self._span
        if not (primitive.is_known(end) and primitive.is_known(group)):
            return primitive.some_int
        pieces = self.re.pattern.split(bracket)
        before = bracket.join(pieces[:group]) + (")" if bracket == ")" else "")
        after = ("(" if bracket == "(" else "") + bracket.join(pieces[group:])
        places = primitive.pattern_ends(self.string, before, start)
        fitting = [place for place in places if end in primitive.pattern_ends(self.string, after, place)]
        return fitting[0] if len(fitting) == 1 else primitive.some_int

    def start(self, group=0):
        return self.span(group)[0]

    def end(self, group=0):
        return self.span(group)[1]

    def group(self, group=0, *others):
        if others:
            return tuple([self.group(each) for each in (group, *others)])
        if group == 0 or (group == 1 and self.re._is_one_group()):
            return self.string[self._span[0] : self._span[1]]
        start, end = self.span(group)
        is_exact = primitive.is_known(start) and primitive.is_known(end)
        return self.string[start:end] if is_exact else primitive.some_text

    __getitem__ = group

    def groups(self, default=None):
        if not self.re._is_flat():
            return primitive.each(primitive.some_text, None)
        return tuple([self.group(number + 1) for number in range(self.re.pattern.count("("))])

    def groupdict(self):
        return {primitive.some_text: primitive.some_text}

class Pattern:
    def __init__(self, pattern, flags=0):
        self.pattern = pattern
        self.flags = flags

    def _reads(self, string):
        """Whether the rules can match this pattern against string as Python does."""
        is_plain = primitive.text_matches(string, "[ -~]{0,100}")
        is_foreign = primitive.text_matches(self.pattern, _FOREIGN)
        if not (primitive.is_known(is_plain) and primitive.is_known(is_foreign)):
            return False
        return is_plain and not is_foreign and primitive.is_known(self.flags) and self.flags == 0

    def _is_one_group(self):
        return primitive.is_known(self.pattern) and primitive.text_matches(self.pattern, r"\([^()?][^()]*\)")

    def _is_flat(self):
        """Whether the pattern is a row of parts, some of which are groups that match once."""
        flat = r"([^()|\\]|\\[^()1-9]|\([^()?][^()]*\)(?![*+?{]))*"
        return primitive.is_known(self.pattern) and primitive.text_matches(self.pattern, flat)

    def _has_group(self):
        return primitive.text_matches(self.pattern, r"(\\.|[^\\])*\([^?].*")

    def _vague(self, string):
        return Match(self, string, primitive.some_int, primitive.some_int)

    def _at(self, string, start):
        ends = primitive.pattern_ends(string, self.pattern, start)
        if not ends:
            return None
        is_greedy = not primitive.text_matches(self.pattern, r".*(\||[*+?}]\?).*")
        return Match(self, string, start, ends[-1] if is_greedy or len(ends) == 1 else primitive.some_int)

    def match(self, string):
        return self._at(string, 0) if self._reads(string) else primitive.either(None, self._vague(string))

    def fullmatch(self, string):
        if not self._reads(string):
            return primitive.either(None, self._vague(string))
        return Match(self, string, 0, len(string)) if primitive.text_matches(string, self.pattern) else None

    def search(self, string, pos=0):
        if not self._reads(string):
            return primitive.either(None, self._vague(string))
        start = primitive.pattern_start(string, self.pattern, pos)
        return None if start < 0 else self._at(string, start)

    def _all(self, string):
        """Every match, or None if they are not known."""
        found, place = [], 0
        if self._reads(string):
            for _ in range(32):
                match = self.search(string, place)
                if match is None:
                    return found
                found.append(match)
                place = match.end()
                if not primitive.is_known(place) or place == match.start():
                    return None

    def finditer(self, string):
        matches = self._all(string)
        return primitive.each(self._vague(string), None) if matches is None else matches

    def findall(self, string):
        matches = self._all(string)
        if matches is not None and (not matches or self._is_one_group() or not self._has_group()):
            return [match.group() for match in matches]
        found = primitive.some_text
        if primitive.is_known(self.pattern) and self.pattern.count("(") - self.pattern.count("(?") > 1:
            found = primitive.either(found, primitive.each(found, None))
        return [*primitive.each(found, None)]

    def _between(self, string, matches):
        starts = (0, *[match.end() for match in matches])
        ends = (*[match.start() for match in matches], None)
        return [string[start:end] for start, end in zip(starts, ends)]

    def split(self, string, maxsplit=0):
        matches = self._all(string)
        if matches is None or (self._has_group() and not self._is_one_group()):
            return [*primitive.each(primitive.some_text, None)]
        matches = matches[: maxsplit or None]
        pieces = self._between(string, matches)
        if not self._has_group():
            return pieces
        return [*[part for piece, match in zip(pieces, matches) for part in (piece, match[0])], pieces[-1]]

    def sub(self, repl, string, count=0):
        matches = self._all(string)
        if matches is None or (matches and (primitive.sort(repl) != "text" or "\\" in repl)):
            return primitive.some_text
        return repl.join(self._between(string, matches[: count or None])) if matches else string

def compile(pattern, flags=0):
    return pattern if primitive.sort(pattern) == "object" else Pattern(pattern, flags)

def match(pattern, string, flags=0):
    return compile(pattern, flags).match(string)

def fullmatch(pattern, string, flags=0):
    return compile(pattern, flags).fullmatch(string)

def search(pattern, string, flags=0):
    return compile(pattern, flags).search(string)

def findall(pattern, string, flags=0):
    return compile(pattern, flags).findall(string)

def finditer(pattern, string, flags=0):
    return compile(pattern, flags).finditer(string)

def split(pattern, string, maxsplit=0, flags=0):
    return compile(pattern, flags).split(string, maxsplit)

def sub(pattern, repl, string, count=0, flags=0):
    return compile(pattern, flags).sub(repl, string, count)

def escape(pattern):
    return pattern.replace(".", r"\.") if primitive.text_matches(pattern, r"[\w.]*") else primitive.some_text
