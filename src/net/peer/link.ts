import { smooth } from '../stats.js';
import type { PartyReport } from './standing.js';

// All times here are milliseconds on the local clock, which moves on by one tick's length with each tick.

/** A packet carries its sender's clock as one byte, in steps of this length. */
const CLOCK_STEP = 16;
/** A link has been heard lately for this long. */
const LATELY = 1000;
/** A tab is hidden if it answers packets for this long and runs no tick. A long frame answers nothing until it ends. */
const HIDDEN_AFTER = 170;
/** This end begins to answer packets if it has had no tick while this much time passed at the other. */
const ANSWER_AFTER = 64;

export const toClockByte = (time: number): number => Math.floor(time / CLOCK_STEP) & 255;

/** The time from one clock byte to another. The last quarter of the range counts as negative. */
const timeBetween = (from: number, to: number): number => (((to - from + 64) & 255) - 64) * CLOCK_STEP;

/** What is known of the connection to another peer or a spectator, whether or not it is in the match. */
export class PeerLink {
  readonly seat: number;
  /** The stream of the page at the other end, or 0. */
  stream = 0;
  /** As it last described itself to a guest. */
  party: PartyReport | undefined;
  /** Its last packet showed that it hears this end. */
  hearsUs = false;
  /** The game has said that the connection is closed. It is still tried now and then, since a new one may replace it. */
  closed = false;
  /** It is reached, and it runs no ticks. */
  hidden = false;
  roundTrip = 0;
  silence = Infinity;
  sinceSent = Infinity;

  /** The streams of the pages before this one. */
  #retired: readonly number[] = [];
  /** How much time has passed at the other end since this end's last tick. A hidden tab has no other clock. */
  #missed = 0;
  #clock = 0;
  /** Its first clock byte since this end's last tick. */
  #firstClock: number | undefined;
  /** Its first answer since its last tick: the clock byte that it echoed, and when it came. */
  #firstAnswer: { readonly echo: number; readonly came: number } | undefined;

  constructor(seat: number) {
    this.seat = seat;
  }

  get heard(): boolean {
    return this.silence <= LATELY;
  }

  /** A hidden tab runs no ticks, so it speaks only by answering. */
  get awaitsAnswer(): boolean {
    return this.#missed >= ANSWER_AFTER;
  }

  /** This end has had no tick for so long that the other may take it for hidden. */
  get asleep(): boolean {
    return this.#missed >= HIDDEN_AFTER;
  }

  /** Its last clock byte, moved on by the time that has passed since, so that a late reply adds nothing to the round trip. */
  get echo(): number {
    return (this.#clock + Math.round(this.silence / CLOCK_STEP)) & 255;
  }

  tick(length: number): void {
    this.silence += length;
    this.sinceSent += length;
    this.#missed = 0;
    this.#firstClock = undefined;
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

  /** Whether a packet of this stream is a late one, from a page or a try to join that has been replaced. */
  isRetired(stream: number): boolean {
    return this.heard && stream !== this.stream && this.#retired.includes(stream);
  }

  /** Notes a packet. `isAnswer` says that `receive` sent it and not a tick. */
  hear(stream: number, clock: number, isAnswer: boolean, hearsUs: boolean): void {
    if (stream !== this.stream) {
      this.#retired = [this.stream, ...this.#retired.slice(0, 7)];
      this.stream = stream;
      this.sinceSent = Infinity;
      this.party = this.#firstClock = this.#firstAnswer = undefined;
    }
    this.hearsUs = hearsUs;
    if (!isAnswer || clock !== this.#clock) this.#firstAnswer = undefined;
    this.hidden &&= !!this.#firstAnswer;
    this.#clock = clock;
    this.#firstClock ??= clock;
    this.#missed = Math.max(this.#missed, timeBetween(this.#firstClock, clock));
    this.silence = 0;
    this.closed = false;
  }

  /** Notes that the packet echoes this end's clock. */
  measure(echo: number, isAnswer: boolean, now: number, tickLength: number): void {
    const age = timeBetween(echo, toClockByte(now));
    // Each end sees a packet at the time of its last tick, which is on average half a tick too early.
    if (age + tickLength > -2 * CLOCK_STEP) this.roundTrip = smooth(this.roundTrip, Math.max(1, age + tickLength));
    if (!isAnswer) return;
    this.#firstAnswer ??= { echo, came: now };
    // Answers that a bad line delivers far apart prove nothing. This one must be to a packet sent after the first came.
    const first = this.#firstAnswer;
    this.hidden ||= timeBetween(first.echo, echo) >= HIDDEN_AFTER && now - first.came >= Math.max(HIDDEN_AFTER, age);
  }
}
