import type { JSX } from "preact";
import type { ViewProps } from "../address";
import { Button } from "../parts/button";
import { Check, Field } from "../parts/field";
import { Activity } from "../parts/notice";
import { useJob } from "../work/use-job";
import "./glyph.css";
import { Chained, Guessed } from "./results";

export function GlyphView({ params, update }: ViewProps): JSX.Element {
  const { pairs = "", length = "", absent = "" } = params;
  const gameRules = params.rules !== "any";
  const isGuessing = (length + absent).trim() !== "";
  const chained = useJob("codewords", pairs.trim() ? { pairs } : null);
  const guessed = useJob("guesses", isGuessing ? { pairs, length, absent, gameRules } : null);
  const faults = [chained.fault, guessed.fault];
  const show = (pairs: string, length?: string): void => update({ pairs, length, absent: undefined, rules: undefined });
  return (
    <div class="split form-first">
      <Field
        label="Pairs on the tablet"
        name="pairs"
        value={pairs}
        onInput={(pairs) => update({ pairs: pairs || undefined })}
        faults={faults}
        placeholder="Such as DS LA JZ SL AJ"
      />
      <div class="row">
        <Field
          label="Letters in the word"
          name="length"
          value={length}
          onInput={(length) => update({ length: length || undefined })}
          faults={faults}
          placeholder="For guesses"
          isNumeric
        />
        <Field
          label="Pairs ruled out"
          name="absent"
          value={absent}
          onInput={(absent) => update({ absent: absent || undefined })}
          faults={faults}
          placeholder="Such as LJ Z*"
        />
      </div>
      {isGuessing && (
        <Check
          label="Only words the game can make"
          isOn={gameRules}
          onChange={(isOn) => update({ rules: isOn ? undefined : "any" })}
        />
      )}
      <div class="stage stack">
        <Activity job={chained} />
        <Activity job={guessed} />
        <div class="stack" aria-live="polite">
          {chained.value && <Chained found={chained.value} isGuessing={isGuessing} />}
          {guessed.value && <Guessed found={guessed.value} />}
        </div>
        {!pairs.trim() && !isGuessing && (
          <div class="card stack">
            <p>
              Give every pair, in any order, to get the codeword. If some are still hidden, add the word’s length to get
              guesses. <code>Z*</code> rules out the rest of a row, and <code>*Z</code> of a column.
            </p>
            <div class="row">
              <Button onPress={() => show("DS LA JZ SL AJ")}>Try a whole tablet</Button>
              <Button onPress={() => show("DS SL JZ", "6")}>Try part of one</Button>
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
