/**
 * Trusted touches in Chromium. Returns `touch(type, ...[id, x, y])`, where `type` is `'Start'` or `'Move'` with every
 * finger that is down, `'End'` with those that lift or with none for all, or `'Cancel'`.
 */
export async function fingersOf(page) {
  const cdp = await page.context().newCDPSession(page);
  return (type, ...points) =>
    cdp.send('Input.dispatchTouchEvent', {
      type: `touch${type}`,
      touchPoints: points.map(([id, x, y]) => ({ id, x, y })),
    });
}
