"""What the ranker knows of a question: Heilman and Smith's kinds of feature, and more."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from generation.reading.answers import CONTENT_WORDS, Answer
from generation.reading.asking import Asked
from generation.reading.cast import Sort
from generation.reading.clauses import SUBJECTS
from generation.reading.passage import Passage
from generation.reading.salience import salience
from generation.reading.simplifying import Origin
from generation.reading.wording import words_of
from generation.vocabulary.forms import zipf

_LIGHT_VERBS = frozenset("be come do get give go have keep make put say see take use".split())
_LEANING = frozenset(
    "another back both earlier else later more next now other others own same so second".split()
)
_COUNTED = "acl advcl advmod appos cc ccomp dep neg npadvmod prep prt relcl xcomp".split()
_THEY = frozenset({"their", "them", "themselves", "they"})
_TWO_PREPOSITIONS = (
    r"\b(?:at|by|for|from|in|of|on|to|with) (?=(?:at|by|for|from|in|of|on|to|with)\b)"
)


class Describer:
    """It needs no model, so it can sift all that is overgenerated."""

    def __init__(self, passage: Passage, questions: Sequence[Asked]) -> None:
        self._passage = passage
        self._salience = salience(passage)
        self._keys_by_stem = Counter(stem for stem, _ in {(q.stem, q.key.text) for q in questions})
        self._lemmas = [{t.lemma for t in fact.sentence.tokens} for fact in passage.facts]

    def describe(self, asked: Asked) -> dict[str, float]:
        question, fact, key = asked.question, asked.fact, asked.key
        statement = self._passage.statements[fact.statement]
        return {
            "constant": 1,
            f"asks: {question.asks}": 1,
            f"source: {question.source}": 1,
            f"origin: {fact.origin}": 1,
            f"{question.asks} for: {'clause' if key.is_clause else key.sort}": 1,
            **question.features,
            "salience": self._salience[fact.statement],
            "sentence length": math.log(statement.sentence.word_count),
            "was speech": statement.is_reported,
            "has a speaker": bool(fact.speaker),
            "pronouns replaced": min(2, fact.replaced),
            "misread words": min(3, fact.misread),
            "fact was shortened": fact.is_shortened,
            "short description": fact.origin == Origin.APPOSITIVE and fact.sentence.word_count < 9,
            "pronoun in doubt": 3 * (1 - fact.least_belief),
            "is misread": fact.misread > 0,
            "unparsed words": min(2, sum(t.relation == "dep" for t in statement.sentence.tokens)),
            "has other keys": self._keys_by_stem[asked.stem] > 1,
            **self._of_grammar(asked),
            **self._of_vagueness(asked),
            **self._of_key(key),
        }

    def _of_grammar(self, asked: Asked) -> dict[str, float]:
        length, relations = len(asked.words), Counter(each.relation for each in asked.tokens)
        stranded = [t for t in asked.tokens if t.tag == "IN" and t.position == asked.key.head.head]
        return {
            **{f"over {most} words": length > most for most in (4, 6, 9, 13, 17)},
            **{f"has {name}": min(2, relations[name]) for name in _COUNTED},
            "commas": min(2, asked.question.text.count(",")),
            "is past": any(each.tag == "VBD" for each in asked.tokens),
            "is passive": bool(relations["auxpass"]),
            "has a modal": any(each.tag == "MD" for each in asked.tokens),
            "strands a preposition": bool(stranded),
            "strands one in the middle": any(each.lemma != asked.words[-1] for each in stranded),
            "prepositions in a row": len(re.findall(_TWO_PREPOSITIONS, asked.stem)),
            "has an object and strands": bool(stranded) and bool(relations["dobj"]),
            "ends in an adverb": any(each.pos == "ADV" for each in asked.tokens[-1:]),
            "they for a singular": asked.key.role[1] == "subject" and bool(_THEY & {*asked.words}),
            "other question words": sum(each.tag[:1] == "W" for each in asked.tokens),
        }

    def _of_vagueness(self, asked: Asked) -> dict[str, float]:
        sentence, tokens, cast = asked.fact.sentence, asked.tokens, self._passage.cast
        content = {t.lemma for t in tokens if t.pos in CONTENT_WORDS}
        nouns = [t for t in tokens if t.pos == "NOUN" and t.relation != "compound"]
        bare = [n for n in nouns if [t.lemma for t in sentence.dependents(n)] == ["the"]]
        subjects = [each for each in tokens if each.relation in SUBJECTS]
        others = zip(self._passage.facts, self._lemmas, strict=True)
        alike = {f.statement for f, its in others if content <= its} - {asked.fact.statement}
        return {
            "content words": math.log1p(len(content)),
            "has a name": any(each.pos == "PROPN" for each in tokens),
            "pronouns": min(2, sum(each.tag == "PRP" for each in tokens)),
            "possessives": min(2, sum(each.tag == "PRP$" for each in tokens)),
            "bare nouns": min(2, len(bare)),
            "bare noun is abstract": any(cast.sort(sentence, each) == Sort.IDEA for each in bare),
            "subject is a person": any(cast.sort(sentence, s) == Sort.PERSON for s in subjects),
            "subject is abstract": any(cast.sort(sentence, s) == Sort.IDEA for s in subjects),
            "subject is indefinite": any(
                each.lemma in ("a", "an", "many", "some", "one")
                for subject in subjects
                for each in [subject, *sentence.dependents(subject)]
            ),
            "describes one of many": asked.question.text.split()[1:3]
            in (["is", "a"], ["was", "a"]),
            "leaning words": len(_LEANING & {*asked.words}),
            "verb is be": sentence.root.lemma == "be",
            "verb is light": sentence.root.lemma in _LIGHT_VERBS,
            "verb's zipf": zipf(sentence.root.lemma) - 5,
            "fits other facts": math.log1p(len(alike)),
        }

    def _of_key(self, key: Answer) -> dict[str, float]:
        whole = key.phrase.sentence.subtree(key.head)
        return {
            **{f"key over {most} words": len(key.words) > most for most in (1, 3, 6)},
            "key is a name": key.is_name,
            "key is a list": key.is_list,
            "key was cut": len(whole) > len(key.words) + 1,
            "key was cut to an idea": len(whole) > len(key.words) + 1 and key.sort == Sort.IDEA,
            f"key is just the: {key.sort}": key.text == f"the {key.head.text.lower()}",
            f"key's shape: {key.words[0].lemma if key.words[0].tag == 'IN' else key.shape}": 1,
            "key ends oddly": key.words[-1].pos not in ("NOUN", "NUM", "PROPN"),
            "key opens oddly": key.words[0].pos in ("ADV", "CCONJ", "PRON")
            and key.words[0].tag != "PRP$",
            "key is plain": key.words[-1].position == key.head.position,
            "key is bare": len(key.words) == 1 and key.head.tag == "NN",
            "key has a number": any(each.pos == "NUM" for each in key.words),
            "key has a pronoun": any(each.pos == "PRON" for each in key.words),
            "key leans": bool(_LEANING & {*words_of(key.text)}),
            "key's mentions": math.log(self._passage.cast.counts[key.head.lemma] or 1),
        }
