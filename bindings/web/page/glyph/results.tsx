import type { JSX } from "preact";
import { Notice, Undecided } from "../parts/notice";
import { counted, figure, sentence } from "../parts/words";
import type { Codewords, Guesses } from "../work/protocol";

/** A longer word is plain text, not a tile for each letter. */
const MOST_TILES = 60;

function Tiles({ word }: { word: string }): JSX.Element {
  if (word.length > MOST_TILES) return <code>{word}</code>;
  return (
    <span class="tiles">
      <span class="unseen">{word}</span>
      {[...word].map((letter, at) => (
        <b key={at} aria-hidden="true">
          {letter}
        </b>
      ))}
    </span>
  );
}

function Words({ title, words }: { title: string; words: string[] }): JSX.Element | null {
  if (words.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="chips words">
        {words.map((word) => (
          <li key={word}>
            <code>{word}</code>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What the pairs make by themselves. Beside guesses, that is only the runs of letters that they form. */
export function Chained({ found, isGuessing }: { found: Codewords; isGuessing: boolean }): JSX.Element {
  const [first, ...others] = found.words;
  if (found.status === "unknown") return <Undecided reason={found.reason} />;
  if (first === undefined) {
    return (
      <>
        {!isGuessing && (
          <Notice tone="warning" title="These pairs make no one word">
            <p>{sentence(found.reason ?? "some are missing")}</p>
            <p>If some are still hidden, give the word’s length to get guesses.</p>
          </Notice>
        )}
        <Words title="Chains" words={found.chains} />
      </>
    );
  }
  if (isGuessing) return <Words title="These pairs alone make" words={found.words} />;
  return (
    <>
      <Notice tone="good" title={others.length > 0 ? "Several codewords fit. The first is" : "The codeword is"}>
        <Tiles word={first} />
      </Notice>
      <Words title={found.more ? `The next ${others.length}, of still more` : "The others"} words={others} />
    </>
  );
}

export function Guessed({ found }: { found: Guesses }): JSX.Element {
  const [least, most] = [BigInt(found.least), BigInt(found.most)];
  const [first] = found.words;
  if (found.status === "unknown") return <Undecided reason={found.reason} />;
  if (found.status === "unsolvable") {
    return (
      <Notice tone="bad" title="No codeword fits">
        Check the pairs and the length.
      </Notice>
    );
  }
  if (most === 1n && first) {
    return (
      <Notice tone="good" title="The codeword is">
        <Tiles word={first} />
      </Notice>
    );
  }
  return (
    <>
      <Notice title={`${least === most ? "" : `From ${figure(least)} to `}${counted(most, "codeword")} fit`}>
        A wrong guess costs nothing. Each pair that you uncover narrows them down.
      </Notice>
      <Words title="Guesses" words={found.words} />
      <Words title="Some of their shapes, with ? for an open letter" words={found.templates} />
    </>
  );
}
