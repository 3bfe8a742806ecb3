import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ViewProps } from "../address";
import { Button } from "../parts/button";
import { Field } from "../parts/field";
import { Activity, Notice } from "../parts/notice";
import { counted, describe, randomSeed, sentence } from "../parts/words";
import { useJob } from "../work/use-job";
import { Lint, Spheres } from "./report";
import "./world.css";

const MOST_FILE_MIB = 32;

/** Its bytes stay bytes, since the library tells their form and their encoding. */
function readAsBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_MIB << 20) throw new Error(`it is larger than ${MOST_FILE_MIB} MiB`);
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function WorldView({ params, update }: ViewProps): JSX.Element {
  const { name = "", file = null, text = null, seed = "" } = params;
  const job = useJob("world", { name, file, text, seed });
  const report = job.value;
  const [unread, setUnread] = useState<string | null>(null);
  const [isTextOpen, setTextOpen] = useState(text !== null);
  const load = (name?: string, file?: string, text?: string): void => {
    setUnread(null);
    update({ name, file, text });
  };
  const open = (input: HTMLInputElement): void => {
    const [chosen] = input.files ?? [];
    if (!chosen) return;
    readAsBase64(chosen).then(
      (file) => load(chosen.name, file),
      (error: Error) => setUnread(`Cannot open ${chosen.name}: ${error.message}.`),
    );
    // So that the same file can be chosen again, once it has been mended.
    input.value = "";
  };
  const fileFault = job.fault?.field === "file" ? describe(job.fault) : null;
  const title = file !== null ? name : text !== null ? "The typed world" : "The built-in world";
  return (
    <div class="split form-first">
      <div class="stack">
        <div class="row">
          <label class="button primary">
            Open a file
            <input class="unseen" type="file" onChange={(event) => open(event.currentTarget)} />
          </label>
          <Button onPress={(file ?? text) !== null && (() => load())}>Built-in one</Button>
        </div>
        <p class="hint">A world is a .toml, a Completionist .pl or a Manual .apworld. It stays on your device.</p>
        <div role="status">{(unread ?? fileFault) && <Notice tone="bad">{unread ?? fileFault}</Notice>}</div>
        <details class="card" open={isTextOpen} onToggle={(event) => setTextOpen(event.currentTarget.open)}>
          <summary>Type or paste one</summary>
          <Field
            label="World, as TOML or Completionist facts"
            name="text"
            value={text ?? ""}
            onInput={(text) => load(undefined, undefined, text || undefined)}
            faults={text === null ? [] : [job.fault, report?.errors[0]]}
            rows={10}
          />
        </details>
        <div class="row seed">
          <Field
            label="Seed"
            name="seed"
            value={seed}
            onInput={(seed) => update({ seed: seed || undefined })}
            faults={[job.fault]}
            placeholder="A whole number"
            isNumeric
          />
          <Button onPress={() => update({ seed: randomSeed() })}>Fill at random</Button>
        </div>
        <Activity job={job} />
      </div>
      <div class="stage stack">
        {report && (
          <section class="card stack">
            <h2 class="title">{title}</h2>
            {report.world && (
              <p class="hint">
                {counted(report.world.locations, "location")} and {counted(report.world.items, "item")}. The goal is “
                {report.world.goal}”.
              </p>
            )}
            <Lint report={report} />
          </section>
        )}
        <div role="status">
          {report?.failure && (
            <Notice tone="bad" title="It could not be filled">
              {sentence(report.failure)}
            </Notice>
          )}
          {report?.filled && (
            <Notice
              tone={report.filled.beatable ? "good" : "bad"}
              title={report.filled.beatable ? "The goal can be reached" : "The goal is out of reach"}
            >
              {seed.trim() ? `Seed ${seed}` : "The world’s own placement"} has{" "}
              {counted(report.filled.spheres.length, "sphere")}.
            </Notice>
          )}
          {report?.world && !report.filled && !report.failure && <Notice>Give a seed to fill this world.</Notice>}
        </div>
        {report?.filled && report.world && <Spheres filled={report.filled} goal={report.world.goal} />}
      </div>
    </div>
  );
}
