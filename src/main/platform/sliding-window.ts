interface Use {
  atMs: number;
  weight: number;
}

/**
 * What has lately been used of a rate limit, in this process. It is told the time, so that it follows the host's clock.
 * p-queue's own window reads the system's clock, and can neither weigh a request nor say when its turn will come.
 */
export class SlidingWindow {
  private uses: Use[] = [];

  constructor(private readonly lengthMs: number) {}

  /** When a use of this weight first fits the limit. One heavier than the whole limit waits for an empty window. */
  earliestMs(limit: number, nowMs: number, weight = 1): number {
    this.uses = this.uses.filter(({ atMs }) => atMs + this.lengthMs > nowMs);
    let total = weight;
    for (const use of this.uses.toSorted((a, b) => b.atMs - a.atMs)) {
      total += use.weight;
      if (use.weight > 0 && total > limit) return use.atMs + this.lengthMs;
    }
    return nowMs;
  }

  /** The uses within one window's length of now. Those further ahead were made before the clock was set back. */
  count(nowMs: number): number {
    this.uses = this.uses.filter(({ atMs }) => Math.abs(nowMs - atMs) < this.lengthMs);
    return this.uses.length;
  }

  /** The time may be a turn that is still to come. The caller may correct the entry later. */
  record(atMs: number, weight = 1): Use {
    const use = { atMs, weight };
    this.uses.push(use);
    return use;
  }
}
