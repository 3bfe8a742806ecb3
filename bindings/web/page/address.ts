// The puzzle lives in the address, as in `#clock?values=2+2+1+1+3+2&visited=a,c`. A fragment never reaches a server.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

export type Params = Readonly<Record<string, string | undefined>>;

/** What every view gets: its part of the address, and a way to change some of it. `undefined` removes a field. */
export interface ViewProps {
  params: Params;
  update: (change: Params | ((now: Params) => Params)) => void;
}

/** Firefox takes an address of up to 1 MiB. */
const MOST_CHARACTERS = 900_000;
/** Browsers drop or refuse rewrites that come too fast, so one that did not take is made again. */
const RETRY_MS = 1000;

function encode(params: Params): string | undefined {
  const fields = Object.entries(params).filter((field): field is [string, string] => field[1] !== undefined);
  if (fields.some(([, value]) => value.length > MOST_CHARACTERS)) return undefined;
  const query = new URLSearchParams(fields).toString().replaceAll("%2C", ",");
  return query.length > MOST_CHARACTERS ? undefined : query;
}

/** Every tab's link is needed at every change, and one of them may hold a whole file. */
const encoded = new WeakMap<Params, string | undefined>();

/** The fragment for a view, or nothing if it would be too long. */
function fragment(view: string, params: Params): string | undefined {
  if (!encoded.has(params)) encoded.set(params, encode(params));
  const query = encoded.get(params);
  return query === undefined ? undefined : `#${view}${query && `?${query}`}`;
}

interface State {
  view: string;
  /** Each view keeps its puzzle while another is shown. */
  kept: Readonly<Record<string, Params>>;
  /** Counts the addresses that came from outside, each of which starts its view afresh. */
  visit: number;
}

function read(url: string, views: readonly string[], before: State): State {
  const [, name = "", query] = /^#([^?]*)(?:\?(.*))?$/s.exec(new URL(url).hash) ?? [];
  const view = views.includes(name) ? name : (views[0] ?? "");
  const kept = before.kept[view] ?? {};
  const wasTooLong = fragment(view, kept) === undefined;
  const params = query === undefined && wasTooLong ? kept : Object.fromEntries(new URLSearchParams(query));
  return { view, kept: { ...before.kept, [view]: params }, visit: before.visit + 1 };
}

export interface Address extends ViewProps {
  view: string;
  visit: number;
  isTooLong: boolean;
  linkTo: (view: string) => string;
}

export function useAddress(views: readonly string[]): Address {
  const [state, setState] = useState(() => read(location.href, views, { view: "", kept: {}, visit: 0 }));
  const { view, kept, visit } = state;
  const linkTo = (view: string): string => fragment(view, kept[view] ?? {}) ?? `#${view}`;

  useEffect(() => {
    // A rewrite may have come between the change and its event, so only the event knows the new address.
    const follow = ({ newURL }: HashChangeEvent): void => setState((before) => read(newURL, views, before));
    addEventListener("hashchange", follow);
    return (): void => removeEventListener("hashchange", follow);
  }, []);

  useLayoutEffect(() => {
    const wanted = linkTo(view);
    let retry: number | undefined;
    const write = (): void => {
      try {
        history.replaceState(null, "", wanted);
      } catch {
        // Safari throws where others ignore the call.
      }
      if (location.hash !== wanted) retry = window.setTimeout(write, RETRY_MS);
    };
    write();
    return (): void => clearTimeout(retry);
  }, [state]);

  const update: ViewProps["update"] = (change) =>
    setState((before) => {
      const now = before.kept[view] ?? {};
      const params = { ...now, ...(typeof change === "function" ? change(now) : change) };
      return { ...before, kept: { ...before.kept, [view]: params } };
    });
  const params = kept[view] ?? {};
  return { view, visit, params, update, linkTo, isTooLong: fragment(view, params) === undefined };
}
