// Room software's connection to a broker, which comes back as soon as the broker does.
import mqtt, { type MqttClient } from "mqtt";
import { ROOM_PASSWORD } from "./console-process.ts";

export interface Ears {
  hear(topic: string, text: string, retain: boolean): void;
  loseBroker(): void;
}

export class Subscriber {
  isSubscribed = false;
  private readonly client: MqttClient;

  constructor(port: number, ears: Ears) {
    const login = { username: "room", password: ROOM_PASSWORD };
    const topics = ["+/+/state", "+/+/online", "Room/+/Props/+/outbox", "+/+/+/solved/config"];
    this.client = mqtt
      .connect(`mqtt://127.0.0.1:${port}`, { ...login, reconnectPeriod: 50, resubscribe: false })
      .on("connect", () => this.client.subscribe(topics, (error) => (this.isSubscribed = !error)))
      .on("message", (topic, payload, { retain }) => ears.hear(topic, `${payload}`, retain))
      // "close" follows.
      .on("error", () => {})
      .on("close", () => {
        if (this.isSubscribed) ears.loseBroker();
        this.isSubscribed = false;
      });
  }

  close() {
    this.client.end(true);
  }
}
