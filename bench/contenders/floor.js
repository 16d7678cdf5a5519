/** What the browser alone costs: a listener that learns which key, and when, and does nothing with it. */
export function attach() {
  const last = { code: '', time: 0.5 };
  function hear(event) {
    last.code = event.code;
    last.time = event.timeStamp;
  }
  addEventListener('keydown', hear);
  addEventListener('keyup', hear);
  return { tick() {} };
}
