import json
import os

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from tests import helpers

os.environ.setdefault("OMP_NUM_THREADS", "1")  # tiny networks gain nothing from threads, and stall on a busy machine
os.environ.setdefault("KINELIFT_PRECISION", "fp32")  # so that every processor finds the same people
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(scope="session")
def clip(folder):
    """One second of one person, at 360p."""
    from kinelift.bench import clips

    return clips.made(folder, 360, 1)


@pytest.fixture(scope="session")
def long_clip(folder):
    from kinelift.bench import clips

    return clips.made(folder, 360, 600)


@pytest.fixture(scope="session")
def keypoints():
    """Two seconds of squatting, as JSON."""
    return json.dumps(helpers.document(np.arange(60) / 30)).encode()


@pytest.fixture(scope="session")
def engine():
    from kinelift import library
    from kinelift.settings import Settings

    return library.engine(Settings())


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """`kinelift serve` with its default settings."""
    from kinelift.bench.cluster import Cluster

    with Cluster(tmp_path_factory.mktemp("served")) as cluster:
        cluster.start("serve").http("serve")
        yield cluster


@pytest.fixture
def http(served):
    return served.http("serve")


@pytest.fixture
def mediapipe_python():
    return os.environ.get("KINELIFT_TEST_MEDIAPIPE") or pytest.skip(
        "KINELIFT_TEST_MEDIAPIPE names no Python with mediapipe"
    )
