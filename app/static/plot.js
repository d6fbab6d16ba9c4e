// One joint angle over time, for each person. It shows a few seconds, so a long clip costs no more to draw.

import { $, blank, colourOf, paler } from "./dom.js";

const SECONDS = 12;
const AXIS = 40; // pixels for the labels
const SIDED = ["knee_flexion", "hip_flexion", "hip_abduction", "ankle_dorsiflexion", "elbow_flexion", "shoulder_flexion", "shoulder_abduction"];
const CENTRAL = ["trunk", "neck"].flatMap((part) => ["flexion", "side_bend", "rotation"].map((name) => `${part}_${name}`));

for (const name of [...SIDED, ...CENTRAL]) {
  $("angle").add(new Option(name[0].toUpperCase() + name.slice(1).replaceAll("_", " "), name));
}

/** The index of the last frame at or before that time. */
export function frameAt(frames, time) {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (frames[middle].time <= time + 1e-3) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function drawPlot(frames, now) {
  const { pen, width, height } = blank($("plot"));
  const span = Math.min(SECONDS, frames.at(-1).time - frames[0].time) || 1;
  const start = Math.max(Math.min(now.time - span / 2, frames.at(-1).time - span), frames[0].time);
  const shown = frames.slice(frameAt(frames, start), frameAt(frames, start + span) + 1);
  const chosen = $("angle").value;
  const names = SIDED.includes(chosen) ? [`left_${chosen}`, `right_${chosen}`] : [chosen];
  const values = shown.flatMap(({ people }) => people.flatMap(({ angles }) => names.map((name) => angles[name] ?? 0)));
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0) / 30) * 30;
  const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), 30) / 30) * 30;
  const x = (time) => AXIS + (Math.max(time - start, 0) / span) * (width - AXIS - 2);
  const y = (degrees) => 8 + ((high - degrees) / (high - low)) * (height - 30);

  Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle", lineJoin: "round", lineWidth: 1.75 });
  for (let degrees = low; degrees <= high; degrees += high - low > 180 ? 60 : 30) {
    pen.fillStyle = "#2a3340";
    pen.fillRect(AXIS, y(degrees), width, 1);
    pen.fillStyle = "#9aa7b6";
    pen.fillText(`${degrees}°`, 0, y(degrees));
  }
  const step = width < 600 ? 2 : 1;
  for (let time = Math.ceil(start / step) * step; x(time) < width - 24; time += step) pen.fillText(`${time} s`, x(time), height - 7);
  for (const id of new Set(shown.flatMap(({ people }) => people.map((person) => person.id)))) {
    for (const name of names) {
      pen.strokeStyle = name.startsWith("left") ? paler(colourOf(id)) : colourOf(id);
      pen.beginPath();
      let drawing = false;
      for (const { time, people } of shown) {
        const person = people.find((someone) => someone.id === id);
        if (person && name in person.angles) pen[drawing ? "lineTo" : "moveTo"](x(time), y(person.angles[name]));
        drawing = Boolean(person);
      }
      pen.stroke();
    }
  }
  pen.fillStyle = "#e6edf3";
  pen.fillRect(x(now.time), 4, 1, height - 22);
  $("legend").replaceChildren(...now.people.map((person) => legendOf(person, names)));
}

function legendOf({ id, angles }, names) {
  const item = document.createElement("li");
  item.append(`Person ${id}`);
  for (const name of names.filter((name) => name in angles)) {
    const side = names.length > 1 ? name.split("_")[0] : "";
    const part = Object.assign(document.createElement("span"), { textContent: ` · ${side} ${Math.round(angles[name])}°` });
    part.style.color = side === "left" ? paler(colourOf(id)) : colourOf(id);
    item.append(part);
  }
  return item;
}
