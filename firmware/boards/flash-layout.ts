// Where an upload puts things in a board's flash. docs/storage.md has the map.
import type { FlashArea } from "./wiring.ts";

export interface FlashLayout {
  /** As an upload stores it, with one byte for each keyword. */
  readonly maxBundleBytes: number;
  /** Holds a copy of all that Storage must keep, while an upload rewrites Storage. */
  readonly backupArea: FlashArea;
  /** Once an upload is done with that area, the program fills it. A file in Storage has the rest. */
  readonly runsFromBackupArea: boolean;
}
