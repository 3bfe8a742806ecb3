import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button";
import { Icon } from "../parts/icon";
import { counted, describe, figure } from "../parts/words";
import type { Filled, WorldReport } from "../work/protocol";

/** A long list is shown this much at a time, since laying it all out would hold up the page. */
const PAGE = 100;

function Some<Item>({ items, show }: { items: Item[]; show: (item: Item, at: number) => JSX.Element }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {items.slice(0, shown).map(show)}
      {items.length > shown && (
        <li>
          <Button onPress={() => setShown(2 * shown)}>Show more of the {figure(items.length)}</Button>
        </li>
      )}
    </>
  );
}

export function Lint({ report: { errors, warnings } }: { report: WorldReport }): JSX.Element {
  const findings = [...errors, ...warnings];
  return (
    <>
      <p role="status">
        <strong>Lint:</strong> {counted(errors.length, "error")}, {counted(warnings.length, "warning")}
      </p>
      {findings.length > 0 && (
        <ul class="findings">
          <Some
            items={findings}
            show={(finding, at) => (
              <li key={at}>
                <strong class={at < errors.length ? "error" : "slip"}>
                  {at < errors.length ? "Error." : "Warning."}
                </strong>{" "}
                {describe(finding)}
              </li>
            )}
          />
        </ul>
      )}
    </>
  );
}

export function Spheres({ filled, goal }: { filled: Filled; goal: string }): JSX.Element {
  const sphere = (finds: Filled["spheres"][number], at: number): JSX.Element => (
    <li key={at} class="card">
      <h2>Sphere {at + 1}</h2>
      <ul class="finds">
        <Some
          items={finds}
          show={({ location, item, needed }) => (
            <li key={location}>
              <span>{location}</span>
              <span class={needed ? "needed" : "spare"}>
                {location === goal ? <Icon name="flag" /> : needed && <Icon name="world" />}
                {location === goal ? "The goal" : (item ?? "—")}
                {needed && location !== goal && <span class="unseen">, needed</span>}
              </span>
            </li>
          )}
        />
      </ul>
    </li>
  );
  return (
    <>
      <p class="hint">
        Each sphere opens with the items of those before it. A key marks what a lean route to the goal needs.
        {filled.start.length > 0 && ` You start with ${filled.start.join(", ")}.`}
      </p>
      <ol class="spheres">
        <Some items={filled.spheres} show={sphere} />
      </ol>
      {filled.unreachable.length > 0 && (
        <section class="card">
          <h2>Out of reach</h2>
          <ul class="findings">
            <Some
              items={filled.unreachable}
              show={({ location, item, lacks }) => (
                <li key={location}>
                  <strong>{location}</strong>
                  {item && `, with ${item},`} lacks {lacks}.
                </li>
              )}
            />
          </ul>
        </section>
      )}
    </>
  );
}
