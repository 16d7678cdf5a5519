import { list, oneOf } from '../check/rules.js';
import { routesOf } from '../kind.js';
import { PRESENT } from '../snapshot/bits.js';
import type { Layout } from '../snapshot/layout.js';
import type { Slot } from '../snapshot/slot.js';
import { CHANGED, type Device, type Hub, type Listener, MOVED, WITHHELD } from '../source/hub.js';
import { type Contest, createContest } from './contest.js';
import { createEdges, createLane, type Edges, type Queue } from './edges.js';
import { createEvents, type Events } from './events.js';
import { type Mapped, OFF, type Watch } from './parts.js';
import { createRouter } from './router.js';

/** What a mapper keeps up to date for all to read. */
export interface Status {
  dropped: number;
  paused: boolean;
  contexts: readonly string[];
  /** The devices that it listens to, or undefined for all. */
  devices: readonly Device[] | undefined;
  lastDevice: Device | undefined;
}

export interface Mapper {
  readonly actions: readonly Mapped[];
  readonly hubs: readonly Hub[];
  readonly events: Events;
  readonly edges: Edges;
  readonly contest: Contest;
  /** The next snapshot. Only its first byte and those from `from` up to `to` differ from the last. */
  readonly draft: Uint8Array;
  from: number;
  to: number;
  /** For diagnostics: called after each event is routed. */
  routed: ((watch: Watch, change: number) => void) | undefined;
  edit(slot: Slot): Uint8Array;
  /** Asks the devices that send no events. */
  poll(): void;
  /** Brings the draft up to `events.until`, or with `all` up to the last event that has arrived. */
  tick(all: boolean): void;
  setPaused(paused: boolean): void;
  setContexts(names: readonly string[]): void;
  rebind(index: number, bindings: readonly unknown[]): void;
  /** Applies a change to what is active. */
  refresh(): void;
  dispose(): void;
}

export function createMapper(
  { slots, length }: Layout,
  hubs: readonly Hub[],
  status: Status,
  tickRate: number,
  maxWaiting: number,
): Mapper {
  const draft = new Uint8Array(length);
  draft[0] = PRESENT;
  const watches: Watch[] = [];
  const queues = new Map<unknown, Queue>();
  const contest = createContest(watches, status);
  const edges = createEdges(edit, status, maxWaiting);
  const events = createEvents((watch, change) => {
    const moment = 256 + ((watch.time - events.until) * tickRate * 256) / 1000;
    router.route(watch, change, Math.min(255, Math.max(0, moment)) | 0);
    mapper.routed?.(watch, change);
  });

  const actions = slots.map((slot) => {
    const { type, bindings } = slot.definition;
    const lanes = Array.from({ length: slot.lanes }, (_, index) => {
      const nibble = slot.nibble + index;
      const key = slot.options.queue ?? nibble;
      if (!queues.has(key)) queues.set(key, { waiting: 0, pressedIn: 0 });
      return createLane(slot, nibble, queues.get(key) as Queue);
    });
    const routes = routesOf(type, bindings);
    const { picksUp } = type;
    const action: Mapped = { slot, lanes, picksUp, bindings, routes, links: [], rank: OFF, update: undefined };
    action.update = type.map?.(action, { ...contest, edges, events, edit });
    return action;
  });
  const router = createRouter(actions, watches, contest, edges, status);
  const mayPrevent = (action: Mapped): boolean => action.rank !== OFF && action.slot.options.preventDefault !== false;

  const listener: Listener = {
    hear(control, change): undefined {
      const watch = router.watch(control);
      // A mouse reports all the time, and most games bind none of it.
      if (change !== WITHHELD && (change !== MOVED || watch.links.length || control.value)) events.push(watch, change);
    },
    claims(control, shortcut) {
      const { links } = router.watch(control);
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        if (shortcut && !/Control|Meta/.test(link.route.held.join())) continue;
        if (mayPrevent(link.action) && contest.matches(link, true)) return true;
      }
      return false;
    },
    bound: () => actions.filter(mayPrevent).flatMap((action) => action.routes.map((route) => route.control)),
  };
  let leave: (() => void)[] | undefined;

  function edit(slot: Slot): Uint8Array {
    mapper.from = Math.min(mapper.from, slot.nibble >> 1);
    mapper.to = Math.max(mapper.to, slot.at + slot.size);
    return draft;
  }

  const mapper: Mapper = {
    actions,
    hubs,
    events,
    edges,
    contest,
    draft,
    from: length,
    to: 0,
    routed: undefined,
    edit,
    poll() {
      for (let i = 0; i < hubs.length; i++) hubs[i].poll?.();
    },
    tick(all) {
      if (events.count) events.take(all);
      if (edges.count) edges.deliver();
    },
    setPaused(paused) {
      if (paused === status.paused || !leave) return;
      // What came before this call belongs to the state that ends here.
      mapper.poll();
      events.take(true);
      status.paused = paused;
      mapper.refresh();
    },
    setContexts(names) {
      list(names, 'contexts');
      const declared = oneOf([...new Set(slots.flatMap((slot) => slot.options.context ?? []))]);
      for (const name of names) declared(name, 'context');
      if (JSON.stringify(names) === JSON.stringify(status.contexts)) return;
      status.contexts = [...names];
      mapper.refresh();
    },
    rebind(index, bindings) {
      const action = actions[index];
      action.routes = routesOf(slots[index].definition.type, bindings);
      action.bindings = [...bindings];
      router.reset(action);
      router.relink(action);
      mapper.refresh();
    },
    refresh() {
      for (const action of actions) {
        const { context } = action.slot.options;
        const place = context === undefined ? 0 : status.contexts.lastIndexOf(context) + 1 || OFF;
        const rank = status.paused ? OFF : place;
        if (rank === OFF && action.rank !== OFF) router.reset(action);
        action.rank = rank;
      }
      for (const action of actions) router.settle(action);
      for (const hub of hubs) hub.rebound?.();
    },
    dispose() {
      mapper.setPaused(true);
      for (const stop of leave ?? []) stop();
      leave = undefined;
    },
  };

  // The mapper starts paused, so what is held already is treated as it is after any pause.
  mapper.setContexts(status.contexts);
  leave = hubs.map((hub) => hub.listen(listener));
  for (const hub of hubs) for (const control of hub.controls) listener.hear(control, CHANGED);
  mapper.setPaused(false);
  status.lastDevice = undefined;
  return mapper;
}
