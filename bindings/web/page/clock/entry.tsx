// Entering a clock by touch, and correcting one.

import type { JSX } from "preact";
import { Button } from "../parts/button";
import { Dial, MOST_ON_DIAL, type Position } from "./dial";

const BLANK = "?";
const FEWEST_SLOTS = 5;

export interface Entry {
  /** The position that the next key fills. One past the last adds a position. */
  cursor: number;
  /** Whether that key ends the entry, as it does when one slip is put right. */
  isCorrection: boolean;
}

/** What the dial shows of text that is no clock yet. The library alone decides what is one. */
export function draftOf(text: string): string[] {
  const words = text.split(/[\s,;[\]()]+/, MOST_ON_DIAL + 3).filter(Boolean);
  return words.length === 1 ? [...(words[0] ?? "").slice(0, MOST_ON_DIAL + 1)] : words;
}

interface Props {
  draft: string[];
  entry: Entry;
  /** No entry means that the clock is ready to be solved. */
  onChange: (draft: string[], entry: Entry | null) => void;
}

export function EntryDial({ draft, entry, onChange }: Props): JSX.Element {
  const texts = draft.length < MOST_ON_DIAL && !entry.isCorrection ? [...draft, "+"] : draft;
  const positions = texts.map((text, position): Position => {
    if (position === entry.cursor) return { text, look: "selected", state: "selected" };
    return { text, look: position < draft.length ? "plain" : "blank" };
  });
  const prompt = draft.length === 0 ? "Begin with the number at the top" : "Go on clockwise";
  return (
    <Dial
      positions={positions}
      slots={entry.isCorrection ? texts.length : Math.max(texts.length, FEWEST_SLOTS)}
      prompt={entry.cursor < draft.length ? "Choose the right number" : prompt}
      onPress={(cursor) => onChange(draft, { ...entry, cursor })}
    />
  );
}

export function Keypad({ draft, entry, onChange }: Props): JSX.Element {
  const { cursor, isCorrection } = entry;
  const isAtEnd = cursor >= draft.length;
  const finish = (changed: string[]): void => {
    const blank = changed.indexOf(BLANK);
    if (isCorrection && blank < 0 && changed.length > 1) onChange(changed, null);
    else onChange(changed, { cursor: blank < 0 ? changed.length : blank, isCorrection: isCorrection && blank >= 0 });
  };
  const keys = Array.from({ length: Math.max(9, Math.floor(draft.length / 2)) }, (_, at) => String(at + 1));
  const hasRoom = draft.length < MOST_ON_DIAL;
  return (
    <>
      <fieldset class="keypad" aria-label="Keypad">
        {keys.map((key) => (
          <Button key={key} onPress={(hasRoom || !isAtEnd) && (() => finish(draft.toSpliced(cursor, 1, key)))}>
            {key}
          </Button>
        ))}
        <Button
          icon="erase"
          label={isAtEnd ? "Remove the last number" : "Remove this number"}
          onPress={draft.length > 0 && (() => finish(draft.toSpliced(Math.min(cursor, draft.length - 1), 1)))}
        />
      </fieldset>
      <div class="row">
        {draft.length === 0 && <Button onPress={() => onChange([..."221132"], null)}>Try an example</Button>}
        {!isAtEnd && (
          <Button onPress={hasRoom && (() => onChange(draft.toSpliced(cursor, 0, BLANK), entry))}>Insert before</Button>
        )}
        <Button kind="primary" onPress={draft.length > 1 && (() => onChange(draft, null))}>
          Solve{draft.length > 1 && ` these ${draft.length}`}
        </Button>
      </div>
    </>
  );
}
