// Asks under one name on the broker. Replies carry no id, and other programs send commands too, so
// this watches the command topic: the n-th reply answers the n-th command that passed there.
import { REPLY_TYPES, type Reply } from "../../firmware/prop/messages.ts";
import type { PropConnection } from "../props/prop.ts";
import { partsOf } from "../untrusted.ts";
import { COMMAND_LIFETIME_MS } from "../view.ts";

const MAX_UNANSWERED = 64;

/** How a namesake answers a line that names another chip, even one that needs an update. */
const NOT_FOR_ME = /^(that was meant for another prop|there is no command "if")/;

interface Question {
  readonly verb: string;
  readonly hasIf: boolean;
  isOurs?: true;
  /** One of ours, until the broker shows it back. */
  unseenText?: string;
  settle(outcome: Reply | Error): void;
}

function couldAnswer(reply: Reply, { verb }: Question): boolean {
  return reply.type === "error" || reply.type === (REPLY_TYPES.includes(verb) ? verb : "ok");
}

export class BrokerLine implements PropConnection {
  readonly usb = null;
  private unanswered: Question[] = [];

  constructor(
    private readonly name: string,
    private readonly publish: (command: string) => void,
  ) {}

  async ask(command: string): Promise<Reply> {
    if (this.unanswered.length >= MAX_UNANSWERED) {
      throw new Error(`${this.name} has too many commands waiting, so nothing was sent.`);
    }
    return new Promise((resolve, reject) => {
      this.publish(command);
      const question = this.expect(command, (outcome) =>
        outcome instanceof Error ? reject(outcome) : resolve(outcome),
      );
      question.isOurs = true;
      question.unseenText = command;
    });
  }

  sawCommand(command: string): void {
    const ours = this.unanswered.find((question) => question.unseenText === command);
    if (ours) {
      ours.unseenText = undefined;
      this.unanswered = [...this.unanswered.filter((other) => other !== ours), ours];
    } else if (this.unanswered.length < MAX_UNANSWERED) {
      this.expect(command, () => {});
    }
  }

  sawReply(reply: Reply): void {
    if (reply.type === "error" && NOT_FOR_ME.test(reply.message)) {
      return this.unanswered.find(({ isOurs, hasIf }) => hasIf && !isOurs)?.settle(reply);
    }
    const fitting = this.unanswered.filter((question) => couldAnswer(reply, question));
    // A broker may forbid reading the command topic, and then none of ours is ever seen.
    (fitting.find((question) => question.unseenText === undefined) ?? fitting[0])?.settle(reply);
  }

  abandon(): void {
    for (const question of this.unanswered) question.settle(this.silence());
  }

  private silence(): Error {
    return new Error(`${this.name} did not answer. Look at its state before you try again.`);
  }

  private expect(command: string, tell: Question["settle"]): Question {
    const timer = setTimeout(() => question.settle(this.silence()), COMMAND_LIFETIME_MS);
    const { verb, conditions } = partsOf(command);
    const question: Question = {
      verb,
      hasIf: Object.keys(conditions).length > 0,
      settle: (outcome) => {
        clearTimeout(timer);
        this.unanswered = this.unanswered.filter((other) => other !== question);
        tell(outcome);
      },
    };
    this.unanswered.push(question);
    return question;
  }
}
