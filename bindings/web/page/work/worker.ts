// Runs in a worker. The first message brings the module, and each later one a job.

import { answer, initSync } from "../../generated/puzzlemill_web.js";
import type { FromWorker, ToWorker } from "./protocol";

const PROGRESS_INTERVAL_MS = 80;

function send(message: FromWorker): void {
  postMessage(message);
}

let reportedAt = 0;

function reportProgress(done: number, total: number): void {
  if (performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) {
    reportedAt = performance.now();
    send({ progress: { done, total } });
  }
}

function reportPanic(crash: string): void {
  send({ crash });
}

// The module calls these by name.
Object.assign(globalThis, { reportProgress, reportPanic });

addEventListener("message", ({ data }: MessageEvent<ToWorker>): void => {
  try {
    if ("module" in data) initSync(data);
    else send({ reply: JSON.parse(answer(data.name, JSON.stringify(data.request))) });
  } catch (error) {
    send({ crash: String(error) });
  }
});
