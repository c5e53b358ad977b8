// Who may do what on the built-in broker. Whoever may publish a command can open a lock.
import { topicsOf } from "../../firmware/prop/topics.ts";
import { jsonOf } from "../../host/lines.ts";
import { builtinUserOf } from "../../host/settings/identity.ts";

export interface Rights {
  mayRead(topic: string): boolean;
  mayWrite(topic: string, payload: Buffer | string): boolean;
}

const XCAPE_INBOX = /^Room\/[^/]+\/Props\/[^/]+\/inbox$/;

/** Topics that start with $ are the broker's own. */
const isOrdinary = (topic: string): boolean => !topic.startsWith("$");

export const ALL_RIGHTS: Rights = { mayRead: isOrdinary, mayWrite: isOrdinary };

export function isCommandTopic(prefix: string, topic: string): boolean {
  return topic === topicsOf(prefix, topic.split("/")[1]).command || XCAPE_INBOX.test(topic);
}

/** It commands every prop but speaks for none, and has any topic outside the prefix to itself. */
export function roomRights(prefix: string): Rights {
  return {
    mayRead: isOrdinary,
    mayWrite: (topic) =>
      topic.startsWith(`${prefix}/`) ? isCommandTopic(prefix, topic) : isOrdinary(topic),
  };
}

/** Its own topics and id alone, so a password that is read out of one prop is good for no other. */
export function propRights(prefix: string, { name, user }: { name: string; user: string }): Rights {
  const topics = topicsOf(prefix, name);
  const own = Object.values(topics);
  return {
    mayRead: (topic) => topic === topics.command || topic === topics.online,
    mayWrite(topic, payload) {
      const id = (jsonOf(payload.toString()) as { id?: unknown } | null | undefined)?.id;
      return own.includes(topic) && (typeof id !== "string" || builtinUserOf(id) === user);
    },
  };
}
