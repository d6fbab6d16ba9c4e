// The tabs, dropped files, and the settings.

import { call } from "./api.js";
import { $, tell } from "./dom.js";
import * as live from "./live.js";
import * as video from "./video.js";
import { hide } from "./viewer.js";

const TABS = ["video", "live"];

function select(chosen) {
  if (!$(`${chosen}-panel`).hidden) return;
  for (const name of TABS) {
    $(`tab-${name}`).ariaSelected = name === chosen;
    $(`${name}-panel`).hidden = name !== chosen;
  }
  live.stop();
  hide();
  tell();
  video.resume();
}

TABS.forEach((name, index) => {
  $(`tab-${name}`).onclick = () => select(name);
  $(`tab-${name}`).onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    $(`tab-${TABS[1 - index]}`).focus();
    select(TABS[1 - index]);
  };
});

document.ondragover = document.ondragleave = document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") {
    select("video");
    video.open(event.dataTransfer.files[0]);
  }
};

$("options").onsubmit = (event) => event.preventDefault();
$("key").value = sessionStorage.getItem("key") ?? "";
$("key").oninput = () => sessionStorage.setItem("key", $("key").value);

const models = $("options").elements.model;
call("readyz")
  .then((response) => response.json())
  .then((ready) => ready.models.filter((name) => name !== models.value).forEach((name) => models.add(new Option(name))))
  .catch(() => {}); // an upload waits for a worker, and says so
