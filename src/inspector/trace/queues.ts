import { type Input, mapperOf } from '../../core/input/input.js';
import type { Lane } from '../../core/mapper/edges.js';
import { type Mapped, OFF } from '../../core/mapper/parts.js';
import { PRESS_FLIP, readLane } from '../../core/snapshot/bits.js';
import { isOpposed, type Outcome } from './press.js';

/** An outcome that is still to be decided, with the stamp of its event. */
export interface Ticket {
  outcome: Outcome;
  readonly stamp: number;
}

/** A shadow of the mapper's queues: one ticket for each press that waits on a lane, in the same order. */
export interface Queues {
  /** The tickets of the presses that have joined the action's lanes since the last call. */
  admit(action: Mapped, stamp: number): Map<Lane, Ticket>;
  /** Decides the tickets of the presses that have left their lanes. */
  settle(tick: number, now: number): void;
}

export function createQueues(input: Input): Queues {
  const busy = new Map<Lane, { action: Mapped; flip: number; tickets: Ticket[] }>();
  const flipOf = (lane: Lane): number => readLane(input.snapshot, lane.nibble) & PRESS_FLIP;

  function whyForgotten(action: Mapped): Outcome {
    if (input.paused) return { fate: 'paused' };
    if (action.rank === OFF) return { fate: 'inactive', by: action.slot.options.context };
    return { fate: 'dropped', by: 'rebind' };
  }

  function decide(ticket: Ticket | undefined, outcome: Outcome): void {
    if (ticket) ticket.outcome = { ...ticket.outcome, ...outcome };
  }

  const queues: Queues = {
    admit(action, stamp) {
      const admitted = new Map<Lane, Ticket>();
      for (const lane of action.lanes) {
        const queue = busy.get(lane) ?? { action, flip: flipOf(lane), tickets: [] };
        while (queue.tickets.length < lane.waiting) {
          const ticket: Ticket = { outcome: { fate: 'waiting' }, stamp };
          queue.tickets.push(ticket);
          admitted.set(lane, ticket);
          busy.set(lane, queue);
        }
      }
      return admitted;
    },
    settle(tick, now) {
      for (const [lane, queue] of busy) {
        const { action, tickets } = queue;
        // Only the snapshot proves a delivery: a pause or a rebind shortens the queue too.
        if (queue.flip !== flipOf(lane)) {
          queue.flip = flipOf(lane);
          const lost = isOpposed(lane.slot, action.lanes.indexOf(lane), input.actions[lane.slot.name]);
          const delay = Math.max(0, now - tickets[0].stamp);
          decide(tickets.shift(), { fate: lost ? 'opposed' : 'delivered', tick, ...(delay < Infinity && { delay }) });
        }
        while (tickets.length > lane.waiting) decide(tickets.shift(), whyForgotten(action));
        if (!tickets.length) busy.delete(lane);
      }
    },
  };
  // Presses that wait already are no part of the trace, but they hold their places.
  for (const action of mapperOf(input).actions) queues.admit(action, -Infinity);
  return queues;
}
