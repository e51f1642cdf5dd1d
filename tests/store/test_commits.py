import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from conceito import UserError
from conceito.pipeline.history import roll_back
from conceito.store.commits import Commit, Store, open_run
from conceito.store.files import LocalFiles
from conceito.store.outputs import prepare_output
from conceito.store.places import Place, place
from conceito.store.runs import to_json


def prepare(store):
    head = store.head()
    number = head.number + 1 if head else 1
    name = store.begin(number)
    (store.segment(name) / "part").write(name.encode())
    (store.ledger(name) / "part").write(name.encode())
    (store.run(name).folder / "manifest.json").write(
        to_json({"segments": {name: {}}, "previous": head and head.run})
    )
    return Commit(number, name, 10 * number, 1)


def publish(store, keep=2):
    store.publish(commit := prepare(store))
    store.tidy(keep)
    return commit.run


def assert_whole(path):
    for run in (open_run(place(path)), open_run(place(path / "latest"))):
        (segment,) = run.manifest["segments"]
        assert (path / "segments" / segment / "part").read_text() == segment


class KilledError(BaseException):
    pass


class DyingFiles(LocalFiles):
    def __init__(self, changes):
        self.changes = changes

    def __getattribute__(self, name):
        if name in ("write", "create", "delete", "link"):
            self.changes -= 1
            if self.changes < 0:
                raise KilledError
        return super().__getattribute__(name)


def test_a_build_may_die_before_any_change_to_the_disk(tmp_path):
    for changes in count():
        path = tmp_path / str(changes)
        publish(Store(place(path)))
        try:
            publish(Store(Place(DyingFiles(changes), str(path))), keep=1)
            break
        except KilledError:
            assert_whole(path)
        last = publish(Store(place(path)), keep=1)
        assert_whole(path)
        for folder in ("runs", "segments", "ledgers"):
            assert [entry.name for entry in (path / folder).iterdir()] == [last]
    assert changes > 8


def test_of_many_builds_at_once_one_wins(tmp_path):
    store = Store(place(tmp_path))
    commits = [prepare(store) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        failures = [
            future.exception() for future in [pool.submit(store.publish, commit) for commit in commits]
        ]
    assert failures.count(None) == 1
    assert all("Another build published" in str(failure) for failure in filter(None, failures))
    assert store.head() == commits[failures.index(None)]


def test_a_slow_build_cannot_take_a_pruned_number(tmp_path):
    store = Store(place(tmp_path))
    slow = prepare(store)
    publish(store, keep=1), publish(store, keep=1)
    with pytest.raises(UserError, match="Another build"):
        store.publish(slow)


def test_pruning_spares_a_build_in_progress(tmp_path):
    store = Store(place(tmp_path))
    publish(store)
    running = prepare(store)
    store.tidy(1)
    store.publish(running)
    store.tidy(1)
    assert_whole(tmp_path)


def test_rollback_keeps_ids_from_being_reused(tmp_path):
    store = Store(place(tmp_path))
    first, second = publish(store), publish(store)
    roll_back(place(tmp_path), "1")
    assert store.head() == Commit(3, first, 20, 1)
    assert [run.name for run in store.runs()] == [first, second]
    assert (tmp_path / "latest.txt").read_text() == f"runs/{first}\n"
    with pytest.raises(UserError, match=f"It keeps: {first}, {second}"):
        roll_back(place(tmp_path), "7")


def test_an_old_run_may_be_deleted_by_hand(tmp_path):
    store = Store(place(tmp_path))
    first, second = publish(store), publish(store)
    store.run(first).folder.delete()
    third = publish(store, keep=5)
    assert [run.name for run in store.runs()] == [third, second]


def test_a_newer_format_is_refused(tmp_path):
    name = publish(Store(place(tmp_path)))
    (tmp_path / "runs" / name / "manifest.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(UserError, match="format version 2"):
        open_run(place(tmp_path)).manifest  # noqa: B018


def test_other_peoples_files_are_never_written_over(tmp_path):
    (tmp_path / "tokens").write_text("mine")
    for target in (tmp_path, tmp_path / "tokens"):
        with pytest.raises(UserError, match="new or empty folder"):
            Store(place(target)).require_writable()
        with pytest.raises(UserError, match="new or empty folder"):
            prepare_output(place(target), ["tokens"])
    assert (tmp_path / "tokens").read_text() == "mine"


def test_a_full_disk_names_the_file_and_leaves_it_as_it_was(tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = place(tmp_path) / "latest.txt"
    file.write(b"old")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(OSError, match=r"No space left on device: .*latest\.txt"):
        file.write(b"new")
    assert (os.listdir(tmp_path), file.read()) == (["latest.txt"], b"old")
