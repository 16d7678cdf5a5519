import type { Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/input/parts.js';
import { createTicker } from '../core/loop/ticker.js';
import { playerOf } from '../core/player/player.js';
import { readerOf } from '../core/reader/reader.js';
import { clockOf } from '../core/snapshot/layout.js';
import { type Edge, type Gate, PRESS } from '../core/toolkit.js';
import { keepPolled } from './polling.js';

/** In milliseconds: how much of a stall is made up for, as in a loop. */
const CATCH_UP = 250;

/**
 * Ticks an input at once for each press and release, and at its tick rate only while something is held or timed. A tick
 * that runs at once takes the place of the next that was due, so durations keep to real time. `step` gets the time of
 * the tick's event. Returns what stops it.
 */
export function driveByEvents<Of extends Definitions>(input: Input<Of>, step: (time: number) => void): () => void {
  const mapper = mapperOf(input);
  const reader = readerOf(input);
  const player = playerOf(input);
  const { maxStall, events, edges } = mapper;
  const tickLength = 1000 / input.tickRate;
  const lanes = mapper.actions.flatMap((action) => action.lanes);
  /** When the next tick is due, or Infinity while none is, and when the last one ran. */
  let due = Infinity;
  let last = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let state: 'waiting' | 'woken' | 'stopped' = 'waiting';
  /** The press that this tick shows, and the stamp of the latest event that no tick has shown. */
  let press: Pick<Edge, 'control' | 'time'> | undefined;
  let latest = -Infinity;
  let edgeCount = 0;
  let heldIn = 0;

  /** A snapshot does not say in which order its presses came, so each event's presses get a tick of their own. */
  const oneAtATime: Gate = {
    holds: ({ type, control, time }, _span, pass) =>
      type === PRESS && (press ? control !== press.control || time !== press.time : heldIn === pass),
    waited({ type }, pass) {
      if (type === PRESS) heldIn = pass;
    },
    passed({ type, control, time }) {
      if (type === PRESS) press = { control, time };
      edgeCount++;
    },
  };

  const byTime = { tick: (until = 0) => input.update(until - last), stepping: input.stepping };
  const ticker = createTicker([clockOf(mapper.layout) ? byTime : input]);
  const mayTick = (): boolean => state !== 'stopped' && !input.stopped;
  const isBusy = (): boolean => mayTick() && (mapper.hasNews() || reader.isBusy());

  function runTick(until: number, all: boolean): void {
    press = undefined;
    function afterTick(): void {
      const stamp = press ? press.time : latest;
      latest = -Infinity;
      last = Math.max(last, until);
      // From here on a long wait is only a quiet player, and no sign that the game has been stopped.
      mapper.maxStall = Infinity;
      step(stamp > -Infinity ? stamp : until);
    }
    ticker.run(afterTick, { until, all });
  }

  function pump(): void {
    if (state === 'stopped') return;
    state = 'waiting';
    clearTimeout(timer);
    const now = performance.now();
    try {
      for (due = Math.max(due, now - CATCH_UP); due <= now && isBusy(); ) {
        due += tickLength;
        runTick(due - tickLength, false);
      }
      // A key that nothing binds needs no tick, which shows only once it is routed.
      if (mapper.maxStall === Infinity) events.take();
      for (let before = -1; isBusy() && (due === Infinity || (edges.count && before < edgeCount)); ) {
        before = edgeCount;
        due = due === Infinity ? now + tickLength : Math.min(due + tickLength, now + 2 * tickLength);
        runTick(now, true);
      }
    } catch (error) {
      wake();
      throw error;
    } finally {
      if (isBusy()) timer = setTimeout(pump, due - performance.now());
      else due = Infinity;
    }
  }

  /** A microtask runs when the event's listener returns: after every axis of a poll, and while sound is allowed. */
  function wake(): undefined {
    if (state !== 'waiting') return;
    state = 'woken';
    queueMicrotask(pump);
  }

  for (const lane of lanes) lane.gates.push(oneAtATime);
  if (!events.count && !edges.count) mapper.maxStall = Infinity;

  const stops = [
    ...player.hubs.map((hub) => hub.listen({ hear: wake }, true)),
    keepPolled(player.hubs),
    mapper.observe({
      routed({ time }) {
        latest = time;
      },
    }),
    player.observe({ changed: () => (player.members.some((member) => member.input === input) ? wake() : stop()) }),
  ];
  wake();

  function stop(): void {
    if (state === 'stopped') return;
    state = 'stopped';
    clearTimeout(timer);
    for (const one of stops) one();
    for (const lane of lanes) lane.gates.splice(lane.gates.indexOf(oneAtATime), 1);
    mapper.maxStall = maxStall;
  }
  return stop;
}
