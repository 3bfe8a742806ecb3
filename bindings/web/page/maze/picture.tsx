import type { JSX } from "preact";
import type { Frame, Shift } from "../work/protocol";

/** Each stroke from the middle of a square to a side, with the characters that have it. */
const ARMS = Object.entries({ "h-.5": "═╗╝╣╦╩╬", "h.5": "═╔╚╠╦╩╬", "v-.5": "║╚╝╠╣╩╬", "v.5": "║╔╗╠╣╦╬" });
/** Room for the arrow beside a shifted line, in squares. */
const MARGIN = 0.9;

function corridors(tiles: string[], isKept: (column: number, row: number) => boolean): string {
  const arms = (tile: string, x: number, y: number): string =>
    ARMS.map(([arm, drawn]) => (drawn.includes(tile) ? `M${x} ${y}${arm}` : "")).join("");
  return tiles.map((line, y) => [...line].map((tile, x) => (isKept(x, y) ? arms(tile, x, y) : "")).join("")).join("");
}

function offset(x: number, y: number): string {
  return `${x}px ${y}px`;
}

function travel({ isRow, by }: Shift, times: number): [number, number] {
  return isRow ? [by * times, 0] : [0, by * times];
}

/** The maze after a step. With a duration, the walker first moves, and then a lone shift slides into place. */
export function MazePicture({ frame, duration }: { frame: Frame; duration: number }): JSX.Element {
  const { tiles, shifts, from, movedTo, walker, exit } = frame;
  const [width, height] = [tiles[0]?.length ?? 0, tiles.length];
  const sliding = duration > 0 && shifts.length === 1 ? shifts[0] : undefined;
  const slides = (x: number, y: number): boolean => sliding?.index === (sliding?.isRow ? y : x);
  const [carryX, carryY] = sliding && slides(...movedTo) ? travel(sliding, 1) : [0, 0];
  const line = sliding && corridors(tiles, slides);
  const box = { x: -0.5, y: -0.5, width, height };
  return (
    <svg
      class="maze"
      viewBox={`${-0.5 - MARGIN} ${-0.5 - MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`}
      style={{ "--ratio": (width + 2 * MARGIN) / (height + 2 * MARGIN), "--duration": `${duration}ms` }}
      role="img"
      aria-label={`A maze of ${width} by ${height}. The walker is in column ${walker[0]}, row ${walker[1]}.`}
    >
      <clipPath id="maze-edge">
        <rect {...box} />
      </clipPath>
      <rect class="paper" {...box} />
      {shifts.map(({ isRow, index, by }, at) => (
        <g key={at} class="shift" transform={isRow ? `translate(0 ${index})` : `matrix(0 1 1 0 ${index} 0)`}>
          <rect x="-.5" y="-.5" width={isRow ? width : height} height="1" />
          <path d={by > 0 ? "M-1.3-.4l.7.4-.7.4z" : `M${(isRow ? width : height) + 0.3}-.4l-.7.4.7.4z`} />
        </g>
      ))}
      <g key={frame.step} clip-path="url(#maze-edge)">
        <path class="corridors" d={corridors(tiles, (x, y) => !slides(x, y))} />
        {sliding && (
          <g class="sliding" style={{ "--from": offset(...travel(sliding, -1)) }}>
            {/* What leaves at one end comes in at the other. */}
            {[-1, 0, 1].map((lap) => (
              <path
                key={lap}
                class="corridors"
                d={line}
                transform={`translate(${sliding.isRow ? `${lap * width} 0` : `0 ${lap * height}`})`}
              />
            ))}
          </g>
        )}
        <rect class="exit" x={exit[0] - 0.42} y={exit[1] - 0.42} width=".84" height=".84" />
        <circle
          class="walker"
          r={Math.max(0.36, width / 36)}
          style={{
            translate: offset(...walker),
            "--from": offset(...from),
            "--moved": offset(...movedTo),
            "--carried": offset(movedTo[0] + carryX, movedTo[1] + carryY),
          }}
        />
      </g>
    </svg>
  );
}
