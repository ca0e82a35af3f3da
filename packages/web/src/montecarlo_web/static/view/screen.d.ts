// The values of montecarlo_core/display/values.py, which explains them, as JSON.

export type Highlight = "picked" | "hinted" | "blamed";

export interface Spot {
  id: string;
  x: number;
  y: number;
  covered_by: string[];
  depth: number;
  card: string | null;
  face_down: boolean;
  size: number;
  free: boolean;
  marks: Highlight[];
  name: string;
  caption: string;
}

export interface Cards {
  places: Spot[];
  stock: Spot | null;
  waste: Spot | null;
  is_grid: boolean;
  can_fold: boolean;
  stock_shows: boolean;
  passes: string;
  faces: OwnFace[];
}

export interface OwnFace {
  card: string;
  label: string;
  colour: "black" | "red" | "blue" | "green";
}

export interface Flight {
  card: string | null;
  path: string[];
  from_stock: boolean;
}

export interface Motion {
  number: number;
  leaving: Flight[];
  moving: Flight[];
  beneath: Flight[];
  backwards: boolean;
  turning: Flight[];
}

export interface Action {
  id: string;
  label: string;
  keys: string[];
  enabled: boolean;
  priority: 0 | 1 | 2;
  primary: boolean;
  about: string;
  chosen: boolean | null;
  marks: Highlight[];
  picture: Cards | null;
  aside: Action | null;
  value: string;
  icon: string;
}

export interface Message {
  text: string;
  tone: "plain" | "good" | "bad";
}

export interface Counter {
  label: string;
  value: string;
  id: string;
}

export interface Chart {
  points: { chance: number | null; mark: string | null; symbol: string }[];
  current: number;
  title: string;
  legend: Counter[];
}

export interface Table {
  kind: "game" | "puzzle" | "replay" | "review";
  title: string;
  details: string[];
  counters: Counter[];
  cards: Cards;
  actions: Action[];
  deal: Action | null;
  note: Message;
  banner: Message | null;
  takes_picks: boolean;
  is_over: boolean;
  celebrate: boolean;
  motion: Motion | null;
  chart: Chart | null;
  spoken: string;
  link: string | null;
  guided: boolean;
  share_text: string;
  today: Action[];
  legend: Counter[];
}

export interface Day {
  label: string;
  state: "done" | "late" | "missed" | "today" | "future";
  name: string;
  id: string | null;
}

export interface Row {
  heading: string;
  text: string;
  facts: Counter[];
  picture: Cards | null;
  weekdays: string[];
  weeks: Day[][];
  choices: Action[];
  columns: number;
}

export interface Page {
  id: string;
  title: string;
  rows: Row[];
  buttons: Action[];
  entry: { label: string; error: string } | null;
  is_question: boolean;
}

export interface Look {
  theme: string;
  four_colour: boolean;
  motion: boolean;
  language: string;
  sound: boolean;
  vibration: boolean;
}

export interface Screen {
  table: Table;
  page: Page | null;
  look: Look;
  depth: number;
  update_in: number | null;
  closed: boolean;
}

// What passes between the view and the rest of the app.

/** When, in seconds, and where or by which key. See display/double_taps.py. */
export type Tap = { time: number; x: number; y: number } | { time: number; key: string };

export type Press = (action: { id: string }, tap: Tap) => void;

/** A method of the core's Presenter, and its arguments. */
export type Command =
  | ["press", string, string, Tap]
  | ["pick", string | null, Tap]
  | ["drag", string, string | null]
  | ["go_to", number]
  | ["back"];

export type Send = (...command: Command) => void;

/** The app's own news. One that is `blocking` covers the table. */
export interface Notice {
  text: string;
  /** It changes often, so a screen reader does not say it. */
  percent?: string;
  tone: "plain" | "bad";
  blocking: boolean;
  button?: { label: string; run(): void };
}

export interface View {
  show(screen: Screen): void;
  /** Replaces the rules and tips below the cards. */
  showAbout(rows: Row[]): void;
  showNotice(notice: Notice | null): void;
}
