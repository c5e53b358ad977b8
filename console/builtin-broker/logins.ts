// Who the built-in broker lets in.
import { EventEmitter } from "node:events";
import { builtinUserOf } from "../../host/settings/identity.ts";
import type { Venue } from "../props/venue.ts";
import { sameSecret } from "../refusal.ts";
import { ALL_RIGHTS, propRights, roomRights, type Rights } from "./rights.ts";
import { ROOM_USER, digestOf, newPassword, type Secrets } from "./secrets.ts";

/** As a prop's settings. */
export type PropLogin = Record<"mqtt-user" | "mqtt-password", string>;

/** `ended` tells of a user whose password or rights no longer hold. */
export class Logins extends EventEmitter<{ ended: [user: string] }> {
  /** New at each start, and never stored. */
  readonly forConsole = { username: "console", password: newPassword() };

  constructor(
    private readonly secrets: Secrets,
    private readonly prefix: string,
    venue: Venue,
  ) {
    super();
    if (!secrets.stored.roomPassword) secrets.change({ roomPassword: newPassword() });
    venue.on("holder", (name, prop) => {
      try {
        // Only a cable proves which prop this is.
        if (prop?.line?.usb && prop.status.id) this.followName(prop.status.id, name);
      } catch (error) {
        venue.report("disk", `The login of ${name} cannot be saved: ${(error as Error).message}`);
      }
    });
  }

  /** Undefined for a wrong login. */
  rightsOf(user: string, password: string): Rights | undefined {
    const { roomPassword, logins } = this.secrets.stored;
    if (user === this.forConsole.username && sameSecret(password, this.forConsole.password)) {
      return ALL_RIGHTS;
    }
    if (user === ROOM_USER && roomPassword && sameSecret(password, roomPassword)) {
      return roomRights(this.prefix);
    }
    const login = logins.find((each) => each.user === user);
    const isRight = login && sameSecret(digestOf(password), login.digest);
    return isRight ? propRights(this.prefix, login) : undefined;
  }

  has(id: string): boolean {
    return this.secrets.stored.logins.some(({ user }) => user === builtinUserOf(id));
  }

  /** It takes the place of any login that this chip or this name had. */
  issue(id: string, name: string): PropLogin {
    const [user, password] = [builtinUserOf(id), newPassword()];
    const others = this.secrets.stored.logins.filter((it) => it.user !== user && it.name !== name);
    this.store([...others, { user, name, digest: digestOf(password) }]);
    return { "mqtt-user": user, "mqtt-password": password };
  }

  revoke(id: string): void {
    this.store(this.secrets.stored.logins.filter(({ user }) => user !== builtinUserOf(id)));
  }

  /** A renamed prop gets the topics of its new name, unless they are another's. */
  private followName(id: string, name: string): void {
    const { logins } = this.secrets.stored;
    if (!this.has(id) || logins.some((login) => login.name === name)) return;
    this.store(
      logins.map((login) => (login.user === builtinUserOf(id) ? { ...login, name } : login)),
    );
  }

  private store(logins: Secrets["stored"]["logins"]): void {
    const ended = this.secrets.stored.logins.filter((login) => !logins.includes(login));
    this.secrets.change({ logins });
    for (const { user } of ended) this.emit("ended", user);
  }
}
