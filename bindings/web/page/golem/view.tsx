import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ViewProps } from "../address";
import { Button } from "../parts/button";
import { Field } from "../parts/field";
import { Activity, Notice } from "../parts/notice";
import { describe, MOVES, randomSeed } from "../parts/words";
import type { Piece, Square } from "../work/protocol";
import { useJob } from "../work/use-job";
import { BoardPicture, nameOf, pieceName, toward } from "./board";
import { Controls } from "./controls";
import "./golem.css";
import { Status } from "./status";

export function GolemView({ params, update }: ViewProps): JSX.Element {
  const { level, seed = null, at = "", moves = "" } = params;
  const drawn = useJob("drawLevel", level === undefined ? { seed } : null);
  const text = level ?? drawn.value;
  const game = text === undefined ? null : { text, at, moves };
  const play = useJob("playLevel", game);
  const board = play.value;
  const [isHinting, setHinting] = useState(false);
  const advice = useJob("hint", isHinting && board ? game : null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [placing, setPlacing] = useState<{ lifted?: Piece } | null>(null);
  const [isEditorOpen, setEditorOpen] = useState(level !== undefined);
  const stray = [drawn.fault, play.fault].find((fault) => fault && fault.field !== "text" && fault.field !== "at");

  // Keys may come faster than answers, so each is noted at once, and those that were not allowed are dropped here.
  useLayoutEffect(() => {
    if (play.fault) setEditorOpen(true);
    if (!board || !play.isFresh || board.played === moves) return;
    setRefusal(board.refusal);
    update((now) => (now.moves === moves ? { moves: board.played || undefined } : {}));
  }, [board, play.fault]);

  const change: ViewProps["update"] = (change) => {
    setRefusal(null);
    setPlacing(null);
    update(change);
  };
  const move = (letter: string): void => change((now) => (board ? { moves: (now.moves ?? "") + letter } : {}));
  const undo = (): void => change((now) => ({ moves: now.moves?.slice(0, -1) || undefined }));
  const load = (level?: string, seed?: string): void => change({ level, seed, at: undefined, moves: undefined });

  const tap = ([column, row]: Square): void => {
    if (!board) return;
    const there = board.pieces.find(({ at }) => at[0] === column && at[1] === row);
    if (!placing) {
      const [x, y] = board.pieces.find(({ letter }) => letter === "P")?.at ?? [column, row];
      if (Math.abs(column - x) !== Math.abs(row - y)) move(toward(column - x, row - y));
    } else if (there) {
      setPlacing({ lifted: there });
    } else if (placing.lifted && (board.ground[row]?.[column] ?? "gap") !== "gap") {
      const square = (piece: Piece): string => nameOf(board, piece === placing.lifted ? [column, row] : piece.at);
      update({ at: board.pieces.map((piece) => `${piece.letter}=${square(piece)}`).join(","), moves: undefined });
      setPlacing({});
    }
  };

  const hint = placing ? undefined : advice.value?.moves[0];
  return (
    <div class="split">
      <div class="stage" inert={!board}>
        {play.last && (
          <BoardPicture board={play.last} hint={hint} lifted={placing?.lifted} onTap={tap} onSwipe={move} />
        )}
      </div>
      <div class="stack">
        <div role="status">
          {stray && <Notice tone="bad">The address is wrong. {describe(stray)}</Notice>}
          {play.fault && !stray && (
            <Notice tone="warning" title="This is no level yet">
              See what is wrong below.
            </Notice>
          )}
          {placing && (
            <Notice title={placing.lifted ? `Tap the square for ${pieceName(placing.lifted)}` : "Tap a piece"}>
              Make the board match your game.
            </Notice>
          )}
          {board && !placing && <Status board={board} hint={advice.value} refusal={refusal} />}
        </div>
        {play.last && (
          <Controls
            isHinting={isHinting}
            hint={hint}
            onMove={move}
            onUndo={moves !== "" && undo}
            onHint={() => {
              change({});
              setHinting(!isHinting);
            }}
          />
        )}
        <Activity job={drawn} />
        <Activity job={play} />
        <Activity job={advice} />
        <div class="row">
          <Button onPress={moves + at !== "" && (() => change({ at: undefined, moves: undefined }))}>Restart</Button>
          <Button kind={placing ? "primary" : ""} onPress={board && (() => setPlacing(placing ? null : {}))}>
            {placing ? "Done placing" : "Place the pieces"}
          </Button>
        </div>
        {advice.value?.moves && (
          <section>
            <h2>The shortest way from here</h2>
            <p>{[...advice.value.moves].map((letter) => MOVES[letter]).join(", ")}</p>
          </section>
        )}
        <p class="hint">
          You are P. Each time you move, golem S jumps the same way and O the opposite way; C and A jump a quarter turn
          clockwise and anticlockwise. Swipe, tap a square, or use the arrow keys. Z undoes, and H gives hints.
        </p>
        <details class="card stack" open={isEditorOpen} onToggle={(event) => setEditorOpen(event.currentTarget.open)}>
          <summary>Another level</summary>
          <div class="row">
            <Button onPress={() => load()}>The game’s</Button>
            <Button onPress={() => load(undefined, randomSeed())}>Random</Button>
          </div>
          <Field
            label="Level"
            name="text"
            value={text ?? ""}
            onInput={load}
            faults={[play.fault]}
            rows={8}
            hint="Write . for floor, * for a goal, # for no square, and P, S, O, C or A for a piece: in lower case if it stands on a goal."
          />
          <Field
            label="Where the pieces start, if not as written"
            name="at"
            value={at}
            onInput={(at) => change({ at: at || undefined, moves: undefined })}
            faults={[play.fault]}
            placeholder="P=c4,S=c6,O=c2"
          />
        </details>
      </div>
    </div>
  );
}
