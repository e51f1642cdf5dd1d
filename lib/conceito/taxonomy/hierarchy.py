"""A graph of broader links that is built one link at a time."""

from collections import defaultdict


class Hierarchy:
    def __init__(self) -> None:
        self._parents: defaultdict[int, list[int]] = defaultdict(list)
        self._children: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, child: int, parent: int) -> None:
        self._parents[child].append(parent)
        self._children[parent].append(child)

    def above(self, node: int) -> set[int]:
        """The node and its ancestors."""
        return _reach(self._parents, node)

    def below(self, node: int) -> set[int]:
        """The node and its descendants."""
        return _reach(self._children, node)

    def in_line(self, one: int, other: int) -> bool:
        """Whether one is the other, or its ancestor or descendant."""
        return other in self.above(one) or one in self.above(other)

    def is_implied(self, child: int, parent: int) -> bool:
        """Whether another of the child's parents leads to this one."""
        return any(parent in self.above(other) for other in self._parents[child] if other != parent)


def _reach(edges: dict[int, list[int]], start: int) -> set[int]:
    reached, waiting = {start}, [start]
    while waiting:
        for node in edges.get(waiting.pop(), ()):
            if node not in reached:
                reached.add(node)
                waiting.append(node)
    return reached
