export interface Measure {
  what: string;
  value: number;
  atMost?: number;
  atLeast?: number;
}

export function report(title: string, measures: Measure[]) {
  const lines = measures.map(({ what, value, atMost, atLeast }) => {
    const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
    const target =
      atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : null;
    const figure = value.toLocaleString('en-US', { maximumFractionDigits: 2 });
    return `  ${what.padEnd(52)}${figure.padStart(9)}${target ? `   ${met ? 'met   ' : 'MISSED'}  ${target}` : ''}`;
  });
  console.log(['', title, ...lines].join('\n'));
}

export async function timed<Result>(work: () => Promise<Result>) {
  const startMs = performance.now();
  const result = await work();
  return { result, ms: performance.now() - startMs };
}

/** The most waits in a row, from the times at which requests arrived at a server that takes `delayMs` over each. */
export function depthOf(arrivals: number[], delayMs: number) {
  let [depth, freeAt] = [0, -Infinity];
  for (const arrival of arrivals.toSorted((a, b) => a - b)) {
    if (arrival < freeAt) continue;
    depth++;
    // Timers may fire a millisecond early.
    freeAt = arrival + delayMs - 2;
  }
  return depth;
}
