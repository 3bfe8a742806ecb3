import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Fault } from "../work/protocol";
import { Icon } from "./icon";
import { describe } from "./words";

/** Half-typed text is mostly wrong, so a fault waits for a pause in the typing. */
const PAUSE_MS = 600;
const MOST_GROWN_ROWS = 4;

interface Props {
  label: string;
  /** The field of the request that this fills. Faults in other fields are passed over. */
  name: string;
  value: string;
  onInput: (value: string) => void;
  faults?: (Fault | undefined)[];
  hint?: ComponentChildren;
  placeholder?: string;
  /** For a board or a file, whose lines must not wrap. */
  rows?: number;
  isNumeric?: boolean;
}

/** Selects the character, or else the line, at which a fault lies. Columns count code points. */
function select(area: HTMLTextAreaElement, { line, column }: Fault): void {
  const lines = area.value.split("\n");
  const row = (line ?? 1) - 1;
  const start = lines.slice(0, row).reduce((length, text) => length + text.length + 1, 0);
  const characters = [...(lines[row] ?? "")];
  const offset = (count: number): number => start + characters.slice(0, count).join("").length;
  area.focus();
  area.setSelectionRange(offset((column ?? 1) - 1), offset(column ?? characters.length));
}

/** Always a text area, since an input would silently join pasted lines. */
export function Field(props: Props): JSX.Element {
  const { label, name, value, onInput, faults, hint, placeholder, rows, isNumeric } = props;
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [isTyping, setTyping] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setTyping(false), PAUSE_MS);
    return (): void => clearTimeout(timer);
  }, [value, isTyping]);
  const fault = isTyping ? undefined : faults?.find((fault) => fault?.field === name);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        ref={area}
        class={rows ? "block" : "line"}
        rows={rows ?? value.split("\n", MOST_GROWN_ROWS).length}
        wrap={rows ? "off" : "soft"}
        value={value}
        placeholder={placeholder}
        inputMode={isNumeric ? "numeric" : "text"}
        enterkeyhint={rows ? "enter" : "done"}
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        spellcheck={false}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-fault ${id}-hint`}
        onInput={(event) => {
          setTyping(true);
          onInput(event.currentTarget.value);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || rows) return;
          event.preventDefault();
          // On a phone this puts the keyboard away, and uncovers the answer.
          if (matchMedia("(pointer: coarse)").matches) event.currentTarget.blur();
        }}
      />
      <div id={`${id}-fault`} aria-live="polite">
        {fault && (
          <p class="fault">
            <Icon name="alert" />
            <span>
              {describe(fault)}{" "}
              {fault.line !== null && (
                <button type="button" class="link" onClick={() => area.current && select(area.current, fault)}>
                  Show me
                </button>
              )}
            </span>
          </p>
        )}
      </div>
      <p id={`${id}-hint`} class="hint">
        {hint}
      </p>
    </div>
  );
}

interface CheckProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Check({ label, isOn, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
