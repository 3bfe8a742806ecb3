import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ViewProps } from "../address";
import { Button } from "../parts/button";
import { Field } from "../parts/field";
import { Activity, Notice } from "../parts/notice";
import { counted } from "../parts/words";
import { useJob } from "../work/use-job";
import "./clock.css";
import { Dial, MOST_ON_DIAL, type Position } from "./dial";
import { draftOf, type Entry, EntryDial, Keypad } from "./entry";
import { Instruction, RouteControls, RouteDial } from "./route";

const FRESH: Entry = { cursor: 0, isCorrection: false };

export function ClockView({ params, update }: ViewProps): JSX.Element {
  const { values = "", visited: typed = "" } = params;
  const [touched, setEntry] = useState<Entry | null>(null);
  const entry = values.trim() === "" ? FRESH : touched;
  const job = useJob("clock", entry ? null : { values, visited: typed });
  const answer = job.value;
  const controls = useRef<HTMLDivElement>(null);

  const draft = answer && job.isFresh ? answer.values.slice(0, MOST_ON_DIAL + 1).map(String) : draftOf(values);
  const hasDial = (answer?.values ?? draft).length <= MOST_ON_DIAL;
  const isUnsolvable = answer?.status === "unsolvable" && answer.sound === null;
  const asked = typed.toLowerCase().match(/[a-z]+/g) ?? [];
  const visited = answer && job.isFresh ? asked.slice(0, answer.made) : asked;

  const visit = (labels: string[]): void => update({ visited: labels.join(",") || undefined });
  const edit = (changed: string[], next: Entry | null): void => {
    if (changed.join() !== draft.join()) update({ visited: undefined });
    update({ values: changed.join(" ") || undefined });
    setEntry(next);
    // The button that was pressed is about to go.
    if (!entry !== !next) controls.current?.focus({ preventScroll: true });
  };
  const type = (text: string): void => {
    update({ values: text || undefined, visited: undefined });
    setEntry(null);
  };
  const suspects = draft.map((text, position): Position => {
    const isCulprit = answer?.proof?.positions.includes(position);
    return isCulprit ? { text, look: "culprit", state: "part of the reason" } : { text, look: "plain" };
  });

  return (
    <div class="split">
      <Field
        label="Numbers, clockwise from the top"
        name="values"
        value={values}
        onInput={type}
        faults={[job.fault]}
        placeholder="Type, paste, or tap below"
        isNumeric
      />
      {hasDial && (
        <div class="stage">
          {entry ? (
            <EntryDial draft={draft} entry={entry} onChange={edit} />
          ) : answer && !isUnsolvable ? (
            <RouteDial answer={answer} visited={visited} onVisit={visit} />
          ) : (
            <Dial
              positions={suspects}
              prompt={answer || job.fault ? "Tap a number to correct it" : undefined}
              onPress={(cursor) => edit(draft, { cursor, isCorrection: true })}
            />
          )}
        </div>
      )}
      <div class="stack" ref={controls} tabIndex={-1}>
        <div role="status">
          {entry && <span class="unseen">{`${counted(draft.length, "number")}: ${draft.join(" ")}`}</span>}
          {answer && !isUnsolvable && <Instruction answer={answer} />}
          {isUnsolvable && (
            <Notice tone="bad" title="No solution">
              <p>Why: {answer.proof?.sentence}.</p>
              <p>The game’s clocks can all be solved, so look for a number that is wrong or left out.</p>
            </Notice>
          )}
        </div>
        {entry && <Keypad draft={draft} entry={entry} onChange={edit} />}
        {answer && !isUnsolvable && <RouteControls answer={answer} visited={visited} onVisit={visit} />}
        <Activity job={job} />
        {answer && !isUnsolvable && hasDial && (
          <p class="hint">Already on your way? Tap the positions that you have visited, in order.</p>
        )}
        {!entry && (
          <div class="row">
            {hasDial && <Button onPress={() => edit(draft, { ...FRESH, cursor: draft.length })}>Edit</Button>}
            {visited.length > 0 && <Button onPress={() => visit([])}>Restart</Button>}
            <Button onPress={() => edit([], FRESH)}>New clock</Button>
          </div>
        )}
      </div>
    </div>
  );
}
