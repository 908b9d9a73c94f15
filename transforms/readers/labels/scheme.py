"""What an annotation scheme must supply to fill the token table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from verbclasses.core.arrays import Ints
from verbclasses.transforms.readers.token_table import Relation, TokenTable


class Labelled(Protocol):
    def __call__(self, *labels: str) -> Ints:
        """The tokens that the corpus gave one of these labels, in order."""


@dataclass(frozen=True)
class Scheme:
    name: str
    relations: Mapping[str, Relation]  # every label of the scheme, in lower case
    reshape: Callable[[TokenTable, Labelled], None]  # edits its trees into the table's shape

    @classmethod
    def of(
        cls,
        name: str,
        labels: Mapping[Relation, str],
        reshape: Callable[[TokenTable, Labelled], None],
    ) -> Scheme:
        """From each relation's labels, separated by spaces."""
        relations = {label: relation for relation in labels for label in labels[relation].split()}
        return cls(name, relations, reshape)

    def extending(self, other: Scheme, without: str = "") -> Scheme:
        """With the other's labels as well."""
        kept = {label: to for label, to in other.relations.items() if label not in without.split()}
        return replace(self, relations={**kept, **self.relations})

    def known_label(self, label: str) -> str | None:
        """The label as `relations` lists it. An unlisted subtype counts as its main type."""
        label = label.strip().lower()
        return next(
            (key for key in (label, label.partition(":")[0]) if key in self.relations), None
        )
