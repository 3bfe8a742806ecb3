import type { Fault } from "../work/protocol";

export function figure(count: number | bigint): string {
  return count.toLocaleString("en");
}

export function counted(count: number | bigint, noun: string): string {
  return `${figure(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** A message of the library's, made a sentence. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

export function describe({ line, column, cause }: Fault): string {
  const place = [line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  return sentence(place ? `${place}: ${cause}` : cause);
}

/** The name of each move's letter. */
export const MOVES: Readonly<Record<string, string>> = { L: "left", R: "right", U: "up", D: "down", W: "wait" };

/** Short enough to read out or to copy by hand. */
export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}
