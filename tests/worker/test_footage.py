"""Long clips: their parts, and what is put aside."""

import gc

import numpy as np
import pytest

import kinelift
from kinelift.bench import clips
from kinelift.models.picture import Picture
from kinelift.settings import Settings
from kinelift.worker import footage, shelf
from kinelift.worker.decode import parts, video
from tests import helpers


@pytest.fixture(scope="module")
def sixteen_seconds(folder):
    """With a keyframe half way."""
    return clips.made(folder, 180, 16)


@pytest.fixture
def handovers(monkeypatch):
    """Parts are made short, and this lists whether each was taken over."""
    outcomes, take_over = [], footage.Pass.take_over
    monkeypatch.setattr(footage.Pass, "take_over", lambda *passes: outcomes.append(take_over(*passes)) or outcomes[-1])
    for module in (parts, video):
        monkeypatch.setattr(module, "PART_SECONDS", 6)
    return outcomes


@pytest.mark.parametrize("agree", [True, False])
def test_parts_give_one_unbroken_person(sixteen_seconds, handovers, monkeypatch, agree):
    whole = kinelift.lift(sixteen_seconds, settings=Settings(threads=1))
    monkeypatch.setattr(footage, "TWIN", footage.TWIN * agree)
    joined = kinelift.lift(sixteen_seconds, settings=Settings(threads=2))
    (person,) = joined.people
    assert handovers == [agree]
    assert person.present.all()
    np.testing.assert_array_equal(joined.times, whole.times)
    assert helpers.millimetres(person.joints, whole.people[0].joints) < (25 if agree else 0.01)


def test_a_job_in_parts_can_be_stopped(sixteen_seconds, handovers):
    def progress(done):
        if done > 0.2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kinelift.lift(sixteen_seconds, settings=Settings(threads=2), progress=progress)
    assert not handovers


def test_the_shelf_changes_nothing(folder, monkeypatch):
    clip = clips.made(folder, 360, 4, people=2)
    in_memory = kinelift.lift(clip, max_people=2)
    monkeypatch.setattr(shelf, "IN_MEMORY", 1000)
    monkeypatch.setattr(footage, "SHELVE_EVERY", 10)
    assert kinelift.lift(clip, max_people=2).rows.tobytes() == in_memory.rows.tobytes()


def test_pictures_are_freed_without_the_garbage_collector(clip):
    gc.collect()
    gc.disable()
    try:
        before = sum(type(thing) is Picture for thing in gc.get_objects())
        kinelift.lift(clip)
        assert sum(type(thing) is Picture for thing in gc.get_objects()) <= before
    finally:
        gc.enable()
