// The page's side of console/server.
import { useEffect, useState } from "preact/hooks";
import { deadlineOf } from "../view.ts";
import type { LiveProp } from "./venue.ts";

/** What the page keeps after the # of its address, where a bookmark or a reload finds it. */
export const ADDRESS = new URLSearchParams(location.hash.slice(1));
export const TOKEN = ADDRESS.get("token") ?? "";

const TIMEOUT_MS = 20_000;

/** Asks once. Nothing is kept to be sent later, so a click while offline does nothing. */
export async function request(path: string, body?: string | Blob): Promise<Response> {
  const response = await fetch(`api/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${encodeURIComponent(TOKEN)}` },
    body,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause) => {
    throw new Error("The console's computer did not answer.", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function askProp<T>(prop: LiveProp, action: string, body?: string | Blob): Promise<T> {
  return (await request(`props/@${prop.key}/${action}`, body)).json();
}

/** It acts on the game that this page shows, within seconds, or not at all. */
export function command<T>(prop: LiveProp, line: string, more: string[] = []): Promise<T> {
  const before = deadlineOf(prop.status, performance.now() - prop.statusAtMs);
  const conditions = [`game=${prop.status.game}`, `before=${before}`, ...more];
  return askProp(prop, "command", `if ${conditions.join()} ${line}`);
}

const RETRY_MS = 2000;

/**
 * The server's JSON at `path`, asked for again whenever `version` changes, and until it comes.
 * With `everyMs` it keeps asking, and forgets an answer that it could not renew.
 */
export function useAnswer<T>(path: string, version: unknown, everyMs?: number): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    let timer: number;
    async function ask(): Promise<void> {
      const json = request(path).then((response) => response.json() as Promise<T>);
      const fresh = await json.catch(() => undefined);
      if (!isWanted) return;
      if (fresh || everyMs) setAnswer(fresh);
      if (!fresh || everyMs) timer = window.setTimeout(ask, everyMs ?? RETRY_MS);
    }
    void ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, version]);
  return answer;
}
