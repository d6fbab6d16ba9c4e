"""The web page in Chromium. It needs the `dev` extra."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kinelift.bench.harness import Harness, Row

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--enable-unsafe-swiftshader",
]
# Over three seconds: the frames drawn each second, and the milliseconds that the page's own code takes for each.
MEASURE = """async () => {
  const request = window.requestAnimationFrame; let frames = 0, spent = 0;
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now(); draw(now); spent += performance.now() - began; frames += 1; });
  await new Promise((resolve) => setTimeout(resolve, 3000));
  return [frames / 3, spent / frames];
}"""


@contextmanager
def chromium(*flags: str) -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*QUIET, *flags])


def page(bench: Harness) -> Iterator[Row]:
    """Playing a result in a headless browser, which without a GPU draws the 3D view in software."""
    with chromium() as browser:
        for name, path in (("10 s", bench.keypoints(10)), ("10 min", bench.keypoints(600))):
            tab = browser.new_page()
            tab.goto(str(bench.http.base_url))
            began = time.perf_counter()
            tab.set_input_files("#file", path)
            tab.wait_for_selector("#viewer:visible", timeout=600_000)
            shown = time.perf_counter() - began
            tab.wait_for_timeout(2000)
            rate, script = map(float, tab.evaluate(MEASURE))
            yield {"keypoints": name, "upload to view, s": shown, "frames/s": rate, "script, ms a frame": script}
            tab.close()
