// The USB cable to a physical prop.
import { nameOwnPlacesIn } from "../../../host/crash/own-places.ts";
import { connect } from "../../../host/serial-link.ts";

/** Connects, or throws with the place of any crash that kept the prop from answering. */
export const connectToProp: typeof connect = (port) =>
  connect(port).catch((error: Error) => {
    throw Object.assign(error, { message: nameOwnPlacesIn(error.message) });
  });

/** Closes what has been opened, unless the work that makes it ready succeeds. */
export async function closeOnFailure<Result>(
  opened: { close(): Promise<void> },
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    await opened.close();
    throw error;
  }
}
