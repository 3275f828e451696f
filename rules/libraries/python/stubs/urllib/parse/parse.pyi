from builtins import _gives_text
from collections import namedtuple

import primitive

quote = unquote = urlencode = urljoin = _gives_text
SplitResult = namedtuple("SplitResult", "scheme netloc path query fragment")

def urlsplit(url):
    if primitive.is_known(url) and primitive.text_matches(url, r"[\w.-][\w./-]*") is True:
        return SplitResult("", "", url, "", "")
    return SplitResult(*primitive.each(primitive.some_text, 5))

urlparse = urlsplit
