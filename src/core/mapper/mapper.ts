import type { ControlInfo, ControlTest } from '../controls/catalog.js';
import { POINTER } from '../controls/names.js';
import { Observed } from '../observed.js';
import type { Member, PlayerAction, PlayerCore } from '../player/player.js';
import { PRESENT } from '../snapshot/bits.js';
import { clockOf, type Layout, type Placed } from '../snapshot/layout.js';
import type { Slot } from '../snapshot/slot.js';
import { type Change, type Control, hears } from '../source/control.js';
import { TickSpan } from '../source/tick-span.js';
import type { BoundAction, Edge, Lane, Link, MapperTools, Mapping, Queue, QueuedEvent } from '../toolkit.js';
import { Edges, type PressStage } from './edges.js';
import { Events } from './events.js';
import { Precedence } from './precedence.js';
import { Router } from './router.js';

export interface MapperOptions {
  /** How many presses of one button may wait for a tick. Default 64. */
  readonly maxWaiting?: number;
  /** After this many milliseconds with no tick, old presses are dropped. Default 2000, or four ticks if that is more. */
  readonly maxStall?: number;
  /** Turns an event's stamp into the game's own time, such as a song's, for `timed` buttons. */
  readonly clock?: (stamp: number) => number;
}

interface MapperObserver {
  routed(event: QueuedEvent): void;
  pressed?(stage: PressStage, lane: Lane, press?: Edge): void;
}

const NO_LINKS: readonly Link[] = [];

const mayPrevent = (action: BoundAction): boolean => action.active && action.slot.options.preventDefault !== false;
const startsShortcuts = ({ modifier }: ControlInfo): boolean => !!modifier && modifier !== 'Shift';

function bind(slot: Placed, queues: Map<unknown, Queue>): BoundAction {
  const { lanesPerQueue = 1, exclusive = false, picksUp = false } = slot.definition.type;
  const lanes = Array.from({ length: slot.lanes }, (_, index): Lane => {
    const nibble = slot.nibble + index;
    const key = slot.options.queue ?? nibble - (index % lanesPerQueue);
    const queue = queues.get(key) ?? { waiting: 0, pressedIn: 0 };
    queues.set(key, queue);
    const counters = { waiting: 0, holders: 0, pressedBy: 0, releasedIn: 0, heldBackIn: 0 };
    return { slot, nibble, queue, exclusive, gates: [], wasDown: false, silent: false, ...counters };
  });
  return { slot, lanes, picksUp, routes: [], links: [], active: false, rank: 0, mapping: undefined };
}

/** Turns a player's events into one snapshot on each tick. */
export class Mapper extends Observed<MapperObserver> implements Member, MapperTools {
  readonly input: Member['input'];
  readonly layout: Layout;
  /** In the order of the layout. */
  readonly actions: readonly BoundAction[];
  /** The tick that is next, or that has just run. */
  readonly span = new TickSpan();
  /** The next snapshot. Beyond its first byte it has been edited only in this range, so a tick costs by what changed. */
  readonly draft: Uint8Array;
  editedFrom: number;
  editedTo = 0;
  readonly events = new Events((event) => this.#route(event));
  readonly edges: Edges = new Edges(this);
  readonly precedence: Precedence;
  readonly router: Router;
  pointing: MapperTools['pointing'];
  readonly tickLength: number;
  readonly realTime: boolean;
  readonly maxWaiting: number;
  maxStall: number;
  readonly clock: MapperTools['clock'];
  /** `listen` is ticking it. */
  listened = false;
  /** Is asked first on each tick, and says whether `createPause` has taken its place. `leave` ends that. */
  standIn: ((leave?: boolean) => boolean) | undefined;

  readonly #player: PlayerCore;
  /** The player's action for each slot, and what the slot's links were made from. */
  readonly #chosen: readonly PlayerAction[];
  readonly #linked: (Pick<PlayerAction, 'routes' | 'added'> & { toggle: boolean })[] = [];
  readonly #timed: readonly Mapping[];
  readonly #updateInput: () => void;

  /** `updateInput` brings the input's own fields in line with the player, before the mapper obeys them. */
  constructor(
    input: Member['input'],
    player: PlayerCore,
    layout: Layout,
    options: MapperOptions,
    updateInput: () => void,
  ) {
    super();
    this.input = input;
    this.#player = player;
    this.layout = layout;
    this.#updateInput = updateInput;
    this.#chosen = layout.slots.map(({ name, definition }) => player.actionFor(name, definition));
    this.draft = new Uint8Array(layout.length).fill(PRESENT, 0, 1);
    this.editedFrom = layout.length;
    this.tickLength = 1000 / input.tickRate;
    this.realTime = !!clockOf(layout);
    this.maxWaiting = options.maxWaiting ?? 64;
    this.maxStall = options.maxStall ?? Math.max(2000, 4 * this.tickLength);
    this.clock = options.clock ?? Number;

    const queues = new Map<unknown, Queue>();
    this.actions = layout.slots.map((slot) => bind(slot, queues));
    this.precedence = new Precedence(input, player);
    this.router = new Router(this.actions, this.precedence, this.edges);
    for (const [i, action] of this.actions.entries())
      action.mapping = layout.slots[i].definition.type.map?.(action, this);
    this.#timed = this.actions.flatMap(({ mapping }) => (mapping?.tick ? mapping : []));
  }

  edit(slot: Slot): Uint8Array {
    this.editedFrom = Math.min(this.editedFrom, slot.nibble >> 1);
    this.editedTo = Math.max(this.editedTo, slot.at + slot.size);
    return this.draft;
  }

  /** Asks the devices that send no events, and says whether the next snapshot may differ from the last. */
  poll(): boolean {
    const { hubs } = this.#player;
    for (let i = 0; i < hubs.length; i++) hubs[i].poll();
    return this.realTime || this.hasNews();
  }

  /** Whether the next snapshot may differ from the last in more than its length. */
  hasNews(): boolean {
    for (let i = 0; i < this.#timed.length; i++) if (this.#timed[i].moving) return true;
    return this.events.count + this.edges.count + this.editedTo > 0 || !!this.pointing?.behind;
  }

  /** Finishes the draft for `span`. */
  tick(): void {
    const { events, edges, span } = this;
    if (events.count) events.take(span);
    if (edges.count) edges.deliver(span);
    for (let i = 0; i < this.#timed.length; i++) this.#timed[i].tick?.(span);
    this.pointing?.endTick();
  }

  #route(event: QueuedEvent): void {
    this.pointing?.hear(event);
    this.router.route(event);
    this.notify('routed', event);
  }

  report(stage: PressStage, lane: Lane, press?: Edge): void {
    const { hubs } = this.#player;
    if (stage === 'dropped' || stage === 'expired') this.input.dropped++;
    // A second input that is ticked inside a loop's tick can show a press from after that tick. A change that the game
    // makes in answer must come after the press.
    for (let i = 0; stage === 'delivered' && i < hubs.length; i++) hubs[i].runningTick?.stretchTo(press as Edge);
    for (let i = 0; i < this.observers.length; i++) this.observers[i].pressed?.(stage, lane, press);
  }

  hear(control: Control, change: Change): void {
    const state = this.router.stateOf(control);
    // A mouse reports all the time, and most games bind none of it.
    if (change !== 'withheld' && (change !== 'nudged' || state.links.length)) this.events.push(state, change);
  }

  claims(control: Control, shortcut?: boolean): boolean {
    const { links } = this.router.stateOf(control);
    for (let i = 0; i < links.length; i++) {
      if (shortcut && !links[i].route.held.some(startsShortcuts)) continue;
      if (mayPrevent(links[i].action) && this.precedence.matches(links[i], control)) return true;
    }
    return false;
  }

  /** The pointer has no default to lose, and is followed through a pause. On-screen controls are not on the element. */
  binds(test: ControlTest): boolean {
    return this.#chosen.some(({ routes }, index) =>
      routes.some(({ control }) => (mayPrevent(this.actions[index]) || control.name === POINTER) && test(control)),
    );
  }

  linksOn(control: Control): readonly Link[] {
    return hears(this.input, control.device) ? this.router.stateOf(control).links : NO_LINKS;
  }

  /** From a loop's tick a change counts from the end of that tick, so a catch-up frame plays as smooth ones would. */
  catchUp(): void {
    this.events.take(this.#player.hubs.find((hub) => hub.runningTick)?.runningTick);
  }

  obey(): void {
    const { actions, router, input } = this;
    this.#updateInput();
    for (const [index, action] of actions.entries()) {
      const { routes, added } = this.#chosen[index];
      const { context, toggle } = action.slot.options;
      const old = this.#linked[index];
      this.#linked[index] = { routes, added, toggle: !!toggle };
      // A hold that began under one rule cannot end under another.
      if (old && (old.routes !== routes || old.toggle !== !!toggle)) router.reset(action);
      if (old?.routes !== routes || old.added !== added) {
        action.routes = [...routes, ...added];
        router.relink(action);
      }
      action.rank = input.contexts.lastIndexOf(context as string) + 1;
      const active = !input.paused && (context === undefined || action.rank > 0);
      if (action.active && !active) router.reset(action);
      action.active = active;
    }
    for (const action of actions) router.settle(action);
  }
}
