// Home Assistant's Solved sensor of each prop, made from its discovery message, with the automation
// that the docs advise: from `off` to `on`, and not from `unavailable`.
import type { StormProp } from "./prop.ts";

/** As much of Jinja as `{{ 'ON' if CONDITION else 'OFF' }}` needs. */
function isOn(template: string, json: string) {
  const [, condition] = /^\{\{ 'ON' if (.+) else 'OFF' \}\}$/.exec(template)!;
  const script = condition.replace(/ and /g, " && ").replace(/ or /g, " || ").replace(/not /g, "!");
  return new Function("value_json", `return ${script}`)(JSON.parse(json));
}

export class HomeAssistant {
  private readonly configs = new Map<StormProp, any>();
  /** The last on each topic. One may come before the discovery that names its topic. */
  private readonly messages = new Map<string, { text: string; atMs: number }>();

  constructor(
    private readonly props: StormProp[],
    private readonly onSolved: (prop: StormProp) => void,
  ) {}

  stateOf(prop: StormProp): "on" | "off" | "unavailable" {
    const config = this.configs.get(prop);
    const state = this.messages.get(config?.state_topic);
    const isOnline = this.messages.get(config?.availability_topic)?.text === "online";
    const isFresh = state?.text && prop.bench.nowMs - state.atMs < config.expire_after * 1000;
    if (!isOnline || !isFresh) return "unavailable";
    return isOn(config.value_template, state.text) ? "on" : "off";
  }

  /** The status that the sensor last read. */
  statusOf(prop: StormProp) {
    return JSON.parse(this.messages.get(this.configs.get(prop)?.state_topic)?.text || "{}");
  }

  hear(topic: string, text: string) {
    const prop = this.props.find(({ name }) => topic.includes(`${name}/`));
    if (!prop) return;
    if (topic === `homeassistant/binary_sensor/stumbles_${prop.name}/solved/config`) {
      this.configs.set(prop, text ? JSON.parse(text) : undefined);
      return;
    }
    if (topic.endsWith("/online")) prop.note(`Home Assistant reads "${text}" on ${topic}`);
    const before = this.stateOf(prop);
    this.messages.set(topic, { text, atMs: prop.bench.nowMs });
    if (before === "off" && this.stateOf(prop) === "on") this.onSolved(prop);
  }

  loseBroker() {
    this.messages.clear();
  }
}
