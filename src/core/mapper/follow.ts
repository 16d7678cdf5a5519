import type { Slot } from '../snapshot/slot.js';
import type { Control } from '../source/control.js';
import type { Edge, Lane, QueuedEvent } from '../toolkit.js';
import type { Mapper } from './mapper.js';
import { type Outcome, type PressResult, resultsOf } from './outcome.js';

/** A control going down, before any binding. */
export interface RawPress {
  readonly control: Control;
  readonly side: number;
  readonly time: number;
}

interface PressObserver {
  /** A press has been routed. The results that read `'waiting'` change later. */
  routed(press: RawPress, results: readonly PressResult[]): void;
  /** A press that waited is in the snapshot that is being written, on that lane of the slot. */
  delivered(press: RawPress, result: PressResult, slot: Slot, lane: number): void;
}

const EXPIRED: Outcome = { fate: 'dropped', by: 'maxStall' };

const toPress = ({ state, side, time }: QueuedEvent): RawPress => ({ control: state.control, side, time });

/** Says what becomes of each press that an input routes from now on. Returns what stops it. */
export function observePresses(mapper: Mapper, observer: PressObserver): () => void {
  const { input } = mapper;
  /** The lanes that the event being routed has pressed, and the presses that wait in the queue. */
  const pressed = new Map<Lane, PressResult>();
  const waiting = new Map<Edge | undefined, PressResult>();
  const origins = new WeakMap<PressResult, RawPress>();

  function whyForgotten({ options: { context } }: Slot): Outcome {
    if (input.paused) return { fate: 'paused' };
    if (context !== undefined && !input.contexts.includes(context)) return { fate: 'inactive', by: context };
    return { fate: 'dropped', by: 'rebind' };
  }

  return mapper.observe({
    pressed(stage, lane, edge) {
      if (stage === 'waiting' || stage === 'dropped') {
        const result = { outcome: { fate: stage, ...(!edge && { by: 'maxWaiting' }) } };
        pressed.set(lane, result);
        if (edge) waiting.set(edge, result);
        return;
      }
      const result = waiting.get(edge);
      const origin = result && origins.get(result);
      waiting.delete(edge);
      if (!origin) return;
      if (stage === 'delivered') observer.delivered(origin, result, lane.slot, lane.nibble - lane.slot.nibble);
      else result.outcome = { ...result.outcome, ...(stage === 'expired' ? EXPIRED : whyForgotten(lane.slot)) };
    },
    routed(event) {
      if (event.change === 'pressed') {
        const press = toPress(event);
        for (const result of pressed.values()) origins.set(result, press);
        observer.routed(press, resultsOf(event, pressed, mapper));
      }
      pressed.clear();
    },
  });
}

/** The presses that have arrived and that the input has not routed yet. */
export const untakenPresses = ({ events }: Mapper): RawPress[] =>
  events.waiting().flatMap((event) => (event.change === 'pressed' ? toPress(event) : []));
