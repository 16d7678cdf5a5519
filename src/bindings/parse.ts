import * as v from 'valibot';
import { TickwiseError } from '../core/check/error.js';
import { fieldsOf, VERSION } from './save.js';

/** In characters. Changing an action for every key takes under a fifth of this. */
const LONGEST_TEXT = 250_000;
/** More than there are keys. */
const LONGEST_LIST = 256;

/** Valibot's own `record` drops keys such as "constructor", and an action may have any name. */
export const Fields = v.pipe(
  v.custom<object>((value) => typeof value === 'object' && !!value && !Array.isArray(value), 'It must be an object'),
  v.transform((fields) => Object.entries(fields) as [string, unknown][]),
);

export const ControlList = v.pipe(
  v.array(v.unknown(), 'It must be a list of controls'),
  v.maxLength(LONGEST_LIST, `A list holds at most ${LONGEST_LIST} controls`),
);

export const Name = v.string('It must be the name of a control');

export const Binding = v.union(
  [
    v.pipe(
      Name,
      v.transform((control) => ({ control })),
    ),
    v.looseObject({ control: Name }),
  ],
  Name.message,
);

const Versioned = v.object({ version: v.number('It must be a number') }, 'It must be an object with a "version"');
const File = v.object({ actions: Fields, pads: v.optional(Fields, {}) }, 'It is missing');

/** `fields` is its whole top level. */
type SavedFile = v.InferOutput<typeof File> & { readonly fields: ReadonlyMap<string, unknown> };

const unreadable = (code: string, why: string, value?: unknown): TickwiseError =>
  new TickwiseError(code, `Cannot load the bindings: ${why}.`, value);

function check<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const where = v.getDotPath(issue) ?? 'version';
  throw unreadable('format', `this is not what saveBindings writes. See "${where}". ${issue.message}`);
}

/**
 * Checks the top level of a save. An error here rejects the whole save, while one inside an action skips only that
 * part.
 */
export function parseFile(text: string): SavedFile {
  if (typeof text !== 'string') throw unreadable('invalid', `expected text, and got ${text && typeof text}`, text);
  if (text.length > LONGEST_TEXT) {
    throw unreadable('size', `the text has ${text.length} characters, and the limit is ${LONGEST_TEXT}`);
  }
  // Trimming takes a byte order mark too.
  const json = text.trim();
  if (!json) throw unreadable('format', 'the text is empty');
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    // The engine's message quotes the text, line breaks and all.
    throw unreadable('format', `the text is not JSON (${(error as Error).message.replace(/\p{Cc}+/gu, ' ')})`);
  }
  const { version } = check(Versioned, data);
  if (version !== VERSION) {
    throw unreadable('version', `they are of version ${version}, and this Tickwise reads version ${VERSION}`, version);
  }
  return { ...check(File, data), fields: fieldsOf(data) };
}
