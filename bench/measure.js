export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * The bytes that the heap profiler sees allocated in and under the function called `name` while `run` runs, those
 * collected since included. `send` speaks the DevTools protocol.
 */
export async function garbageOf(send, name, run) {
  await send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await run();
  const { profile } = await send('HeapProfiler.stopSampling');
  function sum({ callFrame, children, selfSize }, below) {
    const inside = below || callFrame.functionName === name;
    return children.reduce((bytes, child) => bytes + sum(child, inside), inside ? selfSize : 0);
  }
  return sum(profile.head);
}
