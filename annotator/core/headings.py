"""Draws a heading from an abstract that has no title."""

import re
from collections.abc import Iterator

_LIMIT = 120
_SENTENCES_READ = 12

_SENTENCE_END = re.compile(
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bal\.)(?<!\bvs\.)(?<=[.!?])\s+(?=[^\sa-z])"
    r"|(?<=[a-z]{2}\.)(?=[A-Z][a-z]+ )|(?<=[。！？])|\n"
)
_WE = r"\b(?:[Ww]e|[Tt]his (?:paper|work|study|article))\b(?: (?:\w+ly|also|then|thus|therefore|first|here|further))?"
_COINING = r"(?:propos|introduc|present|develop|releas|describ|design|construct|creat|contribut|build)(?:es?|s|ing)?"
_OFFER = re.compile(rf"(?:{_WE}|\bby|\band) {_COINING} ")
_FINDING = re.compile(
    rf"(?:{_WE}|\band) (?:show|find|reveal|prove|demonstrate|argue|establish|report|discover)s? "
    r"(?:that |an? [\w -]{3,40}: )"
)
_QUESTION = re.compile(
    rf"{_WE} (?:study|studies|investigates?|examines?|explores?|probes?|asks?|analy[sz]es?|evaluates?) "
)
_AUTHORS = re.compile(_WE)

_CAPITAL = r"[A-Z0-9Α-ω](?:[\w+–-]|\.(?=\w))*"
_JOINER = "(?:of|and|for|with|via|from|to|in|the|by|on|as|at|through|using|under|over) "
_NAME = rf"(?:[a-z]{{1,4}}-?)?{_CAPITAL}(?: (?:{_JOINER})?{_CAPITAL}){{0,7}}"
_BRACKETS = r" \((?P<brackets>[^()]{2,90})\)"
# "Long Form (LF), a thing that...", "LF (Long Form) which does...", "LF as the thing..."
_NAMED = re.compile(
    rf"(?:the )?[“\"]?(?P<name>{_NAME})[”\"]?(?:{_BRACKETS})?"
    r"(?:(?: for [\w -]{3,40})?(?:, |: | ?[—–-] ?| as | (?=an? ))(?P<what>(?:an?|the) .+)"
    r"|,? (?:which|that) (?P<does>.+))?"
)
# "a thing named Long Form, abbreviated as LF, for..."
_CALLED = re.compile(
    rf"(?P<what>an? .{{5,120}}?),? (?:named|called|dubbed|termed) [“\"]?(?P<name>{_NAME})[”\"]?"
    rf"(?:{_BRACKETS}|, abbreviated (?:as )?(?P<short>{_CAPITAL}))?,?(?P<rest> (?:for|that|to|which) .+)?"
)
# "a novel Long Form model (LF) that..."
_ABBREVIATED = re.compile(r"(?P<what>(?:an?|the) [\w -]{5,90}) \((?P<name>[A-Z][\w-]*[A-Z][\w-]*)\)(?P<rest>.*)")
_APPOSITION = re.compile(rf"\b(?:with|using|through|via) (?={_NAME}(?: \([^()]+\))?, an? )")
# Says nothing by itself: "to address these challenges", "that this gradient..."
_POINTS_BACK = re.compile(r",? to (?:address|tackle|overcome|solve|bridge) (?:this|these|them)\b.*")
_LEANS_BACK = re.compile(r"(?:this|these|those|such|it|they|our|the above)\b|.{0,60}\b(?:this|these) \w+\.?\Z")
_LEAD_IN = re.compile(r"(?:background|abstract|objectives?|purpose|introduction|aims?)\s*[:.]\s*", re.IGNORECASE)
_FIRST_OF_A_LIST = re.compile(r":? \(?[1i]\) ")
_LOOSE_END = re.compile(
    r"(?:[\s,;:—–]|\b(?:an?|the|of|to|in|on|by|for|and|or|with|that|which|as|from|into|is|are|its|their|both))+\Z"
)


def heading(text: str) -> str:
    """The name that the abstract coins and what that is, else its claim, else its first sentence.

    "... We propose EVA, a tool that reads." gives "EVA: a tool that reads".
    """
    sentences = [s.strip() for s in _SENTENCE_END.split(text[:4000]) if s.strip()][:_SENTENCES_READ]
    if not sentences:
        return ""
    found = next(_coinages(sentences), "") or next(_claims(sentences), "")
    if not found:
        lead_in = _LEAD_IN.match(sentences[0])
        found = sentences[0][lead_in.end() if lead_in else 0 :] or sentences[min(1, len(sentences) - 1)]
    return _shortened(_FIRST_OF_A_LIST.sub(" ", found).rstrip(".。") or found)


def _coinages(sentences: list[str]) -> Iterator[str]:
    """Names with a description come first, wherever they stand; then names with only a long form."""
    bare = []
    for sentence in sentences:
        starts = [found.end() for found in _OFFER.finditer(sentence)]
        if _AUTHORS.search(sentence):
            starts += [found.end() for found in _APPOSITION.finditer(sentence)]
        for start in starts:
            if called := _CALLED.match(sentence, start):
                name, _ = _short_and_long(called["name"], called["brackets"] or called["short"])
                yield f"{name}: {called['what']}{called['rest'] or ''}"
            elif (named := _NAMED.match(sentence, start)) and not named["name"][0].isdigit():
                name, long_form = _short_and_long(named["name"], named["brackets"])
                if description := named["what"] or named["does"]:
                    yield f"{name}: {description}"
                elif long_form:
                    bare.append(f"{name}: {long_form}{sentence[named.end() :]}")
                elif sum(map(str.isupper, name)) > 1 and not _ABBREVIATED.match(sentence, start):
                    bare.append(_capitalised(sentence[start:]))
            if (short := _ABBREVIATED.match(sentence, start)) and _is_coined(short["name"], short["what"]):
                bare.append(f"{short['name']}: {short['what']}{short['rest']}")
    yield from bare


def _is_coined(name: str, long_form: str) -> bool:
    """Authors capitalise a long form of their own, but not "retrieval augmented generation (RAG)"."""
    return sum(word[0].isupper() for word in long_form.split()) >= 2 and name[0] in long_form


def _short_and_long(name: str, brackets: str | None) -> tuple[str, str]:
    if not brackets:
        return name, ""
    return (brackets, name) if len(brackets) < len(name) and " " not in brackets else (name, brackets)


def _claims(sentences: list[str]) -> Iterator[str]:
    """What the authors offer, find or ask, in the order they say it."""
    for sentence in sentences:
        matches = [found for pattern in (_OFFER, _FINDING, _QUESTION) if (found := pattern.search(sentence))]
        if not matches or not _AUTHORS.search(sentence):
            continue
        claim = sentence[min(found.end() for found in matches) :]
        if _POINTS_BACK.search(claim):
            # "A framework to address these challenges" needs the field that the abstract opens with.
            yield f"{_capitalised(_POINTS_BACK.sub('', claim))}: {_uncapitalised(sentences[0])}"
        elif len(claim.split()) >= 5 and not _LEANS_BACK.match(claim):
            yield _capitalised(claim)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _uncapitalised(text: str) -> str:
    first, _, rest = text.partition(" ")
    return text[:1].lower() + text[1:] if first[1:].islower() and rest[:1].islower() else text


def _shortened(text: str) -> str:
    if len(text) <= _LIMIT:
        return text
    head = text[:_LIMIT]
    cut = head.rpartition(" ")[0] if " " in head[_LIMIT // 2 :] else head[:-1]
    if cut.count("(") > cut.count(")") and cut.rfind("(") > _LIMIT // 2:
        cut = cut[: cut.rfind("(")]
    return (_LOOSE_END.sub("", cut) or cut) + "…"
