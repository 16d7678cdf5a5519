import { TickwiseError } from '../core/check/error.js';
import { fieldsOf, isObject, VERSION } from './save.js';

/** In characters. Changing an action for every key takes under a fifth of this. */
const LONGEST_TEXT = 250_000;

const unreadable = (code: string, why: string, value?: unknown): TickwiseError =>
  new TickwiseError(code, `Cannot load the bindings: ${why}.`, value);

const misshapen = (key: string, should: string): TickwiseError =>
  unreadable('format', `this is not what saveBindings writes. Its "${key}" must be ${should}`);

/** Gives the top level of a save. An error here rejects the whole save, while one inside an action skips only that part. */
export function parseFile(text: string): ReadonlyMap<string, unknown> {
  if (typeof text !== 'string') throw unreadable('invalid', `expected text, and got ${text && typeof text}`, text);
  if (text.length > LONGEST_TEXT) {
    throw unreadable('size', `the text has ${text.length} characters, and the limit is ${LONGEST_TEXT}`);
  }
  // Trimming takes a byte order mark too.
  const json = text.trim();
  if (!json) throw unreadable('format', 'the text is empty');
  let fields: Map<string, unknown>;
  try {
    fields = fieldsOf(JSON.parse(json));
  } catch (error) {
    // The engine's message quotes the text, line breaks and all.
    throw unreadable('format', `the text is not JSON (${(error as Error).message.replace(/\p{Cc}+/gu, ' ')})`);
  }
  const version = fields.get('version');
  if (typeof version !== 'number') throw misshapen('version', 'a number');
  if (version !== VERSION) {
    throw unreadable('version', `they are of version ${version}, and this Tickwise reads version ${VERSION}`, version);
  }
  if (!isObject(fields.get('actions'))) throw misshapen('actions', 'an object');
  if (fields.has('pads') && !isObject(fields.get('pads'))) throw misshapen('pads', 'an object');
  return fields;
}
