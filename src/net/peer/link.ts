import { smooth } from '../stats.js';

/** A group of peers that play together, as one of them describes it to a seat that is not in the group. */
export interface Party {
  /** A bit for each seat in it. */
  readonly seats: number;
  readonly standing: Standing;
  /** It has agreed on the last tick of everyone who left. */
  readonly settled: boolean;
  readonly confirmed: number;
  /** The term of the seat that is told, and the party's last tick of that seat's input. */
  readonly term: number;
  readonly lastTick: number;
}

/** It has never played with another peer, as a reloaded page that reached nobody. */
export const NEW = 0;
/** It knows that others played on without it, but found none of them, and so went on from its old world. */
export const BEHIND = 1;
export const CURRENT = 2;
/** How good a claim a party's world has to be the match. */
export type Standing = typeof NEW | typeof BEHIND | typeof CURRENT;

// All times here are milliseconds on the local clock, which moves on by one tick's length with each tick.

/** A packet carries its sender's clock as one byte, in steps of this length. */
const CLOCK_STEP = 16;
/** A link has been heard lately for this long. */
const LATELY = 1000;
/** A tab is hidden if it answers packets for this long and runs no tick. A long frame answers nothing until it ends. */
const HIDDEN_AFTER = 170;
/** This end has slept if it had no tick while this much time passed at the other. */
const ASLEEP_AFTER = 250;

export const toClockByte = (time: number): number => Math.floor(time / CLOCK_STEP) & 255;

/** The time from one clock byte to another. The last quarter of the range counts as negative. */
const timeBetween = (from: number, to: number): number => (((to - from + 64) & 255) - 64) * CLOCK_STEP;

/** What is known of the connection to another peer or a spectator, whether or not it is in the match. */
export class PeerLink {
  readonly seat: number;
  /** The stream of the page at the other end, or 0, and those of the pages before it. */
  stream = 0;
  retired: readonly number[] = [];
  /** As it last described itself, while it plays without this peer. */
  party: Party | undefined;
  /** Its last packet showed that it hears this end. */
  hearsUs = false;
  /** The game has said that the connection is closed. It is still tried now and then, since a new one may replace it. */
  closed = false;
  /** It is reached, and it runs no ticks. */
  hidden = false;
  roundTrip = 0;
  silence = Infinity;
  /** The time since the last packet to it that is sent at intervals. */
  sinceSent = Infinity;
  /** How much time has passed at the other end since this end's last tick. A hidden tab has no other clock. */
  missed = 0;

  #clock = 0;
  /** Its first clock byte since this end's last tick. */
  #firstClock: number | undefined;
  /** For how long it has been answering without a tick. */
  #answering: number | undefined;

  constructor(seat: number) {
    this.seat = seat;
  }

  get heard(): boolean {
    return this.silence <= LATELY;
  }

  /** This end is the one in a hidden tab, as the other's packets show. */
  get asleep(): boolean {
    return this.missed >= ASLEEP_AFTER;
  }

  /** Its last clock byte, moved on by the time that has passed since, so that a late reply adds nothing to the round trip. */
  get echo(): number {
    return (this.#clock + Math.round(this.silence / CLOCK_STEP)) & 255;
  }

  tick(length: number): void {
    this.silence += length;
    this.sinceSent += length;
    this.missed = 0;
    this.#firstClock = undefined;
    if (this.#answering !== undefined) this.#answering += length;
  }

  close(): void {
    this.closed = true;
    this.silence = Infinity;
    this.forget();
  }

  /** What it last said no longer counts, until it says it again. */
  forget(): void {
    this.party = undefined;
    this.hearsUs = false;
  }

  /** Another page, or another try to join, is at the other end. */
  restart(stream: number): void {
    if (this.stream) this.retired = [this.stream, ...this.retired.slice(0, 7)];
    this.stream = stream;
    this.party = this.#firstClock = this.#answering = undefined;
  }

  /** Notes a packet. `isAnswer` says that `receive` sent it and not a tick. */
  hear(clock: number, isAnswer: boolean): void {
    this.#answering = isAnswer ? (clock === this.#clock && this.#answering) || 0 : undefined;
    this.hidden &&= !!this.#answering;
    this.#clock = clock;
    this.#firstClock ??= clock;
    this.missed = Math.max(this.missed, timeBetween(this.#firstClock, clock));
    this.silence = 0;
    this.closed = false;
  }

  /** Notes that the packet echoes this end's clock. */
  measure(echo: number, now: number, tickLength: number): void {
    const age = timeBetween(echo, toClockByte(now));
    // Each end sees a packet at the time of its last tick, which is on average half a tick too early.
    if (age + tickLength > -2 * CLOCK_STEP) this.roundTrip = smooth(this.roundTrip, Math.max(1, age + tickLength));
    // Answers that a bad line delivers far apart prove nothing. This one must be to a packet sent after the first came.
    this.hidden ||= (this.#answering ?? 0) >= Math.max(HIDDEN_AFTER, age);
  }
}
