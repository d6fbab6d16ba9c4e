// Calls to the service. Every failure becomes an Error whose message is a plain sentence.

import { $ } from "./dom.js";

const UNREACHABLE = "The server cannot be reached. Check that it is running, and try again.";
const authorization = () => ($("key").value ? { Authorization: `Bearer ${$("key").value.trim()}` } : {});

/** The settings that are filled in, and those that the page always needs. */
export function options() {
  const chosen = [...new FormData($("options"))].filter(([, value]) => value);
  return { ...Object.fromEntries(chosen), space: "world", angles: true };
}

function refusal(status, text) {
  if (status === 401) {
    $("settings").open = true;
    $("key").focus();
    return new Error("This server needs a valid API key. Enter it under Settings, and try again.");
  }
  try {
    return new Error(JSON.parse(text).detail);
  } catch {
    return new Error(`The server answered with status ${status}.`);
  }
}

export async function call(path, init = {}) {
  const response = await fetch(path, { ...init, headers: authorization() }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

/** Resolves to the job. Only XMLHttpRequest tells how far an upload is. */
export function upload(file, query, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `lift?${new URLSearchParams(query)}`);
    for (const header of Object.entries({ ...authorization(), Prefer: "respond-async" })) request.setRequestHeader(...header);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () =>
      request.status === 202 ? resolve(JSON.parse(request.response)) : reject(refusal(request.status, request.response));
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.onabort = () => reject(signal.reason);
    signal.onabort = () => request.abort();
    request.send(file);
  });
}

export function openStream(query) {
  const key = $("key").value.trim();
  const address = new URL(`stream?${new URLSearchParams({ ...query, ...(key && { api_key: key }) })}`, location);
  return new WebSocket(address.href.replace(/^http/, "ws"));
}
