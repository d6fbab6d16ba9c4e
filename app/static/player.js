// Playing a result on its video's clock, or on a clock of its own if the browser cannot play the file.

import { $ } from "./dom.js";
import { frameAt } from "./plot.js";
import { show } from "./viewer.js";

let address;

export function play(result, file) {
  const { frames } = result;
  const end = frames.at(-1).time;
  const media = frames.length > 1 ? Object.assign(document.createElement("video"), { muted: true, playsInline: true, loop: true }) : new Image();
  let [time, playing, usable] = [0, !matchMedia("(prefers-reduced-motion: reduce)").matches, false];

  const setPlaying = (wanted) => {
    playing = wanted;
    $("play").textContent = playing ? "Pause" : "Play";
    if (usable && playing) media.play().catch(() => {});
    else if (usable) media.pause();
  };
  const giveUp = () => {
    usable = false;
    $("unplayable").hidden = !media.isConnected;
    media.remove();
  };
  media.onerror = giveUp;
  media.onloadedmetadata = () => {
    usable = media.videoWidth > 0;
    if (usable) setPlaying(playing);
    else giveUp();
  };
  URL.revokeObjectURL(address);
  media.src = address = URL.createObjectURL(file);
  setPlaying(playing);

  $("play").onclick = () => setPlaying(!playing);
  $("seek").max = frames.length - 1;
  $("seek").oninput = () => {
    time = frames[$("seek").value].time;
    setPlaying(false);
    if (usable) media.currentTime = time + 2e-3;
  };

  show(result, media, (seconds) => {
    if (playing) time = usable ? media.currentTime : time < end ? time + seconds : 0;
    const index = frameAt(frames, time);
    $("seek").value = index;
    $("clock").value = `${frames[index].time.toFixed(2)} / ${end.toFixed(2)} s`;
    return frames[index];
  }, false);
}
