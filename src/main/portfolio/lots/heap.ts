/** A binary heap: the least item first. */
export class Heap<Item> {
  private readonly items: Item[] = [];

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  push(item: Item): void {
    let at = this.items.length;
    while (at > 0) {
      const above = (at - 1) >> 1;
      const parent = this.items[above] as Item;
      if (this.compare(parent, item) <= 0) break;
      this.items[at] = parent;
      at = above;
    }
    this.items[at] = item;
  }

  /** The least item that is still wanted. Unwanted ones before it are dropped for good. */
  first(wanted: (item: Item) => boolean): Item | undefined {
    while (this.items.length > 0 && !wanted(this.items[0] as Item)) this.dropFirst();
    return this.items[0];
  }

  dropFirst(): void {
    const { items, compare } = this;
    const last = items.pop();
    if (last === undefined || items.length === 0) return;
    let at = 0;
    for (let below = 1; below < items.length; below = 2 * at + 1) {
      if (below + 1 < items.length && compare(items[below + 1] as Item, items[below] as Item) < 0) below += 1;
      if (compare(last, items[below] as Item) <= 0) break;
      items[at] = items[below] as Item;
      at = below;
    }
    items[at] = last;
  }

  /** In no order. */
  all(): readonly Item[] {
    return this.items;
  }
}
