/** A page with a canvas, once a bundle has run in it and set `window.bench`. */
export async function blankPage(browser, { code }) {
  const page = await browser.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<canvas></canvas>' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ type: 'module', content: code });
  await page.waitForFunction(() => window.bench);
  return page;
}
