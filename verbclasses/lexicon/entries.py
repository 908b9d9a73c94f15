"""A verb's profile and its parts. Words are escaped as in the tables; sentences are not."""

from dataclasses import dataclass

from verbclasses.lexicon import layout


@dataclass(frozen=True)
class Example:
    text: str
    start: int  # text[start:end] is the verb
    end: int
    voice: str
    file: str
    sentence: str  # the corpus's id for it, or its line


@dataclass(frozen=True)
class Frame:
    frame: str
    count: int
    share: float
    examples: list[Example]


@dataclass(frozen=True)
class Filler:
    """A head, a class of the cut, or a synset."""

    name: str
    count: float  # a class shares each head with the head's other senses
    share: float
    association: float


@dataclass(frozen=True)
class Slot:
    """Over all of the verb's frames. Each list is ranked by association."""

    slot: str
    count: int  # of known heads
    heads: list[Filler]  # common nouns
    pronouns: list[Filler]
    names: list[Filler]
    classes: list[Filler]
    synset: Filler | None


@dataclass(frozen=True)
class Variant:
    pattern: str
    count: int
    example: Example | None


@dataclass(frozen=True)
class Alternation:
    name: str
    seen: bool
    variants: tuple[Variant, Variant]
    nouns: list[str]  # those that take part in both variants


@dataclass(frozen=True)
class Neighbour:
    verb: str
    score: float


@dataclass(frozen=True)
class Membership:
    cluster: str
    weight: float
    confidence: float | None
    evidence: str  # what the verb shares with the others
    size: int
    others: list[str]  # the surest first


@dataclass(frozen=True, repr=False)
class Profile:
    verb: str
    tokens: int
    frame_types: int
    rates: dict[str, float]  # as in the norms
    frames: list[Frame]
    slots: list[Slot]
    alternations: list[Alternation]
    neighbours: list[Neighbour]
    neighbours_by: str
    clusters: list[Membership] | None  # None if the tables have not been clustered

    def __repr__(self) -> str:
        return layout.profile_text(self)


@dataclass(frozen=True)
class Contrast:
    """Something that two verbs have, or one of them has."""

    kind: str  # frame, or the name of a slot
    name: str
    counts: tuple[int, int]
    shares: tuple[float, float]
    log_likelihood: float


@dataclass(frozen=True, repr=False)
class Comparison:
    profiles: tuple[Profile, Profile]
    similarity: float | None
    shared: list[Contrast]
    apart: tuple[list[Contrast], list[Contrast]]  # what each verb has more of

    def __repr__(self) -> str:
        return layout.comparison_text(self)
