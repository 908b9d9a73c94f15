"""Which of one run's clusters continue another's, so that ids can stay the same.

Only the ids change. The clusters are those that a first run would find.

>>> old = Clustering({"1": {"eat": 1, "sip": 1}, "2": {"run": 1, "walk": 1}}, [])
>>> new = Clustering({"1": {"hop": 1, "run": 1, "walk": 1}, "2": {"say": 1}}, [])
>>> list(with_ids_of(old, new).clusters)
['2', '3']
"""

from collections import Counter, defaultdict
from itertools import count

from verbclasses.clustering.clusters import Clustering

# Of the verbs that both runs have clustered and either cluster holds, both must hold this share.
_LEAST_OVERLAP = 1 / 3


def match_clusters(old: Clustering, new: Clustering) -> dict[str, str]:
    """For new clusters, the old one that each continues. The most alike are paired first."""
    before, after = _memberships(old), _memberships(new)
    common = before.keys() & after.keys()
    old_sizes, new_sizes = (
        Counter(name for verb in common for name in names[verb]) for names in (before, after)
    )
    shared = Counter((was, now) for verb in common for was in before[verb] for now in after[verb])
    ranked = sorted(
        (-verbs / (old_sizes[was] + new_sizes[now] - verbs), was != now, was, now)
        for (was, now), verbs in shared.items()
    )
    matches: dict[str, str] = {}
    taken = set()
    for overlap, _, was, now in ranked:
        if -overlap >= _LEAST_OVERLAP and now not in matches and was not in taken:
            matches[now] = was
            taken.add(was)
    return matches


def with_ids_of(old: Clustering, new: Clustering) -> Clustering:
    """A cluster that continues none gets a number above all the old ones."""
    matches = match_clusters(old, new)
    numbers = (int(name) for name in old.clusters if name.isdecimal() and len(name) < 20)
    unused = count(max(numbers, default=0) + 1)
    ids = {name: matches.get(name) or str(next(unused)) for name in new.clusters} | {"": ""}
    return Clustering(
        {ids[name]: verbs for name, verbs in new.clusters.items()},
        new.left_out,
        new.grounds and {(verb, ids[name]): why for (verb, name), why in new.grounds.items()},
        new.options,
        {ids[name]: model for name, model in new.latent.items()},
    )


def moved_verbs(old: Clustering, new: Clustering) -> dict[str, tuple[str, str]]:
    """Those whose main cluster does not continue the one that they were in, with both ids."""
    matches = match_clusters(old, new)
    before, after = _memberships(old), _memberships(new)
    return {
        verb: (before[verb][0], after[verb][0])
        for verb in sorted(before.keys() & after.keys())
        if matches.get(after[verb][0]) != before[verb][0]
    }


def _memberships(clustering: Clustering) -> dict[str, list[str]]:
    """Each verb's clusters, heaviest first."""
    found = defaultdict(list)
    for name, verbs in clustering.clusters.items():
        for verb, weight in verbs.items():
            found[verb].append((-weight, name))
    return {verb: [name for _, name in sorted(names)] for verb, names in found.items()}
