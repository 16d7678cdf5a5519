import { list, ofType, oneOf, range, text } from '../check/rules.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import {
  ABORTED,
  type ActionState,
  FORGET,
  PRESSED,
  readEdges,
  type SnapshotPair,
  type Transfer,
} from '../reader/action-state.js';
import { type Duration, duration, toCount } from '../reader/duration.js';
import { History } from '../reader/history.js';
import { ANALOG_LANES, readInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { orderSteps, WINDOW } from './combo-order.js';

type Sideways = 'left' | 'right' | 'forward' | 'back';
type Heading = 'neutral' | 'up' | 'down' | Sideways | `${'up' | 'down'}-${Sideways}`;

/** The actions that a step names. */
type Named<Text> = Text extends Heading ? never : Text extends `${Heading}+${infer Name}` ? Name : Text;

export interface Combos<Name extends string = string> {
  /** The longest move that was completed on this tick. `facing` is negative when `'forward'` is left. */
  match(facing?: number): Name | undefined;
}

export interface CombosSettings {
  /** The longest time from a move's first step to its last. Default 400 ms. */
  readonly window?: Duration;
  /** The leniency: how many wrong inputs may come between a move's steps. Default 3. */
  readonly strays?: number;
}

export interface CombosOptions<Directions extends string = string> extends CombosSettings {
  /** The stick or axis that gives the directions. */
  readonly directions?: Directions;
}

type Moves = Readonly<Record<string, readonly string[]>>;
type Watched = readonly [Slot, ActionState];

// A token is a direction, as 4 + x + 3y, or a button, counted from 9.
const NEUTRAL = 4;
const FIRST_BUTTON = 9;

interface Step {
  readonly token: number;
  /** The direction that must be held with it, or -1 for any. */
  readonly held: number;
}

const MOST_STEPS = 24;
/** Room for the longest move and its strays, with a return to neutral after each. */
const REMEMBERED = 80;
/** A stick counts as pushed along x or y from here, which at full tilt gives eight equal sectors. */
const PUSHED = 0.38;

const SIDEWAYS = ['left', 'right', 'forward', 'back'];
const DIRECTIONS = [
  'neutral',
  'up',
  'down',
  ...['', 'up-', 'down-'].flatMap((up) => SIDEWAYS.map((side) => up + side)),
];

function directionCode(word: string, facing: number): number {
  const across = { left: -1, right: 1, forward: facing, back: -facing };
  const x = across[word.replace(/.*-/, '') as Sideways] ?? 0;
  return NEUTRAL + x + (/down/.test(word) ? 3 : /up/.test(word) ? -3 : 0);
}

const pushed = (level = 0): number => (level >= PUSHED ? 1 : level <= -PUSHED ? -1 : 0);

/** One move, for one facing. */
interface Pattern {
  readonly name: string;
  readonly steps: readonly Step[];
  /** How many inputs have come since it last matched. It may use only those, so that no motion is matched twice. */
  fresh: number;
}

/** Whether the newest input completes the move. Going backwards, the first fit for each step gives the fewest strays. */
function endsWith(entries: Int32Array, { steps, fresh }: Pattern, strays: number): boolean {
  let step = steps.length - 1;
  let spare = strays;
  for (let i = 0; i < fresh; i++) {
    const token = entries[i] >> 4;
    const { token: wanted, held } = steps[step];
    if (token === wanted && (held < 0 || held === (entries[i] & 15))) {
      if (!step--) return true;
    } else if (!i || (token !== NEUTRAL && !spare--)) {
      return false;
    }
  }
  return false;
}

/** Of two moves with as many steps, one that also asks for a held direction is the longer. */
function longestFirst(moves: Moves): [string, readonly string[]][] {
  const weight = (steps: readonly string[]): number => steps.length * 100 + steps.join().split('+').length;
  return Object.entries(moves).sort(([, a], [, b]) => weight(b) - weight(a));
}

class CombosState implements Combos, ActionState {
  readonly #stick: Watched | undefined;
  readonly #buttons: Slot[] = [];
  /** Longest first. Each move stands twice: facing right, then facing left. */
  readonly #patterns: Pattern[];
  /** Each entry is a token, with the direction that was held in its low four bits. */
  readonly #history = new History(REMEMBERED);
  #direction = NEUTRAL;
  /** Indexes in `#patterns`, or -1. */
  #facingRight = -1;
  #facingLeft = -1;
  #window = 0;
  #strays = 0;

  constructor(slot: Slot, others: ReadonlyMap<string, Watched>) {
    const { moves, directions } = slot.options as unknown as CombosOptions & { moves: Moves };
    const named = (...shapes: Slot['shape'][]): string[] =>
      [...others.values()].filter(([other]) => shapes.includes(other.shape)).map(([other]) => other.name);
    if (directions !== undefined) oneOf(named('axis', 'stick'))(directions, `stick or axis for "${slot.name}"`);
    this.#stick = others.get(directions as string);
    const buttons = named('button');
    const words = this.#stick ? DIRECTIONS : [];

    const parse = (step: string, facing: number, move: string): Step => {
      const label = `step of "${move}"${this.#stick ? '' : ' (no `directions` option is given)'}`;
      const plus = buttons.includes(step) ? -1 : step.indexOf('+');
      const last = step.slice(plus + 1);
      if (plus >= 0) oneOf(words)(step.slice(0, plus), label);
      oneOf(plus >= 0 ? buttons : [...buttons, ...words])(last, label);
      if (!buttons.includes(last)) return { token: directionCode(last, facing), held: -1 };
      const [button] = others.get(last) as Watched;
      if (!this.#buttons.includes(button)) this.#buttons.push(button);
      const held = plus < 0 ? -1 : directionCode(step.slice(0, plus), facing);
      return { token: FIRST_BUTTON + this.#buttons.indexOf(button), held };
    };
    this.#patterns = longestFirst(moves).flatMap(([name, steps]) =>
      [1, -1].map((facing) => ({ name, steps: steps.map((step) => parse(step, facing, name)), fresh: 0 })),
    );
  }

  match(facing = 1): string | undefined {
    const index = facing < 0 ? this.#facingLeft : this.#facingRight;
    return index < 0 ? undefined : this.#patterns[index]?.name;
  }

  advance(snapshots: SnapshotPair): boolean {
    this.#history.age(snapshots.step, this.#window);
    this.#facingRight = this.#facingLeft = -1;
    // The direction goes first, so that a button pressed on the same tick ends the motion.
    if (this.#stick) {
      const edges = this.#read(snapshots, this.#stick[0]);
      const { x, y, value } = this.#stick[1] as { x?: number; y?: number; value?: number };
      const direction = NEUTRAL + pushed(x ?? value) + 3 * pushed(y);
      const turned = direction !== this.#direction;
      this.#direction = direction;
      // An analog stick presses a lane a little after it has turned, and that is no second step.
      const { at, size } = this.#stick[0];
      const isTilted = snapshots.now[0] & ANALOG_LANES && readInt(snapshots.now, at, size);
      if ((edges & PRESSED && !isTilted) || (turned && !(edges & (FORGET | ABORTED)))) this.#add(direction);
    }
    for (let i = 0; i < this.#buttons.length; i++) {
      if (this.#read(snapshots, this.#buttons[i]) & PRESSED) this.#add(FIRST_BUTTON + i);
    }
    return this.#history.count > 0 || this.#facingRight >= 0 || this.#facingLeft >= 0;
  }

  /** What happened to any of the slot's lanes. A cancel ends every move that was under way. */
  #read(snapshots: SnapshotPair, slot: Slot): number {
    let edges = 0;
    for (let lane = 0; lane < slot.lanes; lane++) edges |= readEdges(snapshots, slot.nibble + lane);
    if (edges & (FORGET | ABORTED)) this.#history.count = 0;
    return edges;
  }

  #add(token: number): void {
    this.#history.add((token << 4) | this.#direction);
    for (let i = 0; i < this.#patterns.length; i++) {
      const pattern = this.#patterns[i];
      pattern.fresh = Math.min(pattern.fresh + 1, this.#history.count);
      if (!endsWith(this.#history.entries, pattern, this.#strays)) continue;
      pattern.fresh = 0;
      if (i & 1) this.#facingLeft = this.#facingLeft < 0 ? i : Math.min(i, this.#facingLeft);
      else this.#facingRight = this.#facingRight < 0 ? i : Math.min(i, this.#facingRight);
    }
  }

  transfer(transfer: Transfer): void {
    this.#history.transfer(transfer);
    this.#direction = transfer(this.#direction);
    this.#facingRight = transfer(this.#facingRight);
    this.#facingLeft = transfer(this.#facingLeft);
    for (let i = 0; i < this.#patterns.length; i++) this.#patterns[i].fresh = transfer(this.#patterns[i].fresh);
  }

  obey(tuning: readonly [window: number, strays: number]): void {
    [this.#window, this.#strays] = tuning;
  }
}

function checkMoves(moves: unknown, name: string): void {
  ofType('object')(moves, name);
  for (const [move, steps] of Object.entries(moves as Moves)) {
    list(steps, `move "${move}"`);
    range(1, MOST_STEPS)(steps.length, `number of steps in "${move}"`);
    for (const step of steps) text(step, `step of "${move}"`);
  }
}

export const COMBOS: Kind = {
  name: 'combos',
  lanes: 0,
  size: () => 0,
  settings: { window: duration, strays: range(0, 16, true) },
  fixed: { moves: checkMoves, directions: text },
  required: ['moves'],
  map: ({ slot }, tools) =>
    orderSteps(
      slot,
      tools,
      longestFirst(slot.options.moves as Moves).flatMap(([, steps]) => steps),
    ),
  read: (slot, others) => new CombosState(slot, others),
  tune: ({ window = WINDOW, strays = 3, directions, moves }: CombosOptions & { moves: Moves }, base) => [
    toCount(window, base, 1),
    strays,
    directions,
    moves,
  ],
  pulses: ['match', 'matchFacingLeft'],
  field: (action: Combos, name) => action.match(name === 'match' ? 1 : -1),
};

/**
 * An action that finds sequences in other actions. A step is a direction (`'down-forward'`), the name of a button
 * (`'punch'`), or a button pressed while a direction is held (`'forward+punch'`). It takes no room in the snapshot.
 */
export function combos<const Given extends Moves, Directions extends string = never>(
  moves: Given,
  options?: CombosOptions<Directions>,
): Definition<
  Combos<keyof Given & string>,
  never,
  CombosSettings,
  never,
  NoInfer<Named<Given[keyof Given][number]> | Directions>
> {
  checkMoves(moves, 'moves');
  return define(COMBOS, [], { ...options, moves });
}
