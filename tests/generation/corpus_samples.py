"""A small sample of each format of corpus."""

import json

# Form, lemma, part of speech, tag, head and relation of each word, in Universal Dependencies.
TREES = {
    "They kick the ball into the goal": (
        "They they PRON PRP 2 nsubj|kick kick VERB VBP 0 root|the the DET DT 4 det|"
        "ball ball NOUN NN 2 obj|into into ADP IN 7 case|the the DET DT 7 det|"
        "goal goal NOUN NN 2 obl",
        [("kick", "into", "goal")],
    ),
    "She is in Maya's garden": (
        "She she PRON PRP 6 nsubj|is be AUX VBZ 6 cop|in in ADP IN 6 case|"
        "Maya Maya PROPN NNP 6 nmod:poss|'s 's PART POS 4 case|garden garden NOUN NN 0 root",
        [("be", "in", "garden")],
    ),
    "He is good at making friends": (
        "He he PRON PRP 3 nsubj|is be AUX VBZ 3 cop|good good ADJ JJ 0 root|"
        "at at SCONJ IN 5 mark|making make VERB VBG 3 advcl|friends friend NOUN NNS 5 obj",
        [("good", "at", "make")],
    ),
    "We gave up because of rain": (
        "We we PRON PRP 2 nsubj|gave give VERB VBD 0 root|up up ADP RP 2 compound:prt|"
        "because because ADP IN 6 case|of of ADP IN 4 fixed|rain rain NOUN NN 2 obl",
        [],
    ),
    "I want to talk to them": (
        "I I PRON PRP 2 nsubj|want want VERB VBP 0 root|to to PART TO 4 mark|"
        "talk talk VERB VB 2 xcomp|to to ADP IN 6 case|them they PRON PRP 4 obl",
        [("talk", "to", "(someone)")],
    ),
}


def as_conllu(text):
    words = (word.split() for word in TREES[text][0].split("|"))
    rows = (
        "\t".join([str(number), *word[:4], "_", *word[4:], "_", "_"])
        for number, word in enumerate(words, 1)
    )
    return "\n".join([f"# text = {text}", *rows])


M2 = """S It depend of the weather .
A 1 2|||R:VERB:SVA|||depends|||REQUIRED|||-NONE-|||0
A 2 3|||R:PREP|||on|||REQUIRED|||-NONE-|||0
A 2 3|||R:PREP|||upon|||REQUIRED|||-NONE-|||1

S Nothing is wrong .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0
"""
BEA = json.dumps(
    {
        "text": "Hello.\nIt depend of the weather. Bye.",
        "l1": "es",
        "edits": [[0, [[10, 16, "depends", "AGV"], [17, 19, "on", "RT"], [0, 5, None, "R"]]]],
    }
)
TOKENS = "It\tc\ndepends\tc\nof\ti\nthe\tc\nweather\tc\n"
TABLE = "Corrected;Wrong;L1\nIt depends on the weather.;It depend of the weather.;ES\n"
CONLLU = as_conllu("They kick the ball into the goal")
DRAFT_1, DRAFT_2 = "I like it. It depends of the weather.", "It depends on the weather. I like it."
