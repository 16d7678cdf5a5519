import * as tickwise from 'tickwise';
import { createControls } from 'tickwise/bindings';
import { createPause } from 'tickwise/dom';
import { createReceiver, createSender } from 'tickwise/net';
import { loadRecording, play, record } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { direct } from './direct.js';
import { actions } from './players.js';

const { button, bytes, configure, createInput, createLoop, drag, elapsed, gesture, keyboard, manual, presence } =
  tickwise;
const jumps = ({ jump }) => jump.pressed;
const PATIENT = { maxAge: 600_000 };
const ANY = { allowSettings: () => true };
const count = (list) => list.filter(Boolean).length;

test('on a clean line the server gets the very snapshots, with no delay', () => {
  const pair = direct();
  for (let tick = 0; tick < 50; tick++) {
    if (tick % 3 === 0) pair.tap('Space');
    pair.source.move('MouseMove', tick, 1);
    const made = pair.sender.tick();
    pair.exchange();
    expect(pair.receiver.next()).toEqual(made);
  }
});

describe('silence', () => {
  test('repeats the last snapshot for a second, then gives zeros, and a return presses nothing', () => {
    const read = ({ jump, seat, look }) => `${jump.state} ${seat.present} ${look.x}`;
    const pair = direct({ ...actions, seat: presence() }, {}, read);
    pair.serve();
    pair.source.press('Space');
    pair.source.move('MouseMove', 5, 0);
    pair.online(3);
    pair.offline(100);
    expect(pair.receiver.present).toBe(false);
    expect([...pair.receiver.next()].some(Boolean)).toBe(false);
    pair.online(10);
    expect(pair.seen).toEqual([
      ...['up false 0', 'up true 0', 'pressed true 5'],
      ...Array(62).fill('held true 0'),
      ...['released false 0', ...Array(38).fill('up false 0')],
      ...Array(10).fill('held true 0'),
    ]);
    expect(pair.receiver.stats.dryTicks).toBe(60);
    expect(pair.sender.stats.dryTicks).toBe(60);
  });

  test('a replay tells an empty seat from an idle player as the server did', () => {
    const definitions = { ...actions, seat: presence() };
    const pair = direct(definitions, {}, ({ seat }) => seat.present);
    const recorder = record(pair.receiver.reader);
    pair.serve(5);
    pair.online(100);
    pair.offline(100);
    const player = play(loadRecording(recorder.save()), definitions);
    expect(pair.seen.map(() => player.tick() && player.actions.seat.present)).toEqual(pair.seen);
    expect(new Set(pair.seen).size).toBe(2);
  });
});

describe('a reload', () => {
  test('waits no longer than a full queue takes, whatever holds the last player left behind', () => {
    const pair = direct({ use: gesture(['KeyE']), jump: button(['Space']) }, {}, ({ use, jump }) => [
      use.pressed,
      jump.pressed,
    ]);
    for (let tick = 0; tick < 100 * 100; tick++) {
      pair.source.set('KeyE', +(tick % 100 < 99));
      pair.sender.tick();
    }
    for (let packet = 0; packet < 3; packet++) pair.exchange();
    pair.load();
    pair.tap('Space');
    pair.online(1040);
    expect(count(pair.seen.map(([, jump]) => jump))).toBe(1);
    expect(count(pair.seen.map(([use]) => use)) + pair.receiver.dropped).toBe(100);
  });

  test('cancels what was held, and the first press of the new page counts', () => {
    const pair = direct(actions, {}, ({ jump, look }) => [jump.pressed, jump.cancelled, look.x]);
    pair.source.press('Space');
    pair.source.move('MouseMove', 7, 0);
    pair.online(5);
    pair.load();
    pair.tap('Space');
    pair.online(10);
    expect(pair.seen.filter(count)).toEqual([
      [true, false, 7],
      [false, true, 0],
      [true, false, 0],
    ]);
  });

  test('a sender made from an input that has been played presses nothing by starting', () => {
    const pair = direct(actions, {}, ({ jump, look }) => jump.pressed || look.x);
    pair.tap('Space');
    pair.source.move('MouseMove', 7, 0);
    pair.input.tick();
    pair.sender = createSender(pair.input);
    pair.online(10);
    expect(count(pair.seen)).toBe(0);
  });

  test('late packets of the old page are ignored', () => {
    const pair = direct(actions, {}, jumps);
    pair.tap('Space');
    pair.sender.tick();
    const old = pair.sender.packet();
    pair.online(5);
    pair.load();
    pair.online(5);
    expect(pair.receiver.receive(old)).toEqual({ ok: false, reason: 'stale' });
    pair.offline(100);
    expect(pair.receiver.receive(old)).toEqual({ ok: false, reason: 'stale' });
    pair.online(20);
    expect(count(pair.seen)).toBe(1);
  });

  test('the player gets the seat back from an old page that is first heard after the new one', () => {
    const pair = direct(actions, {}, jumps);
    pair.sender.tick();
    const old = pair.sender.packet();
    pair.load();
    pair.tap('Space');
    pair.online(5);
    pair.receiver.receive(old);
    pair.tap('Space');
    pair.online(80);
    expect(count(pair.seen)).toBe(2);
  });

  test('a new receiver takes up a sender in mid-game, with its settings', () => {
    const pair = direct(actions, ANY);
    configure(pair.input, 'jump', { buffer: 100 });
    pair.tap('Space');
    pair.online(20);
    const receiver = createReceiver(actions, ANY);
    pair.tap('KeyF');
    const seen = Array.from({ length: 10 }, () => {
      pair.sender.tick();
      expect(receiver.receive(pair.sender.packet())).toEqual({ ok: true });
      pair.sender.receive(receiver.packet());
      receiver.next();
      return ['jump', 'fire'].filter((name) => receiver.reader.actions[name].pressed);
    });
    expect(seen.flat()).toEqual(['fire']);
    expect(receiver.reader.fingerprint).toBe(pair.input.fingerprint);
  });
});

describe('catching up', () => {
  const definitions = { use: gesture(['KeyE']) };
  const read = ({ use }) =>
    (use.doubleTapped && 'double') || (use.holdCompleted && 'hold') || (use.released && `after ${use.heldTicks}`);

  function press(pair, down, up) {
    pair.source.press('KeyE');
    pair.offline(down);
    pair.source.release('KeyE');
    pair.offline(up);
  }

  test('keeps the length of a hold and of a tap, and makes no double tap of two slow ones', () => {
    const pair = direct(definitions, PATIENT, read);
    pair.online(10);
    for (const [down, up] of [
      [40, 50],
      [3, 16],
      [3, 50],
      [3, 15],
      [3, 50],
    ])
      press(pair, down, up);
    pair.online(150);
    expect(pair.seen.filter(Boolean)).toEqual([
      'hold',
      'after 40',
      'after 3',
      'after 3',
      'after 3',
      'double',
      'after 3',
    ]);
    expect(pair.receiver.depth).toBeLessThanOrEqual(2);
  });

  test('adds no dry tick to a hold', () => {
    const pair = direct(definitions, {}, read);
    pair.source.press('KeyE');
    pair.online(5);
    pair.offline(15);
    pair.online(5);
    pair.source.release('KeyE');
    pair.online(30);
    expect(pair.seen.filter(Boolean)).toEqual(['after 25']);
  });

  test('does not stay behind for a gesture that is held for good', () => {
    const pair = direct(definitions);
    pair.online(5);
    pair.source.press('KeyE');
    pair.offline(50);
    pair.online(125);
    expect(pair.receiver.depth).toBeLessThanOrEqual(2);
  });

  test('skips no change of bytes, and loses no time and no place of a drag', () => {
    const definitions = { order: bytes(1), dt: elapsed(), pull: drag(['MouseLeft']) };
    const pair = direct(definitions, {}, ({ order, dt, pull }) => [
      order.data[0],
      dt.ms,
      pull.released && [pull.startX, pull.x],
    ]);
    pair.online();
    pair.serve(50);
    for (let frame = 0; frame < 200; frame++) {
      if (frame % 50 === 0) {
        pair.input.write('order', [1 + frame / 50]);
        pair.source.point(frame / 200, 0);
        pair.source.press('MouseLeft');
      }
      pair.source.point((frame % 8) / 8, 0);
      if (frame % 50 === 4) pair.source.release('MouseLeft');
      pair.sender.update(4);
    }
    pair.exchange();
    pair.serve(30);
    expect([...new Set(pair.seen.map(([order]) => order))]).toEqual([0, 1, 2, 3, 4]);
    expect(pair.seen.slice(1).reduce((sum, [, ms]) => sum + ms, 0)).toBeCloseTo(800);
    expect(pair.seen.map((tick) => tick[2]).filter(Boolean)).toEqual([
      [0, 0.5],
      [0.25, 0.75],
      [0.5, 0],
      [0.75, 0.25],
    ]);
  });

  test('one packet brings all the presses of a long outage, though the stick never rested', () => {
    const pair = direct(actions, PATIENT, jumps);
    for (let tick = 0; tick < 3600; tick++) {
      if (tick % 60 === 0) pair.tap('Space');
      pair.source.set('PadLeftX', Math.sin(tick) / 3);
      pair.sender.tick();
    }
    pair.receiver.receive(pair.sender.packet());
    pair.serve(70);
    expect(count(pair.seen)).toBe(60);
  });
});

describe('dropping', () => {
  test('presses past maxAge are counted, and their motion, releases and holds still arrive', () => {
    const pair = direct(actions, { maxAge: 200 }, ({ jump, fire, look }) => [jump.state, fire.state, look.x].join());
    pair.source.press('Space');
    pair.online(2);
    pair.source.release('Space');
    pair.offline(2);
    pair.tap('Space');
    pair.source.press('KeyF');
    pair.source.move('MouseMove', 9, 0);
    pair.offline(30);
    pair.tap('Space');
    pair.offline(5);
    pair.online(10);
    expect([...new Set(pair.seen)]).toEqual([
      'pressed,up,0',
      'held,up,0',
      'released,held,9',
      'pressed,held,0',
      'up,held,0',
    ]);
    expect(pair.receiver.dropped).toBe(2);
  });

  test('an outage with more presses than a sender keeps is counted exactly, in packets under 1,200 bytes', () => {
    const pair = direct(actions, PATIENT, jumps);
    pair.online(3);
    for (let tick = 0; tick < 20_000; tick++) {
      pair.tap('Space');
      pair.sender.tick();
    }
    expect(pair.sender.packet().length).toBeLessThan(1200);
    pair.online(4200);
    expect(count(pair.seen)).toBe(4095);
    expect(pair.receiver.dropped).toBe(20_000 - 4095);
    pair.tap('Space');
    pair.online(5);
    expect(count(pair.seen)).toBe(4096);
  });

  test('a receiver takes only so much from a sender that floods it, and loses none of the rest', () => {
    const pair = direct(actions, PATIENT, jumps);
    for (let tick = 0; tick < 3000; tick++) {
      pair.tap('Space');
      pair.sender.tick();
      pair.exchange();
    }
    expect(pair.receiver.depth).toBe(1024);
    expect(pair.receiver.receive(pair.sender.packet())).toEqual({ ok: false, reason: 'full' });
    pair.online(3100);
    expect(count(pair.seen)).toBe(3000);
  });

  test('endless reloads fill nothing', () => {
    const pair = direct();
    for (let page = 0; page < 200; page++) {
      pair.load();
      pair.sender.tick();
      pair.exchange();
    }
    expect(pair.receiver.depth).toBeLessThan(20);
  });
});

describe("a player's own settings", () => {
  const definitions = { jump: button(['Space'], { repeat: { delay: 100, interval: 50 } }) };

  test('change on the same tick as at home, and a recording of the server has them', () => {
    const pair = direct(definitions, ANY, ({ jump }) => jump.steps);
    const recorder = record(pair.receiver.reader);
    const home = [];
    configure(pair.input, 'jump', { repeat: { delay: 30, interval: 30 }, toggle: false });
    pair.source.press('Space');
    for (let tick = 0; tick < 60; tick++) {
      if (tick === 20) configure(pair.input, 'jump', { repeat: false });
      if (tick === 40) configure(pair.input, 'jump', { repeat: undefined });
      pair.online();
      home.push(pair.input.actions.jump.steps);
    }
    expect(pair.seen).toEqual(home);
    const player = play(loadRecording(recorder.save()), definitions);
    expect(home.map(() => player.tick() && player.actions.jump.steps)).toEqual(home);
  });

  test('leave with the player', () => {
    const pair = direct(definitions, ANY);
    configure(pair.input, 'jump', { buffer: 500 });
    pair.online(3);
    pair.load();
    pair.online(5);
    expect(pair.receiver.reader.fingerprint).toBe(pair.input.fingerprint);
  });

  test('can be refused', () => {
    const pair = direct(definitions, { allowSettings: (action, { buffer }) => action === 'jump' && buffer <= 100 });
    configure(pair.input, 'jump', { buffer: 100 });
    pair.online(3);
    const allowed = pair.input.fingerprint;
    configure(pair.input, 'jump', { buffer: 5000 });
    pair.online(3);
    expect([pair.receiver.reader.fingerprint, pair.input.fingerprint]).toEqual([allowed, allowed]);
  });

  test("are refused by default, and the page goes back to the game's own but keeps what only it reads", () => {
    const pair = direct(definitions, {}, ({ jump }) => jump.steps);
    const { fingerprint } = pair.input;
    configure(pair.input, 'jump', { repeat: { delay: 0, interval: 0 }, toggle: true });
    pair.tap('Space');
    pair.online(30);
    expect([Math.max(...pair.seen), pair.input.fingerprint, pair.input.actions.jump.down]).toEqual([
      1,
      fingerprint,
      true,
    ]);
    expect(pair.receiver.packet().length).toBeLessThan(12);
  });

  test('count one by one within a table of ranges, and a refusal does not undo a later choice', () => {
    const pair = direct(definitions, { allowSettings: { jump: { buffer: { min: 0, max: 100 } } } });
    const expected = (settings) => {
      const reader = tickwise.createReader(definitions);
      configure(reader, 'jump', settings);
      return [reader.fingerprint, reader.fingerprint];
    };
    const fingerprints = () => [pair.receiver.reader.fingerprint, pair.input.fingerprint];
    configure(pair.input, 'jump', { buffer: 50, repeat: false });
    pair.online(4);
    expect(fingerprints()).toEqual(expected({ buffer: 50 }));
    configure(pair.input, 'jump', { buffer: 900, repeat: undefined });
    pair.online();
    const refusal = pair.receiver.packet();
    configure(pair.input, 'jump', { buffer: 100 });
    pair.sender.receive(refusal);
    pair.online(4);
    expect(fingerprints()).toEqual(expected({ buffer: 100 }));
  });

  test('are all taken back, though the refusals do not fit one packet', () => {
    const keys = keyboard();
    const pair = direct(keys);
    const { fingerprint } = pair.input;
    for (const name in keys) configure(pair.input, name, { repeat: { delay: 1000 / 7, interval: 1000 / 13 } });
    pair.offline(30);
    pair.online(120);
    expect(pair.input.fingerprint).toBe(fingerprint);
  });

  test('arrive even if every key of a keyboard has its own', () => {
    const keys = keyboard();
    const pair = direct(keys, ANY);
    for (const name in keys) configure(pair.input, name, { repeat: { delay: 1000 / 7, interval: 1000 / 13 } });
    pair.online(40);
    expect(pair.receiver.reader.fingerprint).toBe(pair.input.fingerprint);
  });
});

test('a sender pauses with its loop, beside another input, at whatever rate it is asked for', () => {
  const pair = direct(actions, { target: 6 }, ({ jump }) => jump.cancelled);
  const system = createInput({ menu: button(['Escape']) }, { source: pair.source });
  const loop = createLoop([system, pair.sender], { tick: pair.exchange });
  const frames = (from) => {
    for (let frame = from; frame < from + 20; frame++) {
      loop.frame((frame * 1000) / 60);
      pair.serve();
    }
  };
  pair.source.press('Space');
  frames(0);
  expect(pair.sender.tickRate).toBeGreaterThan(60);
  loop.pause();
  expect([pair.sender.paused, pair.input.paused]).toEqual([true, true]);
  loop.resume();
  frames(20);
  expect(count(pair.seen)).toBe(1);
});

test('a paused game keeps its seat, though its loop also has a second input of the same controls', () => {
  const controls = createControls(actions, { source: manual() });
  const sender = createSender(controls.input(actions));
  const receiver = createReceiver(actions);
  const loop = createLoop([sender, controls.input(actions)], { tick: () => receiver.receive(sender.packet()) });
  const pause = createPause(controls);
  pause.set(true);
  for (let frame = 0; frame < 100; frame++) receiver.next(loop.frame((frame * 1000) / 60));
  pause.dispose();
  expect(receiver.present).toBe(true);
});

test('wrong arguments are named', () => {
  expect(() => createSender(tickwise.createReader(actions))).toThrow(/Bad input.*createInput/);
  expect(() => createReceiver(actions, { maxage: 1 })).toThrow(/Did you mean "maxAge"/);
  expect(() => createReceiver({ blob: bytes(300) })).toThrow(/snapshot length: 301 is not at most 256/);
  expect(() => createSender(createInput(actions, { source: manual() })).update(1)).toThrow(/elapsed/);
});
