"""Publishing. Folders are written once, and become part of the store when a commit names them.

A commit is one new numbered file, whose creation is atomic and exclusive. A folder's name starts with the
number that its build means to take. Once that number is taken, a folder that no commit needs is rubbish.
"""

import os
import uuid
from dataclasses import asdict, dataclass

from conceito.errors import UserError
from conceito.store.files import LocalFiles, is_draft
from conceito.store.places import Place
from conceito.store.runs import MANIFEST, Run, read_versioned, to_json

MARKER = "conceito-store.json"
CURATION = "curation.txt"
_HARMLESS = (CURATION, ".DS_Store", "lost+found")


@dataclass(frozen=True)
class Commit:
    number: int
    run: str
    # They only rise, also in a rollback, so that an id never comes to mean something else.
    next_concept_id: int
    next_theme_id: int


class Store:
    def __init__(self, root: Place) -> None:
        self.root = root
        if (root / MARKER).exists():
            read_versioned(root / MARKER)

    def require_writable(self) -> None:
        """Refuse a folder that holds anything but a store."""
        names = self.root.children()
        if os.path.isfile(self.root.path) or (
            MARKER not in names and any(n not in _HARMLESS and not is_draft(n) for n in names)
        ):
            raise UserError(f"{self.root} holds something other than a store. Give -o a new or empty folder.")

    def commits(self) -> list[Commit]:
        """Newest first."""
        found = []
        for number in self._numbers():
            try:
                record = read_versioned(self._commit_file(number))
            except FileNotFoundError:
                continue  # pruned since the listing
            found.append(Commit(number, record["run"], record["next_concept_id"], record["next_theme_id"]))
        return found

    def head(self) -> Commit | None:
        return next(iter(self.commits()), None)

    def require_head(self) -> Commit:
        if head := self.head():
            return head
        raise UserError(
            f"There is no run in {self.root}. Make one with `conceito build CORPUS -o {self.root}`."
        )

    def run(self, name: str) -> Run:
        return Run(self.root / "runs" / name)

    def runs(self) -> list[Run]:
        """The current run first, then the others that are kept."""
        runs = [self.run(name) for name in dict.fromkeys(commit.run for commit in self.commits())]
        # Someone may have deleted an old run's folder by hand.
        return runs[:1] + [run for run in runs[1:] if (run.folder / MANIFEST).exists()]

    def segment(self, name: str) -> Place:
        return self.root / "segments" / name

    def ledger(self, name: str) -> Place:
        return self.root / "ledgers" / name

    def begin(self, number: int) -> str:
        """A name for the run, the segment and the ledger of a build that means to be commit `number`."""
        (self.root / MARKER).create(to_json({}))
        return f"{number:06d}-{uuid.uuid4().hex[:6]}"

    def abandon(self, name: str) -> None:
        """Remove what a failed build wrote, unless it failed after its commit."""
        if all(commit.run != name for commit in self.commits()):
            for folder in self._written_by(name):
                folder.delete()

    def require_free(self, number: int) -> None:
        if (taken := self._numbers()) and taken[0] >= number:
            raise self._overtaken()

    def publish(self, commit: Commit) -> None:
        if isinstance(files := self.root.files, LocalFiles):
            for folder in self._written_by(commit.run):
                files.sync(folder.path)
        # The number alone is not enough: its commit may have been made and pruned meanwhile.
        self.require_free(commit.number)
        if not self._commit_file(commit.number).create(to_json(asdict(commit))):
            raise self._overtaken()

    def tidy(self, keep: int | None = None) -> None:
        """Point `latest` at the head, then prune. Any later build finishes this if it is cut short."""
        commits = self.commits()
        if not commits:
            return
        self._point_at(commits[0].run)
        kept = [run.name for run in self.runs()][:keep]
        for commit in reversed(commits):
            if commit.run not in kept:
                self._commit_file(commit.number).delete()
        segments = set()
        for run in map(self.run, kept):
            segments.update(run.manifest["segments"])
            if run.manifest["previous"] not in kept:
                run.forget_previous()
        # A ledger only saves the next build time, so the current run's is enough.
        for folder, needed in (("runs", kept), ("segments", segments), ("ledgers", kept[:1])):
            for name in (self.root / folder).children():
                number = name.partition("-")[0]
                if name not in needed and number.isdigit() and int(number) <= commits[0].number:
                    (self.root / folder / name / MANIFEST).delete()
                    (self.root / folder / name).delete()

    def _written_by(self, name: str) -> list[Place]:
        return [self.run(name).folder, self.segment(name), self.ledger(name)]

    def _point_at(self, run: str) -> None:
        (self.root / "latest.txt").write(f"runs/{run}\n".encode())
        if isinstance(files := self.root.files, LocalFiles):
            files.link((self.root / "latest").path, f"runs/{run}")

    def _numbers(self) -> list[int]:
        names = (name.removesuffix(".json") for name in (self.root / "commits").children())
        return sorted((int(name) for name in names if name.isdigit()), reverse=True)

    def _commit_file(self, number: int) -> Place:
        return self.root / "commits" / f"{number:06d}.json"

    def _overtaken(self) -> UserError:
        return UserError(
            f"Another build published to {self.root} while this one ran, so this one published nothing. "
            "Run it again if it had other input."
        )


def open_run(where: Place) -> Run:
    """A store's current run, or the run in this very folder."""
    if (where / MANIFEST).exists() and not (where / MARKER).exists():
        return Run(where)
    store = Store(where)
    return store.run(store.require_head().run)
