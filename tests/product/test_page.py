"""The web page in real Chromium, with a clip as its camera."""

import pytest
from playwright.sync_api import expect

from kinelift.bench import clips
from kinelift.bench.cluster import Cluster
from kinelift.bench.page import chromium

pytestmark = pytest.mark.needs("chromium")
expect.set_options(timeout=90_000)
INKED = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(level => level)"


@pytest.fixture(scope="module")
def browser(folder):
    (camera := folder / "camera.mjpeg").write_bytes(
        b"".join(clips.jpeg(clips.scene(index, 360)) for index in range(240))
    )
    with chromium(
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={camera}",
    ) as browser:
        yield browser


@pytest.fixture
def page(browser, served):
    page, faults, addresses = browser.new_page(viewport={"width": 390, "height": 800}), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(served.url("serve"))
    yield page
    page.close()
    assert faults == []
    assert [url for url in addresses if not url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:"))] == []


def test_a_video_by_keyboard_on_a_phone(page, clip):
    page.on("filechooser", lambda _: None)  # so that the browser is told in good time to hold its dialog back
    with page.expect_file_chooser() as chooser:
        page.press("#choose", "Enter")
    chooser.value.set_files(clip)
    expect(page.locator("#legend")).to_contain_text("Person 1")
    page.press("#seek", "End")
    page.press("#seek", "Home")
    expect(page.locator("#clock")).to_have_text("0.00 / 0.97 s")
    assert all(page.locator(id).evaluate(INKED) for id in ("#overlay", "#plot"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    before = page.locator("#scene").screenshot()
    page.press("#scene", "ArrowLeft")
    assert page.locator("#scene").screenshot() != before
    for name, start in (("BVH", b"HIERARCHY"), ("MP4", b"\0\0\0")):
        with page.expect_download(timeout=90_000) as download:
            page.get_by_role("button", name=name).click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_file_that_the_browser_cannot_play_still_shows(page, tmp_path):
    page.set_input_files(
        "#file", clips.write(tmp_path / "clip.avi", (clips.scene(i, 360) for i in range(20)), codec="mpeg4")
    )
    expect(page.locator("#unplayable")).to_be_visible()
    expect(page.locator("#legend")).to_contain_text("Person 1")


def test_an_error_is_a_sentence_and_stays_text(page, keypoints):
    content = keypoints.replace(b"halpe-26", b"<img src=x>")
    page.set_input_files("#file", {"name": "<b>.json", "mimeType": "application/json", "buffer": content})
    expect(page.locator("#message")).to_contain_text("The layout '<img src=x>' is unknown.")


def test_the_live_tab(page):
    page.press("#tab-video", "ArrowRight")
    page.click("#camera")
    expect(page.locator("#rate")).to_contain_text("ms delay")
    expect(page.locator("#legend")).to_contain_text("Person")
    page.click("#camera")
    expect(page.locator("#viewer")).to_be_hidden()


def test_a_key_is_asked_for_and_the_sample_is_sent(page, tmp_path):
    with Cluster(tmp_path, api_keys="secret") as cluster:
        cluster.start("redis", "gateway").http(path="/metrics?api_key=secret")
        page.goto(cluster.url())
        page.click("#sample")
        expect(page.locator("#message")).to_contain_text("needs a valid API key")
        page.keyboard.type("secret")
        page.click("#sample")
        expect(page.locator("#status")).to_have_text("Waiting for a worker")
        page.click("#cancel")
        expect(page.locator("#working")).to_be_hidden()


def test_the_api_docs_load_offline(page, served):
    page.goto(f"{served.url('serve')}/docs")
    expect(page.get_by_text("/jobs/{id}/events")).to_be_visible()
