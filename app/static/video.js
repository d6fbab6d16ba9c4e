// The video tab: upload, progress, result and downloads.

import { call, options, upload } from "./api.js";
import { $, tell } from "./dom.js";
import { play } from "./player.js";
import { hide } from "./viewer.js";

const FORMATS = {
  JSON: "Joints for programs", CSV: "Joints and angles for spreadsheets", NPZ: "Arrays for numpy", BVH: "A skeleton for Blender",
  GLB: "A skinned glTF figure", TRC: "Markers for OpenSim", C3D: "Markers for biomechanics tools", MP4: "The overlay beside the 3D view",
};
let controller, finished;

function report(text, share) {
  $("working").hidden = !text;
  $("status").textContent = text ?? "";
  if (share) $("progress").value = share;
  else $("progress").removeAttribute("value");
}

/** Run one piece of work at a time, with a way to cancel it and a sentence if it fails. */
async function attempt(work) {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  tell();
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) tell(error.message);
  }
  if (controller.signal === signal) report();
}

/** Resolves to the job's address once it has ended. */
async function run(file, query, signal, doing) {
  let job = await upload(file, query, signal, (share) => report("Uploading", share));
  const address = `jobs/${job.id}`;
  try {
    while (job.status === "queued" || job.status === "running") {
      report(job.status === "queued" ? "Waiting for a worker" : doing, job.progress);
      await new Promise((resolve) => setTimeout(resolve, 200));
      job = await (await call(address, { signal })).json();
    }
  } finally {
    if (signal.aborted) call(address, { method: "DELETE" }).catch(() => {});
  }
  return address;
}

async function lift(file, query, signal) {
  hide();
  finished = null;
  const address = await run(file, query, signal, "Lifting to 3D");
  const result = await (await call(`${address}/result`, { signal })).json();
  finished = { file, query, address, result };
  tell(result.warnings.join(" "));
  resume();
}

async function download(format, signal) {
  const { file, query } = finished;
  report("Preparing the download");
  // The server has erased the video, so the overlay needs it again.
  const address = format === "mp4" ? await run(file, { ...query, format }, signal, "Drawing") : finished.address;
  const blob = await (await call(`${address}/result?format=${format}`, { signal })).blob();
  const name = `${file.name.replace(/\.[^.]*$/, "")}-3d.${format}`;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function open(file) {
  if (file && $("options").reportValidity()) attempt((signal) => lift(file, options(), signal));
}

export function resume() {
  if (finished && !$("video-panel").hidden) play(finished.result, finished.file);
}

$("choose").onclick = () => $("file").click();
$("file").onchange = () => {
  open($("file").files[0]);
  $("file").value = "";
};
$("cancel").onclick = () => controller.abort();
$("sample").onclick = () =>
  attempt(async (signal) => {
    report("Fetching the sample");
    const clip = await (await call("sample", { method: "POST", signal })).blob();
    const query = options();
    await lift(new File([clip], "sample.mp4", { type: clip.type }), { ...query, max_people: Math.max(query.max_people ?? 1, 2) }, signal);
  });
for (const [name, title] of Object.entries(FORMATS)) {
  const onclick = () => attempt((signal) => download(name.toLowerCase(), signal));
  $("downloads").append(Object.assign(document.createElement("button"), { textContent: name, title, onclick }));
}
