// Where the built-in broker listens.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BrokerView } from "../../setup/view.ts";
import { Confirm } from "../dialog.tsx";
import { Entry, Form, type Tab } from "./form.tsx";

type BrokerProps = Pick<Tab, "post"> & { broker: BrokerView };

export function OpenBroker({ broker: { addresses, port }, post }: BrokerProps): JSX.Element {
  const has = addresses.join(", ") || "no network";
  return (
    <Form onSend={(fields) => post("broker", fields)}>
      <Entry
        name="address"
        label="This computer's address on the props' network"
        initial={addresses.length === 1 ? addresses[0] : ""}
        note={`It has ${has}. Make the address a fixed one in your router, and let port ${port} and ping through the firewall.`}
      />
      <div class="buttons">
        <button>Open the broker to that network</button>
      </div>
    </Form>
  );
}

export function BrokerSheet({ broker, post }: BrokerProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { address, port } = broker;
  return (
    <section class="sheet stack">
      <header>
        <h2>The broker</h2>
        {address && <button onClick={() => setAsking(true)}>Close to the network</button>}
      </header>
      <p>
        {address
          ? `It is open to the props' network at ${address}, port ${port}.`
          : `It listens on this computer alone, at port ${port}. That is enough for USB props.`}{" "}
        To get the login for room software, run this on the console's computer, as the user who runs
        the console:
      </p>
      <code class="command">{broker.loginCommand}</code>
      {!address && <OpenBroker broker={broker} post={post} />}
      {isAsking && (
        <Confirm
          title="Close the broker to the network?"
          yes="Yes, close it"
          onYes={() => post("broker")}
          onClose={() => setAsking(false)}
        >
          WiFi props play on, but the console cannot reach them until you open it again.
        </Confirm>
      )}
    </section>
  );
}
