// The overlay, the 3D view and the plot, kept on one frame. They are drawn only when something has changed.

import { $, bonesOf } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { drawPlot } from "./plot.js";
import { Scene } from "./scene.js";

let scene, shown, drawn;
const redraw = () => (drawn = null);
$("angle").onchange = redraw;
new ResizeObserver(redraw).observe($("viewer"));

/** Show a result. `current` gives the frame to draw, and is asked once for each of the screen's. */
export function show(result, picture, current, live) {
  $("picture").replaceChildren(picture);
  $("viewer").classList.toggle("selfie", live);
  $("timeline").hidden = live || result.frames.length < 2;
  $("downloads").hidden = live;
  $("viewer").hidden = false;
  $("unplayable").hidden = true;
  const bones = bonesOf(result);
  try {
    scene ??= new Scene($("scene"), redraw);
    scene.begin(bones, result.joint_names);
  } catch {
    $("hint").textContent = "This browser has no WebGL, so it cannot show the 3D view.";
  }
  const mine = (shown = {});
  let before = performance.now();
  requestAnimationFrame(function tick(now) {
    if (shown !== mine) return;
    const seconds = Math.max(now - before, 0) / 1000;
    const frame = current(seconds);
    if (frame && frame !== drawn) {
      drawOverlay(frame.people, bones, result.source);
      drawPlot(result.frames, frame);
      drawn = scene?.draw(frame.people, seconds) ? null : frame;
    }
    before = now;
    requestAnimationFrame(tick);
  });
}

export function hide() {
  shown = null;
  $("viewer").hidden = true;
  $("picture").replaceChildren();
}
