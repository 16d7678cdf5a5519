import { readFileSync } from 'node:fs';
import { minifySync } from 'vite';
import { BUTTONS_ONLY, bundle, gzippedSize } from '../scripts/bundle.js';

const using = (names, from) => `import { ${names} } from '${from}'; console.log(${names});`;
const PROGRAMS = {
  'Buttons, with `browser` and `run`': BUTTONS_ONLY,
  'The first, plus `axis` and `stick`': BUTTONS_ONLY + using('axis, stick', 'tickwise'),
  'The first, plus `gesture` and `combos`': BUTTONS_ONLY + using('gesture, combos', 'tickwise'),
  'The first, plus `record`': BUTTONS_ONLY + using('record', 'tickwise/replay'),
  'The first, plus `keepBindings`': BUTTONS_ONLY + using('keepBindings', 'tickwise/bindings'),
  'The first, plus `touchControls`': BUTTONS_ONLY + using('touchControls', 'tickwise/ui'),
  'The first, plus `canvasMenu` and `drawPrompt`': BUTTONS_ONLY + using('canvasMenu, drawPrompt', 'tickwise/ui'),
  'The first, plus `controlsMenu`, until it opens': BUTTONS_ONLY + using('controlsMenu', 'tickwise/ui'),
  'The first, plus `createSender`': BUTTONS_ONLY + using('createSender', 'tickwise/net'),
  'The first, plus `createPeer`': BUTTONS_ONLY + using('createPeer', 'tickwise/net'),
  'Buttons and `createReader` alone, for a server': using('button, createReader', 'tickwise'),
  'game-inputs, which has no gamepad or touch': using('GameInputs', 'game-inputs'),
};

/** The first pattern that a file matches is its part. */
const PARTS = {
  'Checks of arguments, and the names of the controls': /core\/(check|controls)\//,
  'The mapper: queues, chords, contexts and rebinding': /core\/mapper\//,
  'The reader: edges, repeat, buffers, saves and the fingerprint': /core\/(reader|snapshot|actions)\//,
  'The player, the input, the hub and the loop': /core\/|dom\/run/,
  'Keys and focus, with their faults': /dom\/(keys|focus|page|browser|strokes|audience)/,
  'Mouse, wheel and touch, with their faults': /dom\/pointer/,
  Gamepads: /dom\/pads/,
};

const kibibytes = (bytes) => (bytes / 1024).toFixed(1);

export async function sizes() {
  const rows = [['Program', 'KiB']];
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const { firstLoad } = await bundle(program, { peers: ['game-inputs'] });
    rows.push([name, kibibytes(firstLoad.reduce((sum, { code }) => sum + gzippedSize(code), 0))]);
  }
  for (const file of ['tickwise-core.min.js', 'tickwise.min.js'])
    rows.push([`\`${file}\``, kibibytes(gzippedSize(readFileSync(`dist/${file}`)))]);
  return rows;
}

/** Each part is minified and gzipped alone, and the results are scaled to add up to the whole. */
export async function sizeProfile() {
  const { code, modules } = await bundle(BUTTONS_ONLY);
  const patterns = Object.values(PARTS);
  const alone = patterns.map((pattern) => {
    const own = Object.entries(modules).filter(([file]) => patterns.find((first) => first.test(file)) === pattern);
    const text = own.map(([, module]) => module.code).join('\n');
    return gzippedSize(minifySync('part.js', text, { compress: false, mangle: { toplevel: true } }).code);
  });
  const scale = gzippedSize(code) / alone.reduce((sum, size) => sum + size);
  return [
    ['Part of the first program', 'KiB'],
    ...Object.keys(PARTS).map((name, i) => [name, kibibytes(alone[i] * scale)]),
  ];
}
