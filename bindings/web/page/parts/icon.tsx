import type { JSX } from "preact";

/** Strokes on a grid of 24. */
const PATHS = {
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3.5 2",
  golem: "M7 3h10v9H7zM4 21v-5h16v5zM12 12v4M10 7v1M14 7v1",
  glyph: "M2 18 6.5 6 11 18M3.5 14h6M15 6h7l-7 12h7",
  maze: "M8 3h13v13M16 21H3V8M3 12h5V8M12 3v9h4V8M8 16h8v5",
  world: "M8 11a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM11.5 12.5 20 4M17 7l3 3M14 10l2 2",
  bulk: "M5 20V5M10 20V10M15 20v-6M20 20v-3",
  L: "M20 12H4M10 6l-6 6 6 6",
  R: "M4 12h16M14 6l6 6-6 6",
  U: "M12 20V4M6 10l6-6 6 6",
  D: "M12 4v16M6 14l6 6 6-6",
  clockwise: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  "counter-clockwise": "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 3.5v5h5",
  across: "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
  flag: "M6 21V4h12l-3 4 3 4H6",
  check: "M5 12.5l4.5 4.5L19 7",
  alert: "M12 3 2 20h20zM12 10v4M12 17v.1",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8v.1",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  undo: "M8 4 4 8l4 4M4 8h10a6 6 0 0 1 0 12h-4",
  bulb: "M9 17h6M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
