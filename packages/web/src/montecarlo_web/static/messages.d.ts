// What the page and its workers send each other.

/** The name of a method of `Bridge` (bridge/table.py), and its arguments. */
export type Call = [name: string, ...args: unknown[]];

/** The table's answer to each call. See `Bridge.call`. */
export interface Reply {
  /** A `Screen`, as JSON. */
  screen: string;
  /** The `Row`s below the cards, as JSON, if the game or the language has changed. */
  about?: string;
  /** The store's SQLite file, if it has changed. */
  store?: Uint8Array;
  /** That file is a backup, and the bridge waits to hear whether it was stored. */
  is_restoring: boolean;
  /** A file for the player, such as a backup. */
  download?: { name: string; data: Uint8Array<ArrayBuffer> };
  /** The player has pressed Share. */
  shares: boolean;
  /** New jobs, pickled, each with its number. */
  jobs: [number, Uint8Array][];
  /** The numbers of the jobs that are no longer wanted. */
  cancelled: number[];
}

/** A worker can do no more. `cause` is technical, and is shown in small print. */
export interface Failure {
  failure: "download" | "browser" | "memory" | "fault";
  cause: string;
}

/** `progress` is the share of Python that has been downloaded. */
export type FromTable = { reply: Reply } | { progress: number } | Failure;

/** A job's worker is `idle` once it has started, and again after each job. */
export type FromJobs = { idle: true } | { answer: Uint8Array } | Failure;
