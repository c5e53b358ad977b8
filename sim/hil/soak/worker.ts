// A process and not a thread, since an emulated chip's engine may not be freed beside another.
import { playBatch, type SoakOptions } from "./soak.ts";

process.on("message", ([options, batch]: [SoakOptions, number]) => {
  process.send?.(playBatch(options, batch));
});
