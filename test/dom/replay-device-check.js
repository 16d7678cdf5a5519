/** What Tickwise reads of each task in a file from the "Check my devices" page. `open` is from `useChromium`. */
export async function replayFile(open, file) {
  const page = await open('/test/examples/blank.html');
  const player = await page.evaluateHandle("import('/test/dom/play-device-check.js')");
  return player.evaluate(({ playDeviceCheck }, file) => file.tasks.map((task) => playDeviceCheck(file, task)), file);
}
