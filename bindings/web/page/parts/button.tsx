import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon";

interface Props {
  /** Without it the button is disabled, but keeps the focus, so that a keyboard does not lose its place. */
  onPress: (() => void) | false | undefined;
  icon?: IconName;
  /** The name of a button that shows no words. */
  label?: string;
  kind?: string;
  children?: ComponentChildren;
}

export function Button({ onPress, icon, label, kind, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      aria-label={label}
      aria-disabled={!onPress}
      onClick={onPress ? () => onPress() : undefined}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
