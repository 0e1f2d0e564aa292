"""From a match to the pieces that a question is made of."""

from dataclasses import dataclass

from generation.language.sentence import Token
from generation.reading.patterns.matching import Match, Tree
from generation.reading.patterns.pattern import ANSWER, TOP, Pattern, is_phrase_slot, is_verb_slot
from generation.reading.patterns.truth import is_asserted, rest_of_clause
from generation.reading.questions import Phrase


@dataclass(frozen=True)
class Filling:
    pattern: Pattern
    answer: Phrase
    phrases: dict[str, Phrase]  # the question's, by slot
    verb: Token | None
    rest: list[Phrase]  # what else the question keeps of the clause

    @property
    def asked(self) -> list[Phrase]:
        return [*self.phrases.values(), *self.rest]


def fill(pattern: Pattern, match: Match, tree: Tree) -> Filling | None:
    """None unless every slot has a whole phrase, and the sentence states what they say."""
    placed = list(zip(pattern.elements, match, strict=True))
    if not is_asserted(tree.sentence, next(t for e, t in placed if e.relation == TOP), match):
        return None
    slots = {e.text: tree.phrase(token, match) for e, token in placed if is_phrase_slot(e.text)}
    phrases = {slot: phrase for slot, phrase in slots.items() if phrase}
    rest = _rest(tree, [token for e, token in placed if not is_phrase_slot(e.text)], match)
    if len(phrases) < len(slots) or rest is None:
        return None
    verb = next((token for element, token in placed if is_verb_slot(element.text)), None)
    return Filling(pattern, phrases.pop(ANSWER), phrases, verb, rest)


def _rest(tree: Tree, words: list[Token], match: Match) -> list[Phrase] | None:
    """What else hangs on the pattern's own words, if a question can keep all that it needs."""
    rest = []
    for word in words:
        if word.is_verb:
            kept = rest_of_clause(tree.sentence, word, match)
        else:  # "*just* before 1990", "in May *and in June*"
            is_bare = all(t in match or t.pos == "PUNCT" for t in tree.sentence.dependents(word))
            kept = [] if is_bare else None
        if kept is None:
            return None
        rest += [tree.phrase(token, match) for token in kept]
    return [each for each in rest if each] if all(rest) else None
