// The live tab: each camera frame is sent once the one before has been answered.

import { openStream, options } from "./api.js";
import { $, tell } from "./dom.js";
import { hide, show } from "./viewer.js";

const KEPT_SECONDS = 12;
let running;

export function stop() {
  if (!running) return;
  running.socket?.close();
  for (const track of running.camera?.getTracks() ?? []) track.stop();
  running = null;
  $("camera").textContent = "Start the camera";
  $("rate").value = "";
  hide();
}

function fail(text) {
  stop();
  tell(text);
}

async function start() {
  tell();
  if (!navigator.mediaDevices) return tell("Browsers lend the camera only to pages on localhost or HTTPS.");
  const session = (running = {});
  $("camera").textContent = "Stop the camera";
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  try {
    video.srcObject = session.camera = await navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720, facingMode: "user" } });
    await video.play();
  } catch {
    return fail("The camera could not be opened. Allow this page to use it, and close other programs that do.");
  }
  if (running === session) connect(session, video);
  else for (const track of session.camera.getTracks()) track.stop();
}

function connect(session, video) {
  const socket = (session.socket = openStream(options()));
  const canvas = document.createElement("canvas");
  const frames = [];
  const began = performance.now();
  let [source, fresh, sentAt, delay] = [{ width: 1, height: 1 }, true, null, null];

  const send = () => {
    if (!fresh || sentAt !== null || socket.readyState !== WebSocket.OPEN) return;
    [fresh, sentAt] = [false, performance.now()];
    Object.assign(canvas, Object.assign(source, { width: video.videoWidth, height: video.videoHeight }));
    canvas.getContext("2d").drawImage(video, 0, 0);
    socket.send(JSON.stringify({ time: (sentAt - began) / 1000 }));
    canvas.toBlob((jpeg) => socket.readyState === WebSocket.OPEN && socket.send(jpeg), "image/jpeg", 0.8);
  };
  const onCameraFrame = () => {
    fresh = true;
    send();
    if (running === session) video.requestVideoFrameCallback(onCameraFrame);
  };

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "ready") {
      show({ ...message, source, frames }, video, () => frames.at(-1), true);
      return onCameraFrame();
    }
    if (message.type === "error") tell(message.detail);
    if (message.type === "frame") {
      frames.push(message);
      while (frames[0].time < message.time - KEPT_SECONDS) frames.shift();
      const elapsed = performance.now() - sentAt;
      delay = (delay ?? elapsed) * 0.8 + elapsed * 0.2;
      const rate = frames.filter(({ time }) => time > message.time - 1).length;
      $("rate").value = `${rate} frames a second · ${Math.round(delay)} ms delay`;
    }
    if (message.type !== "reset") sentAt = null;
    send();
  };
  socket.onclose = ({ reason }) => {
    if (running === session) fail(reason ? $("message").textContent : "The stream closed. Check the server, and the API key under Settings.");
  };
}

$("camera").onclick = () => (running ? stop() : start());
