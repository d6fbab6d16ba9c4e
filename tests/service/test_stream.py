import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import kinelift
from kinelift.bench import clips
from kinelift.messages import LiveFrame


@pytest.fixture(scope="module")
def pictures():
    return [clips.jpeg(clips.scene(index, 360)) for index in range(40)]


@pytest.fixture
def client(served):
    return kinelift.Client(served.url("serve"))


@pytest.mark.parametrize("model", ["gsformer", "sct"])
def test_each_frame_is_answered_from_the_first(client, pictures, model):
    with client.stream(model=model) as stream:
        answers = [stream.lift(picture, 5 + index / 30) for index, picture in enumerate(pictures[:10])]
    assert (stream.header.model, stream.header.source) == (model, None)
    assert [(a.index, a.time, len(a.people), a.dropped) for a in answers] == [(i, 5 + i / 30, 1, 0) for i in range(10)]


def test_a_slow_worker_skips_to_the_newest_and_nothing_reaches_the_disk(client, served, pictures):
    with client.stream() as stream:
        for picture in pictures:
            stream.send(picture)
        answers = [stream.receive(30)]
        while answers[-1]["index"] < 39:
            answers.append(stream.receive(30))
    assert answers[-1]["dropped"] == 40 - len(answers) > 0
    assert not any(pictures[39][700:760] in path.read_bytes() for path in served.folder.rglob("*") if path.is_file())


def test_keypoints_with_a_delay_are_all_answered(client, keypoints):
    frames = json.loads(keypoints)["keypoints"]
    with client.stream(layout="halpe-26", image_size="1280x720", delay=0.2, space="world") as stream:
        stream.send(frames[0], 0)
        answer = LiveFrame(**stream.receive(60))
    assert answer.index == 0
    assert 0.6 < answer.people[0].root[1] < 1.1


def test_a_bad_frame_does_not_end_the_stream(client, pictures):
    with client.stream() as stream:
        stream.lift(pictures[0], 1)
        for frame, time, cause in (
            (b"noise", 2, "not a JPEG"),
            (pictures[1][:99], 3, "damaged"),
            (pictures[1], 0, "must rise"),
            ([1], 4, "size"),
        ):
            with pytest.raises(kinelift.KineliftError, match=cause):
                stream.lift(frame, time)
        assert len(stream.lift(pictures[1], 5).people) == 1


@pytest.mark.parametrize(("query", "cause"), [("max_people=0", "max_people"), ("model=none", "no trained weights")])
def test_bad_options_close_it_with_a_reason(served, query, cause):
    with connect(f"ws://127.0.0.1:{served.port('serve')}/stream?{query}", proxy=None) as socket:
        assert cause in json.loads(socket.recv(30))["detail"]
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.recv(30)


VALUES = (
    st.none()
    | st.floats()
    | st.text(max_size=3)
    | st.lists(st.lists(st.floats(0, 999), min_size=2, max_size=3), max_size=17)
)
NOTES = st.dictionaries(st.sampled_from(["time", "keypoints", "layout", "image_size"]), VALUES).map(json.dumps)


@settings(max_examples=20)
@given(
    st.lists(
        st.binary(max_size=20) | st.binary(max_size=50).map(b"\xff\xd8".__add__) | st.text(max_size=9) | NOTES,
        max_size=6,
    )
)
def test_no_message_breaks_the_stream(served, messages):
    with connect(
        f"ws://127.0.0.1:{served.port('serve')}/stream?layout=coco-17&image_size=999x999", proxy=None
    ) as socket:
        for message in [*messages, json.dumps({"time": 1e10, "keypoints": None})]:
            socket.send(message)
        while (answer := json.loads(socket.recv(30))).get("time") != 1e10 and "10000000000" not in answer.get(
            "detail", ""
        ):
            assert answer["type"] in ("ready", "frame", "error")
