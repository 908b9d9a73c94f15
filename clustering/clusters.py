"""The result of clustering, and its table: `verb cluster weight`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa

from verbclasses.core.columns import table_of
from verbclasses.core.errors import some_of
from verbclasses.core.manifest import CLUSTERS_FILE, METHOD_FILE
from verbclasses.core.notation import normalise, verb_named
from verbclasses.core.printing import columns, inert
from verbclasses.core.sheets import StrPath, read_sheet
from verbclasses.core.tables import Tables
from verbclasses.core.tsv import as_tsv

_SHOWN = 10


@dataclass(frozen=True)
class Grounds:
    confidence: float  # from 0 to 1
    evidence: str  # what the verb shares with the cluster's other verbs, or why it is in none


@dataclass(frozen=True)
class LatentClass:
    probability: float  # p(τ)
    verbs: dict[str, float]  # p(v | τ), for the cluster's verbs
    frames: dict[str, float]  # p(t | τ), for the most probable
    seen: dict[str, list[str]]  # by verb: which of those frames the corpus has it in


@dataclass(frozen=True, repr=False)
class Clustering:
    clusters: dict[str, dict[str, float]]  # each one's verbs, with their weights
    left_out: list[str]  # verbs that were asked for, but are in no cluster
    # By verb and cluster, which is "" for a verb left out. The paper's methods give none.
    grounds: dict[tuple[str, str], Grounds] | None = None
    options: dict[str, str] = field(default_factory=dict, compare=False)  # that it was made with
    latent: dict[str, LatentClass] = field(default_factory=dict, compare=False)  # by cluster

    def __repr__(self) -> str:
        rows = [["", name, some_of(self.surest(name), most=_SHOWN)] for name in self.clusters]
        title = f"{len(rows):,} clusters; {len(self.left_out):,} verbs left out"
        return inert("\n".join([title, *columns(rows[:_SHOWN]), *["  ..."] * (len(rows) > _SHOWN)]))

    @classmethod
    def numbered(
        cls,
        clusters: Iterable[Mapping[str, float]],
        asked: Iterable[str],
        latent: Sequence[LatentClass] = (),
    ) -> Clustering:
        """Numbers clusters from 1, largest first. `latent` is empty, or has one for each."""
        found = [(at, dict(verbs)) for at, verbs in enumerate(clusters) if verbs]
        found.sort(key=lambda cluster: (-len(cluster[1]), list(cluster[1])))
        numbered = {str(number): verbs for number, (_, verbs) in enumerate(found, 1)}
        models = {str(number): latent[at] for number, (at, _) in enumerate(found, 1) if latent}
        return cls(numbered, sorted(set(asked).difference(*numbered.values())), latent=models)

    @classmethod
    def read(cls, path: StrPath) -> Clustering:
        clusters: dict[str, dict[str, float]] = {}
        verbs = set()
        for row in read_sheet(path, ["verb", "cluster"], ["weight"]):
            verbs.add(verb := verb_named(row.require("verb")))
            if row["cluster"] and (weight := row.weight("weight")):
                clusters.setdefault(row.label("cluster"), {})[verb] = weight
        return cls(clusters, sorted(verbs.difference(*clusters.values())))

    @classmethod
    def published(cls, content: bytes) -> Clustering:
        """From a run's own table, with its grounds. Raises ValueError if that has been spoilt."""
        _, *rows = (line.split("\t") for line in content.decode().splitlines())
        clusters: dict[str, dict[str, float]] = {}
        grounds, left_out = {}, []
        for written, name, weight, *why in rows:
            verb = normalise(written)
            if name:
                clusters.setdefault(name, {})[verb] = float(weight)
            else:
                left_out.append(verb)
            if why:
                grounds[verb, name] = Grounds(float(why[0]), why[-1])
        return cls(clusters, left_out, grounds or None)

    @classmethod
    def of_run(cls, tables: Tables) -> Clustering | None:
        """What `run` published with these tables."""
        stored = tables.manifest.attachments
        if CLUSTERS_FILE not in stored:
            return None
        clustering = cls.published(tables.read_file(CLUSTERS_FILE))
        if METHOD_FILE not in stored:
            return clustering
        method = json.loads(tables.read_file(METHOD_FILE))
        latent = {name: LatentClass(**fields) for name, fields in method["latent"].items()}
        return replace(clustering, options=method["options"], latent=latent)

    def attachments(self) -> dict[str, bytes]:
        method = json.dumps({"options": self.options, "latent": self.latent}, default=vars)
        return {CLUSTERS_FILE: b"".join(as_tsv(self.to_table())), METHOD_FILE: method.encode()}

    def confidence(self, verb: str, name: str) -> float | None:
        return self.grounds[verb, name].confidence if self.grounds else None

    def surest(self, name: str) -> list[str]:
        """A cluster's verbs by confidence or, in the paper's methods, in their own order."""
        return sorted(self.clusters[name], key=lambda verb: -(self.confidence(verb, name) or 0))

    @property
    def verbs(self) -> list[str]:
        return sorted(set(self.left_out).union(*self.clusters.values()))

    def to_table(self) -> pa.Table:
        rows = [
            (verb, name, weight)
            for name, verbs in self.clusters.items()
            for verb, weight in verbs.items()
        ]
        rows += [(verb, "", 0.0) for verb in self.left_out]
        table = table_of(rows, {"verb": "string", "cluster": "string", "weight": "double"})
        if self.grounds is None:
            return table
        grounds = [self.grounds[verb, name] for verb, name, _ in rows]
        table = table.append_column(
            "confidence", pa.array([g.confidence for g in grounds], "double")
        )
        return table.append_column("evidence", pa.array([g.evidence for g in grounds], "string"))
