"""The rows that are names of one thing, as far as that is settled."""

from collections.abc import Set

from graphkb.vocabulary.discovery.links import Links
from graphkb.vocabulary.discovery.members import Members
from graphkb.vocabulary.discovery.survey import Survey


class Groups:
    """`doubts` has the pairs that may be one, with the reason. Two rows to be `kept` never are."""

    def __init__(self, survey: Survey, members: Members, roots: Set[int], kept: Set[int]) -> None:
        self.survey, self.members, self.roots, self._kept = survey, members, roots, kept
        self._group = {row: frozenset({row}) for row in members.rows}
        self._group |= dict.fromkeys(roots, frozenset(roots))
        self.doubts: dict[tuple[int, int], str] = {}

    def __contains__(self, row: int) -> bool:
        return row in self._group

    def __getitem__(self, row: int) -> frozenset[int]:
        return self._group.get(row, frozenset({row}))

    def all(self) -> list[frozenset[int]]:
        return sorted(set(self._group.values()), key=min)

    def join(self, one: int, other: int) -> None:
        sides = self[one], self[other]
        if not all(side & self._kept for side in sides):
            both = sides[0] | sides[1]
            self._group.update(dict.fromkeys(both, both))

    def between(self, links: Links, one: int, other: int) -> int:
        """The documents that link any name of one to any of the other."""
        those = self[other]
        return sum(n for row in self[one] for to, n in links.of(row).items() if to in those)

    def either_way(self, links: Links, one: int, other: int) -> int:
        return self.between(links, one, other) + self.between(links, other, one)

    def settle(self, one: int, other: int, why: str, support: int) -> None:
        """Join them, unless as many writers say "A and B", which takes them for two things."""
        listed = self.between(self.survey.listed, one, other)
        if max(0, listed - self.either_way(self.survey.beside, one, other)) < support:
            self.join(one, other)
        elif one in self and other in self:
            self.doubts[one, other] = why

    def pairs(self, links: Links) -> list[tuple[int, int]]:
        """Those that hold a term, the best attested first."""
        order = (-links.counts).argsort(kind="stable")
        pairs = zip(links.rows[order].tolist(), links.others[order].tolist(), strict=True)
        return [pair for pair in pairs if pair[0] in self._group or pair[1] in self._group]
