"""A made-up corpus whose classes are known: each verb draws its uses from its class's."""

import random

USES = {
    "eat": ("subj*{} obj*{}", "man girl dog", "bread apple cake meat soup"),
    "move": ("subj*{} pp*to*{}", "horse train boy", "park town river house station"),
    "say": ("subj*{} pp*about*{} that*go", "judge teacher she", "plan idea law war money"),
    "fill": ("subj*{} obj*box pp*with*{}", "cook worker he", "sand water coal straw oil"),
    "shine": ("subj*{} pp*in*{} adv*brightly", "star lamp fire", "sky night window fog dark"),
    "give": ("subj*{} obj*he obj*{}", "king aunt bank", "coin ring book loan prize"),
}
CLASSES = {name: [f"{name}{letter}x" for letter in "abcdefgh"] for name in USES}
TWO_SENSES = "eatmovex"
RARE = "rarex"


def frame_tokens():
    pick = random.Random(0).choice

    def tokens(verb, name, times):
        pattern, subjects, others = USES[name]
        uses = (pattern.format(pick(subjects.split()), pick(others.split())) for _ in range(times))
        return "".join(f"{verb} {use}\n" for use in uses)

    def quirks(verb):
        """Real verbs of one class differ too."""
        prepositions = "at by for from on over under near".split()  # noqa: SIM905
        return "".join(f"{verb} subj pp*{pick(prepositions)}\n" * 3 for _ in range(3))

    return (
        "".join(
            tokens(verb, name, 40) + quirks(verb)
            for name, verbs in CLASSES.items()
            for verb in verbs
        )
        + tokens(TWO_SENSES, "eat", 25)
        + tokens(TWO_SENSES, "move", 20)
        + tokens(RARE, "eat", 2)
    )
