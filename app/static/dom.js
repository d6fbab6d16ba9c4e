// Small helpers for the page's elements, messages and colours.

export const $ = (id) => document.getElementById(id);

export function tell(text) {
  $("message").textContent = text ?? "";
  $("message").hidden = !text;
}

const COLOURS = getComputedStyle(document.documentElement).getPropertyValue("--people").trim().split(/\s+/);
export const colourOf = (id) => COLOURS[(id - 1) % COLOURS.length];
export const paler = (colour) => colour.replace(/\w\w/g, (hex) => Math.round((parseInt(hex, 16) + 510) / 3).toString(16));

/** A canvas's context, cleared, at the screen's resolution and in CSS pixels; and its size. */
export function blank(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/** The skeleton's lines as {from, to, left}, with a sole on each foot. */
export function bonesOf({ joint_names: names, parents }) {
  const soles = ["left", "right"].map((side) => [names.indexOf(`${side}_heel`), names.indexOf(`${side}_toe`)]);
  const pairs = [...parents.map((parent, joint) => [parent, joint]).slice(1), ...soles];
  return pairs.map(([from, to]) => ({ from, to, left: names[to].startsWith("left") }));
}
