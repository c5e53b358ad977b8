// Home Assistant's Solved sensor of each prop, made from its discovery message, with the automation
// that the docs advise: from `off` to `on`, and not from `unavailable`.
import type { StormProp } from "./prop.ts";

interface Sensor {
  config?: any;
  /** The last message on each topic. One may come before the discovery that names its topic. */
  readonly messages: Map<string, { text: string; atMs: number }>;
}

/** As much of Jinja as `{{ 'ON' if CONDITION else 'OFF' }}` needs. */
function isOn(template: string, json: string) {
  const [, condition] = /^\{\{ 'ON' if (.+) else 'OFF' \}\}$/.exec(template)!;
  const script = condition.replaceAll(" and ", " && ").replaceAll("not ", "!");
  return new Function("value_json", `return ${script}`)(JSON.parse(json));
}

export class HomeAssistant {
  private readonly sensors = new Map<StormProp, Sensor>();

  constructor(private readonly onSolved: (prop: StormProp) => void) {}

  stateOf(prop: StormProp): "on" | "off" | "unavailable" {
    const { config, messages } = this.sensorOf(prop);
    const state = messages.get(config?.state_topic);
    const isOnline = messages.get(config?.availability_topic)?.text === "online";
    const isFresh = state?.text && prop.bench.nowMs - state.atMs < config.expire_after * 1000;
    if (!isOnline || !isFresh) return "unavailable";
    return isOn(config.value_template, state.text) ? "on" : "off";
  }

  /** The status that the sensor last read. */
  statusOf(prop: StormProp) {
    const { config, messages } = this.sensorOf(prop);
    return JSON.parse(messages.get(config?.state_topic)?.text || "{}");
  }

  hear(prop: StormProp, topic: string, text: string) {
    const sensor = this.sensorOf(prop);
    if (topic === `homeassistant/binary_sensor/stumbles_${prop.name}/solved/config`) {
      sensor.config = text ? JSON.parse(text) : undefined;
    } else if (topic.startsWith(`stumbles/${prop.name}/`)) {
      const before = this.stateOf(prop);
      sensor.messages.set(topic, { text, atMs: prop.bench.nowMs });
      if (before === "off" && this.stateOf(prop) === "on") this.onSolved(prop);
    }
  }

  loseBroker() {
    for (const { messages } of this.sensors.values()) messages.clear();
  }

  private sensorOf(prop: StormProp) {
    if (!this.sensors.has(prop)) this.sensors.set(prop, { messages: new Map() });
    return this.sensors.get(prop)!;
  }
}
