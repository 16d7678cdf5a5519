import type { Definitions } from '../core/definition.js';
import { createReader, type Reader, readerOf } from '../core/reader/reader.js';
import { MOST_IN_FLIGHT } from './protocol.js';

interface Sent {
  /** Colyseus's number for it. */
  readonly number: number;
  readonly tick: number;
  readonly snapshot: Uint8Array;
}

/** One more than can be in flight, for the input before them. */
const LENGTH = MOST_IN_FLIGHT + 1;

/**
 * The inputs that were sent on this socket, and a reader that follows prediction back and forth among them. Edges are
 * differences, so a reader that was not put back before a replay would see presses that nobody made.
 */
export class SentInputs<Of extends Definitions> {
  readonly reader: Reader<Of>;

  readonly #sent: Sent[] = [];
  /** The reader just before each input, with all that the game had consumed by then. */
  readonly #saves: Uint8Array[] = [];
  #savedNumbers: number[] = [];
  /** The input that the reader is ready for. */
  #next = 0;

  constructor(definitions: Of, tickRate: number) {
    this.reader = createReader(definitions as Definitions, { tickRate }) as Reader<Of>;
  }

  /** Starts on a new socket, whose first input follows this one. */
  begin(number: number, tick: number, snapshot: Uint8Array): void {
    this.#sent.length = this.#next = 0;
    this.#savedNumbers = [];
    this.add(number, tick, snapshot);
  }

  /** Keeps `snapshot`. */
  add(number: number, tick: number, snapshot: Uint8Array): void {
    this.#sent[number % LENGTH] = { number, tick, snapshot };
  }

  find(number: number): Sent | undefined {
    const sent = this.#sent[number % LENGTH];
    return sent?.number === number ? sent : undefined;
  }

  /** Brings the reader to this input. */
  read(number: number): void {
    const { reader } = this;
    const at = number % LENGTH;
    const [before, sent] = [this.find(number - 1), this.find(number)];
    if (!before || !sent) {
      // Another sender sent it, as that of the last scene. The next patch corrects what is left out here.
      reader.apply(new Uint8Array(readerOf(reader).layout.length));
      this.#next = 0;
      return;
    }
    if (number !== this.#next && this.#savedNumbers[at] === number) reader.restore(this.#saves[at]);
    else if (number !== this.#next) {
      // Prediction starts here. A reader takes no edge across a tick with no player.
      reader.apply(new Uint8Array(sent.snapshot.length));
      reader.apply(before.snapshot);
    }
    this.#saves[at] = reader.save(this.#saves[at]);
    this.#savedNumbers[at] = number;
    reader.apply(sent.snapshot);
    this.#next = number + 1;
  }
}
