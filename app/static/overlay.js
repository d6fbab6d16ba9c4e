// The 2D joints, over the picture.

import { $, blank, colourOf, paler } from "./dom.js";

const SURE = 0.2; // the confidence under which a bone is left out

export function drawOverlay(people, bones, source) {
  const { pen, width, height } = blank($("overlay"));
  const scale = Math.min(width / source.width, height / source.height);
  const [left, top] = [(width - source.width * scale) / 2, (height - source.height * scale) / 2];
  pen.rect(left, top, width - 2 * left, height - 2 * top);
  pen.clip();
  pen.lineCap = "round";
  for (const { id, keypoints, confidence } of people) {
    const points = keypoints.map(([x, y]) => [left + x * scale, top + y * scale]);
    const size = Math.max(...points.map(([x, y]) => Math.hypot(x - points[0][0], y - points[0][1])));
    pen.lineWidth = Math.min(Math.max(size / 28, 2), 4);
    for (const bone of bones.filter(({ from, to }) => Math.min(confidence[from], confidence[to]) > SURE)) {
      pen.strokeStyle = bone.left ? paler(colourOf(id)) : colourOf(id);
      pen.beginPath();
      pen.moveTo(...points[bone.from]);
      pen.lineTo(...points[bone.to]);
      pen.stroke();
    }
  }
}
