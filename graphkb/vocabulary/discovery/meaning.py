"""Signs of membership in a phrase itself: its wording, its place in WordNet, and its vector."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from graphkb.vocabulary.discovery.knowledge import Knowledge, Known
from graphkb.vocabulary.discovery.links import Links
from graphkb.vocabulary.discovery.root import Root
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.usage import Signs, typical
from graphkb.vocabulary.nearest import Floats, Rows, unit_vectors

_NEIGHBOURS = 8
_SURE = 0.45
_UNKNOWN = 0.3  # the kinship of a phrase that WordNet lacks


class Meaning:
    """Of some `rows`. Each sign has a number for each of them."""

    def __init__(self, rows: Rows, survey: Survey, root: Root, knowledge: Knowledge) -> None:
        self.rows, self._survey, self._root = rows, survey, root
        self._spellings = [survey.spellings[row] for row in rows.tolist()]
        self._known = known = knowledge.of(self._spellings)
        words = [spelling.lower().split() for spelling in self._spellings]
        self._parts = {
            "tail": survey.rows_of(x.partition(" ")[2] for x in self._spellings),
            "front": survey.rows_of(x.rpartition(" ")[0] for x in self._spellings),
            "first word": survey.rows_of(each[0] * (len(each) > 1) for each in words),
            "last word": survey.rows_of(each[-1] * (len(each) > 1) for each in words),
        }
        heads = knowledge.of([each[-1] for each in words])
        self._fixed = self._wording() | self._in_wordnet(known, heads)
        near = [offset for each in known for offset in each.near]
        self._kin = Links(
            np.repeat(np.arange(len(known)), [len(each.near) for each in known]),
            np.unique(np.array(near, int), return_inverse=True)[1],
            np.ones(len(near), np.int32),
            len(known),
        )
        self._vectors = None
        if knowledge.encoder:
            vectors = unit_vectors([each.vector for each in (*known, *heads, root.known)])
            own, head = (vectors[:-1] @ vectors[-1]).reshape(2, -1)
            self._fixed |= {"like the root": own, "head like the root": head}
            self._vectors = vectors[: len(known)]
            self._alike = _likeness(known, words)
            self._nearest = _nearest(self._alike.copy())

    def signs(self, everywhere: Floats) -> Signs:
        """`everywhere` says how sure each row of the survey is."""
        sure, fixed = everywhere[self.rows], self._fixed
        classes = np.append(everywhere, 0)  # the last is for a part that has no row
        classes[self._root.counting] = 1

        def agrees(values: Floats) -> Floats:
            return np.asarray(1 - abs(values - typical(values, sure)))

        kin = self._kin.max(self._kin.affinity(sure))
        return fixed | self._by_vectors(sure) | {
            **{f"its {part} is one": classes[rows] for part, rows in self._parts.items()},
            "kin in WordNet": np.where(fixed["in WordNet"], kin, _UNKNOWN),
            "as known as members": agrees(fixed["in WordNet"]),
            "written as members are": agrees(fixed["is a name"]),
            "as long as members": agrees((fixed["words"] > 1).astype(float)),
        }  # fmt: skip

    def _wording(self) -> Signs:
        rows = [
            (
                k.is_name, len(k.letters), x.isupper() and len(x), x.endswith("s"), k.is_adjective,
                "CSANGBQ".find(k.letters[0]), ("o" in k.letters) + 2 * ("i" in k.letters),
                k.verbs, 0 if k.is_name else k.letters[1:-1].count("C"), *k.uses,
            )
            for x, k in zip(self._spellings, self._known, strict=True)
        ]  # fmt: skip
        names = (
            "is a name", "words", "capitals", "plural", "adjective", "opens with",
            "has a preposition", "verbs", "names in it", "common first word", "common last word",
        )  # fmt: skip
        documents = np.append(self._survey.documents, np.inf)
        return dict(zip(names, np.array(rows, float).T, strict=True)) | {
            f"share of its {part}": documents[self.rows] / documents[self._parts[part]]
            for part in ("tail", "front")
        }

    def _in_wordnet(self, known: list[Known], heads: list[Known]) -> Signs:
        root = self._root
        sense, over = root.sense and root.sense[1], {*root.known.above, *root.known.senses}
        signs = {
            "in WordNet": [bool(k.senses) for k in known],
            "below in WordNet": [sense in k.above for k in known],
            "rarely below in WordNet": [sense in k.above_any for k in known],
            "above in WordNet": [not over.isdisjoint(k.senses) for k in known],
            "head below in WordNet": [sense in k.above or sense in k.senses for k in heads],
            "head above in WordNet": [not over.isdisjoint(k.senses) for k in heads],
        }
        depth = np.array([len(k.above) for k in known], float)
        return {name: np.array(v, float) for name, v in signs.items()} | {"depth in WordNet": depth}

    def _by_vectors(self, sure: Floats) -> Signs:
        if (vectors := self._vectors) is None:
            return {}
        weight = sure * np.log1p(self._survey.documents[self.rows])
        central = (vectors @ (weight @ vectors) - weight) / (weight.sum() - weight + 1e-3)
        beyond, to_root = central - vectors @ vectors.mean(axis=0), self._fixed["like the root"]
        return {
            "like the root, among members": to_root - typical(to_root, sure),
            "like members": central - typical(central, weight),
            "more like members": beyond - typical(beyond, weight),
            "nearest are members": sure[self._nearest].mean(axis=1),
            "nearest member": self._alike[sure > _SURE].max(axis=0, initial=0).astype(float),
        }


def _likeness(known: list[Known], words: list[list[str]]) -> NDArray[np.float32]:
    """Cosines. That Orl is like "Orl fighters" says nothing, so those are 0."""
    vectors = np.frombuffer(b"".join(k.vector for k in known), np.int8).reshape(len(known), -1)
    alike = (floats := vectors.astype("f4")) @ floats.T  # of whole numbers, and so exact
    lengths = np.sqrt(alike.diagonal())
    alike /= lengths
    alike /= lengths[:, None]
    holding, stemmed = defaultdict(set), [[w.removesuffix("s") for w in each] for each in words]
    for row, each in enumerate(stemmed):
        for word in each:
            holding[word].add(row)
    pairs = [
        (r, o)
        for r, each in enumerate(stemmed)
        for o in set.intersection(*map(holding.__getitem__, each))
    ]
    ones, others = np.array(pairs).T
    alike[ones, others] = alike[others, ones] = 0
    return np.asarray(alike)


def _nearest(alike: NDArray[np.float32]) -> Rows:
    rows, nearest = np.arange(len(alike)), []
    for _ in range(_NEIGHBOURS):
        nearest.append(best := alike.argmax(axis=1))
        alike[rows, best] = 0
    return np.stack(nearest, axis=1)
