"""The verbs that introduce speech."""

import re

from generation.vocabulary.forms import lemmas_of

# These are kept in the report, "Mia explained that…", where the others become "said".
TAKE_THAT = frozenset(
    """
    add admit agree announce answer argue boast claim complain conclude confess declare exclaim
    explain insist mutter note observe predict promise protest recall remark reply respond say
    shout state suggest think warn whisper write
    """.split()
)
# What follows these is true only according to their subject: "Mia hopes that it is safe."
CLAIMING = TAKE_THAT | {"believe", "cry", "estimate", "hope", "report", "tell"}
TAKE_A_LISTENER = frozenset(
    "advise answer ask assure beg command inform order promise remind tell urge warn".split()
)
SILENT = frozenset("think wonder muse reflect write".split())
SPEAKING = (
    TAKE_THAT
    | TAKE_A_LISTENER
    | SILENT
    | frozenset(
        """
        bellow call comment continue cry demand enquire inquire interrupt murmur mumble plead
        repeat retort roar scold scream shriek stammer yell
        """.split()
    )
)
# “No,” Mia laughed. But in “Why?” Mia laughed, it may be someone else who asked.
NOISES = frozenset(
    """
    bark begin chirp chuckle croak gasp giggle grin groan growl grumble grunt hiss howl laugh moan
    pant purr sigh sing smile snap snarl sneer sob squeak squeal thunder wail weep whine
    """.split()
)


def reporting_verb(word: str) -> str:
    """Its lemma, or "" if it is not one."""
    lemmas = lemmas_of(word.lower(), "VERB")
    return next((each for each in lemmas if each in SPEAKING or each in NOISES), "")


def has_reporting_verb(text: str) -> bool:
    return any(map(reporting_verb, re.findall(r"[A-Za-z]+", text)))
