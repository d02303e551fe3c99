"""Signs of membership in the corpus: what is said of a phrase, and the company that it keeps.

A sign is a number for each row of the survey. `sure` says how sure each row is to be a member.
"""

from functools import cached_property

import numpy as np

from graphkb.vocabulary.discovery.links import best
from graphkb.vocabulary.discovery.occurrences import RIGHT, TOUCHES
from graphkb.vocabulary.discovery.root import Root
from graphkb.vocabulary.discovery.survey import Marks, Survey
from graphkb.vocabulary.nearest import Floats

Signs = dict[str, Floats]

_POOL = 10_000  # phrases whose contexts are compared with the members'
_TELLING = 5  # phrases in a class


def typical(values: Floats, sure: Floats) -> float:
    return float(values @ sure / (sure.sum() + 1e-9)) + 1e-4


class Usage:
    def __init__(self, survey: Survey, root: Root) -> None:
        self._survey, self._root, s = survey, root, survey
        self._heads, self._firsts, self._endings = map(
            s.by_mark, (Marks.HEAD, Marks.FIRST, Marks.ENDING)
        )
        self._by_word = np.stack([s.words(Marks.FIRST), s.words(Marks.LAST)])
        self._classes = {"classes": s.stated, "titles": s.preceded, "types": s.followed}
        self._said = self._of_the_root()
        self._as_seeds = s.contexts.mean(s.contexts.affinity(root.seeds))
        used = self._as_seeds / typical(self._as_seeds, root.seeds * s.is_frequent)
        pool = best(
            self.promise(self._company(root.seeds) | {"used alike": used}, root.seeds), _POOL
        )
        self.contexts = s.contexts.only(pool)

    @cached_property
    def ends_in_root(self) -> Floats:
        s, own = self._survey, (self._survey.ways_to_write(row) for row in self._root.counting)
        endings = tuple({f" {spelling.lower()}" for ways in own for spelling in ways})
        return np.array([spelling.endswith(endings) for spelling in s.spellings], float)

    def promise(self, signs: Signs, sure: Floats) -> Floats:
        """A rough order of the phrases, since only the first can be looked at closely."""
        said = self._said
        direct = (
            said["stated"] + said["preceded"] + said["followed"] + signs["stated under a member"]
        )
        direct[self._root.by_wordnet] += 1
        alike = signs["same head"] + signs["same ending"] + signs["same first word"] / 2
        alike += signs["best of members' titles"] + signs["members' types per document"]
        alike += np.append(sure, 0)[self._by_word].max(axis=0) / 2
        promise = signs["used alike"].clip(max=1.5) + 2 * (signs["share of its lists"] + alike)
        promise *= np.log1p(self._survey.documents.clip(max=20)) / 3 * self._survey.is_frequent
        promise += (
            sure + (direct.clip(max=2) + signs["another name is one"] + self.ends_in_root) / 2
        )
        promise[self._root.rows] = 0
        return np.asarray(promise)

    def signs(self, sure: Floats) -> Signs:
        company = self._company(sure)
        of_head = {
            "kinds of its last word": self._own["kinds"],
            "its last word's kinds are members": company["its kinds are members"],
        }
        company |= {name: np.append(v, -1)[self._by_word[1]] for name, v in of_head.items()}
        contexts = self.contexts
        fitting, in_pool = contexts.affinity(sure), (contexts.weight > 0).astype(float)
        used, telling = contexts.mean(fitting), contexts.sum(fitting**2) / (contexts.weight + 1)
        return self._said | self._own | self._beside_seeds | company | {
            "used alike": used / typical(used, sure * in_pool),
            "used unlike others": used / typical(used, in_pool),
            # The contexts of a common phrase are more varied, so it has its own yardsticks.
            "used as common members are": used / typical(used, sure * contexts.weight),
            "used unlike common others": used / typical(used, contexts.weight),
            "telling contexts": telling / typical(telling, sure * in_pool),
            "best context": contexts.max(fitting),
        }  # fmt: skip

    def _of_the_root(self) -> Signs:
        s, under = self._survey, self._root.under
        stated, followed = under(s.stated), under(s.followed)
        return {
            "seed": self._root.seeds,
            "few stated members": np.full(s.size, (stated[s.frequent] > 0).sum() < _TELLING, float),
            "stated": stated,
            "defined": under(s.defined),
            "stated per document": stated / s.documents,
            "stated against rivals": stated / s.appearances.clip(1),
            "preceded": under(s.preceded),
            "followed": followed,
            "followed per document": followed / s.documents,
            "ends in the root": self.ends_in_root,
        }

    @cached_property
    def _own(self) -> Signs:
        """Whether it is a term at all."""
        s, contexts = self._survey, self.contexts
        touching, uses = contexts[contexts.others & TOUCHES > 0], contexts.sum(contexts.counts) / 2
        left, right = (touching[touching.others & RIGHT == side] for side in (0, RIGHT))
        return {
            "documents": 1.0 * s.documents,
            "kinds": s.stated.towards(1),
            "nouns after it": s.followed.sum(s.followed.counts) / s.documents,
            "bound left": left.max(left.counts / s.documents[left.rows]),
            "bound right": right.max(right.counts / s.documents[right.rows]),
            "modified": left.sum(left.counts) / (uses + 1),
            "modifies": right.sum(right.counts) / (uses + 1),
            "variety": contexts.sum(None) / (uses + 1),
            "abbreviated": s.named.towards(s.named.counts) / s.documents,
            "abbreviates": s.named.sum(s.named.counts) / s.documents,
            "heads after its modifier": self._firsts.sum(self._firsts.sharing),
            "lists": s.listed.weight,
        }

    @cached_property
    def _beside_seeds(self) -> Signs:
        """A wrong member lets in others like it. These signs are not moved by that."""
        s, seeds = self._survey, self._root.seeds
        signs = {
            "used as seeds are": self._as_seeds,
            "listed with seeds": s.listed.mean(seeds[s.listed.others]),
            "head of seeds": self._heads.sum(self._heads.affinity(seeds)),
        }
        signs = {name: values / (typical(values, seeds) + 0.01) for name, values in signs.items()}
        for name, links in self._classes.items():
            common = links[links.sharing >= _TELLING]
            shared, has_one = common.affinity(seeds), common.weight > 0
            mean = common.sum(common.counts * shared) / (common.sum(common.counts) + 1e-9)
            usual = typical(mean, seeds * has_one)
            signs[f"seeds' {name}"] = np.where(has_one, mean / usual, -1)
            signs[f"other {name}"] = common.sum(common.counts * (shared < usual / 3)) / s.documents
        return signs

    def _company(self, sure: Floats) -> Signs:
        s = self._survey
        # "A member of the Orl Front" is a person.
        classes = sure * ((s.marks[Marks.CAPITALS] == 0) | (s.kinds >= 3 * _TELLING))
        classes[self._root.counting] = 1
        long_forms = np.zeros(s.size)
        np.maximum.at(long_forms, s.named.others, sure[s.named.rows])
        signs = {
            "listed with members": s.listed.sum(sure[s.listed.others]),
            "share of its lists": s.listed.mean(sure[s.listed.others]),
            "stated under a member": s.stated.max(s.stated.counts * classes[s.stated.others] ** 2),
            "its kinds are members": s.stated.towards(sure[s.stated.rows])
            / (s.stated.towards(1) + 2),
            "same head": self._heads.sum(self._heads.affinity(sure)),
            "same first word": self._firsts.sum(self._firsts.affinity(sure)),
            "same ending": self._endings.sum(self._endings.affinity(sure)),
            "another name is one": np.maximum(s.named.max(sure[s.named.others]), long_forms),
        }
        for name, links in self._classes.items():
            shared = np.maximum(links.affinity(sure), classes[links.others] ** 2 / 2)
            signs[f"members' {name}"] = links.mean(shared)
            signs[f"best of members' {name}"] = links.max(shared)
            signs[f"members' {name} per document"] = links.max(shared * links.counts) / s.documents
        return signs
