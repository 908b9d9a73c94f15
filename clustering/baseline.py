"""The paper's nearest-neighbour baseline."""

from verbclasses.clustering.descriptions import FrameSelection, describe_by_frames
from verbclasses.clustering.entropy import RelativeEntropies
from verbclasses.clustering.gold import Gold
from verbclasses.core.tables import Tables


def nearest_neighbour_share(tables: Tables, gold: Gold, selection: FrameSelection) -> float:
    """The share of gold verbs whose nearest gold verb, by their frames, has a class in common."""
    described = describe_by_frames(tables, list(gold), selection.apply(tables))
    if len(described.verbs) < 2:
        return 0.0
    entropies = RelativeEntropies(described.frequencies)
    classes = [gold[verb].keys() for verb in described.verbs]
    nearest = (classes[entropies.distances_from(row).argmin()] for row in range(len(classes)))
    return sum(bool(own & other) for own, other in zip(classes, nearest, strict=True)) / len(gold)
