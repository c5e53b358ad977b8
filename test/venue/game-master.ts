// A game master's page: it follows the feed, and sends commands as console/page/api.ts does.
import { WebSocket } from "ws";
import { deadlineOf, type PropView, type Update } from "../../console/view.ts";
import { TOKEN, type ConsoleProcess } from "./console-process.ts";
import type { StormProp } from "./prop.ts";

export interface Answer {
  readonly isDone: boolean;
  readonly text: string;
}

const HELP = /^(skip|forgive|addtime)/;

export class GameMaster {
  logRevision = -1;
  private readonly cards = new Map<string, PropView & { statusAtMs: number }>();
  private feed: WebSocket | undefined;
  private readonly reopener = setInterval(() => this.open(), 20);

  constructor(
    readonly name: string,
    private readonly app: ConsoleProcess,
  ) {}

  get isLive() {
    return this.cards.size > 0;
  }

  cardOf({ id }: StormProp) {
    return this.cards.get(id);
  }

  /** It is composed at once, from the card as it stands. */
  command(prop: StormProp, line: string) {
    const { status, statusAtMs } = this.cardOf(prop) ?? {};
    if (!status) return Promise.resolve({ isDone: false, text: "No card, so nothing was sent." });
    const { game, stage, strikes, timeLimit } = status;
    const before = deadlineOf(status, performance.now() - statusAtMs!);
    const seen = HELP.test(line) ? `,stage=${stage},strikes=${strikes},limit=${timeLimit}` : "";
    const conditions = `if game=${game},before=${before}${seen}`;
    return this.request(`props/@${prop.id}/command`, `${conditions} ${line}`);
  }

  async request(path: string, body?: string): Promise<Answer> {
    try {
      const response = await fetch(`${this.app.origin}/api/${path}`, {
        method: body === undefined ? "GET" : "POST",
        headers: { Authorization: `Bearer ${TOKEN}` },
        body,
      });
      return { isDone: response.ok, text: await response.text() };
    } catch {
      return { isDone: false, text: "The console's computer did not answer." };
    }
  }

  close() {
    clearInterval(this.reopener);
    this.feed?.terminate();
  }

  private open() {
    const { origin } = this.app;
    if (this.feed || !origin) return;
    this.feed = new WebSocket(`${origin.replace("http", "ws")}/api/feed?token=${TOKEN}`)
      .on("message", (json) => this.apply(JSON.parse(`${json}`)))
      // "close" follows.
      .on("error", () => {})
      .on("close", () => {
        this.feed = undefined;
        this.cards.clear();
      });
  }

  private apply({ changed, keys, logRevision }: Update) {
    for (const view of changed) {
      this.cards.set(view.key, { ...view, statusAtMs: performance.now() - view.statusAgeMs });
    }
    for (const key of this.cards.keys()) if (!keys.includes(key)) this.cards.delete(key);
    this.logRevision = logRevision;
  }
}
