import numpy as np
import pytest

from kinelift.models.picture import Picture
from kinelift.worker.detect.protocol import Query


@pytest.fixture
def passes(engine, monkeypatch):
    items, submit = [], engine.pool.submit
    monkeypatch.setattr(engine.pool, "submit", lambda *item: items.append(item) or submit(*item))
    return items


@pytest.mark.parametrize(("width", "height", "most"), [(1920, 1080, 70), (8192, 1, 5), (8192, 100, 60)])
def test_a_search_is_bounded(engine, passes, width, height, most):
    picture = Picture.from_rgb(np.full((height, width, 3), 90, np.uint8))
    assert engine.blazepose.searcher()(Query(picture, [], 1, thorough=True, urgent=False)) == []
    assert 0 < len(passes) <= most


def test_a_still_scene_is_left_alone_once_it_has_been_seen(engine, passes):
    search, picture = engine.blazepose.searcher(), Picture.from_rgb(np.full((360, 640, 3), 90, np.uint8))
    for _ in range(10):
        passes.clear()
        search(Query(picture, [], 1, thorough=False, urgent=False))
    assert not passes
