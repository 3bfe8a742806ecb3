// Each job has a worker to itself, so a long one holds up no other, and is stopped by ending its worker.

import type { FromWorker, JobName, Jobs, Progress, Reply, ToWorker } from "./protocol";

/** Filled in by bundle.ts: the worker's script, and the module as gzip in Base64. */
declare const WORKER_SOURCE: string;
declare const PACKED_MODULE: string;

/** A job that is no longer wanted may run on for this long, since most end sooner than a new worker starts. */
const GRACE_MS = 250;
/** A module's memory never shrinks, so a worker is not kept after a job this long. */
const HEAVY_MS = 1500;
const MOST_IDLE = 3;

async function unpack(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(PACKED_MODULE), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const module = unpack();
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const idle: Worker[] = [];

function spawn(module: ArrayBuffer): Worker {
  const worker = new Worker(script);
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

/** Starts a worker ahead of the first job. */
export async function warmUp(): Promise<void> {
  idle.push(spawn(await module));
}

/** Rejects if the module fails. Once `signal` is aborted, the outcome means nothing and may never come. */
export async function run<Name extends JobName>(
  name: Name,
  request: Jobs[Name]["request"],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Reply<Jobs[Name]["value"]>> {
  const bytes = await module;
  signal.throwIfAborted();
  const worker = idle.pop() ?? spawn(bytes);
  const startedAt = performance.now();
  return new Promise((resolve, reject) => {
    let ending: number | undefined;
    const release = (isSound: boolean): void => {
      clearTimeout(ending);
      signal.onabort = null;
      if (isSound && performance.now() - startedAt < HEAVY_MS && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const fail = (cause: string): void => {
      release(false);
      reject(new Error(cause));
    };
    signal.onabort = (): void => {
      ending = window.setTimeout(() => release(false), GRACE_MS);
    };
    worker.onerror = (event): void => fail(event.message ?? "the worker did not start");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if ("progress" in data) onProgress(data.progress);
      else if ("crash" in data) fail(data.crash);
      else {
        release(true);
        resolve(data.reply as Reply<Jobs[Name]["value"]>);
      }
    };
    worker.postMessage({ name, request } satisfies ToWorker);
  });
}
