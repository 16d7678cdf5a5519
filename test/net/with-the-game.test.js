// What a sender, a peer and a spectator pass on between the game and its input.
import { button, createInput, createLoop, manual } from 'tickwise';
import { createPause } from 'tickwise/dom';
import { createPeer, createSender } from 'tickwise/net';
import { loadRecording } from 'tickwise/replay';
import { describe, expect, test, vi } from 'vitest';
import { answer } from './by-hand.js';
import { direct } from './direct.js';
import { actions, counting, createTable } from './table.js';

describe('a sender', () => {
  const JUMP = { jump: button(['Space']) };

  test('keeps its seat through a pause of its input, and sends no press of it', () => {
    const pair = direct(JUMP, {}, ({ jump }) => jump.pressed);
    const pause = createPause(pair.input);
    pair.online(10);
    pair.source.press('Space');
    pair.online(5);
    pause.set(true);
    pair.tap('Space');
    pair.online(120);
    pause.dispose();
    const { present, reader } = pair.receiver;
    expect([present, reader.actions.jump.down, pair.seen.filter(Boolean).length]).toEqual([true, false, 1]);
  });

  test("gives a loop its input's exact timing, and the input the end of each step", () => {
    const source = manual();
    const input = createInput({ hit: button(['Space'], { subTick: true }) }, { source, tickRate: 10 });
    const stepping = vi.spyOn(input, 'stepping');
    const seen = [];
    function tick() {
      if (seen.push(input.actions.hit.subTick) === 2) throw new Error('crash');
    }
    const loop = createLoop(createSender(input), { tick });
    loop.frame(0);
    source.press('Space', 125);
    loop.frame(150);
    expect(() => loop.frame(200)).toThrow('crash');
    expect(seen).toEqual([0, 0.25]);
    expect(stepping.mock.lastCall).toEqual([false, true]);
  });

  test('reads the silence as its round trip while the server is quiet, and the line again afterwards', () => {
    const pair = direct(JUMP);
    pair.online(60);
    const usual = pair.sender.stats.roundTrip;
    pair.offline(120);
    expect(pair.sender.stats.roundTrip).toBeCloseTo(2000);
    pair.online(1);
    expect(pair.sender.stats.roundTrip).toBe(usual);
  });

  test('says that bytes which are no packet are junk', () => {
    expect([new Uint8Array(20), 'text'].map((bytes) => answer(direct(JUMP).sender.receive(bytes)))).toEqual([
      'junk',
      'junk',
    ]);
  });
});

describe('a peer', () => {
  const peerWith = (options, simulation = counting) =>
    createPeer(simulation, {
      input: createInput(actions, { source: manual() }),
      seat: 0,
      players: 2,
      send() {},
      ...options,
    });

  test.each([{ players: 2.5 }, { inputDelay: 0.5 }, { maxPrediction: 1.5 }])('refuses %j', (options) => {
    expect(() => peerWith(options)).toThrow(`Bad peer options.${Object.keys(options)[0]}: `);
  });

  test('names what is wrong with its input or its data', () => {
    const input = createInput({ ...actions, more: button([]) }, { source: manual() });
    expect(() => peerWith({ input })).toThrow(/^Bad input: .*"more".* in the input/);
    expect(() => peerWith({ data: { seed: () => 1 } })).toThrow(/data\.seed/);
  });

  test("reads each seat at its input's tick rate", () => {
    const input = createInput(actions, { source: manual(), tickRate: 30 });
    const peer = peerWith({ input });
    peer.disconnect(1);
    for (let tick = 0; tick < 10; tick++) peer.tick();
    expect(loadRecording(peer.save()).tickRate).toBe(30);
  });

  test('takes the disconnect of a spectator that it never met, and refuses that of its own seat', () => {
    const peer = peerWith({ seat: 1 });
    expect(() => peer.disconnect(2)).not.toThrow();
    expect(() => peer.disconnect(1)).toThrow('Bad seat to disconnect');
  });

  test('calls the packet of a page that has been reloaded since stale', () => {
    const table = createTable();
    const [{ packet }] = table.find({ from: 1, to: 0 });
    table.load(1);
    table.runUntil(() => table.events[0].includes('+1'));
    expect(answer(table.ends[0].receive(1, packet))).toBe('stale');
    table.run(30);
    expect(table.events[0]).toEqual(['-1', '+1']);
  });
});

describe('a spectator', () => {
  test('is at tick 0 and has nothing to save until the world has come, with all its constants', () => {
    const constants = [false, true, null, undefined];
    const table = createTable({ simulation: { ...counting, create: () => ({ ...counting.create(), constants }) } });
    const spectator = table.watch();
    expect(spectator.position).toBe(0);
    expect(spectator.save).toThrow(
      expect.objectContaining({ code: 'invalid', message: expect.stringContaining('nothing to save') }),
    );
    table.runUntil(() => spectator.world);
    expect(spectator.world.constants).toEqual(constants);
  });

  test('acknowledges its ticks, so that the packets for it do not grow', () => {
    const table = createTable();
    table.watch();
    for (let tap = 0; tap < 60; tap++) table.run(table.tap(0) && 2);
    expect(table.find({ to: 2 }).at(-1).packet.length).toBeLessThan(60);
  });
});
