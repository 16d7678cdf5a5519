import puppeteer from 'puppeteer-core';
import { loadRecording, simulate } from 'tickwise/replay';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import * as game from '../../examples/rollback/sim.ts';
import { findProgram } from '../../scripts/programs.js';

const WAIT = { timeout: 60_000 };

/** Playwright would keep every page visible, and here a tab must really hide. */
async function startBrowser() {
  const webrtc = ['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns'];
  const args = ['--no-sandbox', '--disable-quic', ...webrtc];
  const browser = await puppeteer.launch({ executablePath: findProgram('chromium'), args, timeout: 110_000 });
  onTestFinished(() => browser.close());
  return browser;
}

/** Leaves only the candidates on 127.0.0.1, so that nothing is sent to any other address. */
const onLoopback = ({ type, sdp }) => ({
  type,
  sdp: sdp.replace(/^a=candidate:(?!.* udp \d+ 127\.0\.0\.1 ).*\r\n/gm, ''),
});

/** Two pages, each in a window of its own. */
async function openTwo(browser) {
  const tabs = { pages: [], errors: [] };
  let mail;
  for (const seat of [0, 1]) {
    const context = await browser.createBrowserContext();
    // Chromium lists every interface, loopback among them, only to a page that may use the microphone.
    await context.overridePermissions(inject('origin'), ['microphone']);
    const page = await context.newPage();
    page.on('pageerror', ({ message }) => tabs.errors.push(message));
    await page.exposeFunction('signal', (description) => void mail[1 - seat].push(onLoopback(description)));
    await page.exposeFunction('awaitSignal', () => vi.waitUntil(() => mail[seat][0], WAIT));
    await page.goto(new URL('/test/net/webrtc.html', inject('origin')).href);
    tabs.pages.push(page);
  }
  tabs.connect = () => {
    mail = [[], []];
    return Promise.all(tabs.pages.map((page, seat) => page.evaluate(`join(${seat})`)));
  };
  return tabs;
}

test('over a data channel, a match goes on through a hidden tab and a reload of either page', async () => {
  const browser = await startBrowser();
  const { pages, connect, errors } = await openTwo(browser);
  const until = (page, condition) => expect.poll(() => page.evaluate(condition), WAIT).toBe(true);
  const playsOn = async (page) => until(page, `peer.confirmed.tick > ${(await page.evaluate('peer.position')) + 30}`);
  const kicks = (page) => page.evaluate('peer.confirmed.world.players.map((player) => player.kicks)');

  /** On a busy machine a page may get no frames for a while and have to join again, which drops presses and counts them. */
  async function expectTapsToCount() {
    for (const page of pages) await until(page, '!peer.joining && peer.confirmed.tick > 0');
    for (const page of pages) await playsOn(page);
    async function accounted(page) {
      const dropped = await Promise.all(pages.map((own) => own.evaluate('peer.dropped + input.dropped')));
      return (await kicks(page)).map((count, seat) => count + dropped[seat]);
    }
    const before = await accounted(pages[0]);
    for (let taps = 0; taps < 15; taps++) await Promise.all(pages.map((page) => page.keyboard.press('Space')));
    for (const page of pages) await expect.poll(() => accounted(page), WAIT).toEqual(before.map((count) => count + 15));
  }

  await connect();
  await expectTapsToCount();

  const cover = await pages[1].browserContext().newPage();
  await until(pages[1], 'document.hidden');
  // The timeout is far longer than this waits.
  await playsOn(pages[0]);
  await cover.close();
  await pages[1].bringToFront();
  await expectTapsToCount();

  for (const seat of [0, 1]) {
    const before = await kicks(pages[seat]);
    await pages[seat].reload();
    await connect();
    await until(pages[seat], 'peer.confirmed.tick > 60');
    expect(await kicks(pages[seat])).toEqual(before);
    await expectTapsToCount();
  }

  await pages[1].evaluate('channel.close()');
  for (const page of pages) {
    await playsOn(page);
    const [file, players] = await page.evaluate('[[...peer.save()], structuredClone(peer.confirmed.world.players)]');
    const playback = simulate(loadRecording(Uint8Array.from(file)), game);
    playback.seek(playback.length);
    expect([playback.world.players, playback.world.scenery[119_999]]).toEqual([players, 119_999 % 251]);
    expect([players.every((player) => player.kicks > 15), await page.evaluate('desyncs')]).toEqual([true, 0]);
  }
  expect(errors).toEqual([]);
});
