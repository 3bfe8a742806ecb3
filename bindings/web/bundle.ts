// Joins the page, its worker and the module in generated/ into the one HTML file that its argument names.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

function compile(entry: string, constants: Record<string, string> = {}): { js: string; css: string } {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox121", "safari16.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)])),
    outdir: "generated",
    write: false,
  });
  const output = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { js: output(".js"), css: output(".css") };
}

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const [, , file] = process.argv;
if (!file) throw new Error("usage: bundle FILE");

const { js: script, css: style } = compile("page/main.tsx", {
  WORKER_SOURCE: compile("page/work/worker.ts").js,
  PACKED_MODULE: gzipSync(readFileSync("generated/puzzlemill_web_bg.wasm"), { level: 9 }).toString("base64"),
});
// The browser itself then refuses to load anything else, and to run any script but this one.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
].join("; ");
const licences = Object.entries({ puzzlemill: "../../LICENSE", Preact: "node_modules/preact/LICENSE" })
  .map(([name, path]) => `${name}:\n\n${readFileSync(path, "utf8")}`)
  .join("\n");
const parts: Record<string, string> = { script, style, policy, licences };
writeFileSync(
  file,
  readFileSync("page/index.html", "utf8").replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? ""),
);
