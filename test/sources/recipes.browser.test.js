import { describe, expect, test } from 'vitest';
import { findProgram } from '../../scripts/programs.js';
import { PHONE, useChromium } from '../support/chromium.js';

// The headless shell has no sensors.
const open = useChromium([], findProgram('chromium'));

describe('Web MIDI', () => {
  async function openPiano() {
    const page = await open('/test/examples/blank.html');
    await page.evaluate("import('/test/sources/midi-page.js').then((piano) => void Object.assign(window, piano))");
    const play = (...messages) => page.evaluate((all) => [all.map((data) => send('Piano', data)), tick()][1], messages);
    return { page, play };
  }

  test('notes are buttons on any channel, however soft or short', async () => {
    const { play } = await openPiano();
    expect((await play([0x90, 60, 1], [0xf8], [0xfe])).note).toMatchObject({ pressed: true, down: true });
    expect((await play([0x90, 60, 0])).note).toMatchObject({ released: true, cancelled: false });
    const twice = [
      [0x99, 60, 90],
      [0x89, 60, 64],
      [0x99, 60, 90],
      [0x89, 60, 64],
    ];
    const ticks = [await play(...twice), await play(), await play()];
    expect(ticks.map(({ note }) => note.pressed)).toEqual([true, true, false]);
  });

  test('the wheel and a knob are axes, and a pedal is a button', async () => {
    const { play } = await openPiano();
    expect(await play([0xe0, 127, 127], [0xb0, 1, 127], [0xb0, 64, 127])).toMatchObject({
      bend: { value: 1 },
      knob: { value: 1 },
      pedal: { pressed: true },
    });
    expect((await play([0xe0, 0, 0])).bend.value).toBe(-1);
    expect((await play([0xe0, 0, 64])).bend.value).toBe(0);
  });

  test('"all notes off" ends a note, unplugging cancels one, and an instrument that returns plays again', async () => {
    const { page, play } = await openPiano();
    await play([0x90, 60, 90]);
    expect((await play([0xb0, 123, 0])).note).toMatchObject({ released: true, down: false });
    await play([0x90, 60, 90]);
    await page.evaluate("unplug('Piano')");
    expect((await play()).note).toMatchObject({ cancelled: true, down: false });
    await page.evaluate("plug('Piano')");
    expect((await play([0x90, 60, 90])).note.pressed).toBe(true);
    expect(await page.evaluate('input.lastDevice.name')).toBe('Piano');
    expect(await page.evaluate("input.dispose(), plug('Drums'), listening()")).toEqual([]);
  });

  test('a player can bind a note by playing it', async () => {
    const { page, play } = await openPiano();
    expect(await page.evaluate('rebindByPlaying(72)')).toBe('midi:72');
    expect((await play([0x90, 72, 90])).note.pressed).toBe(true);
  });
});

describe('tilt', () => {
  async function openPhone(prepare) {
    const page = await open('/test/examples/blank.html', PHONE, prepare);
    await page.evaluate("import('/test/sources/tilt-page.js').then((game) => void Object.assign(window, game))");
    const session = await page.context().newCDPSession(page);
    const hold = (beta, gamma) =>
      session.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, beta, gamma });
    const steers = (value) => expect.poll(() => page.evaluate('steering()')).toBeCloseTo(value, 1);
    return { page, session, hold, steers };
  }

  test("Chromium's sensor steers, upright and in both landscapes", async () => {
    const { page, session, hold, steers } = await openPhone();
    for (const [beta, gamma, value] of [
      [0, 15, 0.5],
      [0, -60, -1],
      [90, 80, 0],
      [75, -89, -0.5],
    ]) {
      await hold(beta, gamma);
      await steers(value);
    }
    for (const [type, angle, value] of [
      ['landscapePrimary', 90, 0.5],
      ['landscapeSecondary', 270, -0.5],
    ]) {
      const screenOrientation = { type, angle };
      await session.send('Emulation.setDeviceMetricsOverride', {
        width: 844,
        height: 390,
        deviceScaleFactor: 1,
        mobile: true,
        screenOrientation,
      });
      await page.waitForFunction(`screen.orientation.angle === ${angle}`);
      await hold(15, angle === 90 ? -40 : 40);
      await steers(value);
    }
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    await steers(0);
  });

  test.each([
    ['granted', 'true'],
    ['denied', 'false'],
  ])("asks during a tap, as iOS demands, and reports '%s'", async (answer, allowed) => {
    const { page, hold } = await openPhone((page) =>
      page.addInitScript((answer) => {
        DeviceOrientationEvent.requestPermission = async () => {
          if (window.event?.type !== 'click') throw new DOMException('Needs a user gesture', 'NotAllowedError');
          return answer;
        };
      }, answer),
    );
    await hold(0, 15);
    await page.getByRole('button').tap();
    await expect.poll(() => page.getByRole('button').textContent()).toBe(allowed);
  });

  test('where no permission is needed, it is allowed only with a sensor, even one that lies still', async () => {
    const { page, hold, steers } = await openPhone((page) =>
      page.addInitScript('delete DeviceOrientationEvent.requestPermission'),
    );
    expect(await page.evaluate('allowTilt()')).toBe(false);
    await hold(0, 15);
    await page.reload();
    await page.evaluate("import('/test/sources/tilt-page.js').then((game) => void Object.assign(window, game))");
    await steers(0.5);
    expect(await page.evaluate('allowTilt()')).toBe(true);
  });
});
