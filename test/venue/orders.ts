// Game masters press a button at the same moment, and each answer is held against the board.
import type { GameMaster } from "./game-master.ts";
import type { StormProp } from "./prop.ts";
import type { Report } from "./report.ts";
import { isSolved } from "./truth.ts";

/** Well inside a command's lifetime, which the board's own clock judges. */
const HURRY_MS = 1000;
/** After this long, a command that got no answer can no longer run. */
const LIFETIME_MS = 7000;
/** Any other answer promises that it was done, or that nothing was. */
const UNSURE = /did not answer|restarted before|was unplugged|stopped answering|"unknown"/;

/** Whether this is what the board does when it carries the command out. */
function isEffect(line: string, happening: any) {
  const [verb, word] = line.split(" ");
  if (verb === "reset") return happening.type === "game";
  if (verb === "say") return happening.type === "sound" && happening.clip === word;
  if (word === "test") return happening.type === "lock" && happening.on;
  if (verb === "solve") return happening.type === "solved" && happening.by === "override";
  return happening.type === "helped" && happening.how === verb;
}

/** A board that has skipped ahead would find the page's deadline past, so it tells its time anew. */
async function refreshCards(prop: StormProp, masters: GameMaster[]) {
  const [{ isDone, text }] = await answersOf(prop, [
    masters[0].request(`props/@${prop.id}/command`, "status"),
  ]);
  if (!isDone) return;
  const { uptime } = JSON.parse(text);
  const isFresh = (master: GameMaster) => (master.cardOf(prop)?.status.uptime ?? -1) >= uptime;
  await prop.until(() => masters.every(isFresh), "a card misses a status", 0);
}

async function answersOf<Answer>(prop: StormProp, asked: Promise<Answer>[]) {
  let isAnswered = false;
  const answers = Promise.all(asked).finally(() => (isAnswered = true));
  await prop.until(() => isAnswered, "a command is never answered", HURRY_MS);
  return answers;
}

/** True if one of them was told "Done". */
export async function order(report: Report, prop: StormProp, masters: GameMaster[], line: string) {
  await refreshCards(prop, masters);
  const name = line.replace(/ \d+$/, "");
  const { game } = prop;
  let effects = 0;
  const stopCounting = prop.truth.happened.subscribe((happening) => {
    if (isEffect(line, happening)) effects++;
  });
  const sights = new Set(
    masters.map((master) => {
      const status = master.cardOf(prop)?.status;
      return [status?.game, status?.stage, status?.strikes, status?.timeLimit].join();
    }),
  );
  prop.note(`${masters.map((master) => master.name).join(" and ")}: ${line}`);
  const answers = await answersOf(
    prop,
    masters.map((master) => master.command(prop, line)),
  );
  for (const { text } of answers) prop.note(`answer: ${text}`);

  const unsure = answers.filter(({ text }) => UNSURE.test(text)).length;
  const done = answers.filter(({ isDone, text }) => isDone && !UNSURE.test(text)).length;
  // A second Solve, or a second lock test, asks for what is so already.
  const promised = name === "solve" ? 0 : name === "solve test" ? Math.min(done, 1) : done;
  if (unsure) await prop.pass(LIFETIME_MS);
  prop.skipUntil(() => effects >= promised, 50);
  stopCounting();

  const outcome = `"${line}" was answered "Done" ${done} times, and carried out ${effects} times`;
  if (effects < promised || effects > done + unsure) prop.find(outcome);
  if (name === "solve" && done && !isSolved(game)) prop.find(outcome);
  if (["reset", "skip", "forgive", "addtime"].includes(name) && effects > sights.size) {
    prop.find(`${outcome}, for game masters who saw the same`);
  }
  report.count(`done: ${name}`, done);
  report.count(`refused: ${name}`, answers.length - done);
  return done > 0;
}
