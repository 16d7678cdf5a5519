import { readFileSync } from 'node:fs';
import { loadRecording, simulate } from 'tickwise/replay';
import { expect, test } from 'vitest';
import * as game from '../../examples/rollback/sim.ts';
import { useChromium } from '../support/chromium.js';

const open = useChromium(['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns']);

/** Leaves only the candidates on 127.0.0.1, so that nothing is sent to any other address. */
const onLoopback = ({ type, sdp }) => ({
  type,
  sdp: sdp.replace(/^a=candidate:(?!.* udp \d+ 127\.0\.0\.1 ).*\r\n/gm, ''),
});

async function connectTwo() {
  const deliver = [];
  const mail = [0, 1].map((seat) => new Promise((resolve) => (deliver[seat] = resolve)));
  const pages = await Promise.all(
    [0, 1].map((seat) =>
      // Chromium lists every interface, loopback among them, only to a page that may use the microphone.
      open('/test/net/webrtc.html', { permissions: ['microphone'] }, async (page) => {
        await page.exposeFunction('signal', (description) => deliver[1 - seat](onLoopback(description)));
        await page.exposeFunction('awaitSignal', () => mail[seat]);
      }),
    ),
  );
  await Promise.all(pages.map((page, seat) => page.evaluate(`join(${seat})`)));
  return pages;
}

test('two pages count 40 of 40 real taps each over a data channel, and one plays on when it closes', async () => {
  const pages = await connectTwo();
  const tap = async (page) => {
    await page.keyboard.down('KeyS');
    for (let taps = 0; taps < 40; taps++) await page.keyboard.press('Space', { delay: taps % 4 ? 0 : 20 });
    await page.keyboard.up('KeyS');
  };
  await Promise.all(pages.map(tap));
  const kicks = (page) => page.evaluate('peer.confirmed.world.players.map((player) => player.kicks)');
  for (const page of pages) await expect.poll(() => kicks(page), { timeout: 60_000 }).toEqual([40, 40]);

  await pages[1].evaluate('channel.close()');
  const closedAt = await pages[0].evaluate('peer.position');
  await pages[0].waitForFunction(`peer.confirmed.tick > ${closedAt + 30}`);
  for (const page of pages) {
    const [file, world] = await page.evaluate('[[...peer.save()], structuredClone(peer.confirmed.world)]');
    const playback = simulate(loadRecording(Uint8Array.from(file)), game);
    playback.seek(playback.length);
    expect(playback.world).toEqual(world);
    expect(world.players.map((player) => player.kicks)).toEqual([40, 40]);
  }
});

test('the recipe in the docs is the one that was tested', () => {
  expect(readFileSync('docs/rollback.md', 'utf8')).toContain(readFileSync('examples/rollback/webrtc.ts', 'utf8'));
});
