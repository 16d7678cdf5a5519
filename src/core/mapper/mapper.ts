import { list, oneOf, refuse } from '../check/rules.js';
import type { ControlInfo } from '../controls/catalog.js';
import { POINTER } from '../controls/names.js';
import { routesOf } from '../kind.js';
import type { Layout } from '../snapshot/layout.js';
import type { Slot } from '../snapshot/slot.js';
import { type Device, isUse } from '../source/control.js';
import type { Hub, Listener } from '../source/source.js';
import { TickSpan } from '../source/tick-span.js';
import type { ActionBindings, BoundAction, MapperTools } from './bound-action.js';
import { Draft, type Publish } from './draft.js';
import { createEdges, createLane, type Edge, type Edges, type Lane, type PressStage, type Queue } from './edges.js';
import { type ControlState, createEvents, type Events, type QueuedEvent } from './events.js';
import { createPrecedence, type Precedence } from './precedence.js';
import { createRouter, type Router } from './router.js';

/** What a mapper keeps up to date for all to read. */
interface Status {
  readonly tickRate: number;
  dropped: number;
  paused: boolean;
  contexts: readonly string[];
  /** The devices that it listens to, or undefined for all. */
  devices: readonly Device[] | undefined;
  lastDevice: Device | undefined;
}

/** Turns the events of some sources into one snapshot on each tick. */
export interface Mapper {
  /** In the order of the snapshot. */
  readonly actions: readonly ActionBindings[];
  readonly hubs: readonly Hub[];
  /** The tick that is next, or that has just run. */
  readonly span: TickSpan;
  /** Asks the devices that send no events, and says whether the next snapshot may differ from the last. */
  poll(): boolean;
  /** Makes the snapshot for `span`. */
  tick(publish: Publish): void;
  /** The next snapshot. Call this to write in the slot's bytes. */
  edit(slot: Slot): Uint8Array;
  /** Changes what the mapper obeys. What the player did before this moment is routed first, under the old rules. */
  change(apply: () => void): void;
  setPaused(paused: boolean): void;
  setContexts(names: readonly string[]): void;
  rebind(index: number, bindings: readonly unknown[]): void;
  dispose(): void;
}

interface MapperObserver {
  routed(event: QueuedEvent): void;
  pressed(stage: PressStage, lane: Lane, press?: Edge): void;
}

/** The mapper, as the other files of this folder see it. */
export interface MapperParts extends Mapper {
  readonly actions: readonly BoundAction[];
  readonly status: Status;
  readonly draft: Draft;
  readonly events: Events;
  readonly edges: Edges;
  readonly precedence: Precedence;
  readonly router: Router;
  readonly observers: MapperObserver[];
}

/** The key under which an input keeps its mapper. */
export const MAPPER = Symbol();

/** A reader has none. */
export const findMapper = (target: object): Mapper | undefined => (target as { [MAPPER]?: Mapper })?.[MAPPER];
export const mapperOf = (input: object): Mapper => findMapper(input) ?? refuse('input', input, 'from createInput()');
export const partsOf = mapperOf as (input: object) => MapperParts;

const mayPrevent = (action: BoundAction): boolean => action.active && action.slot.options.preventDefault !== false;
const startsShortcuts = ({ modifier }: ControlInfo): boolean => modifier === 'Control' || modifier === 'Meta';

export function createMapper(
  { slots, length }: Layout,
  hubs: readonly Hub[],
  status: Status,
  maxWaiting: number,
): Mapper {
  const draft = new Draft(length);
  const edit = (slot: Slot): Uint8Array => draft.edit(slot);
  const span = new TickSpan();
  const states: ControlState[] = [];
  const queues = new Map<unknown, Queue>();
  const observers: MapperObserver[] = [];
  const precedence = createPrecedence(states, status);

  const shared: MapperTools['shared'] = {};

  function report(stage: PressStage, lane: Lane, press?: Edge): void {
    if (stage === 'dropped') status.dropped++;
    // A second input that is ticked inside a loop's tick can show a press from after that tick. A change that the game
    // makes in answer must come after the press.
    for (let i = 0; stage === 'delivered' && i < hubs.length; i++) hubs[i].runningTick?.stretchTo(press as Edge);
    for (let i = 0; i < observers.length; i++) observers[i].pressed(stage, lane, press);
  }
  const edges = createEdges(draft, { tickRate: status.tickRate, maxWaiting }, report, shared);
  const events = createEvents((event) => {
    const { state, change } = event;
    if (isUse(change) && precedence.owns(state)) status.lastDevice = state.control.device;
    shared.pointing?.hear(event);
    router.route(event);
    for (let i = 0; i < observers.length; i++) observers[i].routed(event);
  });

  const actions = slots.map((slot) => {
    const { type, bindings } = slot.definition;
    const lanes = Array.from({ length: slot.lanes }, (_, index) => {
      const nibble = slot.nibble + index;
      const key = slot.options.queue ?? nibble;
      if (!queues.has(key)) queues.set(key, { waiting: 0, pressedIn: 0 });
      return createLane(slot, nibble, queues.get(key) as Queue, !!type.exclusive);
    });
    const routes = routesOf(type, bindings);
    const action: BoundAction = {
      slot,
      lanes,
      bindings,
      routes,
      added: [],
      links: [],
      active: false,
      rank: 0,
      mapping: undefined,
    };
    action.mapping = type.map?.(action, { ...precedence, edges, events, edit, shared });
    return action;
  });
  const timed = actions.flatMap(({ mapping }) => (mapping?.tick ? mapping : []));
  const router = createRouter(actions, states, precedence, edges);

  const listener = {
    input: status,
    hear(control, change): undefined {
      // Sources may stamp no time, so only an input that hears several can say which was used last.
      if (hubs.length > 1 && isUse(change)) for (let i = 0; i < hubs.length; i++) hubs[i].use(control.device);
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
    // The pointer has no default to lose, and is followed through a pause.
    binds: (test) =>
      actions.some((action) =>
        action.routes.some(({ control }) => (mayPrevent(action) || control.name === POINTER) && test(control)),
      ),
  } satisfies Listener;
  let leave: (() => void)[] | undefined;

  const mapper: MapperParts = {
    actions,
    hubs,
    span,
    status,
    draft,
    events,
    edges,
    precedence,
    router,
    observers,
    edit,
    poll() {
      for (let i = 0; i < hubs.length; i++) hubs[i].poll();
      return events.count + edges.count + timed.length > 0 || draft.touched || !!shared.pointing?.behind;
    },
    tick(publish) {
      if (events.count) events.take(span);
      if (edges.count) edges.deliver(span);
      for (let i = 0; i < timed.length; i++) timed[i].tick?.(span);
      shared.pointing?.endTick();
      draft.finish(publish);
    },
    change(apply) {
      mapper.poll();
      // From a loop's tick the change counts from the end of that tick, so a catch-up frame plays as smooth ones would.
      events.take(hubs.find((hub) => hub.runningTick)?.runningTick);
      apply();
      for (const action of actions) {
        const { context } = action.slot.options;
        action.rank = status.contexts.lastIndexOf(context as string) + 1;
        const active = !status.paused && (context === undefined || action.rank > 0);
        if (action.active && !active) router.reset(action);
        action.active = active;
      }
      for (const action of actions) router.settle(action);
      for (const hub of hubs) hub.bindingsChanged();
    },
    setPaused(paused) {
      if (paused === status.paused || !leave) return;
      mapper.change(() => {
        status.paused = paused;
      });
    },
    setContexts(names) {
      list(names, 'contexts');
      const declared = oneOf([...new Set(slots.flatMap((slot) => slot.options.context ?? []))]);
      for (const name of names) declared(name, 'context');
      if (JSON.stringify(names) === JSON.stringify(status.contexts)) return;
      mapper.change(() => {
        status.contexts = [...names];
      });
    },
    rebind(index, bindings) {
      const action = actions[index];
      const routes = routesOf(action.slot.definition.type, bindings);
      mapper.change(() => {
        action.routes = routes;
        action.bindings = [...bindings];
        router.reset(action);
        router.relink(action);
      });
    },
    dispose() {
      mapper.setPaused(true);
      for (const stop of leave ?? []) stop();
      leave = undefined;
    },
  };

  // The mapper starts paused, so what is held already is treated as it is after any pause.
  mapper.setContexts(status.contexts);
  leave = [];
  try {
    for (const hub of hubs) leave.push(hub.listen(listener));
    for (const hub of hubs) for (const control of hub.sink.controls) listener.hear(control, 'found');
    mapper.poll();
    events.take();
    mapper.setPaused(false);
  } catch (error) {
    // A source's own `attach` or `poll` threw, and the game gets no input to dispose of.
    for (const stop of leave) stop();
    throw error;
  }
  const isOwn = (device: Device): boolean =>
    states.some((state) => state.control.device === device && precedence.owns(state));
  status.lastDevice = hubs.flatMap((hub) => hub.used).find(isOwn);
  return mapper;
}
