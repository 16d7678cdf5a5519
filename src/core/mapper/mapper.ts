import type { ControlInfo } from '../controls/catalog.js';
import { POINTER } from '../controls/names.js';
import { hears, type Member, type PlayerAction, type PlayerCore } from '../player/player.js';
import { clockOf, type Layout } from '../snapshot/layout.js';
import type { Device } from '../source/control.js';
import { TickSpan } from '../source/tick-span.js';
import type { BoundAction, ControlState, Edge, Lane, Link, MapperTools, Queue, QueuedEvent } from '../toolkit.js';
import { Draft, type Publish } from './draft.js';
import { createEdges, createLane, type Edges, type PressStage } from './edges.js';
import { createEvents, type Events } from './events.js';
import { createPrecedence, type Precedence } from './precedence.js';
import { createRouter, type Router } from './router.js';

/** The fields of its input that a mapper reads, and the one that it counts in. */
interface Status {
  readonly tickRate: number;
  readonly paused: boolean;
  readonly contexts: readonly string[];
  readonly devices: readonly Device[] | undefined;
  dropped: number;
}

export interface MapperOptions {
  /** How many presses of one button may wait for a tick. Default 64. */
  readonly maxWaiting?: number;
  /** Turns an event's stamp into the game's own time, such as a song's, for `timed` buttons. */
  readonly clock?: (stamp: number) => number;
}

interface MapperObserver {
  routed(event: QueuedEvent): void;
  pressed(stage: PressStage, lane: Lane, press?: Edge): void;
}

/** Turns a player's events into one snapshot on each tick. */
export interface Mapper {
  readonly layout: Layout;
  /** In the order of the layout. */
  readonly actions: readonly BoundAction[];
  readonly status: Status;
  /** The tick that is next, or that has just run. */
  readonly span: TickSpan;
  readonly draft: Draft;
  readonly events: Events;
  readonly edges: Edges;
  readonly precedence: Precedence;
  readonly router: Router;
  readonly observers: MapperObserver[];
  /** In milliseconds: after this long with no tick, the input is not being played. */
  maxStall: number;
  /** `listen` is ticking it. */
  listened: boolean;
  /** Is asked first on each tick, and says whether `createPause` has taken its place. `leave` ends that. */
  standIn: ((leave?: boolean) => boolean) | undefined;
  /** What its player calls. */
  readonly member: Omit<Member, 'input'>;
  /** Asks the devices that send no events, and says whether the next snapshot may differ from the last. */
  poll(): boolean;
  /** Whether the next snapshot may differ from the last in more than its length. */
  hasNews(): boolean;
  /** Makes the snapshot for `span`. */
  tick(publish: Publish): void;
}

const NO_LINKS: readonly Link[] = [];

const mayPrevent = (action: BoundAction): boolean => action.active && action.slot.options.preventDefault !== false;
const startsShortcuts = ({ modifier }: ControlInfo): boolean => !!modifier && modifier !== 'Shift';

/** `chosen` has the player's action for each of the layout's slots. */
export function createMapper(
  layout: Layout,
  chosen: readonly PlayerAction[],
  player: PlayerCore,
  status: Status,
  { maxWaiting = 64, clock = (stamp) => stamp }: MapperOptions,
): Mapper {
  const { hubs } = player;
  const draft = new Draft(layout.length);
  const span = new TickSpan();
  const states: ControlState[] = [];
  const queues = new Map<unknown, Queue>();
  const observers: MapperObserver[] = [];
  const precedence = createPrecedence(states, status, player);
  const shared: MapperTools['shared'] = {};

  function report(stage: PressStage, lane: Lane, press?: Edge): void {
    if (stage === 'dropped' || stage === 'expired') status.dropped++;
    // A second input that is ticked inside a loop's tick can show a press from after that tick. A change that the game
    // makes in answer must come after the press.
    for (let i = 0; stage === 'delivered' && i < hubs.length; i++) hubs[i].runningTick?.stretchTo(press as Edge);
    for (let i = 0; i < observers.length; i++) observers[i].pressed(stage, lane, press);
  }
  const edges = createEdges(draft, maxWaiting, report, shared);
  const events = createEvents((event) => {
    shared.pointing?.hear(event);
    router.route(event);
    for (let i = 0; i < observers.length; i++) observers[i].routed(event);
  });
  const { owns, reaches } = precedence;
  const { hold, lift } = edges;
  const tools: MapperTools = {
    owns,
    reaches,
    hold,
    lift,
    events,
    shared,
    clock,
    tickLength: 1000 / status.tickRate,
    realTime: !!clockOf(layout),
    edit: (slot) => draft.edit(slot),
    cancel: (link, event) => router.cancel(link, event),
    drop: () => status.dropped++,
    binds: (test) => member.binds(test),
  };

  const actions = layout.slots.map((slot) => {
    const { type } = slot.definition;
    const lanes = Array.from({ length: slot.lanes }, (_, index) => {
      const nibble = slot.nibble + index;
      const key = slot.options.queue ?? nibble - (index % (type.lanesPerQueue ?? 1));
      if (!queues.has(key)) queues.set(key, { waiting: 0, pressedIn: 0 });
      return createLane(slot, nibble, queues.get(key) as Queue, !!type.exclusive);
    });
    const picksUp = !!type.picksUp;
    const action: BoundAction = {
      slot,
      lanes,
      picksUp,
      routes: [],
      links: [],
      active: false,
      rank: 0,
      mapping: undefined,
    };
    action.mapping = type.map?.(action, tools);
    return action;
  });
  for (const { mapping } of actions) mapping?.connect?.(actions);
  const timed = actions.flatMap(({ mapping }) => (mapping?.tick ? mapping : []));
  const router = createRouter(actions, states, precedence, edges);
  /** What each action's links were made from. */
  const linked = actions.map(() => ({}) as Partial<PlayerAction> & { toggle?: boolean });

  function followPlayer(action: BoundAction, index: number): void {
    const { routes, added } = chosen[index];
    const toggle = !!action.slot.options.toggle;
    const old = linked[index];
    // A hold that began under one rule cannot end under another.
    if (old.routes && (old.routes !== routes || old.toggle !== toggle)) router.reset(action);
    linked[index] = { routes, added, toggle };
    if (old.routes === routes && old.added === added) return;
    action.routes = [...routes, ...added];
    router.relink(action);
  }

  const member: Mapper['member'] = {
    hear(control, change) {
      const state = router.stateOf(control);
      // A mouse reports all the time, and most games bind none of it.
      if (change !== 'withheld' && (change !== 'nudged' || state.links.length)) events.push(state, change);
    },
    claims(control, shortcut) {
      const { links } = router.stateOf(control);
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        if (shortcut && !link.route.held.some(startsShortcuts)) continue;
        if (mayPrevent(link.action) && precedence.matches(link, control)) return true;
      }
      return false;
    },
    // The pointer has no default to lose, and is followed through a pause. On-screen controls are not on the element.
    binds: (test) =>
      chosen.some(({ routes }, index) =>
        routes.some(({ control }) => (mayPrevent(actions[index]) || control.name === POINTER) && test(control)),
      ),
    linksOn: (control) => (hears(status, control.device) ? router.stateOf(control).links : NO_LINKS),
    // From a loop's tick a change counts from the end of that tick, so a catch-up frame plays as smooth ones would.
    catchUp: () => events.take(hubs.find((hub) => hub.runningTick)?.runningTick),
    obey() {
      for (const [index, action] of actions.entries()) {
        followPlayer(action, index);
        const { context } = action.slot.options;
        action.rank = status.contexts.lastIndexOf(context as string) + 1;
        const active = !status.paused && (context === undefined || action.rank > 0);
        if (action.active && !active) router.reset(action);
        action.active = active;
      }
      for (const action of actions) router.settle(action);
    },
  };

  function hasNews(): boolean {
    for (let i = 0; i < timed.length; i++) if (timed[i].moving) return true;
    return events.count + edges.count > 0 || draft.touched || !!shared.pointing?.behind;
  }

  return {
    layout,
    actions,
    span,
    status,
    draft,
    events,
    edges,
    precedence,
    router,
    observers,
    member,
    maxStall: Math.max(2000, 4 * tools.tickLength),
    listened: false,
    standIn: undefined,
    poll() {
      for (let i = 0; i < hubs.length; i++) hubs[i].poll();
      return tools.realTime || hasNews();
    },
    hasNews,
    tick(publish) {
      if (events.count) events.take(span);
      if (edges.count) edges.deliver(span);
      for (let i = 0; i < timed.length; i++) timed[i].tick?.(span);
      shared.pointing?.endTick();
      draft.finish(publish);
    },
  };
}
