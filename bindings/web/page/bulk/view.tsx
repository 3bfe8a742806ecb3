import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Params, ViewProps } from "../address";
import { Button } from "../parts/button";
import { Field } from "../parts/field";
import { Activity, Notice } from "../parts/notice";
import { counted, figure } from "../parts/words";
import type { Share, Shares } from "../work/protocol";
import { useJob } from "../work/use-job";
import "./bulk.css";
import { Chart, percent } from "./chart";

function Outcome({ shares: { sizes, seconds } }: { shares: Shares }): JSX.Element {
  const sum = (part: (share: Share) => number): number => sizes.reduce((sum, share) => sum + part(share), 0);
  const unknown = sum((share) => share.unknown);
  return (
    <Notice
      tone="good"
      title={`${counted(
        sum((share) => share.total),
        "clock",
      )} in ${seconds.toFixed(2)} s`}
    >
      {figure(sum((share) => share.solved))} can be solved.{unknown > 0 && ` ${figure(unknown)} met a limit.`}
    </Notice>
  );
}

function Table({ sizes }: { sizes: Share[] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {["Size", "Solvable", "Share", "95% interval"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sizes.map(({ size, solved, share, low, high }) => (
          <tr key={size}>
            <th scope="row">{size}</th>
            <td>{figure(solved)}</td>
            <td>{percent(share)}</td>
            <td>{`${percent(low).slice(0, -1)}–${percent(high)}`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BulkView({ params, update }: ViewProps): JSX.Element {
  const { sizes = "5..24", count = "50000", seed = "1" } = params;
  const [isStarted, setStarted] = useState(false);
  const job = useJob("bulk", isStarted ? { sizes, count, seed } : null);
  const shares = job.isFresh ? job.value : undefined;
  const change = (change: Params): void => {
    setStarted(false);
    update(change);
  };
  const faults = [job.fault];
  return (
    <div class="split form-first">
      <div class="stack">
        <p class="hint">
          How often can a random clock be solved? This draws clocks of each size, and decides every one.
        </p>
        <Field
          label="Sizes"
          name="sizes"
          value={sizes}
          onInput={(sizes) => change({ sizes })}
          faults={faults}
          placeholder="Such as 5..13, or 10,20,40"
        />
        <div class="row">
          <Field
            label="Clocks of each size"
            name="count"
            value={count}
            onInput={(count) => change({ count })}
            faults={faults}
            isNumeric
          />
          <Field label="Seed" name="seed" value={seed} onInput={(seed) => change({ seed })} faults={faults} isNumeric />
        </div>
        <div class="row">
          <Button kind="primary" icon="play" onPress={isStarted ? job.restart : () => setStarted(true)}>
            Solve them
          </Button>
        </div>
        <Activity job={job} />
        <div role="status">{shares && <Outcome shares={shares} />}</div>
      </div>
      <div class="stage stack">
        {shares && (
          <>
            <Chart sizes={shares.sizes} />
            <div class="card">
              <Table sizes={shares.sizes} />
            </div>
          </>
        )}
      </div>
    </div>
  );
}
