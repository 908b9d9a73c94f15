"""A wordnet's noun hierarchy, and the senses that it gives to the heads of frame tokens."""

import itertools
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.core import bundled
from verbclasses.core.notation import NAME_PREFIX

PERSON = "person.n.01"
NAME_SENSES = (PERSON, "location.n.01", "group.n.01")

# Pronouns are never looked up: WordNet reads "I" as iodine, "he" as helium and "it" as computing.
PERSONAL_PRONOUNS = """
    i me my myself you your yours yourself yourselves he him his himself she her hers herself
    we us our ours ourselves thou thee thy thine thyself ye oneself who whom whoever
    someone somebody anyone anybody everyone everybody nobody no-one
""".split()  # noqa: SIM905
CLASSLESS_PRONOUNS = """
    it its itself they them their theirs themselves this that these those which what whatever
    whichever whose there here one ones something anything everything nothing none all any some
    both each either neither other another such much many more most few little less several a an
""".split()  # noqa: SIM905

_SCHEMA = pa.schema(
    {
        "synset": pa.string(),
        "parents": pa.list_(pa.int32()),
        "nouns": pa.list_(pa.string()),
        "file": pa.string(),
    }
)


class Taxonomy:
    """Synsets by name, such as `beverage.n.01`, each with its parents and its nouns."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table
        self.name: str = table.schema.metadata[b"name"].decode()
        self.synsets: pa.StringArray = table["synset"].combine_chunks()

    @classmethod
    def build(
        cls,
        name: str,
        synsets: Mapping[str, tuple[Iterable[str], Iterable[str]]],
        files: Mapping[str, str] | None = None,
    ) -> Taxonomy:
        """From each synset's parents and nouns, and perhaps its lexicographer file."""
        names = sorted(synsets)
        index = {synset: at for at, synset in enumerate(names)}
        parents = [sorted({index[parent] for parent in synsets[synset][0]}) for synset in names]
        nouns = [sorted({noun.lower() for noun in synsets[synset][1]}) for synset in names]
        columns = [names, parents, nouns, [(files or {}).get(synset, name) for synset in names]]
        return cls(pa.table(columns, schema=_SCHEMA.with_metadata({"name": name})))

    @classmethod
    def from_bytes(cls, data: bytes) -> Taxonomy:
        return cls(pa.ipc.open_file(data).read_all())

    def to_bytes(self) -> bytes:
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 15))
        with pa.ipc.new_file(sink, self._table.schema, options=options) as writer:
            writer.write_table(self._table)
        return sink.getvalue().to_pybytes()

    def __len__(self) -> int:
        return len(self.synsets)

    def find(self, synsets: Iterable[str]) -> list[int | None]:
        return pc.index_in(pa.array(list(synsets), pa.string()), self.synsets).to_pylist()

    @property
    def files(self) -> pa.DictionaryArray:
        """Each synset's lexicographer file, such as `noun.food`."""
        return self._table["file"].combine_chunks().dictionary_encode()

    @cached_property
    def parents(self) -> sparse.csr_array:
        """synsets x synsets: 1 where the column is a parent of the row."""
        links = self._table["parents"].combine_chunks()
        columns, offsets = links.values.to_numpy(), links.offsets.to_numpy()
        return sparse.csr_array((np.ones(len(columns)), columns, offsets), (len(self), len(self)))

    def senses(self, heads: pa.StringArray) -> sparse.csr_array:
        """heads x synsets: 1 for each sense of each head. A head with no class has an empty row."""
        index, senses = self._noun_index
        nouns = pc.if_else(pc.starts_with(heads, NAME_PREFIX), NAME_PREFIX, heads)
        nouns = pc.replace_substring(nouns, "%20", "_")
        words = nouns.to_pylist()
        rows = np.fromiter(map(index.get, words, itertools.repeat(-1)), np.int32, len(words))
        # A compound that this wordnet lacks is a kind of its last word.
        for at in np.flatnonzero((rows < 0) & np.asarray(pc.match_substring(nouns, "_"))):
            rows[at] = index.get(words[at].rpartition("_")[2], -1)
        return senses[rows]

    @cached_property
    def _noun_index(self) -> tuple[dict[str, int], sparse.csr_array]:
        """Each noun's row, and the rows' senses, with one more row, empty, for any other word."""
        nouns = self._table["nouns"].combine_chunks()
        pronouns = pa.array(PERSONAL_PRONOUNS + CLASSLESS_PRONOUNS)
        listed = pc.invert(pc.is_in(nouns.values, pronouns))
        extra = [(pronoun, PERSON) for pronoun in PERSONAL_PRONOUNS]
        extra += [(NAME_PREFIX, synset) for synset in NAME_SENSES]
        found = zip(extra, self.find(synset for _, synset in extra), strict=True)
        known = [(word, at) for (word, _), at in found if at is not None]
        words = [nouns.values.filter(listed), pa.array([word for word, _ in known], pa.string())]
        rows = pa.concat_arrays(words).dictionary_encode()
        columns = np.concatenate(
            [pc.list_parent_indices(nouns).filter(listed), np.array([at for _, at in known], int)]
        )
        shape = len(rows.dictionary) + 1, len(self)
        entries = np.ones(len(columns)), (rows.indices.to_numpy(), columns)
        index = dict(zip(rows.dictionary.to_pylist(), itertools.count()))
        return index, sparse.csr_array(entries, shape)


@cache
def bundled_taxonomy() -> Taxonomy:
    """WordNet 3.0."""
    return Taxonomy.from_bytes(bundled.WORDNET.read_bytes())
