import type { Slot } from '../snapshot/slot.js';
import type { Control } from '../source/control.js';
import type { Edge, Lane, PressStage } from './edges.js';
import type { QueuedEvent } from './events.js';
import { partsOf } from './mapper.js';
import { type Outcome, type Verdict, verdictsOf } from './outcome.js';

/** A control going down, before any binding. */
export interface RawPress {
  readonly control: Control;
  readonly side: number;
  readonly time: number;
}

interface PressObserver {
  /** A press has been routed. The verdicts that read `'waiting'` change later. */
  routed(press: RawPress, verdicts: readonly Verdict[]): void;
  /** A press that waited is in the snapshot that is being written, on that lane of the slot. */
  delivered(press: RawPress, verdict: Verdict, slot: Slot, lane: number): void;
}

const toPress = ({ state, side, time }: QueuedEvent): RawPress => ({ control: state.control, side, time });

/** Says what becomes of each press that an input routes from now on. Returns what stops it. */
export function observePresses(input: object, observer: PressObserver): () => void {
  const mapper = partsOf(input);
  const { status, observers } = mapper;
  /** The lanes that the event being routed has pressed, and the presses that wait in the queue. */
  const pressed = new Map<Lane, Verdict>();
  const waiting = new Map<Edge | undefined, Verdict>();
  const origins = new WeakMap<Verdict, RawPress>();

  function whyForgotten({ options: { context } }: Slot): Outcome {
    if (status.paused) return { fate: 'paused' };
    if (context !== undefined && !status.contexts.includes(context)) return { fate: 'inactive', by: context };
    return { fate: 'dropped', by: 'rebind' };
  }

  const own = {
    pressed(stage: PressStage, lane: Lane, edge?: Edge): void {
      if (stage === 'waiting' || stage === 'dropped') {
        const verdict = { outcome: { fate: stage, ...(!edge && { by: 'maxWaiting' }) } };
        pressed.set(lane, verdict);
        if (edge) waiting.set(edge, verdict);
        return;
      }
      const verdict = waiting.get(edge);
      const origin = verdict && origins.get(verdict);
      waiting.delete(edge);
      if (!origin) return;
      if (stage === 'delivered') observer.delivered(origin, verdict, lane.slot, lane.nibble - lane.slot.nibble);
      else verdict.outcome = { ...verdict.outcome, ...whyForgotten(lane.slot) };
    },
    routed(event: QueuedEvent): void {
      if (event.change === 'pressed') {
        const press = toPress(event);
        for (const verdict of pressed.values()) origins.set(verdict, press);
        observer.routed(press, verdictsOf(event, pressed, mapper));
      }
      pressed.clear();
    },
  };
  observers.push(own);
  return () => void observers.splice(observers.indexOf(own), 1);
}

/** The presses that have arrived and that the input has not routed yet. */
export function untakenPresses(input: object): RawPress[] {
  const { list, count } = partsOf(input).events;
  return list.flatMap((event, index) => (index < count && event.change === 'pressed' ? toPress(event) : []));
}
