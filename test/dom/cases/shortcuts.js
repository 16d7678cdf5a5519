import { CTRL, down, HELD, META, NOTHING, on, see, taps, up } from './steps.js';

const EVERYWHERE = 'linux windows mac';

const ALT = { altKey: true };

export const SHORTCUTS = [
  [
    ['Control', CTRL],
    ['Meta', META],
    ['Alt', ALT],
  ].flatMap(([modifier, flag]) => [
    ...on(
      EVERYWHERE,
      `a key under ${modifier} is the browser's, and one that was held stays held`,
      ['ArrowLeft', 'KeyW'],
      down('KeyW'),
      down(`${modifier}Left`, flag),
      down('KeyW', { ...flag, repeat: true, prevented: true }),
      down('ArrowLeft', { ...flag, prevented: false }),
      see(NOTHING, HELD),
    ),
    ...on(
      EVERYWHERE,
      `a chord with ${modifier} is the game's`,
      ['KeyS', `${modifier}+KeyS`],
      down(`${modifier}Left`, flag),
      down('KeyS', { ...flag, prevented: true }),
      see(NOTHING, HELD),
    ),
  ]),
  on(
    EVERYWHERE,
    'a bound Alt starts no shortcut',
    ['ArrowLeft', 'AltLeft'],
    down('AltLeft', ALT),
    down('ArrowLeft', { ...ALT, prevented: true }),
    see(HELD, HELD),
  ),
  on(
    'linux windows',
    'a key under AltGr is a press',
    ['KeyD'],
    down('AltRight', { ...ALT, key: 'AltGraph' }),
    down('KeyD', { ...CTRL, ...ALT, modifierAltGraph: true, prevented: true }),
    see(HELD),
  ),
  [
    ['Control', CTRL],
    ['Meta', META],
  ].flatMap(([modifier, flag]) => [
    ...on(
      EVERYWHERE,
      `a bound ${modifier} starts no shortcut with a bound key`,
      ['KeyD', `${modifier}Left`],
      down(`${modifier}Left`, { ...flag, prevented: true }),
      down('KeyD', { ...flag, prevented: true }),
      down('KeyD', { ...flag, repeat: true, prevented: true }),
      down('KeyR', { ...flag, prevented: false }),
      see(HELD, HELD),
    ),
    ...on(
      EVERYWHERE,
      `the ${modifier} that is not bound keeps its shortcuts`,
      ['KeyD', `${modifier}Left`],
      down(`${modifier}Right`, { ...flag, prevented: false }),
      down('KeyD', { ...flag, prevented: false }),
    ),
    ...on(
      EVERYWHERE,
      `a bound ${modifier} that went down unseen starts no shortcut`,
      ['KeyD', `${modifier}Left`],
      down('KeyD', { ...flag, prevented: true }),
    ),
  ]),
  on(
    'mac',
    'a bound Control leaves Command its shortcuts',
    ['KeyD', 'ControlLeft'],
    down('MetaLeft', META),
    down('KeyD', { ...META, prevented: false }),
  ),
  on(
    EVERYWHERE,
    'a Control that is only part of a chord is no game key',
    ['KeyD', 'Control+KeyS'],
    down('ControlLeft', CTRL),
    down('KeyD', { ...CTRL, prevented: false }),
    down('KeyS', { ...CTRL, prevented: true }),
  ),
  on(
    'windows',
    'AltGr starts no shortcut',
    ['KeyD', 'AltRight'],
    down('ControlLeft', { ...CTRL, ago: 0 }),
    down('AltRight', { ...CTRL, altKey: true, ago: 0 }),
    down('KeyD', { ...CTRL, altKey: true, prevented: true }),
  ),
  ['AltLeft', 'AltRight', 'F10', 'ContextMenu'].flatMap((code) => [
    ...on(
      'windows',
      `a bound ${code} opens no menu, and other keyups are left alone`,
      [code, 'KeyW'],
      down(code),
      down('KeyW'),
      up('KeyW', { prevented: false }),
      up(code, { prevented: true }),
      see(taps(1), taps(1)),
    ),
    ...on('windows', `${code} opens its menu when not bound`, ['KeyW'], down(code), up(code, { prevented: false })),
  ]),
].flat();
